// A stated power is true, to within 3 points, for the test that test_counts really makes.

#include <cmath>

#include "kybos/fairness.hpp"
#include "kybos/simulate.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

double binomial_chance(int hits, int rolls, double share) {
  return std::exp(std::lgamma(rolls + 1) - std::lgamma(hits + 1) - std::lgamma(rolls - hits + 1) +
                  hits * std::log(share) + (rolls - hits) * std::log1p(-share));
}

// The power of the exact two-sided test at 5%, from its definition.
double binomial_power(int rolls, double model, double actual) {
  double power = 0;
  for (int hits = 0; hits <= rolls; ++hits) {
    double p = 0;
    for (int other = 0; other <= rolls; ++other) {
      if (std::abs(other - rolls * model) >= std::abs(hits - rolls * model) - 1e-9)
        p += binomial_chance(other, rolls, model);
    }
    if (p <= 0.05) power += binomial_chance(hits, rolls, actual);
  }
  return power;
}

// Rolls the actual die, and requires the share of rejections to be within 3 points of the wanted
// power. With 6,000 runs that is 4.6 standard errors or more.
void check_power(const std::string& model, const std::string& actual, std::uint64_t rolls,
                 const PowerOptions& options = {}) {
  CAPTURE(model, actual, rolls);
  constexpr std::uint64_t runs = 6000;
  const Distribution expected = exact(model);
  const std::vector<Value> all = roll(parse(actual), {runs * rolls, 1});
  std::vector<std::pair<double, Tally>> tallies;
  for (std::uint64_t run = 0; run < runs; ++run) {
    std::map<Value, std::uint64_t> counts;
    for (std::uint64_t i = 0; i < rolls; ++i) ++counts[all[run * rolls + i]];
    tallies.emplace_back(0, Tally(counts));
  }
  // The verdict rises with the statistic, so a few tests settle all the runs.
  const std::vector<Bin> bins = test_counts(tallies[0].second, expected, {.trials = 1}).bins;
  for (auto& [statistic, tally] : tallies) {
    auto count = tally.counts().begin();
    for (const Bin& bin : bins) {
      double observed = 0;
      for (; count != tally.counts().end() && count->first <= bin.high; ++count)
        observed += double(count->second);
      statistic += std::pow(observed - bin.expected, 2) / bin.expected;
    }
  }
  std::ranges::sort(tallies, {}, [](const auto& each) { return each.first; });
  const auto first = std::ranges::partition_point(tallies, [&](const auto& each) {
    return test_counts(each.second, expected, {.alpha = options.alpha, .seed = 2}).verdict !=
           Verdict::rejected;
  });
  CHECK(double(tallies.end() - first) / runs == Approx(options.power).margin(0.03));
}

void check_rolls_needed(const std::string& model, const std::string& actual,
                        const PowerOptions& options = {}) {
  check_power(model, actual, rolls_needed(exact(model), exact(actual), options), options);
}

}  // namespace

TEST_CASE("two outcomes need the fewest rolls that have the power", "[stats]") {
  const auto check = [](const char* model, const char* actual, double p, double q, int known) {
    int fewest = 1;
    while (binomial_power(fewest, p, q) < 0.8) ++fewest;
    CHECK(fewest == known);
    CHECK(rolls_needed(exact(model), exact(actual)) == std::uint64_t(fewest));
  };
  check("d100==1", "d100<=5", 0.01, 0.05, 110);
  check("d20==20", "d10==10", 0.05, 0.1, 191);
  check("d2==1", "d4>1", 0.5, 0.75, 30);
}

TEST_CASE("a bias that no result could show is not called detectable", "[stats]") {
  CHECK(std::isinf(detectable_bias(exact("d6"), 2)));
  CHECK(std::isinf(detectable_bias(exact("d2"), 5)));
  require_error([] { rolls_needed(exact("d{1:1,2:1e30}"), 0.1); }, "too small to catch");
  // Ten tosses reject at 9 heads or more, or at 1 or fewer.
  const double heads = (1 + detectable_bias(exact("d2"), 10)) / 2;
  CHECK(binomial_power(10, 0.5, heads) == Approx(0.8).margin(0.015));
}

TEST_CASE("the rolls that are said to be needed have the stated power", "[slow]") {
  check_rolls_needed("d6", "d{1..5,6:2}");
  check_rolls_needed("d6", "d{1..5,6:2}", {.alpha = 1e-6, .power = 0.5});
  check_rolls_needed("d20", "d{1..19,20:4}", {.power = 0.95});
  check_rolls_needed("3d6", "4d6kh3");
  check_rolls_needed("d{1:3,2:3,3:994}", "d{1:12,2:3,3:985}");
  check_rolls_needed("d1000", "d{1..999,1000:10}");
  check_power("d6", "d{1..3:14,4..6:6}", rolls_needed(exact("d6"), 0.4));
  for (const auto& [sides, rolls] : {std::pair{6, 20}, {6, 70}, {20, 60}, {100, 1000}}) {
    const std::string die = "d" + std::to_string(sides);
    const long off = std::lround(1000 * detectable_bias(exact(die), rolls));
    check_power(die,
                "d{1.." + std::to_string(sides / 2) + ":" + std::to_string(1000 + off) + "," +
                    std::to_string(sides / 2 + 1) + ".." + std::to_string(sides) + ":" +
                    std::to_string(1000 - off) + "}",
                rolls);
  }
}

}  // namespace kybos::test
