#include "core/budget.hpp"
#include "kybos/exact.hpp"
#include "reports/sweep.hpp"
#include "reports/tables.hpp"

namespace kybos::reports {

Report same(const Expression& first, const Expression& second, const Control& control) {
  const Sweep sweep({first, second}, control);
  const Rational apart = distance(distribution(first, control), distribution(second, control));
  Report report{"Two distributions",
                {table_of("same", {"same", "distance"}, {{apart == 0, exactly(apart)}})},
                sweep.notes()};
  present(
      report,
      [=] {
        return View{sweep.restated(),
                    {},
                    {apart == 0 ? "The same: every outcome has the same chance in both."
                                : fmt::format("Not the same: the chances of some event differ by "
                                              "{}, their total variation distance.",
                                              chance(apart))}};
      },
      [=] {
        return dist({first, second}, control).presentation->charts();
      });
  return report;
}

}  // namespace kybos::reports
