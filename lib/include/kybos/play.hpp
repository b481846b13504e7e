#pragma once

#include <vector>

#include "kybos/dice_set.hpp"
#include "kybos/duel.hpp"
#include "kybos/simulate.hpp"

// Contests that are really played out, die by die. A tally counts the first player's wins as 1,
// ties as 0 and losses as -1.
namespace kybos {

/// Plays `sampling.trials` matches of `a` against `b`.
Tally play(const Expression& a, const Expression& b, const Match& match, const Sampling& sampling,
           const Control& control = {});

/// A player who picks a die from a set with these probabilities, and keeps it for the whole match.
struct Player {
  DiceSet dice;
  std::vector<Rational> strategy;
};

/// The same for two players, who pick afresh for each match.
Tally play(const Player& a, const Player& b, const Match& match, const Sampling& sampling,
           const Control& control = {});

/// What play() should count: the model to test its tally against.
Distribution distribution(const Duel& duel);
/// The exact chances of two such players.
Duel duel(const Player& a, const Player& b, const Match& match = {}, const Control& control = {});

}  // namespace kybos
