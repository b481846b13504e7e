#pragma once

#include <boost/random/binomial_distribution.hpp>
#include <boost/random/mersenne_twister.hpp>
#include <boost/random/seed_seq.hpp>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/arithmetic.hpp"

// Random tallies, for simulated p-values and for power.
namespace kybos::stats {

using Generator = boost::random::mt19937;

inline Generator generator_for(std::uint64_t seed) {
  boost::random::seed_seq words{seed & 0xffffffffU, seed >> 32U};
  return Generator(words);
}

// The logarithm of a simulated p-value. The observed tally counts as one of the draws, which makes
// the test keep its level however few there are (Phipson and Smyth, 2010).
inline double simulated_log_p(std::uint64_t as_extreme, std::uint64_t trials) {
  return std::log((as_double(as_extreme) + 1) / (as_double(trials) + 1));
}

// Draws the counts of bins that expect these numbers of rolls: each is a binomial share of the
// rolls that the bins before it left.
class RandomTallies {
 public:
  static constexpr double steps_per_bin = 40;

  RandomTallies(const std::vector<double>& expected, std::uint64_t rolls)
      : rolls_(static_cast<std::int64_t>(rolls)),
        laws_(expected.size() * laws_per_bin, Binomial(0)),
        counts_(expected.size()) {
    double left = as_double(rolls);
    for (const double own : expected) {
      shares_.push_back(own < left && shares_.size() + 1 < expected.size() ? own / left : 1);
      left -= own;
    }
  }

  const std::vector<double>& draw(Generator& generator) {
    std::int64_t left = rolls_;
    for (std::size_t bin = 0; bin < shares_.size(); ++bin) {
      const std::int64_t count = left > 0 && shares_[bin] < 1 ? law(bin, left)(generator) : left;
      counts_[bin] = as_double(count);
      left -= count;
    }
    return counts_;
  }

 private:
  using Binomial = boost::random::binomial_distribution<std::int64_t>;
  static constexpr std::size_t laws_per_bin = 64;

  // Setting a law up costs more than drawing from it, and the same few come again and again.
  const Binomial& law(std::size_t bin, std::int64_t left) {
    Binomial& kept = laws_[bin * laws_per_bin + static_cast<std::size_t>(left) % laws_per_bin];
    if (kept.t() != left) kept = Binomial(left, shares_[bin]);
    return kept;
  }

  std::int64_t rolls_;
  std::vector<double> shares_;
  std::vector<Binomial> laws_;
  std::vector<double> counts_;
};

}  // namespace kybos::stats
