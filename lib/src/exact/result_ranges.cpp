// Runs a program on ranges in the place of values.
//
// Two sets of trials go through the steps side by side: all of them, and those that were cut. At a
// place where trials were cut, the second set takes in the first, with what is known of them there.
// A loop is run for a few turns. If its ranges still grow after that, they lose their bounds.

#include "exact/result_ranges.hpp"

#include <optional>
#include <utility>

namespace kybos::exact {
namespace {

using syntax::Shape;

// What some trials hold in their slots, or nothing if there are no such trials.
using Trials = std::optional<Ranges>;

// A slot that only one of them has is not read again.
template <typename Merge>
Trials merged(const Trials& a, const Trials& b, Merge merge) {
  if (!a || !b) return a ? a : b;
  Ranges both;
  for (const auto& [slot, range] : *a) {
    if (const auto other = b->find(slot); other != b->end())
      both.emplace_hint(both.end(), slot, merge(range, other->second));
  }
  return both;
}

Trials either(const Trials& a, const Trials& b) { return merged(a, b, syntax::hull); }

Trials widened(const Trials& before, const Trials& after) {
  return merged(before, after, [](Range a, Range b) {
    return Range{b.low < a.low ? lowest_value : a.low, b.high > a.high ? highest_value : a.high};
  });
}

struct Arrivals {
  Trials all;
  Trials cut;

  bool operator==(const Arrivals&) const = default;
  [[nodiscard]] Arrivals with(const Arrivals& other) const {
    return {either(all, other.all), either(cut, other.cut)};
  }
};

struct PoolRanges {
  Range values{};
  Value most_dice = highest_value;
};

class RangeFinder {
 public:
  RangeFinder(const CutPlaces& places, ExtraRolls extra, Budget& budget)
      : places_(places), extra_(extra), budget_(budget) {}

  [[nodiscard]] bool may_discard_cut() const { return may_discard_cut_; }

  // `left` takes in those that leave the loop around the steps.
  Arrivals run(const Steps& steps, Arrivals here, Arrivals& left) {
    for (const Step& step : steps) {
      if (!here.all) return {};
      budget_.spend(500 + 100 * as_double(here.all->size()));
      here = after(step, std::move(here), left);
      if (while_loops_ > 0) continue;  // There, the slots that only pass through are not live.
      for (Trials* trials : {&here.all, &here.cut}) {
        if (*trials)
          std::erase_if(**trials, [&](const auto& each) {
            return !syntax::has(step.live_after, each.first);
          });
      }
    }
    return here;
  }

 private:
  [[nodiscard]] Range of(const syntax::NodePtr& node, const Ranges& ranges) const {
    return range_of(*node, ranges, extra_);
  }

  // Those in which the step's test may have this truth.
  [[nodiscard]] Arrivals where(const Step& step, bool holds, const Arrivals& here) const {
    const auto passing = [&](const Trials& trials) -> Trials {
      if (!trials) return {};
      const Range test = of(step.value, *trials);
      return (holds ? test != Range{0, 0} : test.contains(0)) ? trials : std::nullopt;
    };
    return {passing(here.all), passing(here.cut)};
  }

  Arrivals after(const Step& step, Arrivals here, Arrivals& left) {
    switch (step.kind) {
      case Step::Kind::assign:
      case Step::Kind::share:
      case Step::Kind::hide:
      case Step::Kind::look:
        if (here.cut) fill(step, *here.cut);
        fill(step, *here.all);  // This is last, so that what is known of pools holds for all.
        take_in_cuts(step, here);
        return here;
      case Step::Kind::branch:
        return run(step.body, where(step, true, here), left)
            .with(run(step.otherwise, where(step, false, here), left));
      case Step::Kind::leave_unless:
        left = left.with(where(step, false, here));
        return where(step, true, here);
      case Step::Kind::given:
        may_discard_cut_ = may_discard_cut_ || where(step, false, here).cut;
        return where(step, true, here);
      case Step::Kind::require: return here;
      case Step::Kind::loop: return after_loop(step, std::move(here));
    }
    return here;
  }

  void fill(const Step& step, Ranges& ranges) {
    if (step.kind == Step::Kind::assign) ranges[step.slot] = of(step.value, ranges);
    if (step.kind == Step::Kind::share)
      ranges[step.slot] = {0, std::max<Value>(of(step.value, ranges).high, 0)};
    if (step.kind == Step::Kind::hide) {
      Range dice = of(step.value, ranges);
      if (const auto& explosion = step.statement->explosion)
        dice = times(dice, rolls_of_one_die(explosion->depth, explosion->is_open_ended(), extra_));
      pools_[step.slot] = {of(step.die, ranges), std::max<Value>(dice.high, 0)};
    }
    for (const syntax::Question& question : step.questions) {
      const PoolRanges pool = of_hand(*question.hand, ranges);
      const Range dice{0, pool.most_dice};
      if (question.measure == syntax::Measure::dice) {
        pools_[question.slot] = pool;
        ranges[question.slot] = {};
      } else {
        ranges[question.slot] =
            question.measure == syntax::Measure::total ? times(dice, pool.values) : dice;
      }
    }
  }

