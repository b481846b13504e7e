// Whether a text that kybos cannot read is an AnyDice program, a faulty one, or a fragment of one.

#include "anydice/read.hpp"

#include <algorithm>
#include <utility>

#include "anydice/interpreter.hpp"
#include "anydice/lexer.hpp"
#include "anydice/library.hpp"
#include "anydice/parser.hpp"
#include "base/text.hpp"
#include "notation/scanner.hpp"

namespace kybos::anydice {
namespace {

class CompiledProgram : public program::Calculation {
 public:
  CompiledProgram(Code code, ParseOptions options)
      : code_(std::move(code)), options_(std::move(options)) {}

  [[nodiscard]] std::vector<program::Output> outputs(const Control& control) const override {
    return run(code_, options_, control);
  }

 private:
  Code code_;
  ParseOptions options_;
};

// Whether one of AnyDice's own statements or a comment starts here.
bool starts_statement(syntax::Scanner& in) {
  if (in.take_word("function")) return in.take(":");
  if (in.take_word("set")) return in.take("\"");
  if (!in.take_word("loop")) return in.take_word("output") || in.take("\\");
  in.skip_spaces();
  in.skip(in.word().size());
  return in.take_word("over");
}

// Whether the text has such a statement at the start of a line, or anywhere the word output before
// a value, and kybos's parser did not get past it. A text that sets the name output has none.
bool has_statement(std::string_view text, std::size_t refused_at) {
  syntax::Scanner in(text);
  in.skip_spaces();
  const std::size_t first = in.offset();
  bool is_found = false;
  for (; in.skip_spaces(), !in.rest().empty();) {
    const std::size_t start = in.offset();
    const std::size_t size = in.peek() == '"' ? in.rest().find('"', 1) + 1 : in.word().size();
    const bool is_unread = start + size + 1 >= refused_at;
    if (in.take_word("output")) {
      if (in.take("=") || in.take("+=") || in.take("-=") || in.take_word("in")) return false;
      in.skip_spaces();
      const bool has_value = is_digit(in.peek()) || in.peek() == '[' ||
                             syntax::reads_as_dice(in.word()) ||
                             (!in.rest().empty() && is_capital(text[in.offset()]));
      is_found = is_found || (is_unread && has_value && in.follows(' '));
      in.rewind(start);
    }
    is_found =
        is_found || (is_unread && (start == first || in.starts_line()) && starts_statement(in));
    in.rewind(start + std::max<std::size_t>(size, 1));
  }
  return is_found;
}

// Whether it starts with a slip for the word output, and then a number, a die or a call.
bool has_mistyped_output(std::string_view text) {
  syntax::Scanner in(trim(text));
  const std::string_view word = in.word();
  in.skip(word.size());
  return word != "output" && !suggestion(word, {"output"}).empty() && in.take_here(" ") &&
         (is_digit(in.peek()) || in.peek() == '[' || syntax::reads_as_dice(in.word()));
}

// Whether it would be a whole program after the word output, with something that only AnyDice has.
bool is_fragment(std::string_view text, const Limits& limits) {
  try {
    const Code code = compile("output " + std::string(text), "", limits);
    const auto selects = [](const Instruction& each) {
      return each.kind == Instruction::Kind::select;
    };
    const auto is_built_in = [](const Signature& each) { return built_in(each.name) != nullptr; };
    return std::ranges::any_of(code.instructions, selects) ||
           std::ranges::any_of(code.signatures, is_built_in);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

std::shared_ptr<const program::Calculation> read(std::string_view text, const ParseOptions& options,
                                                 const Limits& limits, const Error& refusal) {
  const auto is_meant = [&] { return has_statement(text, refusal.position().value_or(0)); };
  std::optional<Code> code;
  try {
    code = compile(text, options.file, limits);
  } catch (const Error&) {
    if (is_meant()) throw;
  }
  if (code && !code->labels.empty())
    return std::make_shared<const CompiledProgram>(std::move(*code), options);

  const auto source = std::make_shared<const syntax::Source>(
      syntax::Source{std::string(text), options.file, code.has_value()});
  if (code && !code->instructions.empty()) {
    syntax::Place{source, text.find_last_not_of(" \t\r\n") + 1}.fail(
        "this reads as an AnyDice program, but it has no output. Add a line such as: output 3d6");
  }
  const syntax::Place start{source, text.find_first_not_of(" \t\r\n")};
  if (has_mistyped_output(text)) start.fail("this word is unknown. Did you mean AnyDice's output?");
  if (!is_fragment(text, limits)) return nullptr;
  start.fail(fmt::format(
      "this is AnyDice's notation. For {}, put the word output before it, as in: output {}",
      mention_command("dist"), shortened(trim(text), 60)));
}

}  // namespace kybos::anydice
