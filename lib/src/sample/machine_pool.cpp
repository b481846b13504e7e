// Steps that roll a pool. Its dice pass through the stages one column at a time, so memory depends
// on how many are kept or dropped, not on how many are rolled.

#include <array>
#include <utility>

#include "notation/bounds.hpp"
#include "sample/machine.hpp"

namespace kybos::sample {

using syntax::Modifier;
using syntax::Operation;

std::vector<Modifier> cheapest_selections(const syntax::Pool& pool) {
  std::vector<Modifier> selections = pool.stages.selections;
  if (pool.stages.explosion || !pool.count->is_fixed() || selections.empty()) return selections;
  const Value dice = pool.count->range.low * static_cast<Value>(pool.dice.size());
  const syntax::Window window = pool.stages.window(dice);
  const Value below = dice - window.above - window.kept;
  selections.clear();
  if (window.above > 0) {
    if (below == 0 && window.kept < window.above)
      return {{.kind = Modifier::Kind::keep_lowest, .amount = window.kept}};
    selections.push_back({.kind = Modifier::Kind::drop_highest, .amount = window.above});
  }
  if (below > 0) {
    selections.push_back(window.kept < below
                             ? Modifier{.kind = Modifier::Kind::keep_highest, .amount = window.kept}
                             : Modifier{.kind = Modifier::Kind::drop_lowest, .amount = below});
  }
  return selections;
}

// The passage of one batch through a pool's stages.
template <typename T>
class Machine<T>::Flow {
 public:
  struct Plan {
    const syntax::Stages& stages;
    std::vector<Modifier> selections;
    std::vector<Repeat> dice;  // Each with the band in which it explodes
    bool bursts;
    bool adds_plainly;  // Every die is there, and counts as it shows
  };

  Flow(Machine& machine, const Plan& plan, T* sum, std::size_t n)
      : machine_(machine),
        lanes_(machine.lanes_),
        plan_(plan),
        held_(plan.selections.size()),
        sum_(sum),
        n_(n) {
    lanes_.fill(sum, 0, n);
  }

  // Takes a column of dice that were just rolled, and may leave another in its place.
  void enter(Column& dice, const Repeat& die) {
    if (!plan_.bursts) return select(dice, 0);
    explode(dice, die, [&](Column& each) { select(each, 0); });
  }

  // A keep holds its dice until the last one has come.
  void finish() {
    for (std::size_t stage = 0; stage < held_.size(); ++stage) {
      if (!plan_.selections[stage].keeps()) continue;
      for (Column& dice : held_[stage].columns) select(dice, stage + 1);
    }
  }

 private:
  struct Held {
    std::vector<Column> columns;
    std::vector<T*> lanes;
  };

  template <typename Function>
  void explode(Column& dice, const Repeat& die, Function take) {
    std::size_t live = lanes_.count(dice.get(), die.band, n_);
    for (Value extra = 0; extra < die.modifier->amount && live > 0; ++extra) {
      Column fresh = machine_.columns_.borrow();
      const Column unused = machine_.columns_.borrow();
      die.die(fresh.get(), n_);
      live = lanes_.retry(unused.get(), dice.get(), fresh.get(), die.band, false, n_);
      take(dice);
      std::swap(dice, fresh);
    }
    if (live > 0 && die.modifier->is_open_ended())
      give_up_exploding(die.modifier->place, die.modifier->amount);
    take(dice);
  }

  // A stage holds its most extreme dice, and lets go of the least extreme once it is full.
  void select(Column& dice, std::size_t stage) {
    if (stage == held_.size()) return add(dice);
    const Modifier& selection = plan_.selections[stage];
    Held& held = held_[stage];
    machine_.keeps_.sift(held.lanes, dice.get(), selection.from_top(), n_);
    if (std::cmp_less(held.lanes.size(), selection.amount)) {
      held.lanes.push_back(dice.get());
      held.columns.push_back(std::exchange(dice, machine_.columns_.borrow()));
    } else if (selection.drops()) {
      select(dice, stage + 1);
    }
  }

