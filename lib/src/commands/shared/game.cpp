#include "commands/shared/game.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/shared/checking.hpp"

namespace kybos::reports {
namespace {

// False if the sink wanted no more.
bool fill_strategies(const char* player, const std::vector<std::string>& choices,
                     const std::vector<Strategy>& strategies, const RowSink& sink) {
  for (std::size_t s = 0; s < strategies.size(); ++s) {
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (!sink(cells(player, s + 1, choices[i], strategies[s][i]))) return false;
    }
  }
  return true;
}

}  // namespace

Table strategies_table(const GamePtr& game) {
  return table_of(strategies_layout, [game](const RowSink& sink) {
    if (fill_strategies("row", game->payoffs.rows, game->solution.row, sink))
      fill_strategies("column", game->payoffs.columns, game->solution.column, sink);
  });
}

Table game_summary_table(const TableLayout& layout, const SolvedGame& game) {
  const Solution& solution = game.solution;
  Cells row = cells(solution.value, solution.complete, solution.row.size(), solution.column.size());
  if (game.own_strategy) {
    const Rational guaranteed = game::best_reply(game.payoffs.matrix, *game.own_strategy).payoff;
    row = cells(row, guaranteed, Rational(solution.value - guaranteed));
  }
  return table_of({layout, game.own_strategy.has_value()}, {row});
}

Table replies_table(const GamePtr& game) {
  return table_of(replies_layout, game->payoffs.rows.size(), [game](std::size_t choice) {
    const game::Reply reply = game->reply_to(choice);
    Cells chances(3);
    if (game->dice) {
      const Duel of_reply = game->dice->wins.duel(choice, reply.column).reversed();
      chances = cells(of_reply.win, of_reply.tie, of_reply.loss);
    }
    return cells(game->payoffs.rows[choice], game->payoffs.columns[reply.column], chances,
                 reply.payoff);
  });
}

Table play_table(const GamePtr& game) {
  return table_of(play_layout, game->matchups.size(), [game](std::size_t i) {
    const SolvedGame::Matchup& matchup = game->matchups[i];
    const stats::Check& check = game->checks[i];
    const double played = matchup.simulated_payoff;
    return cells(matchup.row, matchup.column, check.tally.trials(), matchup.exact_payoff, played,
                 played - matchup.margin, played + matchup.margin, fit_cells(check.fit),
                 PValue{check.adjusted_log_p}, verdict_cell(check.fit));
  });
}

std::string payoff_text(const Rational& payoff) {
  const std::string exact = short_fraction(ways_of(payoff));
  const std::string decimal = rounded(ways_of(payoff));
  return exact.empty() ? decimal : fmt::format("{} ({})", exact, decimal);
}

std::string value_finding(const SolvedGame& game) {
  const Solution& solution = game.solution;
  const auto count = [&](const std::vector<Strategy>& strategies) {
    if (!solution.complete)
      return "at least " +
             counted(strategies.size(), "extreme optimal strategy", "extreme optimal strategies");
    return strategies.size() == 1
               ? "one optimal strategy"
               : fmt::format(
                     "{} extreme optimal strategies, and every mixture of them is optimal too",
                     grouped(strategies.size()));
  };
  return fmt::format("The value of the game is {}. ", payoff_text(solution.value)) +
         (solution.row.size() == solution.column.size()
              ? fmt::format("Each player has {}.", count(solution.row))
              : fmt::format("The row player has {}. The column player has {}.", count(solution.row),
                            count(solution.column)));
}

std::vector<std::string> notes_on(const SolvedGame& game) {
  if (game.solution.complete) return {};
  return {fmt::format(
      "the work budget ended the list of optimal strategies, so there may be more. {} raises it.",
      mention("max_work"))};
}

}  // namespace kybos::reports
