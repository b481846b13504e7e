#include "commands/solved_game.hpp"

#include <cmath>
#include <numeric>

#include "base/budget.hpp"
#include "base/fail.hpp"
#include "commands/checking.hpp"
#include "contest/win_counts.hpp"
#include "stats/laws.hpp"

namespace kybos::reports {
namespace {

Rational strategy_weight(std::string_view text) {
  const auto weight = with_percent(text, try_number);
  if (!weight || *weight < 0)
    fail("{}: {} is not a number of 0 or more. Write it like 1/2,0,1/2 or A:0.5,C:0.5.",
         mention("strategy"), quote(text));
  return *weight;
}

// The weights may be in any unit.
Strategy strategy_from(const std::string& text, const std::vector<std::string>& choices) {
  Strategy weights(choices.size());
  if (lower(text) == "uniform") {
    weights.assign(choices.size(), 1);
  } else if (place_among(choices, text) < choices.size()) {
    weights[place_among(choices, text)] = 1;
  } else if (text.find_first_of(":=") != std::string::npos) {
    for (const std::string& entry : split(text, ",;")) {
      const auto mark = std::min(entry.find_last_of(":="), entry.size() - 1);
      const std::size_t place = place_among(choices, trim(entry.substr(0, mark)));
      if (place == choices.size())
        fail("{}: {} names none of {}.", mention("strategy"), quote(entry),
             printable(listing(choices, "or")));
      weights[place] += strategy_weight(trim(entry.substr(mark + 1)));
    }
  } else {
    const auto entries = split(text, ",; ");
    if (entries.size() != choices.size())
      fail("{} has {}, but there are {}: {}.", mention("strategy"),
           counted(entries.size(), "number"), counted(choices.size(), "choice"),
           printable(listing(choices)));
    std::ranges::transform(entries, weights.begin(), strategy_weight);
  }
  const Rational sum = std::accumulate(weights.begin(), weights.end(), Rational());
  if (sum == 0) fail("{} needs a choice with a weight above 0.", mention("strategy"));
  for (Rational& weight : weights) weight /= sum;
  return weights;
}

// A tally with the model that it should follow, and the payoff of each of its values.
struct Played {
  Tally tally;
  Distribution model;
  std::function<Rational(Value)> payoff;
};

Played play_bout(const SolvedGame& game, const Strategy& row, const Strategy& column,
                 const Sampling& sampling, const Control& control) {
  if (const auto& dice = game.dice) {
    const Player a{dice->rows, row};
    const Player b{dice->columns, column};
    return {kybos::play(a, b, dice->match, sampling, control),
            distribution(duel(a, b, dice->match, control)),
            [](Value result) { return Rational(result); }};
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

}  // namespace

void SolvedGame::play(const Checking& checking, std::uint64_t& simulations,
                      const Control& control) {
  if (checking.trials == 0) return;
  const auto add = [&](std::string row_name, const Strategy& row, std::string column_name,
                       const Strategy& column) {
    Played played = play_bout(*this, row, column, sampling_for(checking, simulations++), control);
    Rational sum;
    Rational squares;
    for (const auto& [value, count] : played.tally.counts()) {
      sum += played.payoff(value) * count;
      squares += played.payoff(value) * played.payoff(value) * count;
    }
    const Rational mean = sum / checking.trials;
    const double error =
        stats::normal_point(checking.alpha / 2) *
        std::sqrt(to_double((squares / checking.trials - mean * mean) / checking.trials));
    const std::vector<Rational> gains = kybos::payoffs(payoffs.matrix, row);
    bouts.push_back({std::move(row_name), std::move(column_name),
                     std::inner_product(gains.begin(), gains.end(), column.begin(), Rational()),
                     to_double(mean), error});
    Fit fit = chi_square(played.tally, played.model, checking.alpha);
    checks.push_back({std::move(played.tally), std::move(fit)});
  };
  const std::string last_column = fmt::format("strategy {}", solution.column.size());
  add("strategy 1", solution.row.front(), last_column, solution.column.back());
  if (solution.row.size() > 1)
    add(fmt::format("strategy {}", solution.row.size()), solution.row.back(), last_column,
        solution.column.back());
  if (!own) return;
  const std::vector<Rational> gains = kybos::payoffs(payoffs.matrix, *own);
  const auto reply = std::ranges::min_element(gains) - gains.begin();
  Strategy pure(gains.size());
  pure[reply] = 1;
  add("your strategy", *own, payoffs.columns[reply], pure);
}

std::shared_ptr<SolvedGame> solve_payoffs(Payoffs payoffs, std::optional<SolvedGame::Dice> dice,
                                          const std::string& strategy, const Control& control) {
  if (payoffs.matrix.rows() != std::ssize(payoffs.rows) ||
      payoffs.matrix.cols() != std::ssize(payoffs.columns))
    fail("a game needs a name for each row and each column.");
  auto game = make_shared_value(SolvedGame{std::move(payoffs), std::move(dice)});
  if (!strategy.empty()) game->own = strategy_from(strategy, game->payoffs.rows);
  game->solution = solve(game->payoffs.matrix, control);
  return game;
}

std::shared_ptr<SolvedGame> solve_dice(const DiceSet& set, const GameOptions& options,
                                       const Control& control) {
  const OneJob job;
  const DiceSet& other = options.against ? *options.against : set;
  WinMatrix wins = win_matrix(set, other, options.match, control);
  Budget budget(control);
  const HeldMemory held(budget, 2 * WinCounts::bytes(wins));  // The payoffs take as much again.
  budget.spend(3 * held.bytes());
  Payoffs payoffs{wins.payoff(), set.names(), other.names()};
  return solve_payoffs(
      std::move(payoffs),
      SolvedGame::Dice{set, other, options.match, std::move(wins), !options.against},
      options.strategy, control);
}

}  // namespace kybos::reports
