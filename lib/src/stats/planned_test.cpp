// The power of the real test, with its own bins and its own p-value. Two bins are summed exactly.
// With more, random tallies are drawn from the actual die, and the test is asked which it rejects.

#include "stats/planned_test.hpp"

#include <algorithm>
#include <array>
#include <boost/random/normal_distribution.hpp>
#include <functional>
#include <numeric>

#include "stats/laws.hpp"
#include "stats/resample.hpp"

namespace kybos::stats {
namespace {

// Many bins whose part of Pearson's statistic is drawn at once, from the normal law with its exact
// mean and variance. Those follow from the sum of count^2 / expected being a sum over all pairs of
// rolls that fall into the same bin.
class Crowd {
 public:
  void add(double share, double expected) {
    expected_ += expected;
    long double power = 1;
    for (std::size_t k = 0; k < 4; ++k, power *= share) {
      once_[k] += power / expected;
      twice_[k] += power / expected / expected;
    }
    share_ += share;
  }

  [[nodiscard]] double share() const { return double(share_); }

  double draw(double rolls, Generator& generator) const {
    if (rolls == 0) return double(expected_);
    const long double n = rolls;
    const long double single = once_[1] / share_;
    const long double pair = once_[2] / share_ / share_;
    const long double pair_squared = twice_[2] / share_ / share_;
    const long double triple = twice_[3] / share_ / share_ / share_;
    const long double mean = n * single + n * (n - 1) * pair - 2 * n + expected_;
    const long double variance =
        n * (twice_[1] / share_ - single * single) +
        n * (n - 1) * (6 * pair_squared - 4 * single * pair - 2 * pair * pair) +
        4 * n * (n - 1) * (n - 2) * (triple - pair * pair);
    return double(mean) + std::sqrt(std::max(double(variance), 0.0)) *
                              boost::random::normal_distribution<>()(generator);
  }

 private:
  long double share_ = 0;
  long double expected_ = 0;
  std::array<long double, 4> once_{};   // The sums of share^k / expected
  std::array<long double, 4> twice_{};  // The sums of share^k / expected^2
};

// The sorted statistics of random tallies in which the bins have these shares. Only the `most_bins`
// that add most to the variance are drawn one by one.
std::vector<double> random_statistics(const Multinomial& law, const std::vector<double>& shares,
                                      std::size_t tallies, std::size_t most_bins,
                                      std::uint64_t seed, Budget& budget) {
  const double rolls = as_double(law.rolls);
  std::vector<std::size_t> order(shares.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
    const double mean = rolls * shares[i];
    const double excess = mean - law.expected[i];
    return mean * (4 * excess * excess + 4 * excess + 2 * mean + 1) / std::pow(law.expected[i], 2);
  });
  const std::size_t apart = std::min(most_bins, order.size());
  Crowd crowd;
  for (std::size_t k = apart; k < order.size(); ++k)
    crowd.add(shares[order[k]], law.expected[order[k]]);
  std::vector<double> means{rolls * crowd.share()};
  for (std::size_t k = 0; k < apart; ++k) means.push_back(rolls * shares[order[k]]);

  const double steps = RandomTallies::steps_per_bin * as_double(means.size());
  budget.expect(steps * as_double(tallies));
  budget.reserve(as_double(tallies) * sizeof(double));
  Generator generator = generator_for(seed);
  RandomTallies random(means, law.rolls);
  std::vector<double> statistics(tallies);
  for (double& statistic : statistics) {
    budget.spend(steps);
    const std::vector<double>& counts = random.draw(generator);
    statistic = crowd.draw(counts[0], generator);
    for (std::size_t k = 0; k < apart; ++k)
      statistic += deviation(Statistic::pearson, counts[k + 1], law.expected[order[k]]);
  }
  std::ranges::sort(statistics);
  return statistics;
}

}  // namespace

