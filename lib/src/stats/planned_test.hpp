#pragma once

#include <cmath>
#include <vector>

#include "base/arithmetic.hpp"
#include "stats/test_counts.hpp"

namespace kybos::stats {

// A die's chances, as the bins of a test see them.
struct Binned {
  std::vector<double> shares;  // Of the rolls that the model allows
  double impossible = 0;       // The chance of a roll that it rules out

  // The whole power, from that against the shares: one impossible roll rejects the model outright.
  [[nodiscard]] double whole_power(double against_shares, std::uint64_t rolls) const {
    return 1 - std::exp(as_double(rolls) * std::log1p(-impossible)) * (1 - against_shares);
  }
};
Binned binned(const Chances& actual, const Chances& model, const std::vector<Bin>& bins);

// The test that test_counts would make of this many rolls, before any are rolled.
class PlannedTest {
 public:
  // A power that is not exact is the share of this many random tallies, always on the same seed.
  static constexpr std::size_t tallies_tried = 20'000;

  PlannedTest(const Chances& model, std::uint64_t rolls, const TestOptions& options,
              Budget& budget);

  // The chance that it rejects a die that really follows `actual`.
  double power_against(const Chances& actual);

 private:
  bool rejects(double statistic);
  double log_p_of(double statistic);
  double power_with_two_bins(double first_share);
  double power_by_sampling(const std::vector<double>& shares);

  const Chances& model_;
  TestPlan plan_;
  Multinomial law_;
  TestOptions options_;
  Budget& budget_;
  std::vector<double> under_the_model_;  // Sorted statistics, if the p-value is simulated
  double highest_accepted_ = 0;
  double lowest_rejected_ = HUGE_VAL;
};

}  // namespace kybos::stats
