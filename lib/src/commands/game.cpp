#include "commands/checking.hpp"
#include "commands/solved_game.hpp"
#include "commands/sweep.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

using GamePtr = std::shared_ptr<SolvedGame>;

// "1/9 (0.11111)".
std::string amount(const Rational& number) {
  const std::string exact = short_fraction(ways_of(number));
  return exact.empty() ? rounded(ways_of(number))
                       : fmt::format("{} ({})", exact, rounded(ways_of(number)));
}

Table strategies_table(const GamePtr& game) {
  return {
      "strategies", {"player", "strategy", "choice", "probability"}, [game](const RowSink& sink) {
        for (const bool row : {true, false}) {
          const auto& choices = row ? game->payoffs.rows : game->payoffs.columns;
          const auto& strategies = row ? game->solution.row : game->solution.column;
          for (std::size_t k = 0; k < strategies.size() * choices.size(); ++k) {
            const std::size_t s = k / choices.size();
            if (!sink({row ? "row" : "column", s + 1, choices[k % choices.size()],
                       exactly(strategies[s][k % choices.size()])}))
              return;
          }
        }
      }};
}

// From one set, the second player picks among the dice that remain.
std::size_t best_reply(const SolvedGame& game, std::size_t choice) {
  const auto gains = game.payoffs.matrix.row(Eigen::Index(choice));
  std::optional<Eigen::Index> best;
  for (Eigen::Index j = 0; j < gains.size(); ++j) {
    const bool taken =
        game.dice && game.dice->one_set && gains.size() > 1 && j == Eigen::Index(choice);
    if (!taken && (!best || gains(j) < gains(*best))) best = j;
  }
  return best.value_or(0);
}

Rational after_reply(const SolvedGame& game, std::size_t choice) {
  return game.payoffs.matrix(Eigen::Index(choice), Eigen::Index(best_reply(game, choice)));
}

Table replies_table(const GamePtr& game) {
  return table_of(
      "replies", {"choice", "reply", "win", "tie", "loss", "payoff"}, game->payoffs.rows.size(),
      [game](std::size_t choice) {
        const std::size_t reply = best_reply(*game, choice);
        Cells row{game->payoffs.rows[choice], game->payoffs.columns[reply]};
        const Duel result = game->dice ? game->dice->wins.duel(choice, reply).reversed() : Duel{};
        append(row, game->dice
                        ? Cells{exactly(result.win), exactly(result.tie), exactly(result.loss)}
                        : Cells(3));
        row.push_back(exactly(after_reply(*game, choice)));
        return row;
      });
}

Table bouts_table(const GamePtr& game, const Checking& checking) {
  return table_of("play",
                  {"row", "column", "trials", "payoff", "simulated_payoff", "low", "high",
                   "statistic", "df", "p_value", "adjusted_p", "verdict"},
                  game->bouts.size(), [=](std::size_t i) {
                    const SolvedGame::Bout& bout = game->bouts[i];
                    Cells row{bout.row,
                              bout.column,
                              checking.trials,
                              exactly(bout.exact),
                              bout.simulated,
                              bout.simulated - bout.error,
                              bout.simulated + bout.error};
                    append(row, fit_cells(game->checks[i].fit));
                    append(row, {game->checks[i].adjusted, verdict_cell(game->checks[i].fit)});
                    return row;
                  });
}

// One column for each of the first strategies, and a row for each choice that any of them makes.
ShownTable shown_strategies(std::string caption, const std::vector<std::string>& choices,
                            const std::vector<Strategy>& strategies) {
  const std::size_t shown = std::min<std::size_t>(strategies.size(), 5);
  if (shown < strategies.size())
    caption += fmt::format(" (the first {} of {})", shown, grouped(strategies.size()));
  ShownTable table{caption + ":", {"choice"}, std::vector(shown + 1, ColumnStyle::chance)};
  for (std::size_t s = 0; s < shown; ++s)
    table.columns.push_back(fmt::format("strategy {}", s + 1));
  for (std::size_t i = 0; i < choices.size() && !table.cut; ++i) {
    if (choices.size() > 12 &&
        std::all_of(strategies.data(), strategies.data() + shown,
                    [&](const Strategy& strategy) { return strategy[i] == 0; }))
      continue;
    Cells& row = table.rows.emplace_back(Cells{choices[i]});
    for (std::size_t s = 0; s < shown; ++s) row.push_back(exactly(strategies[s][i]));
    table.cut = table.rows.size() == 40;
  }
  return table;
}

std::string first_move_finding(const SolvedGame& game) {
  std::vector<Rational> gains;
  for (std::size_t i = 0; i < game.payoffs.rows.size(); ++i) gains.push_back(after_reply(game, i));
  const Rational best = std::ranges::max(gains);
  std::vector<std::string> choices;
  for (std::size_t i = 0; i < gains.size(); ++i) {
    if (gains[i] == best) choices.push_back(game.payoffs.rows[i]);
  }
  return fmt::format("A player who must pick first gains {} at best, with {}.", amount(best),
                     choices.size() == gains.size() ? "any choice" : listing(choices, "or"));
}

