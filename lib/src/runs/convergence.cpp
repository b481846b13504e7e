#include "runs/convergence.hpp"

#include <algorithm>

namespace kybos::runs {

std::vector<RunningShare> running_share(const Expression& roll, Value target,
                                        const Sampling& sampling, const Control& control) {
  const std::uint64_t trials = std::min<std::uint64_t>(sampling.trials, 1'000'000);
  if (trials < 1000) return {};
  std::vector<RunningShare> points;
  double rolls = 0;
  double hits = 0;
  double next_point = 100;
  for (const Value value : kybos::roll(roll, {trials, sampling.seed, sampling.engine}, control)) {
    hits += value == target ? 1 : 0;
    if (++rolls < next_point) continue;
    next_point *= 1.03;
    points.push_back({rolls, hits / rolls});
  }
  return points;
}

}  // namespace kybos::runs
