#include <fmt/format.h>

#include <array>
#include <cmath>

#include "kybos/simulate.hpp"
#include "kybos/stats.hpp"
#include "runs/extent.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"
#include "stats/mean.hpp"
#include "stats/resample.hpp"
#include "support/random_program.hpp"
#include "support/random_roll.hpp"
#include "support/support.hpp"
#include "support/unbounded_program.hpp"

namespace kybos::test {
namespace {

Extent extent_of(const std::string& text) { return runs::extents_of(parse(text), {}, {}).at(0); }

struct SkewedGame {
  const char* text;
  double mean;
};

constexpr std::array skewed_games{
    SkewedGame{"n = 1; while d20 > 1 { n = n + 1 } n", 20},
    SkewedGame{"d6!", 4.2},
    SkewedGame{"n = 0; k = 0; while k < 6 { n = n + 1; if d6 > k { k = k + 1 } } n", 14.7},
    SkewedGame{"if d1000 == 1 then 1000 else d6", 1 + 0.999 * 3.5},
    SkewedGame{"if d1000 == 1 then 1000 else d6!", 1 + 0.999 * 4.2},
    SkewedGame{"d6 * d6 * d6 * d6 * d6", 525.21875},
    SkewedGame{"d6! * d6! * d6!", 74.088},
    SkewedGame{"n = 1; while d6 > 1 { n = n + 1 } n * n", 66}};

struct Misses {
  int gaffke = 0;
  int normal = 0;
};

// The tallies are drawn from the distribution, but the interval knows only the text.
Misses misses_of(const SkewedGame& game, std::uint64_t trials, double alpha, int runs) {
  const stats::Chances chances = stats::chances_of(exact(game.text));
  const Extent extent = extent_of(game.text);
  std::vector<double> expected;
  for (const stats::Chance& each : chances) expected.push_back(each.share * as_double(trials));
  stats::RandomTallies tallies(expected, trials);
  stats::Generator generator = stats::generator_for(1);
  Misses misses;
  for (int run = 0; run < runs; ++run) {
    std::map<Value, std::uint64_t> counts;
    for (auto chance = chances.begin(); const double count : tallies.draw(generator)) {
      if (count > 0) counts.emplace_hint(counts.end(), chance->value, std::uint64_t(count));
      ++chance;
    }
    const TallySummary found = summarize(Tally(counts), extent, alpha);
    if (game.mean < found.low.value() || game.mean > found.high.value()) ++misses.gaffke;
    const double reach = stats::normal_point(alpha / 2) * *found.sd / std::sqrt(as_double(trials));
    if (std::abs(game.mean - to_double(found.mean)) > reach) ++misses.normal;
  }
  return misses;
}

}  // namespace

TEST_CASE("the text of a roll bounds its result", "[runs]") {
  const Extent wait = extent_of(skewed_games[0].text);
  CHECK((wait.lowest == 1 && !wait.highest && wait.leap <= 1));
  const Extent jackpot = extent_of("if d1000 == 1 then 1000 else d6!");
  CHECK((jackpot.lowest == 1 && !jackpot.highest && jackpot.leap == 999));
  CHECK(extent_of("t = 0; while d6 > 1 { if d100 == 1 { t = t + 500 } } t").leap == 500);
  const Extent sum = extent_of("t = 0; for i in 1..600 { t = t + d6 } t");
  CHECK((sum.lowest == 600 && sum.highest == 3600));
  CHECK(std::isinf(extent_of("n = 1; while d2 == 1 { n = n * 2 } n").leap));
  CHECK(std::isinf(extent_of("n = 1; while 1 { m = n + n; n = m; if d2 == 1 { break } } n").leap));
  CHECK(!std::isinf(extent_of("x = 1; n = 0; while x < 99 { x = x * d3; n = n + 1 } n").leap));
  CHECK(!std::isinf(extent_of("t = 0; n = 0; while d6 > 1 { n = n + 1; t = t + n } t").leap));
}

TEST_CASE("random programs roll nothing beyond their bounds", "[runs]") {
  const auto check = [](const std::string& text, const ParseOptions& options) {
    INFO(text);
    const Expression program = parse(text, options);
    if (program.kind() == ResultKind::label) return;
    const std::vector<Extent> extents = runs::extents_of(program, {}, {});
    const Tally tally = simulate(program, {.trials = 2000, .seed = 1});
    for (const auto& [code, count] : tally.counts()) {
      for (auto extent = extents.begin(); const Scalar& each : program.outcome(code)) {
        if (const auto* part = std::get_if<Rational>(&each))
          REQUIRE((extent->lowest.value_or(*part) <= *part &&
                   *part <= extent->highest.value_or(*part)));
        ++extent;
      }
    }
  };
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    check(random_roll(seed).text, {random_roll_depth});
    check(random_program(seed).text, {random_program_depth});
    check(unbounded_program(seed, 8).text, {});
  }
}

