// A stated level is true: under a true model, p <= alpha has a chance of at most 1.5 alpha, for
// every alpha from 0.05 down to 1e-8. Sampling cannot see 1e-8, so these tests sum over all
// tallies.

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "kybos/fairness.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

using BinCounts = std::vector<int>;

// One possible result of an experiment.
struct Case {
  double statistic;
  double chance;
  BinCounts counts;
};

double log_factorial(double n) { return std::lgamma(n + 1); }

double textbook_term(Statistic statistic, double observed, double expected) {
  if (statistic == Statistic::pearson) return std::pow(observed - expected, 2) / expected;
  return observed > 0 ? 2 * observed * std::log(observed / expected) : 0;
}

// Every tally of bins that expect these counts. Those that agree in their statistic and in the
// rolls so far are kept as one, and those less likely than 1e-17 are dropped.
std::vector<Case> all_tallies(const BinCounts& expected, Statistic statistic, double grain) {
  const int rolls = std::accumulate(expected.begin(), expected.end(), 0);
  std::map<std::pair<int, long long>, Case> cases{{{rolls, 0}, {0, 1, {}}}};
  double rest = rolls;
  for (const int own : expected) {
    decltype(cases) next;
    for (const auto& [key, old] : cases) {
      const int left = key.first;
      for (int count = own == rest ? left : 0; count <= left; ++count) {
        const double log_chance =
            own == rest
                ? 0
                : log_factorial(left) - log_factorial(count) - log_factorial(left - count) +
                      count * std::log(own / rest) + (left - count) * std::log1p(-own / rest);
        const double chance = old.chance * std::exp(log_chance);
        if (chance < 1e-17 && count > left * own / rest) break;
        if (chance < 1e-17) continue;
        const double sum = old.statistic + textbook_term(statistic, count, own);
        const auto [entry, is_new] =
            next.try_emplace({left - count, std::llround(sum / grain)}, Case{sum, 0, {}});
        if (is_new) (entry->second.counts = old.counts).push_back(count);
        entry->second.chance += chance;
      }
    }
    cases = std::move(next);
    rest -= own;
  }
  std::vector<Case> all;
  for (auto& entry : cases) all.push_back(std::move(entry.second));
  return all;
}

// If every p-value is at least 1/1.5 of the chance of a statistic as large, the level holds. This
// gives the range of that ratio, looking at a case each time that the tail has grown by `spacing`.
template <typename Test>
std::pair<double, double> tail_over_p(std::vector<Case> cases, double spacing, Test p_value_of) {
  std::ranges::sort(cases, std::greater{}, &Case::statistic);
  std::vector<double> ratios;
  double tail = 0;
  double next_tail = 1e-9;
  for (std::size_t i = 0; i < cases.size() && tail < 0.1; ++i) {
    tail += cases[i].chance;
    const bool ties_next =
        i + 1 < cases.size() && cases[i + 1].statistic > cases[i].statistic * (1 - 1e-10);
    if (ties_next || tail < next_tail) continue;
    next_tail = tail * spacing;
    if (const double p = p_value_of(cases[i].counts); p <= 0.05) ratios.push_back(tail / p);
  }
  REQUIRE(ratios.size() > 3);
  return {std::ranges::min(ratios), std::ranges::max(ratios)};
}

Tally tally_of(const BinCounts& counts) {
  std::map<Value, std::uint64_t> faces;
  for (const int count : counts) faces.emplace(faces.size(), count);
  return Tally(faces);
}

Distribution model_of(const BinCounts& weights) {
  std::vector<Outcome> outcomes;
  for (const int weight : weights) outcomes.push_back({std::ssize(outcomes), weight});
  return Distribution(outcomes);
}

