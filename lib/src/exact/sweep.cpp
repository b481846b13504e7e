// The exact distributions of many rolls, under one set of limits.

#include "exact/sweep.hpp"

#include <algorithm>
#include <optional>

#include "algebra/polynomial.hpp"
#include "base/arithmetic.hpp"
#include "base/parallel.hpp"
#include "exact/costs.hpp"
#include "kybos/exact.hpp"
#include "program/expression.hpp"

namespace kybos::exact {
namespace {

class SweepJob {
 public:
  SweepJob(const std::vector<Expression>& rolls, const Control& control)
      : rolls_(rolls),
        budget_(control),
        held_(budget_),
        found_(rolls.size()),
        costs_(rolls.size()) {}

  std::vector<std::optional<Distribution>> run() {
    for (std::size_t first = 0, end = 0; first < rolls_.size(); first = end) {
      while (end < rolls_.size() && rolls_[end].title() == rolls_[first].title()) ++end;
      compute_range(first, end);
    }
    return std::move(found_);
  }

 private:
  // One expression, for each of its values.
  void compute_range(std::size_t first, std::size_t end) {
    climb(first, end);
    for (std::size_t i = first; i < end; ++i) forecast_between(i, end - 1);
  }

  // Takes doubling strides while the cost rises, so that a hopeless sweep is refused before its
  // dearest rolls are computed.
  void climb(std::size_t from, std::size_t end) {
    for (std::size_t stride = 16; from + stride < end; from += stride, stride *= 2) {
      forecast_between(from, from + stride);
      if (costs_[from + stride].steps < 1.5 * costs_[from].steps) return;
    }
  }

  // Computes two rolls. Cost mostly rises or falls with the values, so those that lie between are
  // taken to cost no less than a quarter of the cheaper.
  void forecast_between(std::size_t low, std::size_t high) {
    compute(high);
    compute(low);
    const double between = std::max(as_double(high - low) - 1, 0.0) / 4;
    budget_.expect(std::min(costs_[low].steps, costs_[high].steps) * between);
    budget_.reserve(std::min(costs_[low].bytes, costs_[high].bytes) * between);
  }

  void compute(std::size_t i) {
    const program::Output* output = ExpressionAccess::output(rolls_[i]);
    if (found_[i] || (output != nullptr && !output->distribution)) return;
    const Control& control = budget_.control();
    const double since = budget_.spent();
    found_[i] = distribution(rolls_[i], rolls_.size() > 1 ? without_progress(control) : control);
    const double bytes = algebra::bytes_of(*found_[i]);
    held_.add(bytes);
    budget_.spend(cost::summarising(bytes));
    if (control.progress && rolls_.size() > 1)
      control.progress({.fraction = ++done_ / as_double(rolls_.size())});
    costs_[i] = {budget_.spent() - since, bytes};
  }

  const std::vector<Expression>& rolls_;
  Budget budget_;
  HeldMemory held_;
  std::vector<std::optional<Distribution>> found_;
  std::vector<Cost> costs_;  // What each roll took to compute, and takes to keep
  double done_ = 0;
};

}  // namespace

std::vector<std::optional<Distribution>> distributions_of(const std::vector<Expression>& rolls,
                                                          const Control& control) {
  const OneJob job;
  return SweepJob(rolls, control).run();
}

}  // namespace kybos::exact
