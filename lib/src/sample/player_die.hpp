#pragma once

// Rolls one die in every lane, with the modifiers that act on it alone.

#include "notation/bounds.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

// The range of the sum must fit a Value.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::roll_uniform(Range values, Value count,
                                                            std::size_t n) {
  Numbers sum = new_numbers({values.low * count, values.high * count});
  check_fits(sum.range);
  dice_.roll_uniform(values, count, sum.own.get(), n);
  return sum;
}

// Picks a face in each lane, and then rolls each face for the lanes that picked it. One that reads
// no name is rolled in a short column of its own.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::roll_nested(const syntax::Die& die,
                                                           const Active& active) {
  check_fits(std::ssize(die.faces));
  Numbers picks = new_numbers({0, std::ssize(die.faces) - 1});
  dice_.pick_faces(die, picks.own.get(), active.lanes);
  if (active.count < active.lanes) picks = chosen({active.mask}, picks, constant(-1), active.lanes);
  Numbers shown = new_numbers({highest_value, lowest_value});
  const auto list = lane_lists_.borrow();
  for (std::size_t place = 0; place < die.faces.size(); ++place) {
    const syntax::Face& face = die.faces[place];
    const Band<T> band{static_cast<T>(place), static_cast<T>(place)};
    if (face.roll && !face.roll->names.empty()) {
      const Active some = within(band, picks, active);
      if (some.count > 0) assign(shown, evaluate(*face.roll, some), true, some);
      continue;
    }
    const std::span picked(list.get(),
                           lanes_.find(picks.own.get(), band, list.get(), active.lanes));
    if (picked.empty()) continue;
    const std::size_t n = padded(picked.size());
    const Numbers rolls =
        !face.roll
            ? roll_uniform(face.values, 1, n)
            : in_column(
                  evaluate(*face.roll, first_lanes(face.roll->cannot_fail ? n : picked.size())), n);
    shown.range = hull(shown.range, rolls.range);
    T* const out = shown.own.get();
    for (const T* roll = rolls.operand.lanes; const std::uint16_t lane : picked)
      out[lane] = *roll++;
  }
  return owned(std::move(shown), active.lanes);
}

// The die without its modifiers, in a column of its own.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::roll_faces(const PoolDie& kind,
                                                          const Active& active) {
  const syntax::Die& die = kind.die;
  const Numbers* const sides = kind.sides;
  const std::size_t n = active.lanes;
  if (sides != nullptr ? sides->range.low == sides->range.high : die.is_run())
    return roll_uniform(sides != nullptr ? Range{1, sides->range.low} : die.range, 1, n);
  if (sides == nullptr && die.is_nested)
    return die.faces.size() == 1 ? owned(evaluate(*die.faces[0].roll, active), n)
                                 : roll_nested(die, active);
  Numbers shown = new_numbers(sides != nullptr ? Range{1, sides->range.high} : die.range);
  if (sides != nullptr) {
    dice_.roll_with_sides(sides->operand.lanes, sides->range.high, shown.own.get(), n);
  } else {
    check_fits(hull(die.range, {0, std::ssize(die.faces)}));
    dice_.roll_listed(die, shown.own.get(), n);
  }
  return shown;
}

// The die with its first so many rerolls, clamps and compounds.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::roll_die(const PoolDie& kind, std::size_t modifiers,
                                                        const Active& wanted) {
  const Active active = lanes_for(kind, wanted);
  meter_.rolled(1);  // Even a die with one face must let a stop through.
  Numbers dice = roll_faces(kind, active);
  const bool is_modified = !kind.term.pool->modifiers.empty();
  for (std::size_t i = 0; is_modified; ++i) {
    check_present(dice, kind.term.place, active);
    if (i == modifiers) break;
    const Modifier& modifier = kind.stages().each[i];
    if (modifier.kind == Modifier::Kind::clamp)
      clamp(dice, *modifier.range, active.lanes);
    else
      repeat(kind, i, modifier, dice, active);
  }
  return dice;
}

template <typename T>
void LanePlayer<T>::clamp(Numbers& dice, Range limits, std::size_t n) {
  dice.range = {limits.clamp(dice.range.low), limits.clamp(dice.range.high)};
  check_fits(dice.range);
  lanes_.clamp(dice.own.get(), band_of<T>(dice.range), n);
}

template <typename T>
void LanePlayer<T>::check_present(const Numbers& dice, const syntax::Place& place,
                                  const Active& active) {
  if (dice.range.low != absent<T> || extent(dice, active).low != absent<T>) return;
  place.fail(fmt::format("in vector lanes, a die of a pool cannot show {}. Use the boost {}.",
                         lowest_value, mention("engine")),
             Error::Kind::limit);
}

