#include "base/budget.hpp"
#include "commands/checking.hpp"
#include "commands/duels.hpp"
#include "commands/sweep.hpp"
#include "contest/win_counts.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

std::string flips_finding(const DiceSet& set, const std::vector<WinMatrix>& by_dice,
                          const std::vector<Flip>& found, Rule rule) {
  if (found.empty())
    return fmt::format("No pair changes its winner with up to {} each.",
                       counted(by_dice.size(), "die", "dice"));
  std::string text = fmt::format("With up to {} dice each, a pair's winner changes {}.",
                                 by_dice.size(), counted(found.size(), "time"));
  const auto cycle = structure(by_dice[0], rule).strongest;
  for (std::size_t m = 1; cycle && m < by_dice.size(); ++m) {
    if (reverses(*cycle, by_dice[m], rule))
      return text + fmt::format(" The whole cycle {} reverses with {} dice.",
                                shortened(describe(set, *cycle), 300), m + 1);
  }
  return text;
}

}  // namespace

Report reversal(const DiceSet& set, Value max_dice, Rule rule, const Checking& checking,
                const Control& control) {
  const OneJob job;
  const auto by_dice = make_shared_value(win_matrices(set, max_dice, control));
  const auto all = make_shared_value(std::vector<Duels>());
  // Each number of dice gets a copy of its matrix and of the set, and a look at every pair.
  Budget budget(control);
  double bytes = as_double(max_dice) * as_double(set.size()) * 300;
  for (const WinMatrix& wins : *by_dice) bytes += 2 * WinCounts::bytes(wins);
  budget.reserve(bytes);
  budget.spend(2 * bytes);
  std::uint64_t simulations = 0;
  for (const WinMatrix& wins : *by_dice)
    all->emplace_back(Duels{set, {.dice = std::ssize(*all) + 1}, wins, rule})
        .play(checking, simulations, control);
  std::vector<Check*> checks;
  for (Duels& duels : *all)
    std::ranges::copy(pointers_to(duels.checks), std::back_inserter(checks));
  std::vector<std::string> columns{"dice"};
  append(columns, all->front().columns());
  const Table pairs{
      "pairs", columns, [=](const RowSink& sink) {
        check_rows(as_double(max_dice) * as_double(set.size()) * as_double(set.size() - 1) / 2,
                   control.limits);
        for (const Duels& duels : *all) {
          if (!duels.fill({duels.match.dice}, sink)) return;
        }
      }};
  const auto found = make_shared_value(flips(*by_dice, rule));
  const Table changes =
      table_of("flips", {"a", "b", "dice", "winner"}, found->size(), [=](std::size_t i) {
        const Flip& flip = (*found)[i];
        return Cells{set[flip.a].name(), set[flip.b].name(), flip.dice,
                     flip.winner ? Cell(set[*flip.winner].name()) : Cell()};
      });
  Report report{set.name(),
                {pairs, changes},
                notes_on(set, control),
                apply_holm_correction(checks, checking.alpha)};
  present(
      report,
      [=] {
        View view{
            {fmt::format("{}: each player sums from 1 to {} rolls of one die.", set.name(),
                         max_dice)},
            {show(pairs, Duels::picks(), "", 30),
             show(changes, {{"a"}, {"b"}, {"dice"}, {"winner", ColumnStyle::plain, "new winner"}},
                  "Where the winner changes:", 40)},
            {flips_finding(set, *by_dice, *found, rule)}};
        if (checking.trials > 0) view.findings.push_back(agreement(checks, checking));
        return view;
      },
      [=] {
        if (max_dice < 2) return Charts{};
        return joined(
            {arrow_chart(
                 set, {{"one die each", by_dice->data()}, {"two dice each", &(*by_dice)[1]}}, rule),
             dice_count_chart(set, *by_dice)});
      });
  return report;
}

}  // namespace kybos::reports
