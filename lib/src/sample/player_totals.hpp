#pragma once

// Rolls a dice term that gives a number, and chooses how.

#include "notation/bounds.hpp"
#include "sample/player.hpp"
#include "sample/player_owed.hpp"

namespace kybos::sample {

// Calls take(rolling) for each die from the `first` on, with the lanes that have so many.
template <typename T>
template <typename Take>
void LanePlayer<T>::for_each_die(const Numbers& count, Value first, const Active& active,
                                 Take take) {
  Active rolling = active.view();
  for (Value die = first; die < count.range.high; ++die) {
    if (die >= count.range.low)
      narrow(rolling, syntax::Operation::greater, count.operand, constant(die).operand, true);
    take(rolling);
  }
}

// Adds in the lanes that are rolling, and leaves the other active ones as they are.
template <typename T>
void LanePlayer<T>::add_term(Numbers& sum, Numbers dice, const syntax::Node& term,
                             const Active& rolling, const Active& active) {
  if (adding_.place.offset != term.place.offset || adding_.place.source != term.place.source)
    adding_.place = term.place;
  if (rolling.count < active.count)
    return update(sum, adding_, sum.view(), std::move(dice), rolling);
  const bool is_first = !sum.own && sum.range == Range{0, 0};
  sum = is_first ? std::move(dice) : checked(adding_, std::move(sum), std::move(dice), active);
}

// If they are only added up, separate extra dice are the same as compounded ones, and cheaper.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::sum_of_dice(const syntax::Node& term,
                                                           const Numbers& count,
                                                           const Numbers* sides,
                                                           const Active& active) {
  const syntax::Pool& pool = *term.pool;
  const std::size_t modifiers = pool.stages.each.size();
  Numbers sum = constant(0);
  for (const syntax::Die& die : pool.dice) {
    const PoolDie kind{term, die, sides};
    const Range run = sides != nullptr ? Range{1, sides->range.high} : die.range;
    const bool is_uniform = pool.modifiers.empty() &&
                            (sides != nullptr ? sides->range.low == run.high : die.is_run()) &&
                            fits_value(Wide{run.low} * count.range.low) &&
                            fits_value(Wide{run.high} * count.range.low);
    const Value together = is_uniform ? count.range.low : 0;
    if (together > 0)
      add_term(sum, roll_uniform(run, together, active.lanes), term, active, active);
    for_each_die(count, together, active, [&](const Active& rolling) {
      Numbers dice = roll_die(kind, modifiers, rolling);
      if (pool.stages.explosion)
        repeat(kind, modifiers, *pool.stages.explosion, dice, lanes_for(kind, rolling));
      add_term(sum, std::move(dice), term, rolling, active);
    });
  }
  return sum;
}

// For dice whose faces are numbers, and that are only counted.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::hits_of_dice(const syntax::Node& term,
                                                            const Numbers& count,
                                                            const Active& active) {
  Numbers dice = constant(count.range.low);
  if (count.range.low < count.range.high) dice = chosen({active.mask}, count, dice, active.lanes);
  Numbers sum = constant(0);
  for (const syntax::Die& die : term.pool->dice) {
    const auto [entry, is_new] = shares_.try_emplace(&die);
    Rational& share = entry->second;
    if (is_new) share = Rational(ways_within(die, *term.pool->stages.success)) / die.total();
    if (share == 0) continue;
    Numbers hits =
        share == 1 ? owned(dice.view(), active.lanes) : new_numbers({0, dice.range.high});
    if (share != 1) dice_.count_hits(share, dice.operand, dice.range, hits.own.get(), active.lanes);
    add_term(sum, std::move(hits), term, active, active);
  }
  return sum;
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::total_of_term(const syntax::Node& term,
                                                             const Active& active) {
  const syntax::Pool& pool = *term.pool;
  const syntax::Stages& stages = pool.stages;
  // The commonest terms take so little time that the choices below would show.
  if (pool.modifiers.empty() && !pool.braced && !pool.sides &&
      pool.count->kind == syntax::Kind::constant) {
    if (pool.dice[0].is_run() && term.cannot_fail)
      return roll_uniform(pool.dice[0].range, pool.count->range.low, active.lanes);
    if (pool.count->range.low == 1) return roll_faces({term, pool.dice[0], nullptr}, active);
  }
  Numbers count = evaluate(*pool.count, active);
  count.range = extent(count, active);
  checked_count(count.range.low, term.place);
  Numbers rolled_sides;
  if (pool.sides) {
    rolled_sides = evaluate(*pool.sides, active);
    rolled_sides.range = extent(rolled_sides, active);
    const Value fewest = checked_sides(rolled_sides.range.low, term.place);
    if (active.count < active.lanes)
      rolled_sides = chosen({active.mask}, rolled_sides, constant(fewest), active.lanes);
  }
  const Numbers* const sides = pool.sides ? &rolled_sides : nullptr;
  if (!stages.selections.empty()) return score_of_kept_dice(term, count, sides, active);
  if (stages.success && pool.modifiers.size() == 1 && !pool.sides &&
      std::ranges::none_of(pool.dice, &syntax::Die::is_nested))
    return hits_of_dice(term, count, active);
  const bool only_adds = !stages.success && stages.clamp == Range{};
  const bool is_fixed_sum = only_adds && !stages.explosion && count.range.low == count.range.high;
  if (!is_fixed_sum && can_be_owed(pool, count.range.high))
    return score_of_owed_dice(term, count, active);
  return only_adds ? sum_of_dice(term, count, sides, active)
                   : score_in_stages(term, count, sides, active);
}

}  // namespace kybos::sample
