#include "kybos/dice_set.hpp"
#include "kybos/relabel.hpp"
#include "kybos/tally.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("a distribution has the moments of its closed forms", "[values]") {
  const Distribution dice = exact("3d6");
  CHECK(dice.total() == 216);
  CHECK(dice.mean() == Rational(21, 2));
  CHECK(dice.variance() == Rational(35, 4));
  CHECK(dice.quantile(Rational(1, 2)) == 10);
  CHECK(dice.at_least(17) == Rational(1, 54));
  CHECK(dice.at_most(4) == Rational(1, 54));
  CHECK(distance(exact("d4"), exact("d6")) == Rational(1, 3));
  CHECK(chances(Distribution({{2, 1}, {1, 1}, {2, 2}, {5, 0}})) ==
        Chances{{1, Rational(1, 4)}, {2, Rational(3, 4)}});
  require_error([] { Distribution({{1, 0}}); }, "needs an outcome");
  require_error([] { Tally({{1, ~std::uint64_t{0}}, {2, 1}}); }, "more than 2^64");
}

TEST_CASE("a die may have decimal faces", "[values]") {
  CHECK(Die("a", {5, -25, 30}, 10).faces() == "0.5 -2.5 3");
  CHECK(Die("a", exact("d2 * 1.5")).faces() == "1.5 3");
  require_error([] { Die("a", {1, 2}, 3); }, "1/3 is not a face");
  require_error([] { Die("a", {1, 2}, 0); }, "at least 1");
  CHECK(ordinary_sides(exact("d{0.5,1.5} + d{1.5,2.5}")) == std::vector<Value>{2, 2});
  CHECK(!ordinary_sides(exact("d{0.1,0.2}")));
}

}  // namespace kybos::test
