#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "kybos/win_matrix.hpp"

// Who beats whom. Dice are named by their place in the set.
namespace kybos {

/// Dice of which each beats the next, and the last beats the first.
struct Cycle {
  std::vector<std::size_t> dice{};
  Rational least_win{};  ///< The chance of winning at the weakest link
  Rational error{};      ///< The most by which that may be off, as in a Duel
};

/// What the matrix of a set against itself shows under a rule.
struct Structure {
  bool transitive = true;            ///< Whenever A beats B and B beats C, A beats C
  std::uint64_t three_cycles = 0;    ///< Each counted once
  std::optional<Cycle> strongest{};  ///< A shortest one of the cycles whose weakest link is best
  std::vector<Cycle> cycles{};       ///< The shortest cycles, 100 at most
  bool complete = true;              ///< Whether there are no others
};

/// Finds the cycles, without listing exponentially many. It fails if a pair is undecided.
Structure structure(const WinMatrix& wins, Rule rule = Rule::margin, const Control& control = {});

/// A number of dice at which a pair's winner is not who it was with one die fewer.
struct Flip {
  std::size_t a = 0;
  std::size_t b = 0;
  Value dice = 0;
  std::optional<std::size_t> winner{};  ///< Empty if neither wins
  bool is_decided =
      true;  ///< False if the bounds leave the winner open, here or with one die fewer
};

/// The flips in what win_matrices() returns, pair by pair.
std::vector<Flip> flips(const std::vector<WinMatrix>& by_dice, Rule rule = Rule::margin);

/// A game in which the opponents pick their dice before the last player does.
struct CounterOptions {
  std::size_t opponents = 2;
  std::vector<Value> dice{1};  ///< How many dice the last player may have everyone roll, best first
  Rule rule = Rule::margin;
};

/// The last player's reply to one choice of different dice by the opponents.
struct Answer {
  std::vector<std::size_t> opponents{};
  std::optional<std::size_t> die{};  ///< Of those that beat each opponent, the best at its worst
  Value dice = 0;
  Rational least_win{};
  Rational error{};  ///< The most by which that may be off, as in a Duel
};

/// The answer to every choice, in lexicographic order.
std::vector<Answer> answers(const DiceSet& set, const CounterOptions& options = {},
                            const Control& control = {});

/// The choices that the opponents have, and those of them that can be beaten.
struct Coverage {
  Integer choices{};
  Integer answered{};
};

/// How many choices have an answer, found without listing them.
Coverage coverage(const DiceSet& set, const CounterOptions& options = {},
                  const Control& control = {});

}  // namespace kybos
