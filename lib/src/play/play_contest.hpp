#pragma once

#include "kybos/contest.hpp"
#include "play/confirmation.hpp"
#include "stats/check.hpp"

// Contests in which all dice are rolled at once, played out.
namespace kybos {

// Counts the winner's place in the set, or its size if first place is shared.
Tally play_contest(const DiceSet& set, const ContestOptions& options, const Sampling& sampling,
                   const Control& control);

// The chance that no die wins outright.
Rational chance_of_tie(const std::vector<Share>& shares);

// Plays the contest, and tests that tally against the exact shares.
stats::Check check_contest(const DiceSet& set, const ContestOptions& options,
                           const std::vector<Share>& shares, Confirmation& confirmation,
                           const Control& control);

}  // namespace kybos
