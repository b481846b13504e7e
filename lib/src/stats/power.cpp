// Power from the non-central chi-square law, on the bins that test_counts would use.

#include <cmath>

#include "core/arithmetic.hpp"
#include "core/fail.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"

namespace kybos {
namespace {

void check(const PowerOptions& options) {
  stats::check_level(options.alpha);
  stats::check_level(options.power, "--power");
  if (options.power <= options.alpha) fail("--power must be above --alpha.");
}

// The fewest rolls whose chance of a rejection is the wanted power.
template <typename Function>
std::uint64_t fewest_rolls(double power, Function chance_with) {
  constexpr std::uint64_t most = std::uint64_t{1} << 62U;
  std::uint64_t enough = 1;
  for (; chance_with(real(enough)) < power; enough *= 2) {
    if (enough == most)
      fail("the bias is too small to catch with any number of rolls up to 10^18.");
  }
  for (std::uint64_t too_few = enough / 2; enough - too_few > 1;) {
    const std::uint64_t middle = too_few + (enough - too_few) / 2;
    (chance_with(real(middle)) < power ? too_few : enough) = middle;
  }
  return enough;
}

std::size_t df_for(const Distribution& model, double rolls) {
  return stats::binning_for(model, rolls).bins.size() - 1;
}

double chance_against(const Distribution& model, const Distribution& actual, double rolls,
                      double alpha) {
  const std::vector<Bin> bins = stats::binning_for(model, rolls).bins;
  std::vector<double> shares(bins.size());
  double impossible = 0;
  std::size_t bin = 0;
  for (const Outcome& outcome : actual) {
    const double share = ratio(outcome.weight, actual.total());
    if (model.weight(outcome.value) == 0) {
      impossible += share;
      continue;
    }
    while (bins[bin].high < outcome.value) ++bin;
    shares[bin] += share;
  }
  if (impossible >= 1) return 1;
  double non_centrality = 0;
  for (std::size_t i = 0; i < bins.size(); ++i) {
    non_centrality += stats::deviation(Statistic::pearson, rolls * shares[i] / (1 - impossible),
                                       bins[i].expected);
  }
  // One impossible roll rejects the model outright.
  const double none_impossible = std::exp(rolls * std::log1p(-impossible));
  return 1 -
         none_impossible * (1 - stats::rejection_chance(non_centrality, bins.size() - 1, alpha));
}

}  // namespace

std::uint64_t rolls_needed(const Distribution& model, const Distribution& actual,
                           const PowerOptions& options) {
  check(options);
  if (distance(model, actual) == 0)
    fail("the two distributions are the same, so no number of rolls tells them apart.");
  return fewest_rolls(options.power, [&](double rolls) {
    return chance_against(model, actual, rolls, options.alpha);
  });
}

std::uint64_t rolls_needed(const Distribution& model, double bias, const PowerOptions& options) {
  check(options);
  if (!(bias > 0 && bias <= 1)) fail("--bias must be above 0 and at most 1, such as 0.1 or 10%.");
  if (model.size() < 2) fail("a die with one outcome cannot be biased.");
  return fewest_rolls(options.power, [&](double rolls) {
    return stats::rejection_chance(rolls * bias * bias, df_for(model, rolls), options.alpha);
  });
}

double detectable_bias(const Distribution& model, std::uint64_t rolls,
                       const PowerOptions& options) {
  check(options);
  const std::size_t df = rolls == 0 ? 0 : df_for(model, real(rolls));
  if (df == 0) return HUGE_VAL;
  double low = 0;
  double high = 1e4 + real(df);
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (stats::rejection_chance(middle, df, options.alpha) < options.power ? low : high) = middle;
  }
  return std::sqrt(high / real(rolls));
}

}  // namespace kybos
