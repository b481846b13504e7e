#include "design/ordinary_dice.hpp"

#include "kybos/relabel.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("ordinary dice are recognised by their total", "[design]") {
  using Sides = std::vector<Value>;
  CHECK(ordinary_sides(exact("d{1,2,2,3,3,4} + d{1,3,4,5,6,8}")) == Sides{6, 6});
  CHECK(ordinary_sides(exact("d{1,2,2,3} + d{1,3,3,5}")) == Sides{4, 4});
  for (Value a = 2; a <= 8; ++a) {
    for (Value b = a; b <= 12; ++b) {
      const std::string sum = "d20 + d" + std::to_string(b) + " + d" + std::to_string(a);
      REQUIRE(ordinary_sides(exact(sum)) == Sides{a, b, 20});
    }
  }
  for (const char* other :
       {"d{1,2,2,3,2,4} + d{1,3,4,5,6,8}", "2d6 - 1", "2 * d6", "3d6kh2", "d6!", "d{1,1000000000}"})
    CHECK(!ordinary_sides(exact(other)));
}

TEST_CASE("Sicherman's pair has four doubles", "[design]") {
  const design::Doubles doubles =
      design::doubles_of({exact("d{1,2,2,3,3,4}"), exact("d{1,3,4,5,6,8}")});
  CHECK(doubles.chance == Rational(1, 9));
  CHECK(doubles.by_face ==
        Chances{{1, Rational(1, 36)}, {3, Rational(1, 18)}, {4, Rational(1, 36)}});
}

}  // namespace kybos::test
