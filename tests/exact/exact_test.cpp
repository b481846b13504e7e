#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "support/random_roll.hpp"

namespace kybos::test {

TEST_CASE("every reference expression is exact", "[exact]") {
  std::map<std::string, Chances> expected;
  for (const auto& row : rows_of("notation.csv"))
    expected[row.at("expression")][std::stol(row.at("outcome"))] = Rational(row.at("probability"));
  REQUIRE(expected.size() == 80);
  for (const auto& [text, wanted] : expected) {
    INFO(text);
    CHECK(chances(exact(text, 3)) == wanted);
  }
}

TEST_CASE("random expressions equal their brute force", "[exact]") {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const RandomRoll roll = random_roll(seed);
    INFO(roll.text);
    REQUIRE(chances(exact(roll.text, random_roll_depth)) == roll.chances);
  }
}

TEST_CASE("the SPOJ examples", "[exact]") {
  for (const char* pair : {"d{1,2,3,4,5,6}+d{1,2,3,4,5,6}", "d{1,2,2,3,3,4}+d{1,3,4,5,6,8}"}) {
    const Distribution total = exact(pair);
    CHECK(total.total() == 36);
    for (int sum = 2; sum <= 12; ++sum) CHECK(total.weight(sum) == 6 - std::abs(sum - 7));
  }
  CHECK(distance(exact("2d8"), exact("d{1,3,5,5,7,7,9,11}+d{1,2,2,3,3,4,4,5}")) == 0);
  CHECK(distance(exact("2d8"), exact("d{1,2,2,3,3,4,4,5}+d{1,2,5,5,6,6,9,10}")) > 0);
  CHECK(distance(exact("2d8"), exact("d{1,2,5,5,6,6,9,10}+d{1,2,3,3,4,4,5,6}")) == 0);
}

