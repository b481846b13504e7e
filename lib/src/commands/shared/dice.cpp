#include "commands/shared/dice.hpp"

#include "commands/shared/sweep.hpp"
#include "readers/readers.hpp"
#include "report/charts.hpp"

namespace kybos::reports {

Table dice_table(const std::optional<DiceSet>& set) {
  return table_of(dice_layout, set ? set->size() : 0,
                  [kept = make_shared_value(set),
                   version = set ? readers::version_for(*set) : 0](std::size_t i) {
                    const Die& die = (**kept)[i];
                    return cells(die.name(), die.faces(), version);
                  });
}

ShownTable shown_dice(const Table& dice) { return show(dice, {{"name"}, {"faces"}}, "", 70); }

Report dice_report(const DiceSet& set) {
  Report report{set.name(), {dice_table(set)}, notes_on(set)};
  present(
      report,
      [table = report.tables[0]] {
        return View{{}, {shown_dice(table)}};
      },
      [set] { return net_charts(set); });
  return report;
}

}  // namespace kybos::reports
