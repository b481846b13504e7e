#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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

/// Neighbouring outcomes that are tested as one. Its ends are in the model's codes.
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
  /// Rolled, though the model rules them out, in the tally's codes. One rejects it.
  std::vector<Value> impossible{};
};

/// Pearson's test of rolls against a model, with bins pooled to an expected count of 5 or more.
/// The p-value comes from the chi-square law only where that law is sound. If the model's chances
/// have a bound, the statistic is the least that the bound allows.
Fit chi_square(const Tally& tally, const Distribution& model, double alpha = 1e-4);

/// Bounds on a probability.
struct Interval {
  double low = 0;
  double high = 1;
};

/// The Clopper-Pearson interval for a probability, which misses it at most `alpha` of the time.
Interval interval(std::uint64_t hits, std::uint64_t trials, double alpha = 0.05);

/// What is known of a result before it is rolled.
struct Extent {
  std::optional<Rational> lowest{};  ///< Empty if it has no bound, or none is known
  std::optional<Rational> highest{};
  /// Where there is no bound: how far one rare event can carry the result. It is infinite if the
  /// result can multiply without end.
  double leap = 1;
};

/// The numbers that a tally holds, in brief.
struct TallySummary {
  Rational mean{};
  /// An interval for the true mean. An end that cannot be trusted is empty.
  std::optional<double> low{};
  std::optional<double> high{};
  std::optional<double> sd{};  ///< With n - 1, and so empty for one trial
  Rational min{};
  Rational median{};
  Rational max{};
};

/// The interval is Gaffke's, which misses the mean at most `alpha` of the time however skewed the
/// result is. An end for which `extent` has no bound rests on an estimate of one, and needs 30
/// trials. It fails for a tally with no trials, or of labels or tuples.
TallySummary summarize(const Tally& tally, const Extent& extent = {}, double alpha = 0.05);

/// Holm's adjusted p-values for a family of tests, in the same order.
std::vector<double> holm(const std::vector<double>& p_values);

}  // namespace kybos
