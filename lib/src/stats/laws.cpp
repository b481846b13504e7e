#include "stats/laws.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/non_central_chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>
#include <limits>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"

namespace kybos::stats {
namespace {

// log of the upper incomplete gamma ratio for x well above a, by Legendre's continued fraction.
double log_gamma_tail(double a, double x) {
  constexpr int terms = 500;
  double tail = 0;
  for (int k = terms; k > 0; --k) tail = k * (a - k) / (x - a + 2 * k + 1 + tail);
  return a * std::log(x) - x - boost::math::lgamma(a) - std::log(x - a + 1 + tail);
}

}  // namespace

double log_chi_square_tail(double x, std::size_t df) {
  const double k = as_double(df);
  // Boost 1.74 throws on a close fit with many degrees of freedom. The tail is 1 - e^-100 there.
  if (df == 0 || x <= 0 || x < k - 20 * std::sqrt(k)) return 0;
  if (std::isinf(x)) return -x;
  if (x > k + 40 * std::sqrt(k) + 800) return log_gamma_tail(k / 2, x / 2);
  return std::log(cdf(complement(boost::math::chi_squared(k), x)));
}

double chi_square_point(double tail, std::size_t df) {
  return quantile(complement(boost::math::chi_squared(as_double(df)), tail));
}

double rejection_chance(double non_centrality, std::size_t df, double alpha) {
  if (df == 0) return 0;
  if (non_centrality <= 0) return alpha;
  const double critical = chi_square_point(alpha, df);
  // Boost throws on a huge non-centrality, long after the answer has become 1.
  if (std::sqrt(non_centrality) > std::sqrt(critical) + 10) return 1;
  return cdf(
      complement(boost::math::non_central_chi_squared(as_double(df), non_centrality), critical));
}

double normal_point(double tail) { return quantile(complement(boost::math::normal(), tail)); }

double binomial_tail(std::uint64_t k, std::uint64_t n, double p) {
  if (k == 0 || k > n) return k == 0 ? 1 : 0;
  return boost::math::ibeta(as_double(k), as_double(n - k) + 1, p);
}

void check_level(double level, const char* parameter) {
  constexpr double least = 1e-300;
  if (!(level >= least && level < 1))
    fail("{} must lie between 0 and 1, as 0.05 does.", mention(parameter));
}

}  // namespace kybos::stats
