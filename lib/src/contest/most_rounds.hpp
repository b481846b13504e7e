#pragma once

#include <vector>

#include "base/budget.hpp"
#include "kybos/number.hpp"

namespace kybos {

// The ways in which a die is first, by how many others share the place with it.
using WaysByTies = std::vector<Integer>;

// For each die, the ways to win the most of `rounds` rounds. `weights` are the ways for each die to
// win one round, and `nobody` those of a tied round.
std::vector<WaysByTies> most_rounds(const std::vector<Integer>& weights, const Integer& nobody,
                                    std::size_t rounds, Budget& budget);

}  // namespace kybos