void check_counts(const BinCounts& expected, double spacing) {
  CAPTURE(expected);
  const Distribution model = model_of(expected);
  const std::vector<Case> cases = all_tallies(expected, Statistic::pearson, 1e-9);
  const auto [least, most] = tail_over_p(cases, spacing, [&](const BinCounts& counts) {
    return chi_square(tally_of(counts), model).p_value;
  });
  CHECK(most <= 1.5);
  if (expected.size() > 4) CHECK(least > 0.03);  // It is not kept by giving up the power.
  if (std::accumulate(expected.begin(), expected.end(), 0) < 150 && expected.size() > 5) return;
  for (const Statistic statistic : {Statistic::pearson, Statistic::g}) {
    // G takes too many values to tell them all apart, if there are many bins.
    const double g_grain = expected.size() > 5 ? 0.05 : 1e-9;
    const auto tallies =
        statistic == Statistic::g ? all_tallies(expected, statistic, g_grain) : cases;
    CHECK(tail_over_p(tallies, spacing * spacing, [&](const BinCounts& counts) {
            return test_counts(tally_of(counts), model, {.statistic = statistic}).p_value;
          }).second <= 1.5);
  }
}

double log_choose(int n, int k) {
  if (k < 0 || k > n) return -HUGE_VAL;
  return log_factorial(n) - log_factorial(k) - log_factorial(n - k);
}

// The statistic of a square table of pairs, against what its own margins expect.
double table_statistic(const BinCounts& pairs, std::size_t size, Statistic statistic) {
  std::array<double, 3> rows{};
  std::array<double, 3> columns{};
  for (std::size_t cell = 0; cell < pairs.size(); ++cell) {
    rows.at(cell / size) += pairs[cell];
    columns.at(cell % size) += pairs[cell];
  }
  const double all = rows[0] + rows[1] + rows[2];
  double sum = 0;
  for (std::size_t cell = 0; cell < pairs.size(); ++cell)
    sum +=
        textbook_term(statistic, pairs[cell], rows.at(cell / size) * columns.at(cell % size) / all);
  return sum;
}

