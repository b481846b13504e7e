// Says in plain English what a tree rolls, so that people can see whether it is what they meant.

#include <fmt/format.h>

#include <vector>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/construct.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {
namespace {

std::string words(const Node& node);

bool is_literal(const Node& node) {
  using enum Construct::Kind;
  return is_construct(node, decimal) || is_construct(node, label) || is_construct(node, list) ||
         is_construct(node, tuple) || is_construct(node, percent);
}

// Brackets keep a phrase together inside a longer one.
std::string phrase(const Node& node) {
  const bool simple = node.kind == Kind::constant || node.kind == Kind::name || is_literal(node) ||
                      (node.pool && node.pool->modifiers.empty() && !node.pool->braced);
  return simple ? words(node) : "(" + words(node) + ")";
}

std::string condition_words(const Modifier& modifier) {
  const std::optional<Range>& range = modifier.range;
  if (!range) return "its top face";
  const Units units{modifier.denominator};
  const bool is_low = range->low == lowest_value;
  if (range->low == range->high) return units.text_of(range->low);
  if (modifier.is_strict)
    return is_low ? "less than " + units.text_of(range->high + 1)
                  : "more than " + units.text_of(range->low - 1);
  return is_low ? units.text_of(range->high) + " or less" : units.text_of(range->low) + " or more";
}

std::string face_words(const Face& face) {
  std::string text = face.roll ? phrase(*face.roll) : std::to_string(face.values.low);
  if (!face.roll && face.values.high != face.values.low)
    text += fmt::format(" to {}", face.values.high);
  const std::string weight = print_weight(face);
  return weight == "1" ? text : fmt::format("{} (weight {})", text, weight);
}

std::string dice_words(const Die& die, const std::string& count) {
  const bool one = count == "one";
  const char* dice = one ? "die" : "dice";
  if (die.label == "dF") return fmt::format("{} Fudge {} (-1, 0 or 1)", count, dice);
  if (die.is_run() && die.range.low == 1)
    return one ? fmt::format("one {}-sided die", die.range.high)
               : fmt::format("{} dice with {} each", count, counted(die.range.high, "side"));
  if (die.faces.size() == 1 && die.faces[0].roll &&
      !is_construct(*die.faces[0].roll, Construct::Kind::range)) {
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
  const std::string on = condition_words(modifier);
  const auto depth = [&](const char* after) {
    if (modifier.is_open_ended()) return std::string();
    return fmt::format(" (up to {}{})", counted(modifier.amount, "time"), after);
  };
  switch (modifier.kind) {
    case Mod::reroll: return fmt::format("rerolling each die for as long as it shows {}", on);
    case Mod::reroll_once: return fmt::format("rerolling each die once if it shows {}", on);
    case Mod::count: return fmt::format("counting the dice that show {}", on);
    case Mod::explode:
      return fmt::format("rolling an extra die{} whenever one shows {}{}",
                         modifier.penetrates ? ", which counts 1 less," : "", on,
                         depth(" in a row"));
    case Mod::compound:
      return fmt::format("adding a further roll to a die whenever it shows {}{}", on, depth(""));
    case Mod::clamp:
      return modifier.range->high == highest_value
                 ? fmt::format("raising each die to at least {}",
                               Units{modifier.denominator}.text_of(modifier.range->low))
                 : fmt::format("lowering each die to at most {}",
                               Units{modifier.denominator}.text_of(modifier.range->high));
    case Mod::keep_highest:
    case Mod::keep_lowest:
    case Mod::drop_highest:
    case Mod::drop_lowest:
      return fmt::format("{} the {}{}", modifier.keeps() ? "keeping" : "dropping",
                         modifier.from_top() ? "highest" : "lowest",
                         modifier.amount == 1 ? "" : fmt::format(" {}", modifier.amount));
  }
  unreachable();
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

std::string test_words(const Node& node);

// One side of a comparison.
std::string compared_words(const Node& side) {
  if (side.is(Operation::sum)) return words(side);
  const bool adds_dice =
      side.pool && side.pool->count->range.high > 1 && !side.pool->stages.success;
  return (adds_dice ? "the total of " : "") + phrase(side);
}

// One side of and, or and not.
std::string clause_words(const Node& side) {
  return side.is_test() && !side.is_comparison() ? "(" + test_words(side) + ")" : test_words(side);
}

// The operator's English, with each operand as `operand_words` gives it.
std::string filled_in(const Node& node, std::string (*operand_words)(const Node&)) {
  std::vector<std::string> operands;
  for (const NodePtr& operand : node.operands) operands.push_back(operand_words(*operand));
  const auto english = fmt::runtime(node.op->english);
  return node.op->takes_many ? fmt::format(english, listing(operands))
                             : fmt::format(english, operands.front(), operands.back());
}

// A clause that is true when the node is not 0.
std::string test_words(const Node& node) {
  if (!node.is_test()) return phrase(node) + " is not 0";
  return filled_in(node, node.is_comparison() ? compared_words : clause_words);
}

std::string sum_words(const Node& node) {
  std::string text = phrase(*node.operands[0]);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    const Node& term = *node.operands[i];
    if (term.is(Operation::negate)) {
      text += " minus " + phrase(*term.operands[0]);
    } else if (term.kind == Kind::constant && term.range.low < 0) {
      text += fmt::format(" minus {}", gap(term.range.low, 0));
    } else {
      text += fmt::format(fmt::runtime(node.op->english), "", phrase(term));
    }
  }
  return text;
}

std::string operation_words(const Node& node) {
  if (node.is_test()) return fmt::format("1 if {}, otherwise 0", test_words(node));
  return node.is(Operation::sum) ? sum_words(node) : filled_in(node, phrase);
}

std::string conditional_words(const Node& node) {
  const auto branch = [](const Node& each) {
    return each.is(Operation::sum) ? words(each) : phrase(each);
  };
  const Node& otherwise = *node.operands[2];
  return fmt::format("if {}, then {}; otherwise {}", test_words(*node.operands[0]),
                     branch(*node.operands[1]),
                     otherwise.kind == Kind::conditional ? words(otherwise) : branch(otherwise));
}

// Whether it does no more than give a few rolls a name.
bool only_names_rolls(const Node& node) {
  constexpr std::size_t most_statements = 20;
  if (node.is_plain || is_construct(node, Construct::Kind::decimal)) return true;
  const bool names_one =
      is_construct(node, Construct::Kind::naming) && node.construct->targets.size() == 1;
  const bool is_short =
      is_construct(node, Construct::Kind::sequence) && node.operands.size() <= most_statements;
  return (!node.construct || names_one || is_short) &&
         std::ranges::all_of(children(node),
                             [](const NodePtr& each) { return only_names_rolls(*each); });
}

std::string named_words(const Node& sequence) {
  std::string text;
  for (const NodePtr& naming : std::span(sequence.operands).first(sequence.operands.size() - 1))
    text += fmt::format("with {} as one roll of {}: ", naming->construct->targets[0].name,
                        phrase(*naming->operands[0]));
  return text + words(*sequence.operands.back());
}

std::string words(const Node& node) {
  switch (node.kind) {
    case Kind::constant: return std::to_string(node.range.low);
    case Kind::name: return node.name;
    case Kind::pool: return pool_words(*node.pool);
    case Kind::operation: return operation_words(node);
    case Kind::conditional: return conditional_words(node);
    case Kind::construct:
      return !is_literal(node) && only_names_rolls(node) ? named_words(node) : print(node);
    case Kind::program: return describe(*node.written);
  }
  unreachable();
}

}  // namespace

std::string describe(const Node& node) {
  return node.construct && !only_names_rolls(node) ? print_in_lines(node) : words(node);
}

}  // namespace kybos::syntax
