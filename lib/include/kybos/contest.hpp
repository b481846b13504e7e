#pragma once

#include <vector>

#include "kybos/dice_set.hpp"
#include "kybos/duel.hpp"

namespace kybos {

/// How a contest among all the dice of a set is played.
struct ContestOptions {
  Match match{};
  bool lowest = false;  ///< The lowest roll wins
};

/// One die's chance of winning when all roll at once.
struct Share {
  Rational outright{};  ///< Alone
  Rational shared{};    ///< With a tie for first place split equally. These sum to 1.
  Rational error{};     ///< The most by which each may be off, as in a Duel
};

/// Each die's chance of the highest roll or, with several rounds, of winning the most rounds.
std::vector<Share> contest(const DiceSet& set, const ContestOptions& options = {},
                           const Control& control = {});

}  // namespace kybos
