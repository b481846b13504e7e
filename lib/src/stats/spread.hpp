#pragma once

#include <cmath>

#include "base/arithmetic.hpp"
#include "kybos/stats.hpp"

// How far results scatter, and how well a count of rolls pins a chance down.
namespace kybos::stats {

// The standard deviations on either side of its mean that hold 95% of a normal law.
inline constexpr double deviations_for_95 = 1.96;

// The standard deviation of the share of trials that hit, when each does with this chance.
inline double deviation_of_share(double chance, double trials) {
  return std::sqrt(chance * (1 - chance) / trials);
}

// The hits less those that were expected, in standard deviations.
inline double residual(double hits, double chance, double trials) {
  return (hits / trials - chance) / deviation_of_share(chance, trials);
}

// A chance as trials show it, with an interval that misses it at most `alpha` of the time.
struct Estimate {
  double share;
  Interval interval;
};
inline Estimate estimate(std::uint64_t hits, std::uint64_t trials, double alpha) {
  const Interval bounds = interval(hits, trials, alpha);
  return {as_double(hits) / as_double(trials), bounds};
}

}  // namespace kybos::stats