  void add(Column& dice) {
    const auto& late = plan_.stages.late_explosion;
    if (late && late->kind == Modifier::Kind::explode)
      return explode(dice, plan_.dice[0], [&](Column& each) { score(each); });
    if (late) machine_.repeat(plan_.dice[0], late->amount, dice.get(), n_);
    score(dice);
  }

  void score(const Column& dice) {
    if (plan_.adds_plainly) return lanes_.compute(Operation::sum, sum_, dice.get(), n_);
    const auto& success = plan_.stages.success;
    const Band<T> counted = band(success.value_or(syntax::Range{}));
    lanes_.score(sum_, dice.get(), band(plan_.stages.clamp), success ? &counted : nullptr, n_);
  }

  Machine& machine_;
  const LaneKernels<T>& lanes_;
  const Plan& plan_;
  std::vector<Held> held_;
  T* sum_;
  std::size_t n_;
};

template <typename T>
typename Machine<T>::Step Machine<T>::compile_sum(Step die, Value count) {
  return [this, die = std::move(die), count](T* out, std::size_t n) {
    die(out, n);
    const Column next = columns_.borrow();
    for (Value i = 1; i < count; ++i) {
      meter_.rolled(1);
      die(next.get(), n);
      lanes_.compute(Operation::sum, out, next.get(), n);
    }
  };
}

template <typename T>
typename Machine<T>::Step Machine<T>::compile_pool(const syntax::Node& node) {
  const syntax::Pool& pool = *node.pool;
  const syntax::Stages& stages = pool.stages;
  const bool fixed = pool.count->is_fixed();
  const Value most = pool.count->range.high;
  const bool one_kind = pool.dice.size() == 1;
  if (fixed && one_kind && pool.modifiers.empty() && pool.dice[0].is_run())
    return compile_uniform(pool.dice[0].range, most);

  const bool shown = !stages.success && stages.clamp == syntax::Range{};
  // If they are only added up, separate extra dice are the same as compounded ones, and cheaper.
  const bool bursts = stages.explosion && !(shown && stages.selections.empty());
  typename Flow::Plan plan{stages,
                           cheapest_selections(pool),
                           {},
                           bursts,
                           shown && fixed && !bursts && !stages.late_explosion};
  for (const syntax::Die& bare : pool.dice) {
    Step die = compile_die(bare);
    for (const Modifier& modifier : stages.each)
      die = compile_modified(std::move(die), modifier, bare);
    if (stages.explosion && !bursts)
      die = compile_modified(std::move(die), *stages.explosion, bare);
    const auto& explosion = stages.explosion ? stages.explosion : stages.late_explosion;
    plan.dice.push_back(explosion ? make_repeat(std::move(die), *explosion, bare)
                                  : Repeat{.die = std::move(die)});
  }
  if (plan.adds_plainly && one_kind && most == 1) return std::move(plan.dice[0].die);
  if (plan.adds_plainly && one_kind && most > 1 && stages.selections.empty())
    return compile_sum(std::move(plan.dice[0].die), most);
  if (suits_window(pool)) {
    std::vector<Step> dice;
    for (Repeat& each : plan.dice) dice.push_back(std::move(each.die));
    return compile_window(pool, std::move(dice));
  }

  return [this, plan = std::move(plan), most, count = fixed ? nullptr : compile(*pool.count)](
             T* out, std::size_t n) {
    const Column counts = columns_.borrow();
    if (count) count(counts.get(), n);
    Column dice = columns_.borrow();
    Flow flow(*this, plan, out, n);
    for (const Repeat& die : plan.dice) {
      for (Value i = 0; i < most; ++i) {
        if (count && lanes_.count(counts.get(), band({i + 1, highest_value}), n) == 0) break;
        meter_.rolled(1);  // Even a die with one face must let a stop through.
        die.die(dice.get(), n);
        if (count) lanes_.omit(dice.get(), counts.get(), static_cast<T>(i), n);
        flow.enter(dice, die);
      }
    }
    flow.finish();
  };
}

template Machine<std::int16_t>::Step Machine<std::int16_t>::compile_pool(const syntax::Node&);
template Machine<std::int32_t>::Step Machine<std::int32_t>::compile_pool(const syntax::Node&);
template Machine<std::int64_t>::Step Machine<std::int64_t>::compile_pool(const syntax::Node&);

}  // namespace kybos::sample
