#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/replies.hpp"
#include "kybos/files.hpp"
#include "kybos/win_matrix.hpp"
#include "play/confirmation.hpp"
#include "stats/check.hpp"

namespace kybos {

// A game with its solution, and the matches that were played to confirm it.
struct SolvedGame {
  // What lies behind the payoffs, in a game of dice.
  struct Dice {
    DiceSet rows;
    DiceSet columns;
    Match match;
    WinMatrix wins;
    bool is_one_set;
  };
  // How one pair of strategies fared.
  struct Matchup {
    std::string row;
    std::string column;
    Rational exact_payoff;
    double simulated_payoff;
    double margin;  // Half the width of the interval
  };

  Payoffs payoffs;
  std::optional<Dice> dice;
  Solution solution{};
  std::optional<Strategy> own_strategy{};  // The one that the user gave, for the row player
  std::vector<Matchup> matchups{};
  std::vector<stats::Check> checks{};  // One for each matchup

  // The most by which a payoff may be off, and a probability of an optimal strategy. The second is
  // empty if the first leaves the strategies undecided.
  Rational error{};
  std::optional<Rational> strategy_error = Rational();

  [[nodiscard]] Bounded value() const;
  // The best reply to a player who must pick first, and whether it is surely the best.
  [[nodiscard]] game::Reply reply_to(std::size_t choice) const;
  [[nodiscard]] bool is_reply_decided(std::size_t choice) const;
  // The choices with which such a player gains most, or may within the error.
  [[nodiscard]] std::vector<std::size_t> best_first_choices() const;

  // Plays optimal strategies against each other, and the user's own against its best reply.
  void play(Confirmation& confirmation, const Control& control);
};

// `strategy` is the user's own as it was typed, or empty.
SolvedGame solve_payoffs(Payoffs payoffs, const std::string& strategy, const Control& control);
// Without `against`, both players pick from the one set.
SolvedGame solve_dice(const DiceSet& set, const std::optional<DiceSet>& against, const Match& match,
                      const std::string& strategy, const Control& control);

}  // namespace kybos
