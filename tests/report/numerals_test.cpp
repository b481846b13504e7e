#include "report/numerals.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("numbers below the range of a double are still written", "[report]") {
  CHECK(decimal(Ways{3, Integer("1" + std::string(400, '0'))}) == "3e-400");
  CHECK(decimal(PValue{-1000}) == "5.07596e-435");
}

}  // namespace kybos::test
