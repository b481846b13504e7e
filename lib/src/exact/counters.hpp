#pragma once

#include <optional>
#include <set>

#include "exact/plan.hpp"

// Counters: the slots that a loop only adds to, such as a count of turns. A loop's chain leaves
// them out of its states, and so is finite although they have no bound.
namespace kybos::exact {

// If the step only adds to its slot: the range of what it adds.
std::optional<syntax::Bounds> increase_of(const Step& step);

// Whether the counters go only into sums and multiples of themselves, and never steer the program.
// The mean and variance of every slot then follow from theirs.
bool are_used_linearly(const Plan& plan, std::set<std::size_t> counters);

}  // namespace kybos::exact
