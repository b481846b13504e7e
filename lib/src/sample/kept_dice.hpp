#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <type_traits>

#include "notation/tree.hpp"

// The score of the dice that one trial keeps, found without sorting them. The compiler can turn
// each pass over the dice into vector code, and no branch depends on a single die.
namespace kybos::sample {

// The sum of f(die), added up in Narrow for as long as that is sure to hold it. Narrow sums go
// several to a vector.
template <typename Narrow, typename Die, typename Function>
Wide sum_in(std::span<const Die> dice, Function f) {
  constexpr std::size_t at_once = 1 << 14;
  Wide sum = 0;
  for (std::size_t first = 0; first < dice.size(); first += at_once) {
    Narrow some = 0;
    for (const Die die : dice.subspan(first, std::min(at_once, dice.size() - first)))
      some += f(die);
    sum += some;
  }
  return sum;
}

// It finds the last die that is kept by halving the values that it can have. Each dropped die can
// then be made to show the same, and that can be taken off for each.
template <typename Die>
Wide sum_of_highest(std::span<const Die> dice, Value count) {
  if (count == 0) return 0;
  Die low = dice[0];
  Die high = dice[0];
  for (const Die die : dice) {
    low = std::min(low, die);
    high = std::max(high, die);
  }
  if (count == 1) return high;
  const Value dropped = std::ssize(dice) - count;
  for (std::uint64_t left = dropped > 1 ? gap(low, high) : 0; left > 0; left /= 2) {
    const auto middle = static_cast<Die>(advance(low, gap(low, high) / 2));
    const bool is_too_low = sum_in<Die>(dice, [=](Die die) { return Die{die > middle}; }) >= count;
    low = is_too_low ? middle + 1 : low;
    high = is_too_low ? high : middle;
  }
  using Sum = std::conditional_t<sizeof(Die) == 2, std::int32_t,
                                 std::conditional_t<sizeof(Die) == 4, Value, Wide>>;
  return sum_in<Sum>(dice, [=](Die die) { return std::max(die, low); }) - Wide{low} * dropped;
}

// Every die must have been clamped.
template <typename Die>
Wide score_of_window(std::span<const Die> dice, syntax::Window window,
                     const std::optional<syntax::Range>& success) {
  const Value end = window.above + window.kept;
  if (!success) return sum_of_highest(dice, end) - sum_of_highest(dice, window.above);
  // From the top, the successes come after the dice that are too high.
  Value too_high = 0;
  Value successes = 0;
  for (const Die die : dice) {
    too_high += die > success->high ? 1 : 0;
    successes += int{die >= success->low} & int{die <= success->high};
  }
  return std::clamp(too_high + successes, window.above, end) -
         std::clamp(too_high, window.above, end);
}

}  // namespace kybos::sample
