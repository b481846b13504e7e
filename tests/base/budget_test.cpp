#include "base/budget.hpp"

#include <ctime>

#include "base/parallel.hpp"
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

TEST_CASE("parts that run at once are charged together", "[base]") {
  const Control control{.limits = {.memory = 1000, .work = 100}, .threads = 4};
  Budget budget(control);
  const auto spend_twenty = [](unsigned /*part*/, Budget& share) { share.spend(20); };
  run_parts(3, 10, budget, spend_twenty);
  CHECK(budget.spent() == 60);
  require_error([&] { run_parts(3, 10, budget, spend_twenty); }, "Limits::work",
                Error::Kind::limit);
  require_error(
      [&] { run_parts(3, 400, budget, [](unsigned, Budget& share) { share.reserve(400); }); },
      "Limits::memory", Error::Kind::limit);

  CHECK(threads_for(budget, 9, 1e9, 1) == 4);
  CHECK(threads_for(budget, 9, 1e9, 250) == 2);
  CHECK(threads_for(budget, 9, 1e9, 5000) == 1);
  CHECK(threads_for(budget, 9, 1000, 1) == 1);
}

}  // namespace kybos::test
