#include "kybos/reports.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("a report names the tables that it has", "[commands]") {
  require_error([] { static_cast<void>(reports::dist({parse("d6")}).table("sums")); },
                "only distribution, counts and summary");
}

}  // namespace kybos::test