template <typename T>
typename LanePlayer<T>::Active LanePlayer<T>::within(Band<T> band, const Numbers& numbers,
                                                     const Active& active) {
  using syntax::Operation;
  Active some = active.view();
  narrow(some, band.low == band.high ? Operation::equal : Operation::greater_equal, numbers.operand,
         {nullptr, band.low}, true);
  if (band.low != band.high && band.high < any_die<T>.high)
    narrow(some, Operation::less_equal, numbers.operand, {nullptr, band.high}, true);
  return some;
}

// The lanes in which the modifier acts on the die.
template <typename T>
typename LanePlayer<T>::Active LanePlayer<T>::matching(const PoolDie& kind,
                                                       const Modifier& modifier,
                                                       const Numbers& dice, const Active& active) {
  if (modifier.range || kind.sides == nullptr)
    return within(band_of<T>(modifier.on(kind.die.range.high)), dice, active);
  Active some = active.view();
  narrow(some, syntax::Operation::equal, dice.operand, kind.sides->operand, true);
  return some;
}

// Rerolls or compounds the dice. Fresh ones get the modifiers `before` this one.
template <typename T>
void LanePlayer<T>::repeat(const PoolDie& kind, std::size_t before, const Modifier& modifier,
                           Numbers& dice, const Active& active) {
  const bool adds = modifier.explodes();
  const Value rounds = adds ? modifier.amount : modifier.repeats() ? most_rerolls : 1;
  bool cannot_overflow = true;
  Range all =
      modified_range(kind.die, std::span(kind.stages().each).first(before), cannot_overflow);
  if (adds) all = compounded_range(all, rounds, cannot_overflow);
  bool goes_on = false;
  if (kind.stands_alone() && active.count == active.lanes && cannot_overflow &&
      all.low > lowest_value) {
    check_fits(dice.range = all);
    goes_on = repeat_in_any_lanes(kind, before, modifier, rounds, dice.own.get(), active.lanes);
  } else {
    Active again = matching(kind, modifier, dice, active);
    const bool must_match =
        kind.sides != nullptr && before == 0 && modifier.kind == Modifier::Kind::reroll &&
        modifier.range->contains(1) && modifier.range->contains(extent(*kind.sides, active).low);
    for (Value round = 0; round < rounds && again.count > 0 && !must_match; ++round) {
      Numbers fresh = roll_die(kind, before, again);
      Active next = matching(kind, modifier, fresh, again);
      if (adds)
        add_term(dice, std::move(fresh), kind.term, again, active);
      else
        assign(dice, std::move(fresh), true, again);
      again = std::move(next);
    }
    goes_on = again.count > 0;
  }
  if (goes_on && modifier.kind == Modifier::Kind::reroll) give_up_rerolling(modifier);
  if (goes_on && modifier.is_open_ended()) give_up_exploding(modifier.place, rounds);
}

// While many lanes match, all are rolled and the rest ignored. Once few do, those are gathered into
// a short column of their own. Returns whether any still match after so many rounds.
template <typename T>
bool LanePlayer<T>::repeat_in_any_lanes(const PoolDie& kind, std::size_t before,
                                        const Modifier& modifier, Value rounds, T* dice,
                                        std::size_t n) {
  constexpr std::size_t sparse_share = 10;
  const Band<T> band = band_of<T>(modifier.on(kind.die.range.high));
  const bool adds = modifier.explodes();
  Numbers last{{dice}};
  std::size_t live = lanes_.count(dice, band, n);
  for (; live > 0 && rounds > 0; --rounds) {
    const bool packs = n > lane_multiple && live * sparse_share <= n;
    Numbers fresh = roll_die(kind, before, {packs ? padded(live) : n});
    T* const rolls = fresh.own.get();
    if (!packs) {
      live = rules_.retry(dice, last.operand.lanes, rolls, band, adds, n);
      last = std::move(fresh);
      continue;
    }
    const auto list = lane_lists_.borrow();
    const std::uint16_t* const lanes = list.get();
    lanes_.find(last.operand.lanes, band, list.get(), n);
    std::fill(rolls + live, rolls + padded(live), absent<T>);
    const bool goes_on =
        repeat_in_any_lanes(kind, before, modifier, rounds - 1, rolls, padded(live));
    for (std::size_t i = 0; i < live; ++i)
      dice[lanes[i]] = adds ? wrapping_add(dice[lanes[i]], rolls[i]) : rolls[i];
    return goes_on;
  }
  return live > 0;
}

}  // namespace kybos::sample