TEST_CASE("large sums follow de Moivre's formula", "[exact]") {
  const auto ways = [](Value dice, Value sides, Value sum) {
    Integer count;
    for (Value k = 0; sum - sides * k >= dice; ++k)
      count += (k % 2 == 0 ? 1 : -1) * binomial(dice, k) * binomial(sum - sides * k - 1, dice - 1);
    return count;
  };
  CHECK(exact("1000d6").weight(3777) == ways(1000, 6, 3777));
  CHECK(exact("100d100").weight(4000) == ways(100, 100, 4000));
  CHECK(exact("300d6+200d6").weight(1700) == ways(500, 6, 1700));
  CHECK(exact("40d{3d20}").weight(1200) == ways(120, 20, 1200));
  CHECK(exact("5d{4d100}").weight(999) == ways(20, 100, 999));
  CHECK(exact("60d{0,1000000000000}").weight(30'000'000'000'000) == binomial(60, 30));
  CHECK(exact("30d{0,1,1000000000}").weight(10'000'000'010) == binomial(30, 10) * binomial(20, 10));
}

TEST_CASE("the kept and the dropped dice add up to the whole pool", "[exact]") {
  CHECK(exact("100d20kh50").mean() + exact("100d20kl50").mean() == 1050);
  CHECK(exact("30d6kh7").mean() + exact("30d6dh7dl8").mean() + exact("30d6kl8").mean() == 105);
  CHECK(exact("12d6!kl2", 9).mean() + exact("12d6!dl2", 9).mean() == exact("12d6!", 9).mean());
  const std::string mixed =
      "{d2,d3,d4,d5,d6,d7,d8,d9,d10,d11,d12,d13,d14,d15,d16,d17,d18,d19,d20,d21}";
  CHECK(exact(mixed + "kh10").mean() + exact(mixed + "kl10").mean() == 125);
  CHECK(exact("200d6kh100").weight(100) == 1);
  CHECK(exact("2d100000kh1").weight(77'777) == 2 * 77'777 - 1);
}

// The die of rank r reaches v when at least r dice do, so the mean needs only binomial tails.
TEST_CASE("kept dice have the mean of their order statistics", "[exact]") {
  const auto mean_of_highest = [](int dice, int sides, int kept) {
    Integer ways;
    for (int reaching = 1; reaching <= sides; ++reaching) {
      for (int j = 1; j <= dice; ++j)
        ways += std::min(j, kept) * binomial(dice, j) * power(reaching, j) *
                power(sides - reaching, dice - j);
    }
    return fraction(ways, power(sides, dice));
  };
  CHECK(exact("100d20kh50").mean() == mean_of_highest(100, 20, 50));
  CHECK(exact("70d5kh69").mean() == mean_of_highest(70, 5, 69));
  CHECK(exact("40d{-5:3,-2:3,1:3,4:3,7:3}kl9").mean() == 10 * 9 - 3 * mean_of_highest(40, 5, 9));
  CHECK(exact("40d{-5:3,-2:3,1:3,4:3,7:3}kl9").total() == power(15, 40));
}

TEST_CASE("even dice are kept as they would be if nothing were known of them", "[exact]") {
  // A clamp that changes a face sends the pool the general way.
  CHECK(std::ranges::equal(exact("23d7kh9"), exact("23d{1..6,9}kh9max7")));
  CHECK(std::ranges::equal(exact("23d7kl22"), exact("23d{1..6,9}kl22max7")));
}

TEST_CASE("threads do not change an exact answer", "[exact]") {
  for (const char* text : {"400d12kh200", "160d12ro1kl80"}) {
    const Distribution alone = distribution(parse(text), {.threads = 1});
    CHECK(std::ranges::equal(alone, distribution(parse(text), {.threads = 5})));
  }
}

TEST_CASE("a product of two dice counts divisors", "[exact]") {
  const Distribution product = exact("d{-150..150:7} * d200");
  CHECK(product.size() == 2 * exact("d150 * d200").size() + 1);
  CHECK(product.weight(0) == 7 * 200);
  CHECK(product.weight(-120) == 7 * 16);
  CHECK(exact("d{-150..150:7} * (1000 * d200)").weight(-120'000) == 7 * 16);
  // These weights just fit a machine word together, and just do not.
  CHECK(exact("d{1..64:67108863} * d{1..64:67108864}").weight(12) ==
        6 * (power(2, 52) - power(2, 26)));
  CHECK(exact("d{1..64:67108864} / d{100..163:67108864}").weight(0) == power(2, 64));
  require_error([] { exact("d100 / (d100 - 50)"); }, "divisor");
}

TEST_CASE("keeping and exploding do not commute", "[exact]") {
  CHECK(to_double(exact("8d4kh4!", 20).mean()) == Approx(19.950).margin(5e-4));
  CHECK(to_double(exact("8d4!kh4", 20).mean()) == Approx(13.999).margin(5e-4));
}

// A limit on work would also go by the clock, so this reads the steps that were counted.
TEST_CASE("independent parts are computed once", "[exact]") {
  const auto within_steps = [](double most, const char* text) {
    const OneJob job;
    const Control control;
    const Budget budget(control);
    Distribution result = distribution(parse(text));
    CAPTURE(text);
    CHECK((0 < budget.spent() && budget.spent() < most));
    return result;
  };
  CHECK(distance(within_steps(2e8, "a = d100; b = d100; c = d100; a + b + c + 100d6"),
                 exact("3d100+100d6")) == 0);
  CHECK(within_steps(2e9, "a = d100; b = d100; c = d100; a*a + 100d6 + b*b + c*c").mean() ==
        Rational(21001, 2));
  CHECK(within_steps(2e8, "x = d100; if x > 50 then 300d6 else x").probability(7) ==
        Rational(1, 100));
}

TEST_CASE("a guarded division is no error", "[exact]") {
  CHECK(exact("x = d3-1; if x == 0 then 0 else 6/x").mean() == 3);
  CHECK(exact("x = d3-1; x != 0 and 6/x > 3").mean() == Rational(1, 3));
  CHECK(exact("-9223372036854775808 + d2").min() == lowest_value + 1);
}

TEST_CASE("jobs that are too large are refused", "[exact]") {
  for (const char* text : {"1000000000d1000000", "d9223372036854775807", "1000000d6kh500000",
                           "d1000000*d1000000", "100000000000d{1,1}", "500000d6!kh3"}) {
    INFO(text);
    require_error([&] { exact(text); }, R"(reports::run("simulate"))", Error::Kind::limit);
  }
}

TEST_CASE("the largest stated pools work", "[exact][slow]") {
  CHECK(exact("10000d6").variance() == fraction(350'000, 12));
  const Distribution kept = exact("1000d20kh500");
  CHECK(kept.total() == power(20, 1000));
  CHECK(kept.weight(501) == 1000);
}

}  // namespace kybos::test
