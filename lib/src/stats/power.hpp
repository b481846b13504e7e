#pragma once

#include <optional>

#include "base/budget.hpp"
#include "stats/bins.hpp"

namespace kybos::stats {

// Questions about the power of test_counts against one model.
class PowerStudy {
 public:
  // `trials` is the number of random tallies behind the test's simulated p-values.
  PowerStudy(const Distribution& model, const PowerOptions& options, Control control = {},
             std::uint64_t trials = TestOptions{}.trials);

  // These are the public functions of the same names.
  std::uint64_t rolls_needed(const Distribution& actual);
  std::uint64_t rolls_needed(double bias);
  double detectable_bias(std::uint64_t rolls);
  // As rolls_needed, but empty where that fails because no number of rolls would do.
  std::optional<std::uint64_t> rolls_for_bias(double bias);

 private:
  std::optional<std::uint64_t> fewest_rolls(const std::vector<Chances>& dice,
                                            std::optional<std::uint64_t> estimate);
  [[nodiscard]] bool is_law_exact(std::uint64_t rolls) const;
  [[nodiscard]] bool is_wanted(double power) const;

  Distribution exact_;
  Chances model_;
  TestOptions test_;
  double wanted_;
  Control control_;
  Budget budget_;
};

}  // namespace kybos::stats
