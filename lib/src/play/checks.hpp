#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "kybos/contest.hpp"
#include "kybos/play.hpp"
#include "kybos/report.hpp"
#include "kybos/stats.hpp"

namespace kybos {

// An exact result beside its simulation.
struct Check {
  Tally tally;
  Fit fit;
  PValue adjusted;  // By Holm's method, within its report
};

// Tests a tally of wins, ties and losses.
Check check_duel(Tally tally, const Duel& exact, double alpha);

// Counts the winner's place in the set, or its size if first place is shared.
Tally play_contest(const DiceSet& set, const ContestOptions& options, const Sampling& sampling,
                   const Control& control);

// Both players choose by their strategies. Counts row * columns + column.
Tally play_choices(const std::vector<Rational>& row, const std::vector<Rational>& column,
                   const Sampling& sampling, const Control& control);

// The distribution in which `first + i` has the i-th probability.
Distribution distribution_of(const std::vector<Rational>& probabilities, Value first = 0);

}  // namespace kybos
