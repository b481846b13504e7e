#include "report/numerals.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("numbers below the range of a double are still written", "[report]") {
  CHECK(decimal(Ways{3, Integer("1" + std::string(400, '0'))}) == "3e-400");
  CHECK(decimal(PValue{-1000}) == "5.07596e-435");
}

TEST_CASE("only a certainty is written as 100%", "[report]") {
  CHECK(percent(1.0) == "100%");
  CHECK(percent(1 - 1e-7) != percent(1 - 1e-14));
  CHECK(percent(1 - 1e-14) == ">99.999999%");
  const Integer all("1" + std::string(30, '0'));
  CHECK(percent(Ways{all - 1, all}) == ">99.999999%");
}

}  // namespace kybos::test