// Every order of `rare` ones and `common` twos, by its runs (Wald and Wolfowitz, 1940). The counts
// are those of the pairs 11, 12, 21 and 22.
std::vector<Case> orders_of_two(int rare, int common, Statistic statistic) {
  std::vector<Case> cases;
  for (int runs = 1; runs <= rare; ++runs) {
    for (const auto& [starts, ends] : {std::pair{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
      const int other_runs = runs + 1 - starts - ends;
      const double chance =
          std::exp(log_choose(rare - 1, runs - 1) + log_choose(common - 1, other_runs - 1) -
                   log_choose(rare + common, rare));
      const BinCounts pairs{rare - runs, runs - ends, runs - starts, common - other_runs};
      if (chance > 0) cases.push_back({table_statistic(pairs, 2, statistic), chance, pairs});
    }
  }
  return cases;
}

// Every order of three faces that starts and ends with the third, by Whittle's formula (1955): the
// ways to order each face's successors, times the share of those in which the walk uses them all.
std::vector<Case> orders_of_three(int rare, int common, Statistic statistic) {
  constexpr int most = 45;  // The rare cells expect 10.
  std::map<long, Case> cases;
  double all = 0;
  for (int code = 0; code < most * most * most * most; ++code) {
    const std::array<int, 4> free{code % most, code / most % most, code / most / most % most,
                                  code / most / most / most};
    const auto [a, b, c, d] = free;
    const BinCounts pairs{a,
                          b,
                          rare - a - b,
                          c,
                          d,
                          rare - c - d,
                          rare - a - c,
                          rare - b - d,
                          common - 1 - 2 * rare + a + b + c + d};
    double log_ways = 2 * log_factorial(rare) + log_factorial(common - 1) -
                      log_choose(2 * rare + common, common) - log_choose(2 * rare, rare);
    for (const int count : pairs) log_ways -= log_factorial(count);
    const double chance = std::exp(log_ways) * ((rare - a) * (rare - d) - b * c) / (rare * rare);
    if (chance < 1e-20) continue;
    const double sum = table_statistic(pairs, 3, statistic);
    cases.try_emplace(std::lround(100 * sum), Case{sum, 0, pairs}).first->second.chance += chance;
    all += chance;
  }
  const double rolls = 2 * rare + common;
  CHECK(all == Approx(common / rolls * (common - 1) / (rolls - 1)));
  std::vector<Case> listed;
  for (const auto& [key, each] : cases)
    listed.push_back({each.statistic, each.chance / all, each.counts});
  return listed;
}

void check_orders(const BinCounts& faces, const std::vector<Case>& orders, Statistic statistic) {
  CAPTURE(faces, statistic);
  const auto p_value_of = [&](const BinCounts& pairs) {
    Transitions transitions;
    for (std::size_t cell = 0; cell < pairs.size(); ++cell)
      transitions[{cell / faces.size(), cell % faces.size()}] = pairs[cell];
    return test_order(tally_of(faces), transitions, {.statistic = statistic}).p_value;
  };
  CHECK(tail_over_p(orders, 1.2, p_value_of).second <= 1.5);
}

}  // namespace

TEST_CASE("the level holds in the tail of two and three bins, tally by tally", "[stats]") {
  for (const BinCounts& expected : std::vector<BinCounts>{
           {5, 1495}, {6, 6, 1988}, {15, 15}, {75, 75}, {30, 1000000}, {5, 5, 5}, {12, 12, 12}})
    check_counts(expected, 1);
  for (const BinCounts& expected :
       std::vector<BinCounts>{{50, 50, 50}, {5, 50, 200}, {5, 9, 17, 150}, {5, 5, 5, 5, 5, 5}})
    check_counts(expected, 1.5);
}

TEST_CASE("the level holds in the tail of many bins", "[slow]") {
  for (const BinCounts& expected : std::vector<BinCounts>{BinCounts(4, 40),
                                                          BinCounts(6, 30),
                                                          {5, 5, 5, 5, 500},
                                                          BinCounts(12, 5),
                                                          BinCounts(20, 5),
                                                          {5, 300, 301},
                                                          {5, 5, 10, 10, 20, 100}})
    check_counts(expected, 2.5);
}

TEST_CASE("the level of the serial test holds in the tail", "[stats]") {
  for (const auto& [rare, common] :
       {std::pair{101, 899}, {500, 500}, {300, 700}, {400, 15500}, {141, 859}}) {
    for (const Statistic statistic : {Statistic::pearson, Statistic::g}) {
      check_orders({rare, common}, orders_of_two(rare, common, statistic), statistic);
    }
  }
}

TEST_CASE("the level of the serial test holds with three faces", "[slow]") {
  for (const Statistic statistic : {Statistic::pearson, Statistic::g})
    check_orders({101, 101, 798}, orders_of_three(101, 798, statistic), statistic);
}

TEST_CASE("a rare bin gets its exact tail", "[stats]") {
  double tail = 0;
  for (const Case& each : all_tallies({6, 6, 1988}, Statistic::pearson, 1e-9))
    tail += each.statistic > 24 + 144.0 / 1988 - 1e-9 ? each.chance : 0;
  CHECK(tail == Approx(1.3e-4).margin(5e-6));
  const Fit fit = test_counts(tally_of({18, 6, 1976}), model_of({3, 3, 994}));
  CHECK((fit.method == Method::exact && fit.p_value == Approx(tail)));
}

// With 100,000 bins the statistic is normal. Pearson's has the mean k - 1 and the variance 2(k - 1)
// to within a millionth, but G's mean is 4.7% higher, which the chi-square law takes for ten
// standard deviations.
TEST_CASE("a typical tally of many thin bins is no surprise", "[stats]") {
  BinCounts counts;
  for (int count = 0; count < 25; ++count) {
    const double chance = std::exp(count * std::log(5) - 5 - log_factorial(count));
    counts.insert(counts.end(), std::lround(1e5 * chance), count);
  }
  counts.resize(100'000, 5);
  counts[50'000] += 500'000 - std::accumulate(counts.begin(), counts.end(), 0);
  const Distribution model = exact("d100000 - 1");
  for (const Statistic statistic : {Statistic::pearson, Statistic::g})
    CHECK(test_counts(tally_of(counts), model, {.statistic = statistic}).p_value ==
          Approx(0.5).margin(0.2));
}

}  // namespace kybos::test
