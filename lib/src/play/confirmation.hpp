#pragma once

#include <cstdint>

#include "kybos/simulate.hpp"
#include "sample/streams.hpp"
#include "stats/laws.hpp"

namespace kybos {

// How the exact results of one report are confirmed by rolling. It numbers the simulations, and
// gives each a seed of its own, so their order is a part of what a seed means.
class Confirmation {
 public:
  // With no trials, nothing is rolled.
  Confirmation(const Sampling& sampling, double alpha) : sampling_(sampling), alpha_(alpha) {}

  [[nodiscard]] bool is_wanted() const { return sampling_.trials > 0; }
  [[nodiscard]] std::uint64_t trials() const { return sampling_.trials; }
  [[nodiscard]] std::uint64_t seed() const { return sampling_.seed; }
  [[nodiscard]] double alpha() const { return alpha_; }

  Sampling next_sampling() {
    stats::check_level(alpha_);
    return {sampling_.trials, sample::derive_seed(sampling_.seed, simulations_++),
            sampling_.engine};
  }

 private:
  Sampling sampling_;
  double alpha_;
  std::uint64_t simulations_ = 0;
};

}  // namespace kybos
