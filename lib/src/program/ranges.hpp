#pragma once

#include <map>
#include <span>

#include "program/program.hpp"

// The values that a tree can have, given those of its names. Here the ends of 64 bits stand for no
// bound, and whatever depends on such an end has no bound either.
namespace kybos::program {

// By slot.
using Ranges = std::map<std::size_t, Range>;

// How many extra rolls a die may have, if its explosion has no depth.
enum class ExtraRolls {
  any,
  plausible,  // Those that ranges allow for: see Modifier::negligible
};

Range range_of(Operation operation, std::span<const Range> operands);
Range plus(Range a, Range b);
Range times(Range a, Range b);
// A name that `ranges` lacks has the range of its node.
Range range_of(const Node& node, const Ranges& ranges, ExtraRolls extra = ExtraRolls::any);
// Of a die and its extra rolls, how many there are.
Range rolls_of_one_die(Value depth, bool is_open_ended, ExtraRolls extra);

// What the two have in common. Its low end is above its high end if that is nothing.
inline Range overlap(Range a, Range b) {
  return {std::max(a.low, b.low), std::min(a.high, b.high)};
}
inline bool is_empty(Range range) { return range.low > range.high; }
inline bool is_bounded(Range range) {
  return range.low > lowest_value && range.high < highest_value;
}
inline bool is_point(Range range) { return range.low == range.high && is_bounded(range); }

}  // namespace kybos::program
