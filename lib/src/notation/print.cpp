// Writes a tree as notation in one standard spelling, with no more brackets than it needs.

#include "notation/print.hpp"

#include <fmt/format.h>

#include <vector>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/construct.hpp"

namespace kybos::syntax {
namespace {

Precedence precedence_of(const Node& node) {
  switch (node.kind) {
    case Kind::constant:
    case Kind::name:
    case Kind::pool: return Precedence::atom;
    case Kind::operation: return node.op->precedence;
    case Kind::conditional: return Precedence::conditional;

    case Kind::construct:
      // p cs>=5 + 1 would be read rightly, but not by a person.
      if (is_construct(node, Construct::Kind::successes) ||
          is_construct(node, Construct::Kind::failures) ||
          is_construct(node, Construct::Kind::within))
        return Precedence::comparison;
      if (is_construct(node, Construct::Kind::ratio)) return Precedence::product;
      if (is_construct(node, Construct::Kind::percent)) return Precedence::sign;
      return is_construct(node, Construct::Kind::sequence) ? Precedence::sequence
                                                           : Precedence::atom;
    case Kind::program: return precedence_of(*node.written);
  }
  unreachable();
}

// Operators group from the left, but comparisons do not group at all.
std::string print_infix(const Node& node, const Operator& op) {
  const Precedence right = tighter(op.precedence);
  return fmt::format("{} {} {}",
                     print_at(*node.operands[0], op.is_comparison() ? right : op.precedence),
                     op.spelling, print_at(*node.operands[1], right));
}

std::string print_sum(const Node& node) {
  std::string text = print_at(*node.operands[0], Precedence::product);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Node& term = *node.operands[i];
    if (term.is(Operation::negate)) {
      text += " - " + print_at(*term.operands[0], Precedence::product);
    } else if (term.kind == Kind::constant && term.range.low < 0 &&
               term.range.low != lowest_value) {
      text += fmt::format(" - {}", -term.range.low);
    } else {
      text += " + " + print_at(term, Precedence::product);
    }
  }
  return text;
}

std::string print_operation(const Node& node) {
  const Operator& op = *node.op;
  switch (op.form) {
    case Form::prefix:
      return is_letter(op.spelling[0])
                 ? fmt::format("{} {}", op.spelling, print_at(*node.operands[0], op.precedence))
                 : fmt::format("{}{}", op.spelling, print_at(*node.operands[0], Precedence::atom));
    case Form::infix: return node.is(Operation::sum) ? print_sum(node) : print_infix(node, op);
    case Form::function: {
      std::vector<std::string> arguments;
      for (const NodePtr& argument : node.operands)
        arguments.push_back(print_at(*argument, Precedence::conditional));
      return fmt::format("{}({})", op.spelling, join(arguments, ", "));
    }
    case Form::around_division:
      return fmt::format("{}({})", op.spelling, print_infix(node, operator_for(Operation::divide)));
  }
  unreachable();
}

std::string print_face(const Face& face) {
  std::string text =
      face.roll ? print_at(*face.roll, Precedence::conditional) : std::to_string(face.values.low);
  if (!face.roll && face.values.high != face.values.low)
    text += fmt::format("..{}", face.values.high);
  const std::string weight = print_weight(face);
  return weight == "1" ? text : text + ":" + weight;
}

std::string print_die(const Die& die) {
  if (!die.label.empty()) return die.label == "dF" ? die.label : "d{" + die.label + "}";
  if (die.is_run() && die.range.low == 1 && print_weight(die.faces[0]) == "1")
    return print_sides(die.range.high);
  std::vector<std::string> faces;
  for (const Face& face : die.faces) faces.push_back(print_face(face));
  return "d{" + join(faces, ",") + "}";
}

std::string print_member(const Die& die) {
  const Face& face = die.faces[0];
  const bool wrapped = die.faces.size() == 1 && print_weight(face) == "1" &&
                       (face.roll ? !is_construct(*face.roll, Construct::Kind::range)
                                  : die.range.low == die.range.high);
  return wrapped ? print_face(die.faces[0]) : print_die(die);
}

std::string print_pool(const Node& node) {
  const Pool& pool = *node.pool;
  if (!pool.written.empty()) return pool.written;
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

std::string print_condition(const Modifier& modifier) {
  const std::optional<Range>& range = modifier.range;
  if (!range) return {};
  const Units units{modifier.denominator};
  const Value inward = modifier.is_strict ? 1 : 0;
  if (range->low == range->high) return (range->low < 0 ? "==" : "") + units.text_of(range->low);
  const std::string equals = modifier.is_strict ? "" : "=";
  return range->low == lowest_value ? "<" + equals + units.text_of(range->high + inward)
                                    : ">" + equals + units.text_of(range->low - inward);
}

}  // namespace

std::string print_weight(const Face& face) {
  return face.computed_weight ? print_at(*face.computed_weight, Precedence::conditional)
                              : face.weight.get_str();
}

bool reads_as_digits(Value sides) {
  const std::string digits = std::to_string(sides);
  return digits.size() > 1 && digits.find_first_not_of(digits[0]) == std::string::npos &&
         (digits[0] == '4' || digits[0] == '6' || digits[0] == '8');
}

std::string print_sides(Value sides) {
  return reads_as_digits(sides) ? fmt::format("d({})", sides) : fmt::format("d{}", sides);
}

std::string print_at(const Node& node, Precedence least) {
  return precedence_of(node) < least ? "(" + print(node) + ")" : print(node);
}

std::string print(const Modifier& modifier) {
  using Mod = Modifier::Kind;
  switch (modifier.kind) {
    case Mod::reroll: return "r" + print_condition(modifier);
    case Mod::reroll_once: return "ro" + print_condition(modifier);
    case Mod::count: return "cs" + print_condition(modifier);
    case Mod::compound: return "!!" + print_condition(modifier);
    case Mod::explode: {
      const std::string condition = print_condition(modifier);
      if (modifier.once || modifier.penetrates) return (modifier.once ? "xo" : "!p") + condition;
      return (condition.starts_with('=') ? "x" : "!") + condition;
    }
    case Mod::clamp:
      return modifier.range->high == highest_value
                 ? "min" + Units{modifier.denominator}.text_of(modifier.range->low)
                 : "max" + Units{modifier.denominator}.text_of(modifier.range->high);
    case Mod::keep_highest: return fmt::format("kh{}", modifier.amount);
    case Mod::keep_lowest: return fmt::format("kl{}", modifier.amount);
    case Mod::drop_highest: return fmt::format("dh{}", modifier.amount);
    case Mod::drop_lowest: return fmt::format("dl{}", modifier.amount);
  }
  unreachable();
}

std::string print(const Node& node) {
  const auto operand = [&](std::size_t i, Precedence least) {
    return print_at(*node.operands[i], least);
  };
  switch (node.kind) {
    case Kind::constant: return std::to_string(node.range.low);
    case Kind::name: return node.name;
    case Kind::pool: return print_pool(node);
    case Kind::operation: return print_operation(node);
    case Kind::conditional:
      return fmt::format("if {} then {} else {}", operand(0, Precedence::logical_or),
                         operand(1, Precedence::conditional), operand(2, Precedence::conditional));
    case Kind::construct: return print_construct(node);
    case Kind::program: return print(*node.written);
  }
  unreachable();
}

}  // namespace kybos::syntax
