#pragma once

#include <optional>

#include "kybos/distribution.hpp"
#include "notation/range.hpp"
#include "report/cells.hpp"

// The numbers of a distribution as cells, each with the bound that its tail leaves.
namespace kybos::reports {

// The chance of some outcomes, for which this weight is listed. `trials` multiplies it.
Cell chance_cell(const Distribution& of, syntax::Range outcomes, const Integer& listed,
                 std::uint64_t trials = 1);
inline Cell chance_cell(const Distribution& of, const Outcome& outcome, std::uint64_t trials = 1) {
  return chance_cell(of, {outcome.value, outcome.value}, outcome.weight, trials);
}

// Empty if the tail leaves it open.
Cell quantile_cell(const Distribution& numbers, const Rational& share);

// For captions: "exact", or "computed" if a listed chance has a bound.
const char* exact_or_computed(const Distribution& distribution);

// How far off the numbers of a distribution may be, as a table writes them.
struct Accuracy {
  double error;                      // Of a chance, also in a marginal. It is 0 if all are exact.
  std::optional<double> mean_error;  // Empty if no mean is written

  [[nodiscard]] const char* method() const {
    return error == 0 && mean_error.value_or(0) == 0 ? "exact" : "bounded";
  }
};
Accuracy accuracy_of(const Distribution& distribution);

// The standard deviation. It is exact to a double's precision if its error is 0.
std::optional<Approximate> deviation_of(const std::optional<Bounded>& variance);
Cell deviation_cell(const std::optional<Bounded>& variance);

}  // namespace kybos::reports
