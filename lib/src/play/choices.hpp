#pragma once

#include <vector>

#include "kybos/distribution.hpp"
#include "kybos/simulate.hpp"

// Random choices by given probabilities.
namespace kybos {

// The distribution in which `first + i` has the i-th probability.
Distribution distribution_of(const std::vector<Rational>& probabilities, Value first = 0);
// The same where each may be off by `error`. What is not sure of them is the tail.
Distribution distribution_within(const std::vector<Rational>& probabilities, const Rational& error,
                                 Value first = 0);

// Both players choose by their strategies. Counts row * columns + column.
Tally play_choices(const std::vector<Rational>& row, const std::vector<Rational>& column,
                   const Sampling& sampling, const Control& control);

}  // namespace kybos
