// Writes the constructs of a program in one standard spelling, on one line or on many.

#include <fmt/format.h>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/construct.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {
namespace {

std::string value_text(const NodePtr& node) { return print_at(*node, Precedence::conditional); }

std::string list_of(std::span<const NodePtr> nodes) {
  std::vector<std::string> texts;
  for (const NodePtr& node : nodes) texts.push_back(value_text(node));
  return "(" + join(texts, ", ") + ")";
}

std::string list_of(const std::vector<Target>& targets) {
  std::vector<std::string> names;
  for (const Target& target : targets) names.push_back(target.name);
  return "(" + join(names, ", ") + ")";
}

std::string function_text(const Node& node) {
  const std::vector<NodePtr>& arguments = node.operands;
  if (node.construct->function != Function::only || arguments.size() < 3)
    return node.construct->text + list_of(arguments);
  return fmt::format("only({}, {}..{})", value_text(arguments[0]), value_text(arguments[1]),
                     value_text(arguments[2]));
}

// A pool with a modifier, whose number is in brackets unless it is digits.
std::string modified_text(const Node& node, std::string_view modifier) {
  const Node& amount = *node.operands[1];
  const bool is_digits = amount.kind == Kind::constant && amount.range.low >= 0;
  const bool follows_count = is_construct(node, Construct::Kind::failures);
  return fmt::format(
      "{} {}{}",
      print_at(*node.operands[0], follows_count ? Precedence::comparison : Precedence::atom),
      modifier, is_digits ? print(amount) : "(" + print(amount) + ")");
}

class Printer {
 public:
  // `line` is what separates two statements: a space, or a line end with its indentation.
  explicit Printer(std::string line) : line_(std::move(line)) {}

  [[nodiscard]] std::string statements(std::span<const NodePtr> nodes) const {
    std::string text;
    for (const NodePtr& node : nodes) {
      if (!text.empty()) text += ends_in_block(**(&node - 1)) ? line_ : ";" + line_;
      text += node->construct                   ? construct(*node)
              : node->kind == Kind::conditional ? value(node)
                                                : print(*node);
    }
    return text;
  }

  [[nodiscard]] std::string construct(const Node& node) const {
    const Construct& what = *node.construct;
    const std::vector<NodePtr>& operands = node.operands;
    const auto comparison = [&] { return std::string(operator_for(what.comparison).spelling); };
    switch (what.kind) {
      case Construct::Kind::label: return '"' + what.text + '"';
      case Construct::Kind::tuple: return list_of(operands);
      case Construct::Kind::function: return function_text(node);
      case Construct::Kind::call: return what.text + list_of(operands);
      case Construct::Kind::selection:
        return modified_text(node, print(Modifier{.kind = what.selection}).substr(0, 2));
      case Construct::Kind::successes: return modified_text(node, "cs" + comparison());
      case Construct::Kind::failures: return modified_text(node, "df" + comparison());
      case Construct::Kind::sequence: return sequence(node);
      case Construct::Kind::block: return braced(indented().statements(operands));
      case Construct::Kind::naming:
        return (what.targets.size() == 1 ? what.targets[0].name : list_of(what.targets)) + " = " +
               indented().value(operands[0]);
      case Construct::Kind::branch:
        return fmt::format("if {} {}{}", value_text(operands[0]), construct(*operands[1]),
                           operands.size() > 2 ? " else " + construct(*operands[2]) : "");
      case Construct::Kind::for_loop:
        return fmt::format("for {} in {}{}{} {}", what.targets[0].name, value_text(operands[0]),
                           what.counts_down ? " downto " : "..", value_text(operands[1]),
                           construct(*operands[2]));
      case Construct::Kind::while_loop:
        return fmt::format("while {} {}", value_text(operands[0]), construct(*operands[1]));
      case Construct::Kind::leave: return "break";
      case Construct::Kind::given: return "given " + value_text(operands[0]);
      case Construct::Kind::definition:
        return fmt::format("def {}{} {}", what.text, list_of(what.targets),
                           braced(indented().statements(operands)));
      case Construct::Kind::show:
        return fmt::format("show \"{}\": {}", what.text, value_text(operands[0]));
    }
    unreachable();
  }

 private:
  static bool ends_in_block(const Node& statement) {
    using enum Construct::Kind;
    const Construct::Kind kind = statement.construct->kind;
    return kind == branch || kind == for_loop || kind == while_loop || kind == definition;
  }

  // A long chain of conditionals gets a line for each.
  [[nodiscard]] std::string value(const NodePtr& node) const {
    constexpr std::size_t most_on_one_line = 70;
    std::string text = value_text(node);
    if (node->kind != Kind::conditional || text.size() <= most_on_one_line || line_ == " ")
      return text;
    text.clear();
    const NodePtr* rest = &node;
    for (; (*rest)->kind == Kind::conditional; rest = &(*rest)->operands[2]) {
      text += fmt::format("if {} then {}{}else ",
                          print_at(*(*rest)->operands[0], Precedence::logical_or),
                          print_at(*(*rest)->operands[1], Precedence::logical_or), line_);
    }
    return text + value_text(*rest);
  }

  // A result that has statements of its own keeps them in brackets.
  [[nodiscard]] std::string sequence(const Node& node) const {
    const std::span before = std::span(node.operands).first(node.operands.size() - 1);
    if (before.empty()) return value_text(node.operands.back());
    return statements(before) + (ends_in_block(*before.back()) ? "" : ";") + line_ +
           value(node.operands.back());
  }

  [[nodiscard]] Printer indented() const { return Printer(line_ == " " ? line_ : line_ + "  "); }

  [[nodiscard]] std::string braced(const std::string& inside) const {
    constexpr std::size_t most_on_one_line = 50;
    if (inside.size() <= most_on_one_line && inside.find('\n') == std::string::npos)
      return "{ " + inside + " }";
    return "{" + indented().line_ + inside + line_ + "}";
  }

  std::string line_;
};

}  // namespace

std::string print_construct(const Node& node) { return Printer(" ").construct(node); }

std::string print_shows(const std::vector<const Node*>& programs) {
  std::string text = print(*programs[0]);
  for (const Node* other : std::span(programs).subspan(1))
    text += "; " + print(*other->operands.back());
  return text;
}

std::string print_in_lines(const Node& written) {
  return written.construct ? Printer("\n").construct(written) : print(written);
}

}  // namespace kybos::syntax
