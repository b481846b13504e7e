#include "exact/counters.hpp"

#include <map>
#include <utility>

#include "notation/build.hpp"

namespace kybos::exact {
namespace {

using syntax::has;
using syntax::Kind;
using syntax::Node;
using syntax::NodePtr;
using syntax::Operation;

using syntax::Bounds;

// If the node is the slot plus something that does not read it: the range of that.
std::optional<Bounds> increase_in(const Node& node, std::size_t slot) {
  const auto reads = [&](const NodePtr& part) { return has(part->names, slot); };
  if (node.kind == Kind::name) return node.slot == slot ? std::optional(Bounds{}) : std::nullopt;
  if (node.kind == Kind::conditional && !reads(node.operands[0])) {
    const auto yes = increase_in(*node.operands[1], slot);
    const auto no = increase_in(*node.operands[2], slot);
    if (!yes || !no) return {};
    return Bounds::around({yes->low, yes->high, no->low, no->high});
  }
  if (!node.is(Operation::sum) || std::ranges::count_if(node.operands, reads) != 1) return {};
  auto increase = increase_in(**std::ranges::find_if(node.operands, reads), slot);
  for (const NodePtr& term : node.operands) {
    if (increase && !reads(term))
      increase = {increase->low + term->range.low, increase->high + term->range.high};
  }
  return increase;
}

// For each slot, the range of the constants that it is compared with, or nothing if it has other
// uses.
using Thresholds = std::map<std::size_t, std::optional<syntax::Range>>;

// `clamp` is min for slots that rise, and max for those that fall.
void find_thresholds(const Node& node, Operation clamp, Thresholds& thresholds) {
  if ((node.is_comparison() || node.is(clamp)) && node.operands.size() == 2) {
    const bool name_first = node.operands[0]->kind == Kind::name;
    const Node& name = *node.operands[name_first ? 0 : 1];
    const Node& other = *node.operands[name_first ? 1 : 0];
    if (name.kind == Kind::name && other.kind == Kind::constant) {
      auto& threshold = thresholds.try_emplace(name.slot, other.range).first->second;
      if (threshold) threshold = hull(*threshold, other.range);
      return;
    }
  }
  for (const NodePtr& operand : node.operands) find_thresholds(*operand, clamp, thresholds);
  if (!node.operands.empty()) return;
  for (const std::size_t slot : node.names) thresholds[slot].reset();
}

// Caps the slots that only rise, or those that only fall.
void cap_in_one_direction(Plan& plan, bool rising) {
  constexpr Value furthest_cap = 10'000;
  const Operation clamp = rising ? Operation::minimum : Operation::maximum;
  Thresholds thresholds;
  for_each_step(plan.steps, [&](const Step& step) {
    const auto increase = increase_of(step);
    if (increase && (rising ? increase->low < 0 : increase->high > 0))
      thresholds[step.slot].reset();
    if (!increase && step.value && step.kind != Step::Kind::hide) {
      find_thresholds(*step.value, clamp, thresholds);
      return;
    }
    for (const std::size_t slot : reads_of(step)) {
      if (!increase || slot != step.slot) thresholds[slot].reset();
    }
  });
  for_each_step(plan.steps, [&](Step& loop) {
    if (!loop.is_while_loop()) return;
    for_each_step(loop.body, [&](Step& step) {
      const auto threshold = increase_of(step) ? thresholds[step.slot] : std::nullopt;
      if (!threshold ||
          (rising ? threshold->high >= furthest_cap : threshold->low <= -furthest_cap))
        return;
      const Value cap = rising ? threshold->high + 1 : threshold->low - 1;
      step.value = make_operation(clamp, {step.value, syntax::make_constant(cap)});
    });
  });
}

// 0 if the node reads none of the slots, 1 if it is linear in them, and more otherwise.
int degree(const Node& node, const std::set<std::size_t>& slots) {
  if (std::ranges::none_of(node.names, [&](std::size_t slot) { return slots.contains(slot); }))
    return 0;
  if (node.kind == Kind::name) return 1;
  const auto of = [&](const NodePtr& operand) { return degree(*operand, slots); };
  if (node.is(Operation::multiply)) return of(node.operands[0]) + of(node.operands[1]);
  const bool chooses = node.kind == Kind::conditional && of(node.operands[0]) == 0;
  if (!chooses && !node.is(Operation::sum) && !node.is(Operation::negate)) return 2;
  int highest = 0;
  for (const NodePtr& operand : node.operands) highest = std::max(highest, of(operand));
  return highest;
}

}  // namespace

std::optional<Bounds> increase_of(const Step& step) {
  return step.kind == Step::Kind::assign ? increase_in(*step.value, step.slot) : std::nullopt;
}

// With the cap, `n > 10` has a finite chain and an exact answer, however long the game may last.
void cap_counters(Plan& plan) {
  cap_in_one_direction(plan, true);
  cap_in_one_direction(plan, false);
}

void find_counters(Plan& plan) {
  for_each_step(plan.steps, [](Step& loop) {
    if (!loop.is_while_loop()) return;
    std::set<std::size_t> added_to;
    std::set<std::size_t> others;
    for_each_step(loop.body, [&](const Step& step) {
      for (const std::size_t slot : syntax::united(reads_of(step), writes_of(step)))
        (slot == step.slot && increase_of(step) ? added_to : others).insert(slot);
    });
    for (const std::size_t slot : added_to) {
      if (!others.contains(slot) && has(loop.live_after, slot)) loop.counters.push_back(slot);
    }
  });
}

bool are_used_linearly(const Plan& plan, std::set<std::size_t> counters) {
  bool is_linear = true;
  for (std::size_t known = 0;
       is_linear && std::exchange(known, counters.size()) < counters.size();) {
    for_each_step(plan.steps, [&](const Step& step) {
      if (std::ranges::none_of(reads_of(step),
                               [&](std::size_t slot) { return counters.contains(slot); }))
        return;
      is_linear =
          is_linear && step.kind == Step::Kind::assign && degree(*step.value, counters) == 1;
      counters.insert(step.slot);
    });
  }
  return is_linear;
}

}  // namespace kybos::exact
