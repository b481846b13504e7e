// AnyDice's grammar. Each rule writes its instructions as it reads, so there is no tree.

#include "anydice/parser.hpp"

#include <array>
#include <charconv>
#include <map>
#include <span>

#include "anydice/lexer.hpp"
#include "base/text.hpp"
#include "notation/parser.hpp"

namespace kybos::anydice {
namespace {

using Do = Instruction::Kind;

struct Infix {
  std::string_view spelling;
  int level;  // A higher one binds more tightly. All group from the left.
  Do kind;
  Operation operation{};
};

constexpr std::array<Infix, 15> infixes{{
    {"&", 1, Do::binary, Operation::logical_and},
    {"|", 1, Do::binary, Operation::logical_or},
    {"=", 2, Do::binary, Operation::equal},
    {"!=", 2, Do::binary, Operation::not_equal},
    {"<", 2, Do::binary, Operation::less},
    {"<=", 2, Do::binary, Operation::less_equal},
    {">", 2, Do::binary, Operation::greater},
    {">=", 2, Do::binary, Operation::greater_equal},
    {"+", 3, Do::binary, Operation::sum},
    {"-", 3, Do::binary, Operation::sum},
    {"*", 4, Do::binary, Operation::multiply},
    {"/", 4, Do::divide},
    {"^", 5, Do::raise},
    {"@", 6, Do::select},
    {"d", 7, Do::roll},
}};

class Compiler {
 public:
  Compiler(const std::shared_ptr<const syntax::Source>& source, const Limits& limits)
      : in_(source), limits_(limits), code_{source} {}

  Code program() && {
    while (in_.next().kind != Token::Kind::end) statement();
    return std::move(code_);
  }

 private:
  void statement() {
    const std::size_t start = in_.next().offset;
    if (in_.next().kind == Token::Kind::variable) return assignment();
    if (in_.take("if")) return conditional();
    if (in_.take("loop")) return loop();
    if (in_.take("result")) return result(start);
    if (is_in_function_ && (in_.is_at("output") || in_.is_at("function") || in_.is_at("set"))) {
      in_.fail(start, fmt::format("{} cannot stand inside a function. Move it out, or close the "
                                  "function with '}}'.",
                                  in_.next().text));
    }
    if (in_.take("output")) return output();
    if (in_.take("function")) return function(start);
    if (in_.take("set")) return setting();
    in_.expected("an operator or a statement",
                 "A variable is in capitals, as in X: 3d6. Other statements start with output, "
                 "function, if, loop, set or result.");
  }

  void block() {
    in_.expect("{", "'{'");
    syntax::check_nesting(++nesting_, limits_);
    while (!in_.take("}")) {
      if (in_.next().kind == Token::Kind::end) in_.expected("'}'");
      statement();
    }
    --nesting_;
  }

  void assignment() {
    const Token name = in_.take();
    if (!in_.take(":"))
      in_.expected("':' after " + quote(name.text),
                   "A variable is set as in X: 3d6, and all other words are in lower case.");
    expression();
    emit(Do::store, name.offset, variable(name.text));
  }

  void conditional() {
    std::vector<std::size_t> exits;
    do {
      const std::size_t test = emit(Do::jump_unless, expression());
      block();
      const bool has_else = in_.take("else");
      if (has_else) exits.push_back(emit(Do::jump, in_.next().offset));
      land(test);
      if (!has_else) break;
      if (!in_.is_at("if")) {
        block();
        break;
      }
    } while (in_.take("if"));
    for (const std::size_t jump : exits) land(jump);
  }

  void loop() {
    if (in_.next().kind != Token::Kind::variable)
      in_.expected("a variable in capitals", "Write loop N over {1..6} { ... }.");
    const Token name = in_.take();
    in_.expect("over", "'over'");
    emit(Do::start_loop, expression());
    const std::size_t head = emit(Do::next_turn, name.offset);
    emit(Do::store, name.offset, variable(name.text));
    block();
    emit(Do::jump, name.offset, head);
    land(head);
  }

  void result(std::size_t start) {
    if (!is_in_function_) in_.fail(start, "result belongs in a function. Here, write output.");
    in_.expect(":", "':' after result");
    emit(Do::result, expression());
  }

