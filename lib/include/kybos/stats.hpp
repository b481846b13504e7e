#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "kybos/distribution.hpp"
#include "kybos/tally.hpp"

namespace kybos {

/// What a test can say. No test shows that a die is fair.
enum class Verdict { consistent, rejected, too_few_rolls };

/// "consistent", "rejected" or "too few rolls".
std::string_view to_string(Verdict verdict);

/// Where a p-value comes from.
enum class Method {
  chi_square,  ///< The chi-square law, which holds for many rolls
  exact,       ///< Every possible tally, or an outcome that cannot happen
  simulated,   ///< Random tallies
  poisson,     ///< Poisson counts in the bins, where the chi-square law would give too small a p
};

/// "chi-square", "exact", "simulated" or "poisson".
std::string_view to_string(Method method);

/// Neighbouring outcomes that are tested as one.
struct Bin {
  Value low = 0;
  Value high = 0;
  std::uint64_t observed = 0;
  double expected = 0;
};

/// The result of a test.
struct Fit {
  double statistic = 0;
  std::size_t df = 0;
  double p_value = 1;
  double log_p = 0;  ///< The natural logarithm, which is right even where p_value underflows to 0
  Method method = Method::chi_square;
  Verdict verdict = Verdict::too_few_rolls;
  std::vector<Bin> bins{};
  std::vector<Value> impossible{};  ///< Rolled, though the model rules them out. One rejects it.
};

/// Pearson's test of rolls against a model, with bins pooled to an expected count of 5 or more.
/// The p-value comes from the chi-square law only where that law is sound.
Fit chi_square(const Tally& tally, const Distribution& model, double alpha = 1e-4);

/// Bounds on a probability.
struct Interval {
  double low = 0;
  double high = 1;
};

/// The Clopper-Pearson interval for a probability, which misses it at most `alpha` of the time.
Interval interval(std::uint64_t hits, std::uint64_t trials, double alpha = 0.05);

/// Holm's adjusted p-values for a family of tests, in the same order.
std::vector<double> holm(const std::vector<double>& p_values);

}  // namespace kybos