  [[nodiscard]] PoolRanges of_hand(const syntax::Hand& hand, const Ranges& ranges) const {
    const bool is_variable = hand.values == Range{};
    if (hand.slot)
      return !is_variable && pools_.contains(*hand.slot) ? pools_.at(*hand.slot) : PoolRanges{};
    if (hand.operands.empty()) return {{0, 0}, 0};
    PoolRanges pool = of_hand(*hand.operands[0], ranges);
    for (std::size_t i = 1; hand.shape == Shape::join && i < hand.operands.size(); ++i) {
      const PoolRanges more = of_hand(*hand.operands[i], ranges);
      pool = {hull(pool.values, more.values), plus({0, pool.most_dice}, {0, more.most_dice}).high};
    }
    if (hand.shape == Shape::keep_highest || hand.shape == Shape::keep_lowest)
      pool.most_dice = std::clamp<Value>(of(hand.first, ranges).high, 0, pool.most_dice);
    if (hand.shape == Shape::nth) pool.most_dice = 1;
    if (hand.shape == Shape::sets) pool.values = {0, pool.most_dice};
    if (hand.shape == Shape::clamp) {
      const Range to{of(hand.first, ranges).low, of(hand.second, ranges).high};
      pool.values = {to.clamp(pool.values.low), to.clamp(pool.values.high)};
    }
    return pool;
  }

  void take_in_cuts(const Step& step, Arrivals& here) const {
    const auto place = places_.find(&step);
    if (place == places_.end()) return;
    Ranges cut = *here.all;
    for (auto [slot, range] : place->second) {
      if (!cut.contains(slot)) continue;
      if (turn_starts_.contains(slot)) range = plus(range, turn_starts_.at(slot));
      if (is_empty(cut[slot] = overlap(cut[slot], range))) return;
    }
    here.cut = either(here.cut, cut);
  }

  Arrivals after_loop(const Step& loop, Arrivals head) {
    const double turns_one_by_one =
        loop.is_while_loop() ? 3 : std::max(loop.statement->fixed_turns, 100.0) + 1;
    const Ranges outer_starts = turn_starts_;
    while_loops_ += loop.is_while_loop() ? 1 : 0;
    Arrivals left;
    for (double turn = 0; head.all; ++turn) {
      take_in_cuts(loop, head);
      for (const std::size_t counter : loop.counters)
        turn_starts_[counter] = head.all->contains(counter) ? head.all->at(counter) : Range{};
      Arrivals next = run(loop.body, head, left);
      turn_starts_ = outer_starts;
      if (head.with(next) == head) break;
      if (turn >= turns_one_by_one)
        next = {widened(head.all, next.all), widened(head.cut, next.cut)};
      head = std::move(next);
    }
    while_loops_ -= loop.is_while_loop() ? 1 : 0;
    return left;
  }

  const CutPlaces& places_;
  ExtraRolls extra_;
  Budget& budget_;
  std::map<std::size_t, PoolRanges> pools_;
  Ranges turn_starts_;  // Of the counters of the loops around the step
  int while_loops_ = 0;
  bool may_discard_cut_ = false;
};

}  // namespace

void include(Ranges& ranges, std::size_t slot, Range range) {
  Range& held = ranges.try_emplace(slot, range).first->second;
  held = hull(held, range);
}

ResultRanges result_ranges(const syntax::Node& program, const Plan& plan, const Values& outside,
                           const CutPlaces& places, ExtraRolls extra, Budget& budget) {
  Ranges start;
  for (const std::size_t slot : program.names) start[slot] = {outside[slot], outside[slot]};
  RangeFinder finder(places, extra, budget);
  Arrivals left;
  const Arrivals ended = finder.run(plan.steps, {std::move(start), {}}, left);
  ResultRanges found{.may_discard_cut = finder.may_discard_cut()};
  for (const syntax::NodePtr& part : program.program->parts) {
    found.all.push_back(ended.all ? range_of(*part, *ended.all, extra) : Range{});
    const Range cut =
        ended.cut ? overlap(range_of(*part, *ended.cut, extra), found.all.back()) : Range{1, 0};
    found.of_cut.push_back(is_empty(cut) ? found.all.back() : cut);
  }
  return found;
}

}  // namespace kybos::exact
