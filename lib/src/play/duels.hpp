#pragma once

#include <vector>

#include "kybos/win_matrix.hpp"
#include "play/confirmation.hpp"
#include "stats/check.hpp"

namespace kybos {

// Every pair of a set under one kind of match, and their simulations if there are any.
struct Duels {
  DiceSet set;
  Match match;
  WinMatrix wins;
  Rule rule = Rule::margin;
  std::vector<stats::Check> checks{};  // One for each pair a < b, in order, or none
  std::vector<Sampling> samplings{};   // One for each check

  [[nodiscard]] double pairs() const;
  // Plays every pair out, if that is wanted.
  void play(Confirmation& confirmation, const Control& control);

  // Where the pair a < b stands among the checks.
  [[nodiscard]] std::size_t place_of_pair(std::size_t a, std::size_t b) const;
};

// The same for 1, 2, ... dice each, from the matrices that win_matrices gives.
std::vector<Duels> duels_by_dice(const DiceSet& set, const std::vector<WinMatrix>& by_dice,
                                 Rule rule, Confirmation& confirmation, const Control& control);

}  // namespace kybos
