// kybos same: whether two expressions have the same distribution, and how far apart they are.

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/mention.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dist_view.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"
#include "exact/sweep.hpp"
#include "exact/two_rolls.hpp"
#include "program/expression.hpp"

namespace kybos::reports::same_command {
namespace {

constexpr TableLayout same_layout{.name = "same", .columns = "same, distance"};

std::string finding(const exact::Difference& difference) {
  if (difference.is_none == true) return "The same: every outcome has the same chance in both.";
  const std::string distance = chance(difference.distance);
  if (!difference.is_none)
    return fmt::format(
        "Undecided: a roll has no longest length or was computed in floating point. Within their "
        "bounds the two are the same, and the chances of any event differ by {}. If they differ, a "
        "smaller {} or {} settles it.",
        distance, mention("tail"), mention("arithmetic", "exact"));
  if (difference.distance.low() == 0)
    return fmt::format(
        "Not the same: their means or variances differ, though the chances of any event differ by "
        "{}.",
        distance);
  return fmt::format(
      "Not the same: the chances of some event differ by {}, their total variation distance.",
      distance);
}

Report answer(const Expression& first, const Expression& second, const Control& control) {
  const OneJob job;
  const Sweep sweep({first, second});
  const exact::Difference difference = exact::difference_between(first, second, control);
  Report report{"Two distributions",
                {table_of(same_layout,
                          {cells(difference.is_none ? Cell(*difference.is_none) : Cell(undecided),
                                 difference.distance)})},
                sweep.notes()};
  present(
      report,
      [=] {
        View view = sweep.restated();
        view.findings = {finding(difference)};
        return view;
      },
      [=] {
        return dist_charts(
            {sweep, exact::distributions_of(sweep.rolls(), control), control.limits});
      });

  return report;
}

Report run(Invocation& in) {
  const Expression first = in.get(shared::first);
  return answer(first, in.get(shared::second), in.control());
}

}  // namespace

Command declare() {
  return {.name = "same",
          .topic = Topic::rolls,
          .summary = "Whether two expressions have the same distribution",
          .example = "same 2d6 sicherman.A+sicherman.B",
          .parameters = {shared::first, shared::second},
          .tables = {same_layout},
          .run = run};
}

}  // namespace kybos::reports::same_command
