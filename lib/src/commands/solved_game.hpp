#pragma once

#include <memory>

#include "commands/checking.hpp"
#include "kybos/game.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

// A game with its solution, and the matches that were played to confirm it.
struct SolvedGame {
  struct Dice {
    DiceSet rows;
    DiceSet columns;
    Match match;
    WinMatrix wins;
    bool one_set;
  };
  // How one pair of strategies fared.
  struct Bout {
    std::string row;
    std::string column;
    Rational exact;
    double simulated;
    double error;  // Half the width of the interval
  };

  Payoffs payoffs;
  std::optional<Dice> dice;
  Solution solution{};
  std::optional<Strategy> own{};
  std::vector<Bout> bouts{};
  std::vector<Check> checks{};  // One for each bout

  // Plays optimal strategies against each other, and the user's own against its best reply.
  void play(const Checking& checking, std::uint64_t& simulations, const Control& control);
};

std::shared_ptr<SolvedGame> solve_dice(const DiceSet& set, const GameOptions& options,
                                       const Control& control);
std::shared_ptr<SolvedGame> solve_payoffs(Payoffs payoffs, std::optional<SolvedGame::Dice> dice,
                                          const std::string& strategy, const Control& control);

Report game_report(const std::shared_ptr<SolvedGame>& game, const Checking& checking);
std::string value_finding(const SolvedGame& game);

}  // namespace kybos::reports
