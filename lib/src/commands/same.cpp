#include "algebra/polynomial.hpp"
#include "base/budget.hpp"
#include "commands/sweep.hpp"
#include "kybos/exact.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

Report same(const Expression& first, const Expression& second, const Control& control) {
  const OneJob job;
  Budget budget(control);
  const Sweep sweep({first, second}, control);
  const Distribution one = distribution(first, control);
  HeldMemory held(budget, algebra::bytes_of(one));
  const Distribution other = distribution(second, control);
  held.add(algebra::bytes_of(other));
  const double words = log2_of(std::max(one.total(), other.total())) / 64 + 1;
  budget.spend(as_double(one.size()) * (150 + 2 * algebra::product_steps(words, words)));
  const Rational apart = distance(one, other);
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
