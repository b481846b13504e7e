// Translates the ways to pick dice by their values: count, only, without, cs and ==.

#include <numeric>

#include "base/fail.hpp"
#include "program/translator.hpp"

namespace kybos::program {

// The number as a numerator of the pool's dice, which may take a division of this kind.
NodePtr Translator::in_units_of(const Term& pool, const Term& number, Operation rounding,
                                const Place& place) {
  const Value common = std::gcd(pool.type.denominator, number.type.denominator);
  NodePtr numerator = scaled(number.node, pool.type.denominator / common, place);
  if (number.type.denominator == common) return numerator;
  return compute(rounding, {numerator, make_constant(number.type.denominator / common)}, place);
}

Term Translator::numbers_within(const Term& pool, NodePtr low, const NodePtr& high) {
  if (pool.type.has_labels())
    low = compute(Operation::maximum, {low, make_constant(labels_->last_code() + 1)}, low->place);
  return pool_term(reshaped(Shape::only, {pool.hand}, low, high),
                   {.denominator = pool.type.denominator});
}

Term Translator::dice_equal_to(const Term& pool, const Term& wanted, const Node& written) {
  const Place& place = written.place;
  if (!wanted.is_leaf()) {
    place.fail(
        fmt::format("a die is compared with one number or label, and this is {}. Ask about each "
                    "value by itself, and add or pool the answers.",
                    name_of_type(wanted)));
  }
  if (!labels_->texts.empty()) checks_.compare(pool.type, wanted.type, place);
  const Term value = settled(wanted, "");
  if (!value.type.has_labels())
    return numbers_within(pool, in_units_of(pool, value, Operation::divide_up, place),
                          in_units_of(pool, value, Operation::divide, place));
  const ScalarType both = joined(pool.type, value.type, place);
  const NodePtr code = settled(converted(value, both, place).node);
  return pool_term(reshaped(Shape::only, {converted(pool, both, place).hand}, code, code),
                   {both.denominator, value.type.has_numbers, value.type.labels});
}

// Those that have a value, or one in a range or a list.
Term Translator::dice_that_fit(const Term& pool, const NodePtr& written) {
  const Place& place = written->place;
  const Pattern wanted = pattern(written, Want::anything);
  if (wanted.last) {
    const NodePtr low = in_units_of(pool, wanted.term, Operation::divide_up, place);
    return numbers_within(pool, low, in_units_of(pool, *wanted.last, Operation::divide, place));
  }
  if (!wanted.term.is(Form::list))
    return dice_equal_to(pool, without_pool(wanted.term, *written, true), *written);
  std::set<std::pair<Value, Value>> seen;
  std::vector<Term> groups;
  for (const Term& member : wanted.term.parts()) {
    if (!member.is_leaf() || !is_constant(member.node))
      place.fail(
          "dice are picked by a list only if its members are fixed numbers or labels. Ask about "
          "each value by itself, and add or pool the answers.");
    const Value common =
        member.type.has_labels()
            ? 1
            : std::gcd(std::max(member.node->range.low, -highest_value), member.type.denominator);
    if (!seen.emplace(member.node->range.low / common,
                      member.type.has_labels() ? 0 : member.type.denominator / common)
             .second)
      continue;
    const bool stands_there = member.node->place.offset >= place.offset;
    groups.push_back(dice_equal_to(pool, member, stands_there ? *member.node : *written));
  }
  return pool_of(groups, place);
}

Term Translator::without_dice(const Term& pool, const Term& other, const Place& place) {
  if (other.type.is_one_label()) checks_.compare(pool.type, other.type, place);
  const ScalarType both = joined(pool.type, other.type, place);
  const HandPtr all = converted(pool, both, place).hand;
  return pool_term(reshaped(Shape::without, {all, converted(other, both, place).hand}),
                   {both.denominator, pool.type.has_numbers, pool.type.labels});
}

// Whether the dice are the members of the list, in any order.
NodePtr Translator::has_just(const Term& pool, const Term& list, const Node& written) {
  const Place& place = written.place;
  const auto has_size = [&](const Term& dice, Value size) {
    return compute(Operation::equal,
                   {measured(Measure::size, dice.hand, written), make_constant(size)}, place);
  };
  const Term others = without_dice(pool, pool_of({&list, 1}, place), place);
  return compute(Operation::minimum,
                 {has_size(others, 0), has_size(pool, std::ssize(list.parts()))}, place);
}

// How many of the dice meet the condition of a count of successes or of failures.
NodePtr Translator::matching(const Term& pool, const Node& condition) {
  const Place& place = condition.place;
  const Operation comparison = condition.construct->comparison;
  const NodePtr& written = condition.operands[1];
  if (comparison == Operation::equal)
    return measured(Measure::size, dice_that_fit(pool, written).hand, condition);
  const bool is_below = comparison == Operation::less || comparison == Operation::less_equal;
  const bool is_strict = comparison == Operation::less || comparison == Operation::greater;
  NodePtr bound =
      in_units_of(pool, number(written),
                  is_below == is_strict ? Operation::divide_up : Operation::divide, place);
  if (is_strict) bound = compute(Operation::sum, {bound, make_constant(is_below ? -1 : 1)}, place);
  const Term dice = is_below ? numbers_within(pool, make_constant(lowest_value), bound)
                             : numbers_within(pool, bound, make_constant(highest_value));
  return measured(Measure::size, dice.hand, condition);
}

NodePtr Translator::failures(const Node& node) {
  const Node& successes = *node.operands[0];
  const Term dice = pool(successes.operands[0], "cs");
  const NodePtr gained = matching(dice, successes);
  const NodePtr lost = compute(Operation::negate, {matching(dice, node)}, node.place);
  return compute(Operation::sum, {gained, lost}, node.place);
}

}  // namespace kybos::program
