// kybos game: the value and the optimal strategies of a zero-sum game, of dice or of any payoffs.

#include "commands/shared/game.hpp"
#include "base/fail.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/sweep.hpp"
#include "contest/win_counts.hpp"
#include "readers/readers.hpp"
#include "report/charts.hpp"

namespace kybos::reports::game_command {
namespace {

constexpr Parameter<std::optional<DiceSet>> against{
    .name = "against",
    .placeholder = "SET",
    .help = "The column player's dice, if they are others"};
constexpr Parameter<std::optional<InputFile>> payoff_file{
    .name = "payoff",
    .placeholder = "FILE",
    .help = "Instead of dice: a table of the row player's gains, or a game of lrs or Gambit"};
constexpr Parameter<std::optional<FirstLine>> first_line{
    .name = "first_line",
    .placeholder = "payoffs|header|sizes",
    .help = "What the first line of the payoffs holds, if it is not to be worked out"};
constexpr Parameter<std::optional<std::string>> own_mix{
    .name = "strategy",
    .placeholder = "MIX",
    .help = "See how far your own mix can be exploited: 1,1,2 or A:0.5,C:0.5 or uniform"};

constexpr TableLayout exploits_layout{
    .name = "exploits", .columns = "reply, payoff", .only_with = "strategy"};

Table exploits_table(const SolvedGame& game) {
  const std::vector<Rational> gains = payoffs(game.payoffs.matrix, *game.own_strategy);
  std::vector<Cells> rows;
  for (std::size_t j = 0; j < gains.size(); ++j)
    rows.push_back(cells(game.payoffs.columns[j], Bounded{gains[j], game.error}));
  return table_of(exploits_layout, std::move(rows));
}

// One column for each of the first strategies, and a row for each choice that any of them makes.
ShownTable shown_strategies(std::string caption, const std::vector<std::string>& choices,
                            const std::vector<Strategy>& strategies, const Rational& error) {
  constexpr std::size_t few_choices = 12;
  const std::size_t shown = std::min<std::size_t>(strategies.size(), 5);
  if (shown < strategies.size())
    caption += fmt::format(" (the first {} of {})", shown, grouped(strategies.size()));
  if (choices.size() > few_choices) caption += ", without the choices that are never made";
  ShownTable table{caption + ":", {"choice"}, std::vector(shown + 1, ColumnStyle::chance)};
  for (std::size_t s = 0; s < shown; ++s)
    table.columns.push_back(fmt::format("strategy {}", s + 1));
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices.size() > few_choices &&
        std::all_of(strategies.data(), strategies.data() + shown,
                    [&](const Strategy& strategy) { return strategy[i] == 0; }))
      continue;
    table.cut = table.rows.size() == 40;
    if (table.cut) break;
    Cells& row = table.rows.emplace_back(Cells{choices[i]});
    for (std::size_t s = 0; s < shown; ++s)
      row.push_back(probability_cell(strategies[s][i], error));
  }
  return table;
}

std::string first_move_finding(const SolvedGame& game) {
  const std::vector<std::size_t> best = game.best_first_choices();
  std::vector<std::string> names;
  for (const std::size_t choice : best) names.push_back(game.payoffs.rows[choice]);
  const bool is_decided = game.error == 0 || best.size() == 1;
  return fmt::format(
      "A player who must pick first gains {} at best{} {}.",
      payoff_text({game.reply_to(best[0]).payoff, game.error * (is_decided ? 1 : 3)}),
      is_decided ? ", with" : ". The best choice is undecided between",
      !is_decided                               ? listing(names, "and")
      : best.size() == game.payoffs.rows.size() ? "any choice"
                                                : listing(names, "or"));
}

