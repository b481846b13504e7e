#include "kybos/simulate.hpp"
#include "kybos/stats.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("labels are compared by their text", "[values]") {
  const Distribution rare_a = exact(R"(d{"a":1, "b":5})");
  CHECK(distance(rare_a, exact(R"(d{"b":5, "a":1})")) == 0);
  CHECK(distance(rare_a, exact(R"(d{"b":1, "a":5})")) == Rational(2, 3));
  CHECK(distance(rare_a, exact(R"(d{"c":1, "b":5})")) == Rational(1, 6));
  CHECK(distance(rare_a, exact("d{0:1, 1:5}")) == 1);

  const Tally rolled = simulate(parse(R"(d{"b":5, "a":1})"), {10'000, 1});
  CHECK(chi_square(rolled, rare_a).verdict == Verdict::consistent);
  CHECK(chi_square(rolled, exact(R"(d{"a":5, "b":1})")).verdict == Verdict::rejected);
  CHECK(chi_square(rolled, exact(R"(d{"b":5, "c":1})")).verdict == Verdict::rejected);
  const Tally both = rolled + simulate(parse(R"(d{"a":1, "b":5})"), {10'000, 2});
  CHECK(chi_square(both, rare_a).verdict == Verdict::consistent);
}

TEST_CASE("tuples are compared by their parts", "[values]") {
  const Distribution pair = exact("(d6, d4)");
  CHECK(distance(pair, exact("(d6 + 10, d4)")) == 1);
  CHECK(distance(pair, exact("(d6 + 1, d4)")) == Rational(1, 6));
  CHECK(distance(pair, exact("(d4, d6)")) == Rational(1, 3));
  CHECK(distance(pair, exact("x = d8; given x < 7; (x, d4)")) == 0);
  CHECK(distance(pair, exact("(d6, d4, 0)")) == 1);
  CHECK(chi_square(simulate(parse("(d6 + 10, d4)"), {10'000, 1}), pair).verdict ==
        Verdict::rejected);
}

TEST_CASE("labels and tuples have no mean and no order", "[values]") {
  for (const char* text : {"(d6, d4)", R"(d{"a", "b"})"}) {
    const Distribution coded = exact(text);
    require_error([&] { (void)coded.mean(); }, "has no mean");
    require_error([&] { (void)coded.variance(); }, "has no variance");
    require_error([&] { (void)coded.at_least(1); }, "has no chance of at least");
    require_error([&] { (void)coded.quantile({1, 2}); }, "has no quantile");
  }
}

}  // namespace kybos::test
