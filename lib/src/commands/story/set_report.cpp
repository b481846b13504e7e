#include "commands/story/set_report.hpp"

#include <fmt/format.h>

#include <map>

#include "base/arithmetic.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/dice.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/game.hpp"
#include "commands/shared/sweep.hpp"
#include "contest/win_counts.hpp"
#include "report/chances.hpp"
#include "report/charts.hpp"
#include "values/coding.hpp"

namespace kybos::reports::story {
namespace {

constexpr TableLayout distributions_layout{
    .name = "distributions", .columns = "die, outcome, probability, observed, share, low, high"};
constexpr TableLayout pairs_two_dice_layout = pairs_layout.renamed("pairs_two_dice");
constexpr TableLayout pairs_ten_rounds_layout = pairs_layout.renamed("pairs_ten_rounds");
constexpr TableLayout matrix_two_dice_layout = matrix_layout.renamed("matrix_two_dice");
constexpr TableLayout matrix_ten_rounds_layout = matrix_layout.renamed("matrix_ten_rounds");
constexpr TableLayout game_layout{.name = "game", .columns = game_summary_layout.columns};
constexpr TableLayout set_answers_layout = answers_layout.only_for("three or more players");

// Exact intervals are slow, and the sum of large dice has many outcomes with the same count.
std::map<std::uint64_t, Cells> shares_by_count(const Tally& tally, const Distribution& exact,
                                               double alpha) {
  std::map<std::uint64_t, Cells> shares;
  for (const Outcome& outcome : exact) {
    Cells& share = shares[tally.count(outcome.value)];
    if (share.empty()) share = share_cells(tally, outcome.value, alpha);
  }
  return shares;
}

Table distributions_table(const Study& study, double alpha) {
  std::vector<Cells> rows;
  for (const Study::Roll& each : study.rolls) {
    const Tally& tally = each.check.tally;
    const auto shares = shares_by_count(tally, each.exact, alpha);
    for (const auto& [value, weight] : each.exact)
      rows.push_back(cells(each.die.name(), outcome_cell(Coding::type(each.exact), value),
                           chance_cell(each.exact, Outcome{value, weight}), tally.count(value),
                           shares.at(tally.count(value))));
  }
  return table_of(distributions_layout, std::move(rows));
}

std::optional<Table> answers_table_of(const Study& study, const Control& control) {
  constexpr int most_choices = 20'000;
  const std::size_t opponents = study.answered.count;
  if (opponents < 2 || binomial(study.set().size(), opponents) > most_choices) return {};
  const auto listed = computed_once(
      [set = study.set(), opponents, control] { return answers(set, {opponents}, control); });
  return answers_table(set_answers_layout, study.set(), listed);
}

// On the first link of the strongest cycle.
std::string edge_finding(const Study& study) {
  const std::size_t a = study.structure.strongest->dice[0];
  const std::size_t b = study.structure.strongest->dice[1];
  const auto edge = [&](const Duels& duels) { return percent_of(edge_of(duels.wins.duel(a, b))); };
  return fmt::format("The edge of {} over {} grows from {} in one round to {} in a match of ten.",
                     study.set()[a].name(), study.set()[b].name(), edge(study.one_die),
                     edge(study.ten_rounds));
}

View study_view(const Study& study, const Report& report) {
  View view{.findings = {structure_finding(study.set(), study.structure, Rule::margin)}};
  if (study.ordinary)
    view.lead.push_back(
        fmt::format("Together these dice roll exactly the totals of {}.", study.ordinary->name));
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

std::vector<TableLayout> set_layouts() {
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
          play_layout,
          set_answers_layout};
}

Report set_report(const std::shared_ptr<SetStory>& story, const Checking& checking,
                  const Control& control) {
  // Each of these pointers to a member keeps the whole story alive.
  const std::shared_ptr<const Study> study(story, &story->study());
  const GamePtr game(story, &story->study().game);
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
  if (const auto answers = answers_table_of(*study, control)) report.tables.push_back(*answers);
  append(report.notes, notes_on(study->set()));
  const Report tables = report;
  present(
      report, [=] { return study_view(*study, tables); },
      [=] {
        return joined({study_charts(*study, control), story->charts()});
      });
  amend(report, [&](Presentation& presentation) {
    presentation.pages = [=] { return std::vector{story->page(tables)}; };
  });
  if (const Publication& publication = story->publication(); !publication.sources.empty())
    introduce(report,
              {fmt::format("{}. Source: {}.", publication.title, join(publication.sources, "; "))});
  return report;
}

}  // namespace kybos::reports::story
