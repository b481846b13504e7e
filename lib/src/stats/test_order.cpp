// The test of whether a roll depends on the one before: a table of consecutive pairs, tested for
// independence (Anderson and Goodman, 1957). With few rolls the log is shuffled instead, which is
// right whatever the die's bias.

#include <algorithm>
#include <boost/random/uniform_int_distribution.hpp>
#include <utility>

#include "core/budget.hpp"
#include "core/fail.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"
#include "stats/resample.hpp"

namespace kybos {
namespace {

// Neighbouring faces are classed together until each class has a fortieth of the rolls.
std::vector<Bin> classes_of(const Tally& tally) {
  const double rolls = real(tally.trials());
  return stats::pool(stats::as_distribution(tally), rolls, rolls / 40);
}

double independence_statistic(const std::vector<double>& table, std::size_t classes,
                              Statistic statistic) {
  std::vector<double> rows(classes);
  std::vector<double> columns(classes);
  double pairs = 0;
  for (std::size_t i = 0; i < table.size(); ++i) {
    rows[i / classes] += table[i];
    columns[i % classes] += table[i];
    pairs += table[i];
  }
  double sum = 0;
  for (std::size_t row = 0; row < classes; ++row) {
    for (std::size_t column = 0; column < classes; ++column) {
      const double expected = rows[row] * columns[column] / pairs;
      if (expected > 0) sum += stats::deviation(statistic, table[row * classes + column], expected);
    }
  }
  return sum;
}

double shuffled_log_p(const Fit& fit, const TestOptions& options, Budget& budget) {
  const std::size_t classes = fit.bins.size();
  std::vector<std::size_t> log;
  for (std::size_t c = 0; c < classes; ++c)
    log.insert(log.end(), std::llround(fit.bins[c].expected), c);
  const std::uint64_t trials =
      std::min<std::uint64_t>(options.trials, 20'000'000 / (log.size() + classes * classes));
  std::vector<double> table(classes * classes);
  return stats::simulated_log_p(fit.statistic, trials, options.seed, [&](auto& generator) {
    budget.spend(10 * real(log.size() + table.size()));
    for (std::size_t i = 1; i < log.size(); ++i) {
      std::swap(log[i], log[boost::random::uniform_int_distribution<std::size_t>(0, i)(generator)]);
    }
    std::ranges::fill(table, 0);
    for (std::size_t i = 1; i < log.size(); ++i) ++table[log[i - 1] * classes + log[i]];
    return independence_statistic(table, classes, options.statistic);
  });
}

}  // namespace

Fit test_order(const Tally& tally, const Transitions& transitions, const TestOptions& options,
               const Control& control) {
  stats::check_level(options.alpha);
  constexpr std::uint64_t fewest_rolls = 10;
  if (tally.trials() < fewest_rolls) return {};
  Fit fit{.bins = classes_of(tally)};
  const std::size_t classes = fit.bins.size();
  if (classes < 2) return {};
  const auto class_of = [&](Value value) {
    if (tally.count(value) == 0) fail("{} is among the transitions, but not in the tally.", value);
    return static_cast<std::size_t>(std::ranges::lower_bound(fit.bins, value, {}, &Bin::high) -
                                    fit.bins.begin());
  };
  std::vector<double> table(classes * classes);
  for (const auto& [pair, count] : transitions)
    table[class_of(pair.first) * classes + class_of(pair.second)] += real(count);
  fit.df = (classes - 1) * (classes - 1);
  fit.statistic = independence_statistic(table, classes, options.statistic);

  const double rarest = std::ranges::min(fit.bins, {}, &Bin::expected).expected;
  constexpr double least_expected = 10;
  if (tally.trials() >= 1000 && rarest * rarest / real(tally.trials()) >= least_expected) {
    stats::conclude(fit, stats::log_chi_square_tail(fit.statistic, fit.df), Method::chi_square,
                    options.alpha);
  } else {
    Budget budget(control);
    stats::conclude(fit, shuffled_log_p(fit, options, budget), Method::simulated, options.alpha);
  }
  fit.bins.clear();
  return fit;
}

}  // namespace kybos
