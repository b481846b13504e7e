#pragma once

#include <cstdint>
#include <vector>

#include "kybos/fairness.hpp"

namespace kybos::stats {

// The tally's counts as weights.
Distribution as_distribution(const Tally& tally);

// The model's outcomes, pooled with their neighbours until each bin expects `least` of the rolls.
// Pool by expected counts only: pooling by what was observed would bias the test.
std::vector<Bin> pool(const Distribution& model, double rolls, double least);

// How test_counts bins this many rolls, and whether they are enough for the chi-square law.
struct Binning {
  std::vector<Bin> bins;
  bool many_rolls;
};
Binning binning_for(const Distribution& model, double rolls);

// One bin's part of a statistic. Each part is at least 0.
double deviation(Statistic statistic, double observed, double expected);

// A fit with the tally counted into the bins, and a p-value from the chi-square law.
Fit fit_bins(const Tally& tally, const Distribution& model, std::vector<Bin> bins,
             Statistic statistic, double alpha);

// Sets the p-value, and the verdict that follows from it.
void conclude(Fit& fit, double log_p, Method method, double alpha);

// Holm's correction, on the logarithms of p-values.
std::vector<double> holm_logs(const std::vector<double>& log_p);

// Applies Holm's correction to the verdicts, and returns the adjusted logarithms.
std::vector<double> correct_family(const std::vector<Fit*>& fits, double alpha);

}  // namespace kybos::stats
