#include "support/commands.hpp"

namespace kybos::test {
namespace {

Report grid_of(const std::string& first, const std::string& second, bool sum = false) {
  reports::Arguments arguments{{"first", {first}}, {"second", {second}}};
  if (sum) arguments["sum"] = {"true"};
  return run_on("grid", arguments);
}

}  // namespace

TEST_CASE("a grid has the winner or the sum of each pair of faces", "[commands]") {
  CHECK(csv_of(grid_of("d2", "d3"), "grid") == "face,1,2,3\n1,tie,d3,d3\n2,d2,tie,d3\n");
  CHECK(csv_of(grid_of("d{4,-1}", "d{1,3,3}", true), "grid") ==
        "face,1,3,3 (2)\n-1,0,2,2\n4,5,7,7\n");
  CHECK(csv_of(grid_of("d2", "d2"), "grid") == "face,1,2\n1,tie,d2 (2)\n2,d2,tie\n");
  CHECK(csv_of(grid_of("2d2", "3", true), "grid") == "face,3\n2,5\n3,6\n3,6\n4,7\n");
}

TEST_CASE("a grid refuses what has no short list of faces", "[commands]") {
  require_error([] { grid_of("10d6", "d6"); }, "10,000 equally likely ways", Error::Kind::limit);
  require_error([] { grid_of("d9000", "d9000"); }, "81,000,000 cells", Error::Kind::limit);
  require_error([] { grid_of("n = 1; while d2 == 1 { n = n + 1 } n", "d6"); }, "no longest length");
  require_error([] { grid_of("9223372036854775807", "d2", true); }, "overflows");
}

}  // namespace kybos::test
