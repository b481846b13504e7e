#include "exact/endless.hpp"

#include "exact/counters.hpp"
#include "exact/ranges.hpp"

namespace kybos::exact {
namespace {

bool can_leave(const Steps& steps, const Ranges& ranges, bool is_own_loop) {
  return std::ranges::any_of(steps, [&](const Step& step) {
    if (step.kind == Step::Kind::given || (step.kind == Step::Kind::leave_unless && is_own_loop))
      return range_of(*step.value, ranges).contains(0);
    if (step.kind == Step::Kind::loop) return can_leave(step.body, ranges, false);
    if (step.kind != Step::Kind::branch) return false;
    const Range test = range_of(*step.value, ranges);
    return (test != Range{0, 0} && can_leave(step.body, ranges, is_own_loop)) ||
           (test.contains(0) && can_leave(step.otherwise, ranges, is_own_loop));
  });
}

}  // namespace

bool is_past_every_exit(const Step& loop, const Values& values) {
  Ranges ranges;
  for (const std::size_t slot : loop.live_in_body) ranges[slot] = {values[slot], values[slot]};
  for_each_step(loop.body, [&](const Step& step) {
    const std::optional<syntax::Bounds> increase = increase_of(step);
    for (const std::size_t slot : writes_of(step)) {
      const auto range = ranges.find(slot);
      if (range == ranges.end()) continue;
      if (!increase || increase->low < 0) range->second.low = lowest_value;
      if (!increase || increase->high > 0) range->second.high = highest_value;
    }
  });
  return !can_leave(loop.body, ranges, true);
}

}  // namespace kybos::exact
