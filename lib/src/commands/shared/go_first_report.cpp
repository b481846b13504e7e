// What a search for a fair order of play found.

#include "commands/shared/go_first_report.hpp"

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "commands/shared/dice.hpp"
#include "contest/order_counts.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

std::vector<std::string> turn_findings(const GoFirstResult& result) {
  if (!result.dice)
    return {"Impossible: no such dice exist, however long the search.", result.obstacle};
  const std::size_t size = result.dice->size();
  const bool of_orders = result.fairness == TurnFairness::order;
  const Rational share =
      fraction(1, of_orders ? Integer(number_of_orders(size)) : to_integer(size));
  const std::string subject = of_orders ? "every order comes"
                              : result.fairness == TurnFairness::place
                                  ? "every die takes each place"
                                  : "every die is first";
  if (result.found())
    return {fmt::format("Found, and checked exactly: {} with the chance {}, and there are no ties.",
                        subject, chance(share))};
  return {
      fmt::format("Out of time: these dice are the nearest miss, and are not {}-fair. With them {} "
                  "with a chance "
                  "within {} of {}, which is off by up to {} of that share. {} allows longer.",
                  to_string(result.fairness), subject, rounded(to_double(result.deviation)),
                  share.get_str(), percent(ways_of(result.deviation / share)), mention("time"))};
}

}  // namespace

Report go_first_report(const GoFirstResult& result) {
  const Table found = dice_table(result.dice);
  const Cells summary = cells(Cell(), !result.dice, std::string(to_string(result.status)), Cells(3),
                              std::string(to_string(result.fairness)),
                              cell_if(result.dice.has_value(), result.deviation));
  Report report{.title = "Search",
                .tables = {found, table_of(turn_summary_layout, {summary})},
                .failed = !result.found()};
  present(
      report,
      [=] { return View{.tables = {shown_dice(found)}, .findings = turn_findings(result)}; },
      [=] { return result.dice ? net_charts(*result.dice) : Charts(); });
  return report;
}

}  // namespace kybos::reports
