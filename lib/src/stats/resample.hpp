#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/seed_seq.hpp>
#include <cmath>
#include <cstdint>

#include "core/arithmetic.hpp"

namespace kybos::stats {

// Whether a statistic is at least the observed one. Equal ones may differ by rounding.
inline bool as_extreme(double statistic, double observed) {
  return statistic >= observed * (1 - 1e-9);
}

// The logarithm of a simulated p-value. The observed tally counts as one of the draws, which makes
// the test keep its level however few there are (Phipson and Smyth, 2010).
template <typename Draw>
double simulated_log_p(double observed, std::uint64_t trials, std::uint64_t seed, Draw draw) {
  boost::random::seed_seq words{seed & 0xffffffffU, seed >> 32U};
  boost::random::mt19937 generator(words);
  std::uint64_t hits = 0;
  for (std::uint64_t trial = 0; trial < trials; ++trial)
    hits += as_extreme(draw(generator), observed) ? 1 : 0;
  return std::log((real(hits) + 1) / (real(trials) + 1));
}

}  // namespace kybos::stats
