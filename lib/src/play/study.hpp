#pragma once

#include <optional>
#include <string>
#include <vector>

#include "contest/counter.hpp"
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
  // Ordinary dice that roll the same totals as the set.
  struct Ordinary {
    std::vector<Value> sides;
    std::string name;  // Such as "2d6"
    Roll roll;         // Their exact distribution, and rolls of the set's dice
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
  std::optional<Ordinary> ordinary;  // Empty if the dice are ordinary, or have decimals
  OpponentsAnswered answered;

  [[nodiscard]] const DiceSet& set() const { return whole.set; }
  [[nodiscard]] bool is_sampled() const { return simulated.size() < set().size(); }
  [[nodiscard]] std::optional<std::size_t> place_in_sample(std::size_t die) const;
  // The longest of the listed cycles that two dice each turn round.
  [[nodiscard]] std::optional<Cycle> reversed_cycle() const;
  // Whether two dice each turn the strongest cycle round.
  [[nodiscard]] bool reverses_with_two_dice() const;
  [[nodiscard]] std::vector<NamedCheck> checks();
};

}  // namespace kybos
