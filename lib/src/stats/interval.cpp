// Clopper and Pearson's interval for a probability. Its ends are points of a beta distribution,
// which a series gives for many hits, and otherwise a root finder that starts from the series.

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "kybos/stats.hpp"
#include "stats/laws.hpp"

namespace kybos {
namespace {

// The point that a Beta(a, b) variable exceeds with the normal tail beyond z, for large a and b
// (Abramowitz and Stegun, 26.5.22).
double beta_point(double a, double b, double z) {
  const double lambda = (z * z - 3) / 6;
  const double h = 2 / (1 / (2 * a - 1) + 1 / (2 * b - 1));
  const double w = -z * std::sqrt(h + lambda) / h -
                   (1 / (2 * b - 1) - 1 / (2 * a - 1)) * (lambda + 5.0 / 6 - 2 / (3 * h));
  return a / (a + b * std::exp(2 * w));
}

// The p at which k or more hits, or else `fewer`, have this chance. Boost's own inverse is wrong
// for some large n.
double solve_tail(std::uint64_t k, std::uint64_t n, double chance, bool fewer, double guess) {
  // In logarithms, since p may be tiny.
  const auto excess = [&](double log_p) {
    const double a = as_double(k);
    const double b = as_double(n - k) + 1;
    return fewer ? chance - boost::math::ibetac(a, b, std::exp(log_p))
                 : boost::math::ibeta(a, b, std::exp(log_p)) - chance;
  };
  const double reach = 1 / as_double(k);
  double low = std::log(guess) - reach;
  double high = std::min(low + 2 * reach, 0.0);
  if (!(guess > 0 && guess < 1) || excess(low) > 0 || excess(high) < 0) {
    low = -800;
    high = 0;
  }
  std::uintmax_t steps = 300;
  const auto close = [](double a, double b) { return std::abs(a - b) < 1e-12; };
  const auto [first, second] = boost::math::tools::toms748_solve(excess, low, high, close, steps);
  return std::exp((first + second) / 2);
}

}  // namespace

Interval interval(std::uint64_t hits, std::uint64_t trials, double alpha) {
  stats::check_level(alpha);
  if (hits > trials) fail("{} hits cannot come from {} trials.", hits, trials);
  if (trials == 0) return {};
  const std::uint64_t misses = trials - hits;
  if (hits > misses) {
    const Interval mirror = interval(misses, trials, alpha);
    return {1 - mirror.high, 1 - mirror.low};
  }
  const double z = stats::normal_point(alpha / 2);
  const Interval series{beta_point(as_double(hits), as_double(misses) + 1, -z),
                        beta_point(as_double(hits) + 1, as_double(misses), z)};
  // From here on the series is within a millionth of the interval's width, and far quicker.
  constexpr std::uint64_t many = 50'000;
  if (hits >= many) return series;
  return {hits == 0 ? 0 : solve_tail(hits, trials, alpha / 2, false, series.low),
          solve_tail(hits + 1, trials, alpha / 2, true, series.high)};
}

}  // namespace kybos