std::string own_strategy_finding(const SolvedGame& game) {
  const auto [reply, guaranteed] = game::best_reply(game.payoffs.matrix, *game.own_strategy);
  const Bounded loss{game.solution.value - guaranteed, game.error + game.value().error};
  if (loss.high() == 0) return "Your strategy is optimal: it cannot be exploited.";
  if (loss.low() <= 0)
    return fmt::format(
        "Whether your strategy is optimal is undecided. It can be exploited by {:.2g} at most.",
        to_double(loss.high()));
  return fmt::format("Your strategy can be exploited by {}: against {} it gains {}.",
                     payoff_text(loss), game.payoffs.columns[reply],
                     payoff_text({guaranteed, game.error}));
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
                    kybos::describe(game->dice->match)));
  const std::optional<Rational>& error = game->strategy_error;
  if (error)
    view.tables.push_back(shown_strategies(is_symmetric(*game)
                                               ? "Optimal strategies, for either player"
                                               : "The row player's optimal strategies",
                                           payoffs.rows, game->solution.row, *error));
  if (error && !is_symmetric(*game))
    view.tables.push_back(shown_strategies("The column player's optimal strategies",
                                           payoffs.columns, game->solution.column, *error));
  view.tables.push_back(show(replies_table(game),
                             {{"choice"},
                              {"reply", ColumnStyle::plain, "best reply"},
                              {"win", ColumnStyle::chance, "reply wins"},
                              {"tie", ColumnStyle::chance},
                              {"payoff"}},
                             "If one player picks first:", 20));
  if (game->own_strategy) view.findings.push_back(own_strategy_finding(*game));
  if (game->matchups.empty()) return view;
  view.tables.push_back(show(play_table(game),
                             {{"row"},
                              {"column"},
                              {"payoff"},
                              {"simulated_payoff", ColumnStyle::plain, "played"},
                              {"low", ColumnStyle::plain, "from"},
                              {"high", ColumnStyle::plain, "to"},
                              {"p_value", ColumnStyle::plain, "p"}},
                             "Played out:"));
  view.findings.push_back(agreement(stats::family_of(game->checks), checking));
  return view;
}

Charts game_charts(const SolvedGame& game) {
  if (!game.strategy_error) return {};
  if (is_symmetric(game))
    return strategy_chart("strategies", "Optimal strategies", game.payoffs.rows, game.solution.row);
  return joined({strategy_chart("strategies", "The row player's optimal strategies",
                                game.payoffs.rows, game.solution.row),
                 strategy_chart("column_strategies", "The column player's optimal strategies",
                                game.payoffs.columns, game.solution.column)});
}

Report answer(SolvedGame solved, const Checking& checking, const Control& control) {
  const GamePtr game = make_shared_value(std::move(solved));
  Confirmation confirmation = confirmation_of(checking);
  game->play(confirmation, control);

  Report report{
      game->dice ? game->dice->rows.name() : "Game",
      {strategies_table(game), game_summary_table(game_summary_layout, *game), replies_table(game)},
      notes_on(*game)};
  if (game->own_strategy) report.tables.push_back(exploits_table(*game));
  if (confirmation.is_wanted()) report.tables.push_back(play_table(game));
  if (game->dice) append(report.notes, notes_on(game->dice->rows));
  if (game->dice && !game->dice->is_one_set) append(report.notes, notes_on(game->dice->columns));
  report.rejected = stats::apply_holm_correction(stats::family_of(game->checks), checking.alpha);
  present(
      report, [=] { return game_view(game, checking); }, [game] { return game_charts(*game); });
  return report;
}

Report run(Invocation& in) {
  if (!in.has(shared::optional_set) && !in.has(payoff_file))
    fail("game needs a set of dice, or a file as {}.", mention(payoff_file.name));
  in.exclude(shared::optional_set, payoff_file);
  const auto file =
      in.has(payoff_file) ? in.get(payoff_file) : in.file_with(shared::optional_set, ".nfg");
  for (const Declaration& other :
       file ? std::vector<Declaration>{against, shared::dice, shared::rounds}
            : std::vector<Declaration>{first_line})
    in.exclude(other, in.has(payoff_file) ? Declaration(payoff_file) : shared::optional_set);
  const auto set = file ? std::nullopt : in.get(shared::optional_set);
  const std::optional<DiceSet> other_set = in.get(against);
  const Match match = shared::match_of(in);
  const std::string mix = in.get(own_mix).value_or("");
  const Checking checking = checking_of(in, in.get(shared::trials));
  if (set)
    return answer(solve_dice(*set, other_set, match, mix, in.control()), checking, in.control());
  const PayoffOptions reading{in.get(first_line), in.get(common::explain),
                              in.get(common::decimal_mark), in.get(common::set_columns),
                              in.file_options()};
  const Payoffs payoffs = in.content_of(readers::read_payoffs(*file, in.control().limits, reading));
  return answer(solve_payoffs(payoffs, mix, in.control()), checking, in.control());
}

}  // namespace

Command declare() {
  return {.name = "game",
          .topic = Topic::games,
          .summary = "The value and the optimal strategies of a zero-sum game",
          .example = "game efron --strategy uniform",
          .parameters = {shared::optional_set, against, payoff_file, first_line, own_mix,
                         shared::dice, shared::rounds, shared::trials, shared::seed, shared::engine,
                         shared::alpha, shared::check},
          .tables = {strategies_layout, game_summary_layout, replies_layout, exploits_layout,
                     play_layout},
          .run = run};
}

}  // namespace kybos::reports::game_command