bool is_symmetric(const SolvedGame& game) {
  return game.solution.row == game.solution.column && game.payoffs.rows == game.payoffs.columns;
}

View game_view(const GamePtr& game, const Checking& checking) {
  const Payoffs& payoffs = game->payoffs;
  View view{{}, {}, {value_finding(*game), first_move_finding(*game)}};
  if (game->dice)
    view.lead.push_back(
        fmt::format("Both players pick a die at once, and play with {}. The payoff is the chance "
                    "of winning minus that of losing.",
                    describe(game->dice->match)));
  view.tables.push_back(shown_strategies(is_symmetric(*game)
                                             ? "Optimal strategies, for either player"
                                             : "The row player's optimal strategies",
                                         payoffs.rows, game->solution.row));
  if (!is_symmetric(*game))
    view.tables.push_back(shown_strategies("The column player's optimal strategies",
                                           payoffs.columns, game->solution.column));
  view.tables.push_back(show(replies_table(game),
                             {{"choice"},
                              {"reply", ColumnStyle::plain, "best reply"},
                              {"win", ColumnStyle::chance, "reply wins"},
                              {"tie", ColumnStyle::chance},
                              {"payoff"}},
                             "If one player picks first:", 20));
  if (game->own) {
    const std::vector<Rational> gains = kybos::payoffs(payoffs.matrix, *game->own);
    const auto worst = std::ranges::min_element(gains);
    view.findings.push_back(
        *worst == game->solution.value
            ? "Your strategy is optimal: it cannot be exploited."
            : fmt::format("Your strategy can be exploited by {}: against {} it gains {}.",
                          amount(game->solution.value - *worst),
                          payoffs.columns[worst - gains.begin()], amount(*worst)));
  }
  if (game->bouts.empty()) return view;
  view.tables.push_back(show(bouts_table(game, checking),
                             {{"row"},
                              {"column"},
                              {"payoff"},
                              {"simulated_payoff", ColumnStyle::plain, "played"},
                              {"low", ColumnStyle::plain, "from"},
                              {"high", ColumnStyle::plain, "to"},
                              {"p_value", ColumnStyle::plain, "p"}},
                             "Played out:"));
  view.findings.push_back(agreement(pointers_to(game->checks), checking));
  return view;
}

Report played_report(const GamePtr& game, const Checking& checking, const Control& control) {
  std::uint64_t simulations = 0;
  game->play(checking, simulations, control);
  Report report = game_report(game, checking);
  report.rejected = apply_holm_correction(pointers_to(game->checks), checking.alpha);
  return report;
}

}  // namespace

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
  return fmt::format("The value of the game is {}. ", amount(solution.value)) +
         (solution.row.size() == solution.column.size()
              ? fmt::format("Each player has {}.", count(solution.row))
              : fmt::format("The row player has {}. The column player has {}.", count(solution.row),
                            count(solution.column)));
}

Report game_report(const GamePtr& game, const Checking& checking) {
  const Solution& solution = game->solution;
  std::vector<std::string> columns{"value", "complete", "row_strategies", "column_strategies"};
  Cells summary{exactly(solution.value), solution.complete, solution.row.size(),
                solution.column.size()};
  std::vector<Cells> exploits;
  if (game->own) {
    const std::vector<Rational> gains = payoffs(game->payoffs.matrix, *game->own);
    for (std::size_t j = 0; j < gains.size(); ++j)
      exploits.push_back({game->payoffs.columns[j], exactly(gains[j])});
    append(columns, {"guaranteed", "exploitability"});
    append(summary,
           {exactly(std::ranges::min(gains)), exactly(solution.value - std::ranges::min(gains))});
  }
  Report report{
      game->dice ? game->dice->rows.name() : "Game",
      {strategies_table(game), table_of("summary", columns, {summary}), replies_table(game)}};
  if (game->own)
    report.tables.push_back(table_of("exploits", {"reply", "payoff"}, std::move(exploits)));
  if (!game->bouts.empty()) report.tables.push_back(bouts_table(game, checking));
  if (!solution.complete)
    report.notes.push_back(fmt::format(
        "the work budget ended the list of optimal strategies, so there may be more. {} raises it.",
        mention("max_work")));
  present(
      report, [=] { return game_view(game, checking); },
      [game] {
        const bool one = is_symmetric(*game);
        return joined(
            {strategy_chart("strategies",
                            one ? "Optimal strategies" : "The row player's optimal strategies",
                            game->payoffs.rows, game->solution.row),
             one ? Charts{}
                 : strategy_chart("column_strategies", "The column player's optimal strategies",
                                  game->payoffs.columns, game->solution.column)});
      });
  return report;
}

Report game(const DiceSet& set, const GameOptions& options, const Control& control) {
  Report report = played_report(solve_dice(set, options, control), options.checking, control);
  add_notes(report, notes_on(set, control));
  if (options.against) add_notes(report, notes_on(*options.against, control));
  return report;
}

Report game(const Payoffs& payoffs, const GameOptions& options, const Control& control) {
  return played_report(solve_payoffs(payoffs, {}, options.strategy, control), options.checking,
                       control);
}

}  // namespace kybos::reports
