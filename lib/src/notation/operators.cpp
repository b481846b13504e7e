// The table of operators, and the functions that work out their ranges.

#include "notation/operators.hpp"

#include <array>

namespace kybos::syntax {
namespace {

using Ranges = std::span<const Range>;

Bounds truth_range(Ranges /*operands*/) { return {0, 1}; }

// The exact engine adds the terms in any order, so every partial sum must fit as well.
Bounds sum_range(Ranges terms) {
  Bounds sum;
  Bounds partial;
  for (const Range term : terms) {
    sum = {sum.low + term.low, sum.high + term.high};
    partial = {partial.low + std::min<Value>(term.low, 0),
               partial.high + std::max<Value>(term.high, 0)};
  }
  sum.can_fail = !fits_value(partial.low) || !fits_value(partial.high);
  return sum;
}

Bounds product_range(Ranges factors) { return Bounds::product(factors[0], factors[1]); }

// A quotient has its extremes at the corners, as long as the divisor stays on one side of 0.
template <Wide (*Divided)(Value, Value)>
Bounds quotient_range(Ranges operands) {
  const Range a = operands[0];
  const Range b = operands[1];
  if (b.contains(0) || (a.low == lowest_value && b.contains(-1))) {
    Bounds any = Bounds::around({a.low, a.high, -Wide{a.low}, -Wide{a.high}});
    any.can_fail = true;
    return any;
  }
  return Bounds::around({Divided(a.low, b.low), Divided(a.low, b.high), Divided(a.high, b.low),
                         Divided(a.high, b.high)});
}

// A remainder has the sign of the divisor.
Bounds remainder_range(Ranges operands) {
  const Range a = operands[0];
  const Range b = operands[1];
  Bounds range{std::min<Wide>(Wide{b.low} + 1, 0), std::max<Wide>(Wide{b.high} - 1, 0)};
  if (a.low >= 0) range.high = std::min<Wide>(range.high, a.high);
  range.can_fail = b.contains(0);
  return range;
}

Bounds negated_range(Ranges operand) { return {-Wide{operand[0].high}, -Wide{operand[0].low}}; }

Bounds absolute_range(Ranges operand) {
  const Range a = operand[0];
  return {std::max<Wide>({0, a.low, -Wide{a.high}}), std::max<Wide>(a.high, -Wide{a.low})};
}

Bounds minimum_range(Ranges all) {
  return {std::ranges::min(all, {}, &Range::low).low, std::ranges::min(all, {}, &Range::high).high};
}

Bounds maximum_range(Ranges all) {
  return {std::ranges::max(all, {}, &Range::low).low, std::ranges::max(all, {}, &Range::high).high};
}

// clang-format off
constexpr auto table = std::to_array<Operator>({
    {.operation = Operation::logical_or, .spelling = "or", .form = Form::infix,
     .precedence = Precedence::logical_or, .english = "{} or {}",
     .range = truth_range, .decided_by = 1},
    {.operation = Operation::logical_and, .spelling = "and", .form = Form::infix,
     .precedence = Precedence::logical_and, .english = "{} and {}",
     .range = truth_range, .decided_by = 0},
    {.operation = Operation::logical_not, .spelling = "not", .form = Form::prefix,
     .precedence = Precedence::logical_not, .english = "it is false that {}",
     .range = truth_range},
    {.operation = Operation::less, .spelling = "<", .form = Form::infix,
     .precedence = Precedence::comparison, .english = "{} is less than {}",
     .range = truth_range},
    {.operation = Operation::less_equal, .spelling = "<=", .form = Form::infix,
     .precedence = Precedence::comparison, .english = "{} is at most {}",
     .range = truth_range},
    {.operation = Operation::equal, .spelling = "==", .form = Form::infix,
     .precedence = Precedence::comparison, .english = "{} is {}",
     .range = truth_range},
    {.operation = Operation::not_equal, .spelling = "!=", .form = Form::infix,
     .precedence = Precedence::comparison, .english = "{} is not {}",
     .range = truth_range},
    {.operation = Operation::greater_equal, .spelling = ">=", .form = Form::infix,
     .precedence = Precedence::comparison, .english = "{} is at least {}",
     .range = truth_range},
    {.operation = Operation::greater, .spelling = ">", .form = Form::infix,
     .precedence = Precedence::comparison, .english = "{} is more than {}",
     .range = truth_range},
    {.operation = Operation::sum, .spelling = "+", .form = Form::infix,
     .precedence = Precedence::sum, .english = "{} plus {}",
     .range = sum_range, .reaches_ends = true, .takes_many = true},
    {.operation = Operation::multiply, .spelling = "*", .form = Form::infix,
     .precedence = Precedence::product, .english = "{} times {}",
     .range = product_range, .reaches_ends = true},
    {.operation = Operation::divide, .spelling = "/", .form = Form::infix,
     .precedence = Precedence::product, .english = "{} divided by {}, rounded down",
     .range = quotient_range<divided_down>, .reaches_ends = true, .divides = true},
    {.operation = Operation::remainder, .spelling = "%", .form = Form::infix,
     .precedence = Precedence::product, .english = "the remainder of {} divided by {}",
     .range = remainder_range, .divides = true},
    {.operation = Operation::negate, .spelling = "-", .form = Form::prefix,
     .precedence = Precedence::sign, .english = "minus {}",
     .range = negated_range, .reaches_ends = true},
    {.operation = Operation::absolute, .spelling = "abs", .form = Form::function,
     .precedence = Precedence::atom, .english = "the absolute value of {}",
     .range = absolute_range},
    {.operation = Operation::minimum, .spelling = "min", .form = Form::function,
     .precedence = Precedence::atom, .english = "the lowest of {}",
     .range = minimum_range, .reaches_ends = true, .takes_many = true},
    {.operation = Operation::maximum, .spelling = "max", .form = Form::function,
     .precedence = Precedence::atom, .english = "the highest of {}",
     .range = maximum_range, .reaches_ends = true, .takes_many = true},
    {.operation = Operation::divide_down, .spelling = "floor", .form = Form::around_division,
     .precedence = Precedence::atom, .english = "{} divided by {}, rounded down",
     .range = quotient_range<divided_down>, .reaches_ends = true, .divides = true},
    {.operation = Operation::divide_up, .spelling = "ceil", .form = Form::around_division,
     .precedence = Precedence::atom, .english = "{} divided by {}, rounded up",
     .range = quotient_range<divided_up>, .reaches_ends = true, .divides = true},
});
// clang-format on

constexpr bool rows_follow_the_enum() {
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table[i].operation != static_cast<Operation>(i)) return false;
  }
  return true;
}
static_assert(table.size() == operation_count && rows_follow_the_enum());

}  // namespace

std::span<const Operator> operators() { return table; }

const Operator& operator_for(Operation operation) {
  return table.at(static_cast<std::size_t>(operation));
}

}  // namespace kybos::syntax
