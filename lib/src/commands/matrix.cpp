#include "base/budget.hpp"
#include "commands/checking.hpp"
#include "commands/duels.hpp"
#include "commands/sweep.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

Table beats_table(const std::shared_ptr<const Duels>& duels) {
  return table_of("beats", {"die", "wins", "beats"}, duels->set.size(), [duels](std::size_t a) {
    std::vector<std::string> victims;
    for (std::size_t b = 0; b < duels->set.size(); ++b) {
      if (duels->wins.beats(a, b, duels->rule)) victims.push_back(duels->set[b].name());
    }
    return Cells{duels->set[a].name(), victims.size(), join(victims, " ")};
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
    table.rows.back()[table.rows.size()] = {};
    return true;
  });
  return table;
}

}  // namespace

Report matrix(const DiceSet& set, const Match& match, Rule rule, const Checking& checking,
              const Control& control) {
  const auto duels = make_shared_value(Duels{set, match, win_matrix(set, match, control), rule});
  std::uint64_t simulations = 0;
  duels->play(checking, simulations, control);
  const auto found = computed_once([=] { return structure(duels->wins, rule, control); });
  const Table summary{
      "summary",
      {"dice", "transitive", "three_cycles", "cycles_complete", "least_win"},
      [=](const RowSink& sink) {
        sink({duels->set.size(), found().transitive, found().three_cycles, found().complete,
              found().strongest ? exactly(found().strongest->least_win) : Cell()});
      }};
  Report report{set.name(),
                {pairs_table(duels, control.limits), matrix_table(duels), cycles_table(set, found),
                 beats_table(duels), summary},
                notes_on(set, control)};
  report.rejected = apply_holm_correction(pointers_to(duels->checks), checking.alpha);
  present(
      report,
      [=, tables = report.tables] {
        constexpr std::size_t most_in_square = 10;
        const std::size_t size = duels->set.size();
        View view{{fmt::format("{}: {}, with {}.", duels->set.name(), counted(size, "die", "dice"),
                               describe(match))},
                  {},
                  structure_findings(duels->set, found(), rule)};
        if (size > 2 && size <= most_in_square) view.tables.push_back(shown_square(tables[1]));
        view.tables.push_back(show(tables[0], Duels::picks(), "", 45));
        if (size > 3) view.tables.push_back(show(tables[3], {{"die"}, {"beats"}}, "", 20));
        if (found().cycles.size() > 1)
          view.tables.push_back(show(
              tables[2], {{"cycle"}, {"least_win", ColumnStyle::chance, "weakest link"}}, "", 8));
        if (checking.trials > 0)
          view.findings.push_back(agreement(pointers_to(duels->checks), checking));
        return view;
      },
      [=] {
        return joined({heat_map(duels->set, duels->wins),
                       arrow_chart(duels->set, {{describe(match), &duels->wins}}, rule),
                       rounds_chart(duels->set, duels->wins, match, control)});
      });
  return report;
}

}  // namespace kybos::reports
