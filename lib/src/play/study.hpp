#pragma once

#include <string>
#include <vector>

#include "kybos/tournament.hpp"
#include "play/duels.hpp"
#include "play/solved_game.hpp"

namespace kybos {

// Everything that a full report works out about one set, each result with its simulation.
struct Study {
  // A die or the sum of all, with its exact distribution and a simulation of it.
  struct Roll {
    Die die;
    Distribution exact;
    Sampling sampling;
    stats::Check check;
  };
  struct NamedCheck {
    std::string subject;  // A few words on what it tests
    stats::Check* check;
  };

  // The members are worked out in this order, which decides the seed of each simulation.
  Study(const DiceSet& set, Confirmation& confirmation, const Control& control);

  Duels whole;  // Of the whole set, with one die each, and not simulated
  Structure structure;
  DiceSet simulated;        // All the dice, or a sample of a large set
  std::vector<Roll> rolls;  // Those dice, and then their sum
  Duels one_die;
  Duels two_dice;
  Duels ten_rounds;
  SolvedGame game;

  [[nodiscard]] const DiceSet& set() const { return whole.set; }
  [[nodiscard]] bool is_sampled() const { return simulated.size() < set().size(); }
  // Whether two dice each turn the strongest cycle round.
  [[nodiscard]] bool reverses_with_two_dice() const;
  [[nodiscard]] std::vector<NamedCheck> checks();
};

}  // namespace kybos
