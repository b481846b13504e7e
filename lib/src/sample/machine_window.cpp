// Steps for a pool that has the same number of dice in every trial, and keeps those of some ranks.
// It needs no sorting: the kept dice are the best so many, less the best few that come before them.

#include <utility>

#include "base/parallel.hpp"
#include "notation/bounds.hpp"
#include "sample/machine.hpp"

namespace kybos::sample {
namespace {

// Holds every die once it is clamped.
syntax::Range clamped_dice(const syntax::Pool& pool) {
  syntax::Range range{highest_value, lowest_value};
  bool fits = true;
  for (const syntax::Die& die : pool.dice)
    range = hull(range, modified_range(die, pool.stages.each, fits));
  return {pool.stages.clamp.clamp(range.low), pool.stages.clamp.clamp(range.high)};
}

}  // namespace

// All the dice are laid out at once. If only a few are kept or dropped, that pays while they fit
// the nearest cache.
template <typename T>
bool Machine<T>::suits_window(const syntax::Pool& pool) const {
  const syntax::Stages& stages = pool.stages;
  if (!pool.count->is_fixed() || stages.explosion || stages.late_explosion) return false;
  const Value dice = pool.count->range.low * std::ssize(pool.dice);
  const Value kept = stages.window(dice).kept;
  if (kept == 0 || kept == dice) return false;
  const double bytes = as_double(dice) * batch_lanes * sizeof(T);
  const double cache = std::min(kept, dice - kept) <= 2 ? 64e3 : 8e6;
  const Control& control = meter_.control();
  return bytes <= cache &&
         bytes <= control.limits.memory / 8 / worker_count(control, highest_count);
}

template <typename T>
template <typename Function>
void Machine<T>::roll_each(const std::vector<Step>& dice, Value count, std::size_t n,
                           Function take) {
  for (const Step& die : dice) {
    for (Value i = 0; i < count; ++i) {
      meter_.rolled(1);  // Even a die with one face must let a stop through.
      Column rolled = columns_.borrow();
      die(rolled.get(), n);
      take(std::move(rolled));
    }
  }
}

template <typename T>
typename Machine<T>::Step Machine<T>::compile_window(const syntax::Pool& pool,
                                                     std::vector<Step> dice) {
  const Value count = pool.count->range.low;
  const Value all = count * std::ssize(dice);
  const syntax::Window window = pool.stages.window(all);
  if (pool.stages.success) return compile_successes(pool, std::move(dice), window);
  const Value below = all - window.above - window.kept;
  const Best skipped{to_size(std::min(window.above, below)), window.above <= below};
  const Best reached{skipped.count + to_size(window.kept), skipped.from_top};

  return [this, dice = std::move(dice), count, skipped, reached, values = band(clamped_dice(pool)),
          clamps = pool.stages.clamp != syntax::Range{}](T* out, std::size_t n) {
    std::vector<Column> columns;
    std::vector<const T*> laid;
    columns.reserve(dice.size() * to_size(count));
    laid.reserve(columns.capacity());
    roll_each(dice, count, n, [&](Column die) {
      if (clamps) lanes_.clamp(die.get(), values, n);
      laid.push_back(columns.emplace_back(std::move(die)).get());
    });
    keeps_.sum_of_best(out, laid, reached, values, n);
    if (skipped.count == 0) return;
    const Column before = columns_.borrow();
    keeps_.sum_of_best(before.get(), laid, skipped, values, n);
    lanes_.subtract(out, before.get(), n);
  };
}

// From the top, the successes come after the dice that are too high, and end with those that are
// high enough. The part of that stretch which lies in the window counts.
template <typename T>
typename Machine<T>::Step Machine<T>::compile_successes(const syntax::Pool& pool,
                                                        std::vector<Step> dice,
                                                        syntax::Window window) {
  return [this, dice = std::move(dice), count = pool.count->range.low,
          clamp = band(pool.stages.clamp), success = band(*pool.stages.success),
          not_too_high = band({lowest_value, pool.stages.success->high}),
          ranks = band({window.above, window.above + window.kept})](T* out, std::size_t n) {
    const Column low_enough = columns_.borrow();
    lanes_.fill(low_enough.get(), 0, n);
    lanes_.fill(out, 0, n);
    roll_each(dice, count, n, [&](Column die) {
      lanes_.score(out, die.get(), clamp, &success, n);
      lanes_.score(low_enough.get(), die.get(), clamp, &not_too_high, n);
    });
    const Column too_high = columns_.borrow();
    lanes_.fill(too_high.get(), static_cast<T>(count * std::ssize(dice)), n);
    lanes_.subtract(too_high.get(), low_enough.get(), n);
    lanes_.compute(syntax::Operation::sum, out, too_high.get(), n);
    lanes_.clamp(out, ranks, n);
    lanes_.clamp(too_high.get(), ranks, n);
    lanes_.subtract(out, too_high.get(), n);
  };
}

template bool Machine<std::int16_t>::suits_window(const syntax::Pool&) const;
template bool Machine<std::int32_t>::suits_window(const syntax::Pool&) const;
template bool Machine<std::int64_t>::suits_window(const syntax::Pool&) const;
template Machine<std::int16_t>::Step Machine<std::int16_t>::compile_window(const syntax::Pool&,
                                                                           std::vector<Step>);
template Machine<std::int32_t>::Step Machine<std::int32_t>::compile_window(const syntax::Pool&,
                                                                           std::vector<Step>);
template Machine<std::int64_t>::Step Machine<std::int64_t>::compile_window(const syntax::Pool&,
                                                                           std::vector<Step>);

}  // namespace kybos::sample
