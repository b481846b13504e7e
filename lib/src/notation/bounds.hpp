#pragma once

#include <vector>

#include "notation/tree.hpp"

// The ranges of single dice under their modifiers.
namespace kybos::syntax {

// The ways in which one roll of the die may show a value in the band.
Integer ways_within(const Die& die, Range band);
// The values that a die can show after modifiers that act on it alone.
Range modified_range(const Die& die, std::span<const Modifier> each, bool& cannot_fail);
// The values that a die and its extra rolls can add up to.
Range compounded_range(Range die, Value depth, bool& cannot_fail);

}  // namespace kybos::syntax