TEST_CASE("the mean of two values has Clopper and Pearson's interval", "[runs]") {
  const TallySummary found = summarize(Tally({{10, 97}, {30, 3}}), {10, 30}, 0.01);
  CHECK(*found.low == Approx(10 + 20 * interval(3, 100, 0.01).low));
  CHECK(*found.high == Approx(10 + 20 * interval(3, 100, 0.01).high));
  CHECK(*summarize(Tally({{0, 50}}, 0), {0, 1}).high == Approx(1 - std::pow(0.025, 1.0 / 50)));
  const TallySummary fixed = summarize(Tally({{7, 50}}, 0), {7, 7});
  CHECK((fixed.low == 7 && fixed.high == 7 && fixed.sd == 0));
}

TEST_CASE("the saddlepoint is close to the true point", "[runs]") {
  // Three uniform weights on 0, 1 and 2 give a mean above 2 - x with the chance x^2 / 2.
  const TallySummary found = summarize(Tally({{0, 1}, {1, 1}}), {0, 2}, 0.01);
  CHECK(std::pow(2 - *found.high, 2) / 2 == Approx(0.005).epsilon(0.1));
}

TEST_CASE("a summary is exact for values of 64 bits", "[runs]") {
  const Value top = highest_value;
  const TallySummary found = summarize(Tally({{top - 2, 1000}, {top - 1, 1}, {top, 1000}}));
  CHECK(
      (found.mean == to_integer(top - 1) && found.sd == 1 && found.median == to_integer(top - 1)));
  CHECK((Rational(*found.low) < found.mean && found.mean < Rational(*found.high)));
  CHECK(summarize(Tally({{lowest_value, 40}, {top, 40}})).mean == Rational(-1, 2));
}

TEST_CASE("an end with no bound is left empty where it cannot be trusted", "[runs]") {
  const TallySummary few = summarize(Tally({{1, 20}, {2, 9}}), {.lowest = 1});
  CHECK((few.low && !few.high));
  CHECK(!summarize(Tally({{1, 200}, {2, 90}}), {.lowest = 1, .leap = HUGE_VAL}).high);
  CHECK(*summarize(Tally({{1, 30}}, 0), {.lowest = 1}).high > 1);
}

TEST_CASE("the interval of a mean keeps its level on skewed games", "[runs][many-seeds]") {
  // At a level of 5%, 400 runs have more than 41 misses with a chance below 1e-5.
  for (const SkewedGame& game : skewed_games) {
    INFO(game.text);
    for (const std::uint64_t trials : {30U, 1000U})
      CHECK(misses_of(game, trials, 0.05, 400).gaffke <= 41);
  }
}

// This gives the table in docs/statistics.md.
TEST_CASE("the coverage of the interval of a mean", "[.coverage]") {
  constexpr int runs = 10'000;
  for (const SkewedGame& game : skewed_games) {
    for (const double alpha : {0.05, 0.001}) {
      fmt::print("{} at {}:", game.text, alpha);
      for (const std::uint64_t trials : {30U, 100U, 1000U, 10'000U, 100'000U}) {
        const Misses misses = misses_of(game, trials, alpha, runs);
        fmt::print(" {:.2f} ({:.2f})", 100 - 100.0 * misses.gaffke / runs,
                   100 - 100.0 * misses.normal / runs);
      }
      fmt::print("\n");
    }
    fmt::print("  30 trials at 1e-4: {} misses in 200,000\n",
               misses_of(game, 30, 1e-4, 200'000).gaffke);
  }
}

TEST_CASE("the test of a mean rejects what its interval leaves out", "[runs]") {
  const Extent of_coin{0, 1};
  const auto p_of = [](const Tally& tally, const Extent& extent, const Bounded& known) {
    return stats::test_mean(tally, extent, known, 0.05).p_value;
  };
  // Of 1,024 ways to toss ten coins, 11 have at most one head.
  CHECK(p_of(Tally({{0, 9}, {1, 1}}), of_coin, {Rational(1, 2)}) == Approx(22.0 / 1024));
  CHECK(p_of(Tally({{0, 1}, {1, 9}}), of_coin, {Rational(1, 2)}) == Approx(22.0 / 1024));
  CHECK(p_of(Tally({{0, 9}, {1, 1}}), of_coin, {Rational(1, 2), Rational(2, 5)}) == 1);

  // The standard error is 0.001, and two of those have a normal tail of 4.55%.
  const Tally even({{-1, 250'000}, {1, 250'000}, {0, 207'107}});
  const Fit fit = stats::test_mean(even, {-1, 1}, {Rational(1, 500)}, 0.05);
  CHECK(fit.statistic == Approx(-2).epsilon(1e-4));
  CHECK(fit.p_value == Approx(0.0455).epsilon(0.01));
  CHECK(fit.verdict == Verdict::rejected);

  const Tally skewed({{0, 90}, {1, 30}, {7, 3}, {40, 1}});
  const TallySummary rolled = summarize(skewed, {0}, 0.001);
  for (const double end : {*rolled.low, *rolled.high})
    CHECK(p_of(skewed, {0}, {Rational(end)}) == Approx(0.001));
  CHECK(stats::test_mean(skewed, {.leap = HUGE_VAL}, {9}, 0.05).verdict == Verdict::too_few_rolls);
}

}  // namespace kybos::test