Binned binned(const Chances& actual, const Chances& model, const std::vector<Bin>& bins) {
  Binned result{std::vector<double>(bins.size())};
  double possible = 0;
  auto allowed = model.begin();
  std::size_t bin = 0;
  for (const auto& [value, share] : actual) {
    while (allowed != model.end() && allowed->value < value) ++allowed;
    if (allowed == model.end() || allowed->value != value) {
      result.impossible += share;
      continue;
    }
    while (bins[bin].high < value) ++bin;
    result.shares[bin] += share;
    possible += share;
  }
  if (possible == 0) return {{}, 1};
  for (double& share : result.shares) share /= possible;
  return result;
}

PlannedTest::PlannedTest(const Chances& model, std::uint64_t rolls, const TestOptions& options,
                         Budget& budget)
    : model_(model),
      plan_(plan_for(model, rolls)),
      law_{expected_in(plan_.bins), rolls, Statistic::pearson},
      options_(options),
      budget_(budget) {
  budget.spend(100 * as_double(model.size()));
  if (plan_.method == Method::simulated) {
    std::vector<double> shares = law_.expected;
    for (double& share : shares) share /= as_double(rolls);
    // More tallies than this would not move the edge of rejection.
    const double enough = std::max(as_double(TestOptions{}.trials), 1000 / options.alpha);
    const auto tallies = static_cast<std::size_t>(std::min(as_double(options.trials), enough));
    under_the_model_ = random_statistics(law_, shares, tallies, shares.size(), 0, budget);
  } else if (plan_.method == Method::chi_square && plan_.bins.size() > 2) {
    // The edge of rejection is usually that of the chi-square law, and then this pins it at once.
    const double edge = chi_square_point(options.alpha, plan_.bins.size() - 1);
    for (const double factor : {1 - 1e-7, 1 + 1e-7, 1.2, 2.0}) rejects(edge * factor);
  }
}

double PlannedTest::power_against(const Chances& actual) {
  const Binned die = binned(actual, model_, plan_.bins);
  if (die.shares.empty()) return 1;
  double power = 0;
  if (plan_.bins.size() == 2 && plan_.method == Method::exact)
    power = power_with_two_bins(die.shares[0]);
  else if (plan_.bins.size() > 1)
    power = power_by_sampling(die.shares);
  return die.whole_power(power, law_.rolls);
}

bool PlannedTest::rejects(double statistic) {
  if (statistic > highest_accepted_ && statistic < lowest_rejected_) {
    const bool rejected = log_p_of(statistic) <= std::log(options_.alpha);
    (rejected ? lowest_rejected_ : highest_accepted_) = statistic;
  }
  return statistic >= lowest_rejected_;
}

double PlannedTest::log_p_of(double statistic) {
  if (plan_.method != Method::simulated) {
    budget_.spend(plan_.bins.size() == 2 ? 1e4 : 3e6);
    return planned_tail(plan_.method, law_, statistic).log_p;
  }
  const auto first = std::ranges::partition_point(
      under_the_model_, [&](double drawn) { return !as_extreme(drawn, statistic); });
  return simulated_log_p(under_the_model_.end() - first, under_the_model_.size());
}

// Each bin has a lowest count, above what it expects, that is rejected.
double PlannedTest::power_with_two_bins(double first_share) {
  double power = 0;
  for (const std::size_t bin : {0, 1}) {
    const double own = law_.expected[bin];
    const auto is_rejected = [&](std::uint64_t count) {
      return rejects(
          deviation(Statistic::pearson, as_double(count), own) +
          deviation(Statistic::pearson, as_double(law_.rolls - count), law_.expected[1 - bin]));
    };
    const auto above = static_cast<std::uint64_t>(std::ceil(own * (1 - 1e-14)));
    power += binomial_tail(first_where(above, law_.rolls + 1, is_rejected), law_.rolls,
                           bin == 0 ? first_share : 1 - first_share);
  }
  return power;
}

double PlannedTest::power_by_sampling(const std::vector<double>& shares) {
  // With few rolls the statistic is too coarse for any part of it to be normal.
  const std::size_t most_bins = plan_.method == Method::chi_square ? 48 : shares.size();
  const auto statistics = random_statistics(law_, shares, tallies_tried, most_bins, 1, budget_);
  const auto first =
      std::ranges::partition_point(statistics, [&](double each) { return !rejects(each); });
  return as_double(statistics.end() - first) / as_double(statistics.size());
}

}  // namespace kybos::stats
