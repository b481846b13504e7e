#include "commands/shared/study.hpp"

#include <fmt/format.h>

#include "commands/shared/checking.hpp"
#include "commands/shared/dice.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/game.hpp"
#include "contest/win_counts.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

constexpr TableLayout distributions_layout{
    .name = "distributions", .columns = "die, outcome, probability, observed, share, low, high"};
constexpr TableLayout pairs_two_dice_layout = pairs_layout.renamed("pairs_two_dice");
constexpr TableLayout pairs_ten_rounds_layout = pairs_layout.renamed("pairs_ten_rounds");
constexpr TableLayout matrix_two_dice_layout = matrix_layout.renamed("matrix_two_dice");
constexpr TableLayout matrix_ten_rounds_layout = matrix_layout.renamed("matrix_ten_rounds");
constexpr TableLayout game_layout{.name = "game", .columns = game_summary_layout.columns};

Table distributions_table(const Study& study, double alpha) {
  std::vector<Cells> rows;
  for (const Study::Roll& each : study.rolls) {
    const Tally& tally = each.check.tally;
    for (const auto& [value, weight] : each.exact)
      rows.push_back(cells(each.die.name(), value, Ways{weight, each.exact.total()},
                           tally.count(value), share_cells(tally, value, alpha)));
  }
  return table_of(distributions_layout, std::move(rows));
}

std::string sampling_remark(const Study& study) {
  const std::size_t size = study.set().size();
  return fmt::format(
      "This set has {} pairs, so they are sampled: the simulations cover the pairs among {}. The "
      "matrix and the cycles cover all {} dice{}.",
      grouped(size * (size - 1) / 2), listing(study.simulated.names()), size,
      study.game.payoffs.rows.size() == size ? ", as does the game" : "");
}

// On the first link of the strongest cycle.
std::string edge_finding(const Study& study) {
  const std::size_t a = study.structure.strongest->dice[0];
  const std::size_t b = study.structure.strongest->dice[1];
  const auto edge = [&](const Duels& duels) {
    const Duel chances = duels.wins.duel(a, b);
    return percent(ways_of(chances.win - chances.loss));
  };
  return fmt::format("The edge of {} over {} grows from {} in one round to {} in a match of ten.",
                     study.set()[a].name(), study.set()[b].name(), edge(study.one_die),
                     edge(study.ten_rounds));
}

View study_view(const Study& study, const Report& report) {
  View view{.findings = {structure_finding(study.set(), study.structure, Rule::margin)}};
  if (study.is_sampled()) view.lead.push_back(sampling_remark(study));
  if (!study.is_sampled() && study.structure.strongest)
    view.findings.push_back(edge_finding(study));
  if (study.reverses_with_two_dice())
    view.findings.push_back(fmt::format("With two dice each, the cycle {} runs the other way.",
                                        describe(study.set(), *study.structure.strongest)));
  view.findings.push_back(value_finding(study.game));

  const auto shown = [&](const TableLayout& pairs, const Duels& duels) {
    return shown_pairs(report.table(pairs.name), "With " + kybos::describe(duels.match) + ":", 21);
  };
  view.tables = {shown_dice(dice_table(study.simulated)), shown(pairs_layout, study.one_die),
                 shown(pairs_two_dice_layout, study.two_dice),
                 shown(pairs_ten_rounds_layout, study.ten_rounds)};
  return view;
}

Charts study_charts(const Study& study, const Control& control) {
  const DiceSet& set = study.set();
  std::vector<std::pair<std::string, const WinMatrix*>> sides{{"one die each", &study.whole.wins}};
  if (!study.is_sampled()) sides.emplace_back("two dice each", &study.two_dice.wins);
  const Study::Roll& sum = study.rolls.back();
  return joined(
      {arrow_chart(set, sides, Rule::margin), heat_map(set, study.whole.wins),
       rounds_chart(study.simulated, study.one_die.wins, {}, control),
       dice_count_chart(study.simulated,
                        win_matrices(study.simulated, study.is_sampled() ? 4 : 10, control)),
       strategy_chart("strategies", "Optimal strategies", study.game.payoffs.rows,
                      study.game.solution.row),
       fit_chart("fit", sum.die.name(), &sum.exact, sum.check.tally),
       convergence_chart(sum.die.roll(), sum.exact, sum.sampling, control),
       study.is_sampled() ? Charts{} : net_charts(set)});
}

}  // namespace

std::vector<TableLayout> study_layouts() {
  return {dice_layout,
          distributions_layout,
          pairs_layout,
          pairs_two_dice_layout,
          pairs_ten_rounds_layout,
          matrix_layout,
          matrix_two_dice_layout,
          matrix_ten_rounds_layout,
          cycles_layout,
          strategies_layout,
          game_layout,
          replies_layout,
          play_layout};
}

Report study_report(const std::shared_ptr<Study>& study, const Checking& checking,
                    const Control& control) {
  // Each of these pointers to a member keeps the whole study alive.
  const GamePtr game(study, &study->game);
  const auto pairs = [&](const TableLayout& layout, const Duels& duels) {
    return pairs_table(layout, {study, &duels}, checking, control.limits);
  };
  const auto matrix = [&](const TableLayout& layout, const Duels& duels) {
    return matrix_table(layout, {study, &duels});
  };

  Report report{.title = study->set().name(), .notes = notes_on(*game)};
  report.tables = {
      dice_table(study->set()),
      distributions_table(*study, checking.alpha),
      pairs(pairs_layout, study->one_die),
      pairs(pairs_two_dice_layout, study->two_dice),
      pairs(pairs_ten_rounds_layout, study->ten_rounds),
      matrix(matrix_layout, study->whole),
      matrix(matrix_two_dice_layout, study->two_dice),
      matrix(matrix_ten_rounds_layout, study->ten_rounds),
      cycles_table(study->set(), [study]() -> const Structure& { return study->structure; }),
      strategies_table(game),
      game_summary_table(game_layout, *game),
      replies_table(game),
      play_table(game)};
  present(
      report, [=] { return study_view(*study, report); },
      [=] { return study_charts(*study, control); });
  return report;
}

}  // namespace kybos::reports
