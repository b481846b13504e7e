#pragma once

#include <vector>

#include "kybos/simulate.hpp"

namespace kybos::runs {

struct RunningShare {
  double rolls;
  double share;  // Of those rolls, that gave the target
};

// How the share of one value settles as the rolls go on, at points that are evenly spaced on a
// logarithmic axis. It follows a million rolls at most, and is empty for fewer than a thousand.
std::vector<RunningShare> running_share(const Expression& roll, Value target,
                                        const Sampling& sampling, const Control& control);

}  // namespace kybos::runs
