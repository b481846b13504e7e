#include <fmt/format.h>

#include <vector>

#include "base/text.hpp"
#include "notation/tree.hpp"

namespace kybos::syntax {
namespace {

std::string words(const Node& node);

// Brackets keep a phrase together inside a longer one.
std::string phrase(const Node& node) {
  const bool simple = node.kind == Kind::constant || node.kind == Kind::name ||
                      (node.pool && node.pool->modifiers.empty() && !node.pool->braced);
  return simple ? words(node) : "(" + words(node) + ")";
}

std::string condition_words(const std::optional<Range>& range) {
  if (!range) return "its top face";
  if (range->low == range->high) return std::to_string(range->low);
  return range->low == lowest_value ? fmt::format("{} or less", range->high)
                                    : fmt::format("{} or more", range->low);
}

std::string face_words(const Face& face) {
  std::string text = face.roll ? phrase(*face.roll) : std::to_string(face.values.low);
  if (!face.roll && face.values.high != face.values.low)
    text += fmt::format(" to {}", face.values.high);
  return face.weight == 1 ? text : fmt::format("{} (weight {})", text, face.weight.get_str());
}

std::string dice_words(const Die& die, const std::string& count) {
  const bool one = count == "one";
  const char* dice = one ? "die" : "dice";
  if (die.label == "dF") return fmt::format("{} Fudge {} (-1, 0 or 1)", count, dice);
  if (die.is_run() && die.range.low == 1)
    return one ? fmt::format("one {}-sided die", die.range.high)
               : fmt::format("{} dice with {} each", count, counted(die.range.high, "side"));
  if (die.faces.size() == 1 && die.faces[0].roll) {
    const std::string roll = phrase(*die.faces[0].roll);
    return one ? roll : fmt::format("{} separate rolls of {}", count, roll);
  }
  std::vector<std::string> faces;
  for (const Face& face : die.faces) faces.push_back(face_words(face));
  return fmt::format("{} {}{} with faces {}", count, die.label.empty() ? "" : die.label + " ", dice,
                     listing(faces));
}

std::string modifier_words(const Modifier& modifier) {
  using Mod = Modifier::Kind;
  const std::string on = condition_words(modifier.range);
  const std::string depth = "up to " + counted(modifier.amount, "time");
  switch (modifier.kind) {
    case Mod::reroll: return fmt::format("rerolling each die for as long as it shows {}", on);
    case Mod::reroll_once: return fmt::format("rerolling each die once if it shows {}", on);
    case Mod::count: return fmt::format("counting the dice that show {}", on);
    case Mod::explode:
      return fmt::format("rolling an extra die whenever one shows {} ({} in a row)", on, depth);
    case Mod::compound:
      return fmt::format("adding a further roll to a die whenever it shows {} ({})", on, depth);
    case Mod::clamp:
      return modifier.range->high == highest_value
                 ? fmt::format("raising each die to at least {}", modifier.range->low)
                 : fmt::format("lowering each die to at most {}", modifier.range->high);
    default:
      return fmt::format("{} the {}{}", modifier.keeps() ? "keeping" : "dropping",
                         modifier.from_top() ? "highest" : "lowest",
                         modifier.amount == 1 ? "" : fmt::format(" {}", modifier.amount));
  }
}

std::string pool_words(const Pool& pool) {
  const bool one = pool.count->range == Range{1, 1};
  std::string count = one ? "one" : phrase(*pool.count);
  if (!one && pool.count->random) count = "(as many as " + count + " gives)";
  std::string text;
  if (pool.sides) {
    text = fmt::format("{} {} with as many sides as {}", count, one ? "die" : "dice",
                       phrase(*pool.sides));
  } else {
    std::vector<std::string> members;
    for (const Die& die : pool.dice) {
      const bool number = pool.braced && die.is_run() && die.range.low == die.range.high;
      members.push_back(number ? std::to_string(die.range.low) : dice_words(die, count));
    }
    text = (pool.braced ? "a pool of " : "") + listing(members);
  }
  for (const Modifier& modifier : pool.modifiers) {
    text += (&modifier == pool.modifiers.data() ? ", " : ", then ") + modifier_words(modifier);
  }
  return text;
}

const char* operator_words(Kind kind) {
  switch (kind) {
    case Kind::less: return "is less than";
    case Kind::less_equal: return "is at most";
    case Kind::equal: return "is";
    case Kind::not_equal: return "is not";
    case Kind::greater_equal: return "is at least";
    case Kind::greater: return "is more than";
    case Kind::logical_and: return "and";
    default: return "or";
  }
}

bool is_test(const Node& node) {
  return is_comparison(node.kind) || node.kind == Kind::logical_and ||
         node.kind == Kind::logical_or || node.kind == Kind::logical_not;
}

// A clause that is true when the node is not 0.
std::string test_words(const Node& node) {
  if (!is_test(node)) return phrase(node) + " is not 0";
  const auto side = [&](const Node& operand) {
    if (is_comparison(node.kind)) {
      const bool several =
          operand.pool && operand.pool->count->range.high > 1 && !operand.pool->stages.success;
      if (operand.kind == Kind::sum) return words(operand);
      return (several ? "the total of " : "") + phrase(operand);
    }
    return is_test(operand) && !is_comparison(operand.kind) ? "(" + test_words(operand) + ")"
                                                            : test_words(operand);
  };
  if (node.kind == Kind::logical_not) return "it is false that " + side(*node.operands[0]);
  return fmt::format("{} {} {}", side(*node.operands[0]), operator_words(node.kind),
                     side(*node.operands[1]));
}

std::string sum_words(const Node& node) {
  std::string text = phrase(*node.operands[0]);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Node& term = *node.operands[i];
    if (term.kind == Kind::negate) {
      text += " minus " + phrase(*term.operands[0]);
    } else if (term.kind == Kind::constant && term.range.low < 0) {
      text += fmt::format(" minus {}", gap(term.range.low, 0));
    } else {
      text += " plus " + phrase(term);
    }
  }
  return text;
}

std::string words(const Node& node) {
  const auto operand = [&](std::size_t i) { return phrase(*node.operands[i]); };
  switch (node.kind) {
    case Kind::constant: return std::to_string(node.range.low);
    case Kind::name: return node.name;
    case Kind::pool: return pool_words(*node.pool);
    case Kind::sum: return sum_words(node);
    case Kind::negate: return "minus " + operand(0);
    case Kind::absolute: return "the absolute value of " + operand(0);
    case Kind::multiply: return operand(0) + " times " + operand(1);
    case Kind::divide: return fmt::format("{} divided by {}, rounded down", operand(0), operand(1));
    case Kind::divide_up:
      return fmt::format("{} divided by {}, rounded up", operand(0), operand(1));
    case Kind::minimum:
    case Kind::maximum: {
      std::vector<std::string> parts;
      for (const NodePtr& part : node.operands) parts.push_back(phrase(*part));
      return (node.kind == Kind::minimum ? "the lowest of " : "the highest of ") + listing(parts);
    }
    case Kind::conditional: {
      const bool chain = node.operands[2]->kind == Kind::conditional;
      return fmt::format(
          "if {}, then {}; otherwise {}", test_words(*node.operands[0]),
          node.operands[1]->kind == Kind::sum ? words(*node.operands[1]) : operand(1),
          chain || node.operands[2]->kind == Kind::sum ? words(*node.operands[2]) : operand(2));
    }
    case Kind::binding:
      return fmt::format("with {} as one roll of {}: {}", node.name, operand(0),
                         words(*node.operands[1]));
    default: return fmt::format("1 if {}, otherwise 0", test_words(node));
  }
}

}  // namespace
}  // namespace kybos::syntax

namespace kybos {

std::string Expression::describe() const { return syntax::words(*root_); }

}  // namespace kybos
