// Solves a game, and confirms the solution by playing it. Both players draw their choices from
// their strategies, and the results are tested against the exact ones.

#include "play/solved_game.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/fail.hpp"
#include "contest/win_counts.hpp"
#include "game/stability.hpp"
#include "kybos/play.hpp"
#include "play/choices.hpp"
#include "readers/readers.hpp"

namespace kybos {
namespace {

struct NamedStrategy {
  std::string name;
  const Strategy& probabilities;
};

// A tally with the model that it should follow, and the payoff of each of its values.
struct Played {
  Tally tally;
  Distribution model;
  std::function<Rational(Value)> payoff;
};

Played play_strategies(const SolvedGame& game, const Strategy& row, const Strategy& column,
                       const Sampling& sampling, const Control& control) {
  if (const auto& dice = game.dice) {
    const Player a{dice->rows, row};
    const Player b{dice->columns, column};
    return {kybos::play(a, b, dice->match, sampling, control),
            distribution(duel(a, b, dice->match, control)),
            [](Value result) { return Rational(to_integer(result)); }};
  }
  const Value width = std::ssize(column);
  const Distribution columns = distribution_of(column);
  std::vector<Outcome> cells;
  for (const Outcome& i : distribution_of(row)) {
    for (const Outcome& j : columns)
      cells.push_back({i.value * width + j.value, i.weight * j.weight});
  }
  return {play_choices(row, column, sampling, control), Distribution(std::move(cells)),
          [&game, width](Value cell) { return game.payoffs.matrix(cell / width, cell % width); }};
}

// The mean of the payoffs that were played, and half the width of its interval. That is the
// empirical Bernstein bound (Maurer and Pontil, 2009), which allows for a payoff that never came.
std::pair<Rational, double> mean_payoff(const Played& played, double alpha) {
  Rational sum;
  Rational squares;
  for (const auto& [value, count] : played.tally.counts()) {
    const Rational payoff = played.payoff(value);
    sum += payoff * gmp_operand(count);
    squares += payoff * payoff * gmp_operand(count);
  }
  std::vector<Rational> possible;
  for (const Outcome& outcome : played.model) possible.push_back(played.payoff(outcome.value));
  const double range = to_double(std::ranges::max(possible) - std::ranges::min(possible));
  const Integer trials = to_integer(played.tally.trials());
  const Rational mean = sum / trials;
  if (trials == 1) return {mean, range};
  const double variance = to_double(squares / trials - mean * mean);
  const double share = std::log(4 / alpha) / as_double(played.tally.trials() - 1);
  return {mean, std::min(range, std::sqrt(2 * variance * share) + 7 * range * share / 3)};
}

void add_matchup(SolvedGame& game, const NamedStrategy& row, const NamedStrategy& column,
                 Confirmation& confirmation, const Control& control) {
  Played played = play_strategies(game, row.probabilities, column.probabilities,
                                  confirmation.next_sampling(), control);
  const auto [mean, margin] = mean_payoff(played, confirmation.alpha());
  const std::vector<Rational> gains = payoffs(game.payoffs.matrix, row.probabilities);
  game.matchups.push_back(
      {row.name, column.name,
       std::inner_product(gains.begin(), gains.end(), column.probabilities.begin(), Rational()),
       to_double(mean), margin});
  game.checks.push_back(
      stats::make_check(std::move(played.tally), played.model, confirmation.alpha()));
}

NamedStrategy last_of(const std::vector<Strategy>& strategies) {
  return {fmt::format("strategy {}", strategies.size()), strategies.back()};
}

}  // namespace

game::Reply SolvedGame::reply_to(std::size_t choice) const {
  return game::best_reply(payoffs.matrix, choice, dice && dice->is_one_set);
}

bool SolvedGame::is_reply_decided(std::size_t choice) const {
  if (error == 0) return true;
  const std::size_t best = reply_to(choice).column;
  const Bounded least = dice->wins.edge(choice, best);
  for (std::size_t other = 0; other < payoffs.columns.size(); ++other) {
    if (other == best || (dice->is_one_set && other == choice)) continue;
    if (dice->wins.edge(choice, other).low() < least.high()) return false;
  }
  return true;
}

// With one set, the two players have the same game.
Bounded SolvedGame::value() const { return {solution.value, dice && dice->is_one_set ? 0 : error}; }

std::vector<std::size_t> SolvedGame::best_first_choices() const {
  std::vector<Rational> gains;
  for (std::size_t choice = 0; choice < payoffs.rows.size(); ++choice)
    gains.push_back(reply_to(choice).payoff);
  const Rational best = std::ranges::max(gains);
  std::vector<std::size_t> choices;
  for (std::size_t choice = 0; choice < gains.size(); ++choice) {
    if (gains[choice] + 2 * error >= best) choices.push_back(choice);
  }
  return choices;
}

void SolvedGame::play(Confirmation& confirmation, const Control& control) {
  if (!confirmation.is_wanted()) return;
  if (strategy_error)
    add_matchup(*this, {"strategy 1", solution.row.front()}, last_of(solution.column), confirmation,
                control);
  if (strategy_error && solution.row.size() > 1)
    add_matchup(*this, last_of(solution.row), last_of(solution.column), confirmation, control);
  if (!own_strategy) return;
  const std::size_t reply = game::best_reply(payoffs.matrix, *own_strategy).column;
  Strategy always_reply(payoffs.columns.size());
  always_reply[reply] = 1;
  add_matchup(*this, {"your strategy", *own_strategy}, {payoffs.columns[reply], always_reply},
              confirmation, control);
}

SolvedGame solve_payoffs(Payoffs payoffs, const std::string& strategy, const Control& control) {
  if (payoffs.matrix.rows() != std::ssize(payoffs.rows) ||
      payoffs.matrix.cols() != std::ssize(payoffs.columns))
    fail("a game needs a name for each row and each column.");
  SolvedGame game{std::move(payoffs)};
  if (!strategy.empty()) game.own_strategy = readers::read_strategy(strategy, game.payoffs.rows);
  game.solution = solve(game.payoffs.matrix, control);
  return game;
}

SolvedGame solve_dice(const DiceSet& set, const std::optional<DiceSet>& against, const Match& match,
                      const std::string& strategy, const Control& control) {
  const OneJob job;
  const DiceSet& other = against ? *against : set;
  WinMatrix wins = win_matrix(set, other, match, control);
  Budget budget(control);
  const HeldMemory held(budget, 2 * WinCounts::bytes(wins));  // The payoffs take as much again.
  budget.spend(3 * held.bytes());
  RationalMatrix edges(set.size(), other.size());
  Rational error;
  for (Eigen::Index column = 0; column < edges.cols(); ++column) {
    for (Eigen::Index row = 0; row < edges.rows(); ++row) {
      Bounded edge = wins.edge(row, column);
      edges(row, column) = std::move(edge.value);
      error = std::max(error, edge.error);
    }
  }
  SolvedGame game =
      solve_payoffs({std::move(edges), set.names(), other.names()}, strategy, control);
  game.error = error;
  if (error != 0)
    game.strategy_error = game::error_of_strategies(game.payoffs.matrix, error, game.solution);
  game.dice = SolvedGame::Dice{set, other, match, std::move(wins), !against};
  return game;
}

}  // namespace kybos
