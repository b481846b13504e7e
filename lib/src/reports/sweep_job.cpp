// The exact distributions of many rolls, under one set of limits.

#include <algorithm>
#include <optional>

#include "core/arithmetic.hpp"
#include "core/parallel.hpp"
#include "exact/polynomial.hpp"
#include "kybos/exact.hpp"
#include "reports/sweep.hpp"

namespace kybos::reports {
namespace {

class SweepJob {
 public:
  SweepJob(const std::vector<Expression>& rolls, const Control& control)
      : rolls_(rolls), budget_(control), held_(budget_), found_(rolls.size()) {}

  std::vector<Distribution> run() {
    for (std::size_t first = 0, end = 0; first < rolls_.size(); first = end) {
      while (end < rolls_.size() && rolls_[end].text() == rolls_[first].text()) ++end;
      compute_range(first, end);
    }
    std::vector<Distribution> all;
    for (const auto& each : found_) all.push_back(*each);
    return all;
  }

 private:
  // One expression, for each of its values. Its cost mostly rises or falls with them, so those that
  // lie between two are taken to cost no less than a quarter of the cheaper.
  void compute_range(std::size_t first, std::size_t end) {
    const Account last = compute(end - 1);
    for (std::size_t i = first; i + 1 < end; ++i) {
      const Account latest = compute(i);
      const double between = real(end - i - 2) / 4;
      budget_.expect(std::min(latest.steps, last.steps) * between);
      budget_.reserve(std::min(latest.bytes, last.bytes) * between);
    }
  }

  Account compute(std::size_t i) {
    const Control& control = budget_.control();
    const double since = budget_.spent();
    found_[i] = distribution(rolls_[i], rolls_.size() > 1 ? quiet(control) : control);
    const double bytes = exact::bytes_of(*found_[i]);
    held_.add(bytes);
    budget_.spend(2 * bytes);  // The mean, the variance and the quantiles each read it through.
    if (control.progress && rolls_.size() > 1)
      control.progress({.fraction = ++done_ / real(rolls_.size())});
    return {budget_.spent() - since, bytes};
  }

  const std::vector<Expression>& rolls_;
  Budget budget_;
  Held held_;
  std::vector<std::optional<Distribution>> found_;
  double done_ = 0;
};

}  // namespace

std::vector<Distribution> distributions_of(const std::vector<Expression>& rolls,
                                           const Control& control) {
  const OneJob job;
  return SweepJob(rolls, control).run();
}

}  // namespace kybos::reports
