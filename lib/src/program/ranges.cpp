#include "program/ranges.hpp"

#include <array>
#include <vector>

#include "base/fail.hpp"

namespace kybos::program {
namespace {

Range range_of_test(const syntax::Operator& test, Range left, Range right) {
  Range found{1, 0};
  const auto include = [&](Value a, Value b) {
    const auto value = static_cast<Value>(value_of(test.operation, a, b));
    found = hull(found, {value, value});
  };
  if (test.is_comparison() && !is_empty(overlap(left, right))) include(0, 0);
  for (const Value a : {left.low, left.clamp(0), left.high}) {
    for (const Value b : {right.low, right.clamp(0), right.high}) include(a, b);
  }
  return found;
}

Range range_of_pool(const syntax::Pool& pool, const Ranges& ranges, ExtraRolls extra) {
  const auto of = [&](const NodePtr& node) { return range_of(*node, ranges, extra); };
  const auto rolls = [&](const syntax::Modifier& explosion) {
    return rolls_of_one_die(explosion.amount, explosion.is_open_ended(), extra);
  };
  const auto clamped = [](Range range, Range to) {
    return Range{to.clamp(range.low), to.clamp(range.high)};
  };
  const syntax::Stages& stages = pool.stages;

  Range values{highest_value, lowest_value};
  for (const syntax::Die& die : pool.dice) {
    for (const syntax::Face& face : die.faces)
      values = hull(values, face.roll ? of(face.roll) : face.values);
  }
  if (pool.sides) values = {1, std::max<Value>(of(pool.sides).high, 1)};
  for (const syntax::Modifier& modifier : stages.each) {
    if (modifier.kind == syntax::Modifier::Kind::clamp) values = clamped(values, *modifier.range);
    if (modifier.explodes()) values = times(rolls(modifier), values);
  }

  const Value kinds = std::ssize(pool.dice);
  Range dice = times(clamped(of(pool.count), {0, highest_value}), {kinds, kinds});
  if (stages.explosion) dice = times(dice, rolls(*stages.explosion));
  for (const syntax::Modifier& selection : stages.selections) {
    dice = selection.keeps() ? clamped(dice, {0, selection.amount})
                             : Range{std::max<Value>(dice.low - selection.amount, 0), dice.high};
  }
  if (const auto& late = stages.late_explosion) {
    Range& grown = late->kind == syntax::Modifier::Kind::compound ? values : dice;
    grown = times(grown, rolls(*late));
  }
  return times(dice, stages.success ? Range{0, 1} : clamped(values, stages.clamp));
}

}  // namespace

// An end of the result has no bound if it moves when the operands' open ends are moved.
Range range_of(Operation operation, std::span<const Range> operands) {
  const syntax::Operator& op = operator_for(operation);
  if (op.is_test()) return range_of_test(op, operands.front(), operands.back());
  bool fits = true;
  const Range range = op.range(operands).narrow(fits);
  if (std::ranges::all_of(operands, is_bounded)) return range;
  std::vector<Range> nearer(operands.begin(), operands.end());
  for (Range& each : nearer) {
    if (each.high == highest_value) each.high = std::max(each.low, highest_value / 2);
    if (each.low == lowest_value) each.low = std::min(each.high, lowest_value / 2);
  }
  const Range moved = op.range(nearer).narrow(fits);
  return {moved.low == range.low ? range.low : lowest_value,
          moved.high == range.high ? range.high : highest_value};
}

Range plus(Range a, Range b) { return range_of(Operation::sum, std::array{a, b}); }

Range times(Range a, Range b) { return range_of(Operation::multiply, std::array{a, b}); }

Range rolls_of_one_die(Value depth, bool is_open_ended, ExtraRolls extra) {
  return {1, is_open_ended && extra == ExtraRolls::any ? highest_value : depth + 1};
}

Range range_of(const Node& node, const Ranges& ranges, ExtraRolls extra) {
  const auto of = [&](std::size_t operand) {
    return range_of(*node.operands[operand], ranges, extra);
  };
  switch (node.kind) {
    case Kind::constant: return node.range;
    case Kind::name: return ranges.contains(node.slot) ? ranges.at(node.slot) : node.range;
    case Kind::operation: {
      std::vector<Range> operands;
      for (std::size_t i = 0; i < node.operands.size(); ++i) operands.push_back(of(i));
      return range_of(node.op->operation, operands);
    }
    case Kind::conditional: {
      const Range test = of(0);
      if (test == Range{0, 0}) return of(2);
      return test.contains(0) ? hull(of(1), of(2)) : of(1);
    }
    case Kind::pool:
      if (node.names.empty() && !node.is_open_ended) return node.range;
      return range_of_pool(*node.pool, ranges, extra);
    case Kind::program:
      if (node.names.empty() && !node.is_open_ended) return node.range;
      return extra == ExtraRolls::any ? node.program->range_with_tail : node.range;
    case Kind::construct: break;
  }
  unreachable();
}

}  // namespace kybos::program
