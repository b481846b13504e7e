#pragma once

#include <span>
#include <vector>

#include "notation/tree.hpp"

// What the functions on pools mean, for dice that lie on the table.
namespace kybos::program {

using syntax::Place;

// The values that the dice show, from the highest to the lowest.
using Dice = std::vector<Value>;

// The ways to get one pool from others. Some take a number or two, called `first` and `second`.
enum class Shape {
  join,
  keep_highest,  // `first` dice
  keep_lowest,
  drop_highest,
  drop_lowest,
  nth,    // The die of rank `first`, or none. Negative ranks count from the lowest.
  only,   // The dice from `first` to `second`
  clamp,  // Each die is brought within `first` to `second`
  without,
  unique,
  sets,
};
Dice reshape(Shape shape, std::span<const Dice> operands, Value first, Value second);

// The ranks that a keep, a drop or `nth` lets through: those from `skipped` on and before `end`.
struct RankRange {
  bool from_top = true;
  Value skipped = 0;
  Value end = highest_value;
};
RankRange ranks_of(Shape shape, Value amount);

// What can be asked of a pool. The answer to `dice` is the whole pool, and all others are numbers.
enum class Measure { total, size, straight, dice };
Value measure(Measure measure, const Dice& dice, const Place& place);

// Returns the count, or fails at the place if the deck cannot give so many cards.
Value checked_draw(Value count, Value cards, const Place& place);

}  // namespace kybos::program
