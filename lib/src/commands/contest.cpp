// kybos contest: each die's chance of winning when all roll at once.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/sweep.hpp"
#include "contest/win_counts.hpp"
#include "play/play_contest.hpp"
#include "program/expression.hpp"

namespace kybos::reports::contest_command {
namespace {

constexpr Parameter<bool> lowest{.name = "lowest", .help = "The lowest roll wins"};

constexpr TableLayout players_layout{
    .name = "players",
    .columns = "die, outright, shared",
    .extended_by = "trials",
    .extra_columns = "simulated_outright, low, high, p_value, verdict"};

std::string leaders_finding(const DiceSet& set, const std::vector<Share>& shares) {
  const Rational best = std::ranges::max(shares, {}, &Share::shared).shared;
  const Rational& error = shares[0].error;
  std::vector<std::string> leaders;
  bool is_decided = true;
  for (std::size_t i = 0; i < set.size(); ++i) {
    if (shares[i].shared + 2 * error < best) continue;
    leaders.push_back(set[i].name());
    is_decided =
        is_decided && (error == 0 || are_alike(set[i].roll(), set[set.index(leaders[0])].roll()));
  }
  const std::string tied = chance(Bounded{chance_of_tie(shares), error});
  if (!is_decided)
    return fmt::format(
        "Whether {} wins most often is undecided. First place is tied {} of the time.",
        listing(leaders, "or"), tied);
  return fmt::format("{} {} most often: {}, with ties split. First place is tied {} of the time.",
                     listing(leaders), leaders.size() > 1 ? "win" : "wins",
                     chance(Bounded{best, error}), tied);
}

Table players_table(const DiceSet& set, const std::vector<Share>& shares,
                    const std::optional<stats::Check>& check, double alpha) {
  std::vector<Cells> rows;
  for (std::size_t i = 0; i < set.size(); ++i) {
    const Cells played = check ? cells(share_cells(check->tally, Value(i), alpha),
                                       PValue{check->fit.log_p}, verdict_cell(check->fit))
                               : Cells();
    rows.push_back(cells(set[i].name(), Bounded{shares[i].outright, shares[i].error},
                         Bounded{shares[i].shared, shares[i].error}, played));
  }
  return table_of({players_layout, check.has_value()}, std::move(rows));
}

Report answer(const DiceSet& set, const ContestOptions& options, const Checking& checking,
              const Control& control) {
  const std::vector<Share> shares = kybos::contest(set, options, control);
  Report report{.title = set.name(), .notes = notes_on(set)};
  std::vector<std::string> findings{leaders_finding(set, shares)};
  std::optional<stats::Check> check;
  if (Confirmation confirmation = confirmation_of(checking); confirmation.is_wanted()) {
    check = check_contest(set, options, shares, confirmation, control);
    report.rejected = stats::apply_holm_correction({&*check}, checking.alpha);
    findings.push_back(agreement({&*check}, checking));
  }
  report.tables = {players_table(set, shares, check, checking.alpha)};
  present(report, [=, table = report.tables[0]] {
    return View{
        {fmt::format("{}: all roll at once, with {}. The {} roll wins.", set.name(),
                     kybos::describe(options.match), options.lowest ? "lowest" : "highest")},
        {show(table, {{"die"},
                      {"outright", ColumnStyle::chance},
                      {"shared", ColumnStyle::chance, "with ties split"},
                      {"simulated_outright", ColumnStyle::percent, "won outright"}})},
        findings};
  });
  return report;
}

Report run(Invocation& in) {
  const DiceSet set = in.get(shared::set);
  const ContestOptions options{shared::match_of(in), in.get(lowest)};
  return answer(set, options, checking_of(in, in.get(shared::trials)), in.control());
}

}  // namespace

Command declare() {
  return {.name = "contest",
          .topic = Topic::sets,
          .summary = "Each die's chance of winning when all roll at once",
          .example = "contest oskar.A oskar.B oskar.G --trials 1e6",
          .parameters = {shared::set, shared::dice, shared::rounds, lowest, shared::trials,
                         shared::seed, shared::engine, shared::alpha, shared::check},
          .tables = {players_layout},
          .run = run};
}

}  // namespace kybos::reports::contest_command
