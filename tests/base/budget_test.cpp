#include "base/budget.hpp"

#include <ctime>

#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("one slow moment counts against the limit, but is not forecast", "[base]") {
  const Control control{.limits = {.work = 1e10}};
  Budget budget(control);
  budget.spend(3e6);
  // A tenth of a second of the processor stands for at least 5e7 steps.
  for (const std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC / 10;) {
  }
  const double since = budget.spent();
  budget.spend(3e6);
  CHECK_FALSE(budget.affords(1e10 - 4e7));
  // 3,000 turns of 1.5e6 steps are under half of the limit.
  CHECK_NOTHROW(budget.forecast(since, 2, 3000));
}

}  // namespace kybos::test