  void output() {
    const std::size_t start = expression();
    emit(Do::output, start, code_.labels.size());
    Label& label = code_.labels.emplace_back();
    if (in_.take("named")) label = parts_of(string("a label in double quotes").text);
  }

  std::vector<LabelPart> parts_of(std::string_view label) {
    std::vector<LabelPart> parts;
    while (!label.empty()) {
      std::size_t end = 1;
      while (end < label.size() && is_capital(label[end])) ++end;
      const bool is_variable = label[0] == '[' && end > 1 && label.substr(end).starts_with(']');
      const std::string_view part = label.substr(0, is_variable ? end + 1 : label.find('[', 1));
      parts.push_back({std::string(part)});
      if (is_variable) parts.back().variable = variable(label.substr(1, end - 1));
      label.remove_prefix(part.size());
    }
    return parts;
  }

  void setting() {
    const Token name = string("the name of a setting in double quotes");
    in_.expect("to", "'to'");
    if (name.text == "explode depth") {
      emit(Do::set_explode_depth, expression());
    } else if (name.text == "maximum function depth") {
      emit(Do::set_function_depth, expression());
    } else if (name.text == "position order") {
      constexpr std::string_view orders = R"("highest first" or "lowest first")";
      const std::string_view order = in_.next().text;
      if (order != "highest first" && order != "lowest first") in_.expected(orders);
      emit(Do::set_highest_first, in_.take().offset, order == "highest first" ? 1 : 0);
    } else {
      in_.fail(name.offset, fmt::format(R"(AnyDice has no setting {}. It has "explode depth", )"
                                        R"("maximum function depth" and "position order".)",
                                        quote(name.text)));
    }
  }

  void function(std::size_t start) {
    in_.expect(":", "':' after function");
    Function defined;
    std::vector<std::string> words;
    while (!in_.is_at("{")) {
      if (in_.next().kind == Token::Kind::variable) {
        words.emplace_back("?");
        defined.parameters.push_back(variable(in_.take().text));
        defined.types.push_back(in_.take(":") ? type() : Type::any);
      } else if (in_.next().kind == Token::Kind::word || in_.is_at("d")) {
        words.emplace_back(in_.take().text);
      } else {
        in_.expected("a word, a parameter or '{'", "Write function: double N:n { result: 2 * N }.");
      }
    }
    defined.signature = signature(words);
    emit(Do::define, start, code_.functions.size());
    const std::size_t skip = emit(Do::jump, start);
    defined.start = code_.instructions.size();
    code_.functions.push_back(std::move(defined));
    is_in_function_ = true;
    block();
    is_in_function_ = false;
    emit(Do::no_result, start);
    land(skip);
  }

  Type type() {
    if (in_.take("n")) return Type::number;
    if (in_.take("s")) return Type::sequence;
    if (in_.take("d")) return Type::die;
    in_.expect("?", "n for a number, s for a sequence or d for dice");
    return Type::any;
  }

  // Gives the place where it starts.
  std::size_t expression(int least_level = 1) {
    const std::size_t start = in_.next().offset;
    operand();
    const std::span all = infixes;
    while (true) {
      const auto infix =
          std::ranges::find_if(all, [&](const Infix& each) { return in_.is_at(each.spelling); });
      if (infix == all.end() || infix->level < least_level) return start;
      const std::size_t place = in_.take().offset;
      expression(infix->level + 1);
      if (infix->spelling == "-") emit_operation(Do::unary, Operation::negate, place);
      emit_operation(infix->kind, infix->operation, place);
    }
  }

  void operand() {
    syntax::check_nesting(++nesting_, limits_);
    const Token first = in_.next();
    if (first.kind == Token::Kind::number) {
      number();
    } else if (first.kind == Token::Kind::variable) {
      emit(Do::load, first.offset, variable(in_.take().text));
    } else if (in_.take("(")) {
      expression();
      in_.expect(")", "an operator or ')'");
    } else if (in_.take("{")) {
      sequence(first.offset);
    } else if (in_.take("[")) {
      call(first.offset);
    } else {
      prefixed(first.offset);
    }
    --nesting_;
  }

