#pragma once

// Computes and rolls the numbers of a program, in every lane that is active.

#include <array>
#include <utility>

#include "base/fail.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

// Narrow lanes keep two values free at the bottom and one at the top: `absent`, and the bounds that
// stand for any lower or higher number.
template <typename T>
bool LanePlayer<T>::fits(syntax::Bounds bounds) {
  return fits_value(bounds.low) && fits_value(bounds.high) &&
         fits(Range{static_cast<Value>(bounds.low), static_cast<Value>(bounds.high)});
}

template <typename T>
bool LanePlayer<T>::fits(Range range) {
  return sizeof(T) == sizeof(Value) ||
         (range.low > absent<T> + 1 && range.high < std::numeric_limits<T>::max());
}

template <typename T>
void LanePlayer<T>::check_fits(Range range) {
  if (!fits(range)) throw TooNarrow();
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::constant(Value value) {
  check_fits(value);
  return {{nullptr, static_cast<T>(value)}, {value, value}};
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::new_numbers(Range range) {
  Numbers numbers{.range = range};
  numbers.own = columns_.borrow();
  numbers.operand.lanes = numbers.own.get();
  return numbers;
}

// The numbers in a column that no one else reads.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::owned(Numbers numbers, std::size_t n) {
  if (numbers.own) return numbers;
  Numbers copy = new_numbers(numbers.range);
  if (numbers.operand.lanes == nullptr)
    lanes_.fill(copy.own.get(), numbers.operand.constant, n);
  else
    std::copy_n(numbers.operand.lanes, n, copy.own.get());
  return copy;
}

template <typename T>
syntax::Range LanePlayer<T>::extent(const Numbers& numbers, const Active& active) const {
  if (numbers.operand.lanes == nullptr) return {numbers.operand.constant, numbers.operand.constant};
  const Band<T> band = lanes_.extent(numbers.operand.lanes, active.mask, active.lanes);
  return {band.low, band.high};
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::evaluate_by_kind(const syntax::Node& node,
                                                                const Active& active) {
  if (!node.random && node.names.size() == 1 &&
      (node.height > 2 || (node.op != nullptr && node.op->divides))) {
    if (std::optional<Numbers> found = looked_up(node, active)) return std::move(*found);
  }
  switch (node.kind) {
    case syntax::Kind::constant:
    case syntax::Kind::name: return evaluate(node, active);
    case syntax::Kind::operation: return operation(node, active);
    case syntax::Kind::conditional: {
      const Numbers test = evaluate(*node.operands[0], active);
      const Numbers yes = evaluate_where(*node.operands[1], active, test, true);
      return chosen(test, yes, evaluate_where(*node.operands[2], active, test, false),
                    active.lanes);
    }
    case syntax::Kind::pool: return total_of_term(node, active);
    case syntax::Kind::program: return result_within(*node.program, active);
    case syntax::Kind::construct: break;
  }
  unreachable();
}

// For a value that is needed only where the test is as wanted. Elsewhere it must not fail.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::evaluate_where(const syntax::Node& node,
                                                              const Active& active,
                                                              const Numbers& test, bool wanted) {
  if (node.cannot_fail && (!node.random || node.names.empty())) return evaluate(node, active);
  const Active some = where(active, test, wanted);
  return some.count == 0 ? constant(0) : evaluate(node, some);
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::chosen(const Numbers& test, const Numbers& yes,
                                                      const Numbers& no, std::size_t n) {
  Numbers result = new_numbers(hull(yes.range, no.range));
  kernels_.select(result.own.get(), test.operand, yes.operand, no.operand, n);
  return result;
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::operation(const syntax::Node& node,
                                                         const Active& active) {
  Numbers result = evaluate(*node.operands[0], active);
  if (node.operands.size() == 1) return checked(node, std::move(result), constant(0), active);
  for (std::size_t i = 1; i < node.operands.size(); ++i) {
    if (node.is(syntax::Operation::sum) && node.operands[i]->is(syntax::Operation::negate)) {
      result = less_term(node, std::move(result), *node.operands[i], active);
      continue;
    }
    Numbers right = right_side(node, i, result, active);
    result = checked(node, std::move(result), std::move(right), active);
  }
  return result;
}

// Subtracting takes one pass over the lanes, where negating and adding would take two.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::less_term(const syntax::Node& sum, Numbers left,
                                                         const syntax::Node& negated,
                                                         const Active& active) {
  Numbers right = evaluate(*negated.operands[0], active);
  const syntax::Bounds bounds{Wide{left.range.low} - right.range.high,
                              Wide{left.range.high} - right.range.low};
  if (!left.own || right.operand.lanes == nullptr || !fits(bounds) ||
      right.range.low == lowest_value)
    return checked(sum, std::move(left), checked(negated, std::move(right), constant(0), active),
                   active);
  lanes_.subtract(left.own.get(), right.operand.lanes, active.lanes);
  left.range = {static_cast<Value>(bounds.low), static_cast<Value>(bounds.high)};
  return left;
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::right_side(const syntax::Node& node,
                                                          std::size_t place, const Numbers& left,
                                                          const Active& active) {
  const auto& decided_by = node.op->decided_by;
  if (decided_by) return evaluate_where(*node.operands[place], active, left, *decided_by == 0);
  return evaluate(*node.operands[place], active);
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::unchecked(syntax::Operation operation, Numbers left,
                                                         const Numbers& right, Range range,
                                                         std::size_t n) {
  const Operand<T> first = left.operand;
  Numbers result = left.own ? std::move(left) : new_numbers(range);
  result.range = range;
  lanes_.apply(operation, result.own.get(), first, right.operand, n);
  return result;
}

// The range of the result, if no lane can go wrong. The ranges that the operands carry mostly show
// that. If they do not, the true ones may.
template <typename T>
std::optional<syntax::Range> LanePlayer<T>::safe_range(const syntax::Node& node,
                                                       const Numbers& left, const Numbers& right,
                                                       const Active& active) {
  if (node.is_test()) return Range{0, 1};
  if (sizeof(T) < sizeof(Value) && node.is(syntax::Operation::sum)) {
    const Range sum{left.range.low + right.range.low, left.range.high + right.range.high};
    if (fits(sum)) return sum;
  }
  const auto is_safe = [](const syntax::Bounds& bounds) {
    return !bounds.can_fail && fits(bounds);
  };
  syntax::Bounds bounds = node.op->range(std::array{left.range, right.range});
  if (!is_safe(bounds))
    bounds = node.op->range(std::array{extent(left, active), extent(right, active)});
  // A divisor on both sides of 0 need not be 0.
  if (bounds.can_fail && node.op->divides) bounds.can_fail = where(active, right, false).count > 0;
  if (!is_safe(bounds)) return {};
  return Range{static_cast<Value>(bounds.low), static_cast<Value>(bounds.high)};
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::checked(const syntax::Node& node, Numbers left,
                                                       Numbers right, const Active& active) {
  const std::optional<Range> range = safe_range(node, left, right, active);
  if (!range)
    return lane_by_lane(
        active, [&](std::size_t lane) { return program::apply(node, left[lane], right[lane]); });
  if (node.op->divides && active.count < active.lanes && right.operand.constant <= 0)
    right = chosen({active.mask}, right, constant(1), active.lanes);
  return unchecked(node.op->operation, std::move(left), right, *range, active.lanes);
}

}  // namespace kybos::sample
