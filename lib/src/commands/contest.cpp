#include "commands/checking.hpp"
#include "commands/sweep.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

Report contest(const DiceSet& set, const ContestOptions& options, const Checking& checking,
               const Control& control) {
  const std::vector<Share> shares = kybos::contest(set, options, control);
  std::vector<std::string> columns{"die", "outright", "shared"};
  std::vector<Cells> rows;
  std::vector<Rational> outcomes;
  Rational tied = 1;
  for (std::size_t i = 0; i < set.size(); ++i) {
    rows.push_back({set[i].name(), exactly(shares[i].outright), exactly(shares[i].shared)});
    tied -= outcomes.emplace_back(shares[i].outright);
  }
  outcomes.push_back(tied);
  std::vector<std::string> leaders;
  const Rational best = std::ranges::max_element(shares, {}, &Share::shared)->shared;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (shares[i].shared == best) leaders.push_back(set[i].name());
  }
  std::vector<std::string> findings{fmt::format(
      "{} {} most often: {}, with ties split. First place is tied {} of the time.",
      listing(leaders), leaders.size() > 1 ? "win" : "wins", chance(best), chance(tied))};
  Report report{set.name(), {}, notes_on(set, control)};
  if (checking.trials > 0) {
    Check check{play_contest(set, options, sampling_for(checking, 0), control)};
    check.fit = chi_square(check.tally, distribution_of(outcomes), checking.alpha);
    report.rejected = apply_holm_correction({&check}, checking.alpha);
    append(columns, {"simulated_outright", "low", "high", "p_value", "verdict"});
    for (std::size_t i = 0; i < rows.size(); ++i) {
      append(rows[i], share_cells(check.tally, static_cast<Value>(i), checking.alpha));
      append(rows[i], {PValue{check.fit.log_p}, verdict_cell(check.fit)});
    }
    findings.push_back(agreement({&check}, checking));
  }
  report.tables = {table_of("players", columns, std::move(rows))};
  present(report, [=, table = report.tables[0]] {
    return View{{fmt::format("{}: all roll at once, with {}. The {} roll wins.", set.name(),
                             describe(options.match), options.lowest ? "lowest" : "highest")},
                {show(table, {{"die"},
                              {"outright", ColumnStyle::chance},
                              {"shared", ColumnStyle::chance, "with ties split"},
                              {"simulated_outright", ColumnStyle::percent, "won outright"}})},
                findings};
  });
  return report;
}

}  // namespace kybos::reports