  void prefixed(std::size_t start) {
    if (in_.take("+")) {
      operand();
    } else if (in_.is_at("-") || in_.is_at("!")) {
      const Operation sign = in_.take().text == "-" ? Operation::negate : Operation::logical_not;
      operand();
      emit_operation(Do::unary, sign, start);
    } else if (in_.take("#")) {
      operand();
      emit(Do::length, start);
    } else if (in_.take("d")) {
      emit(Do::number, start, 1);
      operand();
      emit(Do::roll, start);
    } else if (in_.is_at("legacy")) {
      in_.fail(start,
               "the notation of AnyDice's first version is not read. Write it in today's, as "
               "[highest 3 of 4d6] for 4d6h3.");
    } else if (in_.is_at("if")) {
      in_.expected("a value", "An if is a statement. Put it in a function whose parameter has :n.");
    } else if (in_.next().kind == Token::Kind::word && !in_.is_at("output") &&
               !in_.is_at("named")) {
      in_.expected("a value",
                   "A variable is in capitals, and a call stands in square brackets, as in "
                   "[highest 3 of 4d6].");
    } else {
      in_.expected("a value");
    }
  }

  void number() {
    const Token digits = in_.take();
    Value value = 0;
    if (std::from_chars(digits.text.data(), digits.text.data() + digits.text.size(), value).ec !=
        std::errc())
      in_.fail(digits.offset, "this number does not fit a 64-bit integer.");
    code_.instructions.push_back({Do::number, {}, value, digits.offset});
  }

  void sequence(std::size_t start) {
    std::size_t parts = 0;
    for (; !in_.take("}"); ++parts) {
      if (parts > 0) in_.expect(",", "',' or '}'");
      const std::size_t part = expression();
      if (in_.take("..")) {
        expression();
        emit(Do::range, part);
      }
      if (in_.take(":")) emit(Do::repeat, expression());
    }
    emit(Do::sequence, start, parts);
  }

  void call(std::size_t start) {
    std::vector<std::string> words;
    while (!in_.take("]")) {
      if (in_.next().kind == Token::Kind::word) {
        words.emplace_back(in_.take().text);
        continue;
      }
      if (in_.next().kind == Token::Kind::end || in_.is_at("}") || in_.is_at(")") ||
          in_.is_at(",") || in_.next().kind == Token::Kind::string)
        in_.expected("']'");
      words.emplace_back("?");
      expression();
    }
    emit(Do::call, start, signature(words));
  }

  Token string(std::string_view wanted) {
    if (in_.next().kind != Token::Kind::string) in_.expected(wanted);
    return in_.take();
  }

  std::size_t variable(std::string_view name) {
    const auto [entry, is_new] = variables_.try_emplace(name, variables_.size());
    if (is_new) code_.variables.emplace_back(name);
    return entry->second;
  }

  std::size_t signature(const std::vector<std::string>& words) {
    const auto [entry, is_new] =
        signatures_.try_emplace("[" + join(words, " ") + "]", signatures_.size());
    if (is_new) code_.signatures.push_back({entry->first, to_size(std::ranges::count(words, "?"))});
    return entry->second;
  }

  // Gives the place of the instruction.
  std::size_t emit(Do kind, std::size_t offset, std::size_t operand = 0) {
    code_.instructions.push_back({kind, {}, static_cast<Value>(operand), offset});
    return code_.instructions.size() - 1;
  }
  void emit_operation(Do kind, Operation operation, std::size_t offset) {
    code_.instructions.push_back({kind, operation, 0, offset});
  }
  // Makes an earlier jump come here.
  void land(std::size_t jump) { code_.instructions[jump].operand = std::ssize(code_.instructions); }

  Lexer in_;
  const Limits& limits_;
  Code code_;
  std::map<std::string_view, std::size_t> variables_;
  std::map<std::string, std::size_t> signatures_;
  std::size_t nesting_ = 0;
  bool is_in_function_ = false;
};

}  // namespace

Code compile(std::string_view text, const std::string& file, const Limits& limits) {
  const syntax::Source source{.text = std::string(text), .file = file, .is_program = true};
  return Compiler(std::make_shared<const syntax::Source>(source), limits).program();
}

}  // namespace kybos::anydice
