// Unless they are closed forms, the expected values are from SciPy.

#include "kybos/stats.hpp"

#include <cmath>

#include "kybos/fairness.hpp"
#include "kybos/simulate.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

Tally tally_from(const std::vector<std::uint64_t>& counts) {
  std::map<Value, std::uint64_t> faces;
  for (const std::uint64_t count : counts) faces.emplace(faces.size() + 1, count);
  return Tally(faces);
}

std::pair<Tally, Transitions> logged(const std::vector<Value>& rolls) {
  std::map<Value, std::uint64_t> counts;
  Transitions transitions;
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    ++counts[rolls[i]];
    if (i > 0) ++transitions[{rolls[i - 1], rolls[i]}];
  }
  return {Tally(counts), transitions};
}

// A test that keeps its 5% level passes this bound with a chance of 1 - 1e-4 / 4.
double most_rejections(int runs) { return runs * 0.05 + 4.06 * std::sqrt(runs * 0.05 * 0.95) + 2; }

}  // namespace

TEST_CASE("Pearson's test and the G-test", "[stats]") {
  const Tally red = tally_from({42, 35, 47, 37, 43, 36});
  const Fit fit = chi_square(red, exact("d6"));
  CHECK(fit.statistic == Approx(2.8));
  CHECK(fit.df == 5);
  CHECK(fit.p_value == Approx(0.7307864865887586));
  CHECK(test_counts(red, exact("d6"), {.statistic = Statistic::g}).statistic ==
        Approx(2.7748478802768837));
  CHECK(test_counts(tally_from({60, 40}), exact("d2")).p_value == Approx(0.05688793364098089));
  CHECK(chi_square(tally_from({5000, 0}), exact("d2")).log_p == Approx(-2504.484587848452));
  CHECK(chi_square(tally_from(std::vector<std::uint64_t>(20'000, 9)), exact("d20000")).p_value ==
        1);
}

TEST_CASE("bins are pooled by what is expected, after impossible outcomes are looked for",
          "[stats]") {
  const Fit fit = chi_square(tally_from({0, 72}), exact("2d6"));
  CHECK(fit.df == 8);
  CHECK((fit.bins.front().high == 3 && fit.bins.back().low == 11));
  CHECK(fit.bins.front().expected == Approx(6));
  const Fit impossible = chi_square(Tally({{1, 500}, {2, 1}, {3, 500}}), exact("d{1,3}"));
  CHECK((impossible.verdict == Verdict::rejected && impossible.p_value == 0 &&
         impossible.impossible == std::vector<Value>{2}));
  CHECK(chi_square(tally_from({1, 2}), exact("d6")).verdict == Verdict::too_few_rolls);
  CHECK(chi_square(tally_from({9}), exact("1")).verdict == Verdict::consistent);
}

TEST_CASE("few rolls get an exact or a simulated p-value", "[stats]") {
  const Fit all_alike = test_counts(tally_from({5}), exact("d6"));
  CHECK(all_alike.method == Method::exact);
  CHECK(all_alike.p_value == Approx(1.0 / 1296));
  CHECK(test_counts(tally_from({2}), exact("d6")).verdict == Verdict::too_few_rolls);
  CHECK(test_counts(tally_from({1, 1, 1}), exact("d6")).p_value == 1);
  // The birthday problem: any repeat among 10 rolls of a d100 is as extreme as one.
  const Fit repeat =
      test_counts(tally_from({2, 1, 1, 1, 1, 1, 1, 1, 1}), exact("d100"), {.trials = 20'000});
  CHECK(repeat.method == Method::simulated);
  CHECK(repeat.p_value == Approx(0.371843).margin(3.9 * std::sqrt(0.234 / 20'000)));
}

TEST_CASE("the rolls themselves count among the draws of a simulated p-value", "[stats]") {
  const Fit fit = test_counts(tally_from({10}), exact("d100"), {.trials = 99});
  CHECK((fit.method == Method::simulated && fit.p_value == Approx(0.01)));
}

TEST_CASE("fair dice are rejected no more often than the level", "[stats][many-seeds]") {
  constexpr int runs = 1000;
  for (const char* die : {"d6", "d20"}) {
    const Distribution model = exact(die);
    for (const std::uint64_t rolls : {10, 30, 100, 10'000}) {
      const int tries = rolls == 30 && model.size() == 6 ? 300 : runs;
      int by_counts = 0;
      int by_order = 0;
      for (int seed = 0; seed < tries; ++seed) {
        const auto [tally, transitions] = logged(roll(parse(die), {rolls, std::uint64_t(seed)}));
        const TestOptions options{.trials = 59, .seed = std::uint64_t(seed)};
        by_counts += test_counts(tally, model, options).verdict == Verdict::rejected ? 1 : 0;
        by_order += test_order(tally, transitions, options).verdict == Verdict::rejected ? 1 : 0;
      }
      INFO(rolls << " rolls of " << die);
      CHECK(by_counts <= most_rejections(tries));
      CHECK(by_order <= most_rejections(tries));
      CHECK(by_counts > 0);
    }
  }
}

TEST_CASE("counting up passes on its counts and fails on its order", "[stats]") {
  for (const int rolls : {30, 6000}) {
    std::vector<Value> log;
    for (int i = 0; i < rolls; ++i) log.push_back(i % 6 + 1);
    const auto [tally, transitions] = logged(log);
    CHECK(test_counts(tally, exact("d6")).verdict == Verdict::consistent);
    const Fit order = test_order(tally, transitions, {.trials = 999});
    CHECK(order.verdict == Verdict::rejected);
    // Each roll decides the next, so chi-square takes its largest value: 5 for each pair.
    CHECK((order.df == 25 && order.statistic == Approx(5 * (rolls - 1))));
  }
}

TEST_CASE("Clopper-Pearson intervals", "[stats]") {
  const auto check = [](Interval found, double low, double high) {
    CHECK(std::abs(found.low - low) < 1e-6 * (high - low));
    CHECK(std::abs(found.high - high) < 1e-6 * (high - low));
  };
  check(interval(3, 20), 0.0320709371854637, 0.37892682654531396);
  check(interval(0, 50), 0, 0.07112173646419767);
  check(interval(500, 1000), 0.46854917297179194, 0.5314508270282081);
  check(interval(2000, 1000000, 1e-4), 0.0018308536674035848, 0.0021795714592891553);
  check(interval(50000, 1000000000, 1e-4), 4.91347667229221e-05, 5.08756653652456e-05);
  check(interval(5000000, 10000000, 1e-4), 0.4993847936578552, 0.5006152063421447);
  CHECK(interval(1000, 1'000'000'000'000).low == Approx(9.39e-10).epsilon(1e-3));
  CHECK(interval(50, 50).low == Approx(std::pow(0.025, 0.02)));
}

TEST_CASE("Holm's correction", "[stats]") {
  const std::vector<double> adjusted = holm({0.01, 0.04, 0.03, 0.005, 0.9});
  const std::vector<double> by_hand{0.04, 0.09, 0.09, 0.025, 0.9};
  for (std::size_t i = 0; i < by_hand.size(); ++i) CHECK(adjusted[i] == Approx(by_hand[i]));
}

TEST_CASE("a d20 whose faces are off by 10% needs about 2,056 rolls", "[stats][many-seeds]") {
  const char* loaded = "d{1..10:11,11..20:9}";
  CHECK(rolls_needed(exact("d20"), exact(loaded)) == 2056);
  CHECK(rolls_needed(exact("d20"), 0.1) == 2056);
  CHECK(detectable_bias(exact("d20"), 2056) == Approx(0.1).epsilon(1e-3));
  int caught = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed)
    caught += test_counts(simulate(parse(loaded), {2056, seed}), exact("d20")).verdict ==
                      Verdict::rejected
                  ? 1
                  : 0;
  CHECK(caught == Approx(1600).margin(3.9 * std::sqrt(2000 * 0.8 * 0.2)));
  require_error([] { rolls_needed(exact("d6"), exact("d6")); }, "are the same");
}

}  // namespace kybos::test
