#include "notation/print.hpp"

#include <fmt/format.h>

#include <vector>

#include "base/text.hpp"
#include "notation/build.hpp"

namespace kybos::syntax {
namespace {

// From loosest to tightest.
enum class Level {
  binding,
  conditional,
  either,
  both,
  negation,
  comparison,
  sum,
  product,
  sign,
  atom
};

Level tighter(Level level) { return static_cast<Level>(static_cast<int>(level) + 1); }

Level level_of(const Node& node) {
  switch (node.kind) {
    case Kind::binding: return Level::binding;
    case Kind::conditional: return Level::conditional;
    case Kind::logical_or: return Level::either;
    case Kind::logical_and: return Level::both;
    case Kind::logical_not: return Level::negation;
    case Kind::sum: return Level::sum;
    case Kind::multiply:
    case Kind::divide: return Level::product;
    case Kind::negate: return Level::sign;
    default: return is_comparison(node.kind) ? Level::comparison : Level::atom;
  }
}

const char* symbol_of(Kind kind) {
  switch (kind) {
    case Kind::multiply: return "*";
    case Kind::less: return "<";
    case Kind::less_equal: return "<=";
    case Kind::equal: return "==";
    case Kind::not_equal: return "!=";
    case Kind::greater_equal: return ">=";
    case Kind::greater: return ">";
    case Kind::logical_and: return "and";
    case Kind::logical_or: return "or";
    case Kind::absolute: return "abs";
    case Kind::minimum: return "min";
    case Kind::maximum: return "max";
    default: return "/";
  }
}

std::string print_at(const Node& node, Level least) {
  return level_of(node) < least ? "(" + print(node) + ")" : print(node);
}

std::string print_infix(const Node& node, Level level) {
  const Level left = level == Level::comparison ? tighter(level) : level;
  return fmt::format("{} {} {}", print_at(*node.operands[0], left), symbol_of(node.kind),
                     print_at(*node.operands[1], tighter(level)));
}

std::string print_sum(const Node& node) {
  std::string text = print_at(*node.operands[0], Level::product);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Node& term = *node.operands[i];
    if (term.kind == Kind::negate) {
      text += " - " + print_at(*term.operands[0], Level::product);
    } else if (term.kind == Kind::constant && term.range.low < 0 &&
               term.range.low != lowest_value) {
      text += fmt::format(" - {}", -term.range.low);
    } else {
      text += " + " + print_at(term, Level::product);
    }
  }
  return text;
}

std::string print_face(const Face& face) {
  std::string text =
      face.roll ? print_at(*face.roll, Level::conditional) : std::to_string(face.values.low);
  if (!face.roll && face.values.high != face.values.low)
    text += fmt::format("..{}", face.values.high);
  return face.weight == 1 ? text : text + ":" + face.weight.get_str();
}

std::string print_die(const Die& die) {
  if (!die.label.empty()) return die.label == "dF" ? die.label : "d{" + die.label + "}";
  if (die.is_run() && die.range.low == 1 && die.faces[0].weight == 1)
    return fmt::format("d{}", die.range.high);
  std::vector<std::string> faces;
  for (const Face& face : die.faces) faces.push_back(print_face(face));
  return "d{" + join(faces, ",") + "}";
}

std::string print_member(const Die& die) {
  const bool wrapped = die.faces.size() == 1 && die.faces[0].weight == 1 &&
                       (die.faces[0].roll || die.range.low == die.range.high);
  return wrapped ? print_face(die.faces[0]) : print_die(die);
}

std::string print_pool(const Node& node) {
  const Pool& pool = *node.pool;
  if (const Die* die = plain_die(node); die != nullptr && !die->label.empty()) return die->label;
  std::string text;
  if (pool.braced) {
    std::vector<std::string> members;
    for (const Die& die : pool.dice) members.push_back(print_member(die));
    text = "{" + join(members, ",") + "}";
  } else {
    text = pool.count->kind == Kind::constant ? print(*pool.count) : "(" + print(*pool.count) + ")";
    if (text == "1") text.clear();
    text += pool.sides ? "d(" + print(*pool.sides) + ")" : print_die(pool.dice[0]);
  }
  for (const Modifier& modifier : pool.modifiers) text += print(modifier);
  return text;
}

std::string print_condition(const std::optional<Range>& range) {
  if (!range) return {};
  if (range->low == range->high) return fmt::format("{}{}", range->low < 0 ? "==" : "", range->low);
  return range->low == lowest_value ? fmt::format("<={}", range->high)
                                    : fmt::format(">={}", range->low);
}

}  // namespace

std::string print(const Modifier& modifier) {
  using Mod = Modifier::Kind;
  switch (modifier.kind) {
    case Mod::reroll: return "r" + print_condition(modifier.range);
    case Mod::reroll_once: return "ro" + print_condition(modifier.range);
    case Mod::count: return "cs" + print_condition(modifier.range);
    case Mod::compound: return "!!" + print_condition(modifier.range);
    case Mod::explode: {
      const std::string condition = print_condition(modifier.range);
      return (condition.starts_with('=') ? "x" : "!") + condition;
    }
    case Mod::clamp:
      return modifier.range->high == highest_value ? fmt::format("min{}", modifier.range->low)
                                                   : fmt::format("max{}", modifier.range->high);
    default:
      return fmt::format("{}{}{}", modifier.keeps() ? 'k' : 'd', modifier.from_top() ? 'h' : 'l',
                         modifier.amount);
  }
}

std::string print(const Node& node) {
  const auto operand = [&](std::size_t i, Level least) {
    return print_at(*node.operands[i], least);
  };
  switch (node.kind) {
    case Kind::constant: return std::to_string(node.range.low);
    case Kind::name: return node.name;
    case Kind::pool: return print_pool(node);
    case Kind::sum: return print_sum(node);
    case Kind::negate: return "-" + operand(0, Level::atom);
    case Kind::logical_not: return "not " + operand(0, Level::negation);
    case Kind::divide_up: return "ceil(" + print_infix(node, Level::product) + ")";
    case Kind::absolute:
    case Kind::minimum:
    case Kind::maximum: {
      std::vector<std::string> arguments;
      for (const NodePtr& argument : node.operands)
        arguments.push_back(print_at(*argument, Level::conditional));
      return fmt::format("{}({})", symbol_of(node.kind), join(arguments, ", "));
    }
    case Kind::conditional:
      return fmt::format("if {} then {} else {}", operand(0, Level::either),
                         operand(1, Level::conditional), operand(2, Level::conditional));
    case Kind::binding:
      return fmt::format("{} = {}; {}", node.name, operand(0, Level::conditional),
                         operand(1, Level::binding));
    default: return print_infix(node, level_of(node));
  }
}

}  // namespace kybos::syntax

namespace kybos {

std::string Expression::notation() const { return syntax::print(*root_); }

}  // namespace kybos
