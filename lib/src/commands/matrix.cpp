// kybos matrix: who beats whom in a set, and the cycles that this makes.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/sweep.hpp"
#include "contest/win_counts.hpp"
#include "report/charts.hpp"

namespace kybos::reports::matrix_command {
namespace {

constexpr TableLayout beats_layout{.name = "beats", .columns = "die, wins, beats"};
constexpr TableLayout summary_layout{
    .name = "summary", .columns = "dice, transitive, three_cycles, cycles_complete, least_win"};

Table beats_table(const std::shared_ptr<const Duels>& duels) {
  return table_of(beats_layout, duels->set.size(), [duels](std::size_t a) {
    std::vector<std::string> victims;
    for (std::size_t b = 0; b < duels->set.size(); ++b) {
      if (!duels->wins.is_decided(a, b, duels->rule))
        return cells(duels->set[a].name(), Cell(), undecided);
      if (duels->wins.beats(a, b, duels->rule)) victims.push_back(duels->set[b].name());
    }
    return cells(duels->set[a].name(), victims.size(), join(victims, " "));
  });
}

ShownTable shown_square(const Table& matrix) {
  ShownTable table{"The chance that the row's die beats the column's:",
                   {},
                   std::vector(matrix.columns.size(), ColumnStyle::percent)};
  for (const std::string& name : matrix.columns)
    table.columns.push_back(table.columns.empty() ? "" : shortened(name, 14));
  matrix.fill([&](const Cells& row) {
    table.rows.push_back(row);
    table.rows.back()[table.rows.size()] = {};  // A die against itself
    return true;
  });
  return table;
}

Cells summary_row(const DiceSet& set, const Structure& found) {
  return cells(set.size(), found.transitive, found.three_cycles, found.complete,
               found.strongest
                   ? to_cell(Bounded{found.strongest->least_win, found.strongest->error})
                   : Cell());
}

// `found` is null if some pair is undecided.
View matrix_view(const Report& report, const Duels& duels, const Structure* found) {
  constexpr std::size_t most_in_square = 10;
  const std::size_t size = duels.set.size();
  View view{.lead = {fmt::format("{}: {}, with {}.", duels.set.name(), counted(size, "die", "dice"),
                                 kybos::describe(duels.match))},
            .findings = {found != nullptr ? structure_finding(duels.set, *found, duels.rule)
                                          : undecided_finding()}};
  if (size > 2 && size <= most_in_square)
    view.tables.push_back(shown_square(report.table("matrix")));
  view.tables.push_back(shown_pairs(report.table("pairs"), "", 45));
  if (size > 3) view.tables.push_back(show(report.table("beats"), {{"die"}, {"beats"}}, "", 20));
  if (found != nullptr && found->cycles.size() > 1)
    view.tables.push_back(show(report.table("cycles"),
                               {{"cycle"}, {"least_win", ColumnStyle::chance, "weakest link"}}, "",
                               8));
  return view;
}

Charts matrix_charts(const Duels& duels, const Control& control) {
  return joined({heat_map(duels.set, duels.wins),
                 arrow_chart(duels.set, {{kybos::describe(duels.match), &duels.wins}}, duels.rule),
                 rounds_chart(duels.set, duels.wins, duels.match, control)});
}

Report answer(const DiceSet& set, const Match& match, Rule rule, const Checking& checking,
              const Control& control) {
  const auto duels = make_shared_value(Duels{set, match, win_matrix(set, match, control), rule});
  Confirmation confirmation = confirmation_of(checking);
  duels->play(confirmation, control);
  const bool has_structure = is_decided(duels->wins, rule);
  const auto found = computed_once([=] { return structure(duels->wins, rule, control); });
  const Table cycles = has_structure ? cycles_table(set, found)
                                     : table_of(cycles_layout, {cells(undecided, Cells(3))});
  const Table summary = table_of(summary_layout, [=](const RowSink& sink) {
    sink(has_structure ? summary_row(duels->set, found())
                       : cells(duels->set.size(), undecided, Cell(), false, Cell()));
  });

  Report report{.title = set.name(), .notes = notes_on(set)};
  report.tables = {pairs_table(pairs_layout, duels, checking, control.limits),
                   matrix_table(matrix_layout, duels), cycles, beats_table(duels), summary};
  report.rejected = stats::apply_holm_correction(stats::family_of(duels->checks), checking.alpha);
  present(
      report,
      [=] {
        View view = matrix_view(report, *duels, has_structure ? &found() : nullptr);
        if (checking.trials > 0)
          view.findings.push_back(agreement(stats::family_of(duels->checks), checking));
        return view;
      },
      [=] { return matrix_charts(*duels, control); });
  return report;
}

Report run(Invocation& in) {
  const DiceSet set = in.get(shared::set);
  const Checking checking = checking_of(in, in.get(shared::trials));
  return answer(set, shared::match_of(in), in.get(shared::rule), checking, in.control());
}

}  // namespace

Command declare() {
  return {.name = "matrix",
          .topic = Topic::sets,
          .summary = "Who beats whom in a set, and its cycles",
          .example = "matrix efron --rounds 10 --trials 1e6",
          .parameters = {shared::set, shared::dice, shared::rounds, shared::rule, shared::trials,
                         shared::seed, shared::engine, shared::alpha, shared::check},
          .tables = {pairs_layout, matrix_layout, cycles_layout, beats_layout, summary_layout},
          .run = run};
}

}  // namespace kybos::reports::matrix_command
