#pragma once

// Rolls the dice terms in which lanes need different numbers of dice, and keep them all.
//
// It does not matter which die earned an extra one, so a lane only counts the dice that it is owed.
// Each round gives one to every lane that waits, and once few do, those are packed.

#include "notation/bounds.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

// The most dice that a lane may take.
inline double most_owed(const syntax::Stages& stages, Value count) {
  return as_double(count) * (stages.explosion ? as_double(stages.explosion->amount) + 1 : 1);
}

// Any lane must be able to take any die, with no overflow. An explosion must have no depth, since
// that is counted die by die, and must be known to end soon.
inline bool can_be_owed(const syntax::Pool& pool, Value count) {
  constexpr Value most_extra_rolls = 100'000;
  const syntax::Stages& stages = pool.stages;
  const auto& explosion = stages.explosion;
  if (pool.sides || pool.dice.size() > 1 || !pool.dice[0].stands_alone ||
      stages.clamp != syntax::Range{} ||
      (explosion && !(explosion->is_open_ended() && explosion->amount < most_extra_rolls)))
    return false;
  bool cannot_overflow = true;
  const syntax::Range die = modified_range(pool.dice[0], stages.each, cannot_overflow);
  const double largest = stages.success ? 1 : std::max(-as_double(die.low), as_double(die.high));
  return cannot_overflow && most_owed(stages, count) * std::max(largest, 1.0) < 0x1p62;
}

// Rolls the next die of every lane, and widens the range of the score to take it.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::die_to_score(const PoolDie& kind, Numbers& score,
                                                            std::size_t n) {
  Numbers die = roll_die(kind, kind.stages().each.size(), {n, n});
  const Range points = hull({0, 0}, kind.stages().success ? Range{0, 1} : die.range);
  check_fits(score.range = {score.range.low + points.low, score.range.high + points.high});
  return die;
}

// `waiting` lanes are owed a die.
template <typename T>
void LanePlayer<T>::pay(const PoolDie& kind, const Scoring<T>& scoring, double rounds_left,
                        Numbers& score, T* owed, std::size_t waiting, std::size_t n) {
  constexpr std::size_t sparse_share = 8;
  for (; waiting > 0 && (n == lane_multiple || waiting * sparse_share > n); --rounds_left) {
    if (rounds_left < 1)
      give_up_exploding(kind.stages().explosion->place, kind.stages().explosion->amount);
    const Numbers die = die_to_score(kind, score, n);
    waiting = rules_.take_owed(score.own.get(), owed, die.own.get(), scoring, n);
  }
  if (waiting == 0) return;
  const auto list = lane_lists_.borrow();
  const std::span lanes(list.get(), lanes_.find(owed, {1, any_die<T>.high}, list.get(), n));
  Numbers packed_score = owned(constant(0), padded(waiting));
  packed_score.range = score.range;
  const Numbers packed_owed = owned(constant(0), padded(waiting));
  for (T* to = packed_owed.own.get(); const std::uint16_t lane : lanes) *to++ = owed[lane];
  pay(kind, scoring, rounds_left, packed_score, packed_owed.own.get(), waiting, padded(waiting));
  T* const out = score.own.get();
  for (const T* more = packed_score.own.get(); const std::uint16_t lane : lanes)
    out[lane] = wrapping_add(out[lane], *more++);
  score.range = packed_score.range;
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::score_of_owed_dice(const syntax::Node& term,
                                                                  const Numbers& count,
                                                                  const Active& active) {
  const std::size_t n = active.lanes;
  const PoolDie kind{term, term.pool->dice[0], nullptr};
  const syntax::Stages& stages = kind.stages();
  Scoring<T> scoring;
  if (stages.success) scoring.success = band_of<T>(*stages.success);
  if (stages.explosion) scoring.explodes = band_of<T>(stages.explosion->on(kind.die.range.high));

  // The dice that every lane has need no count.
  const Value common = count.range.low;
  const bool is_uniform = term.pool->modifiers.empty() && kind.die.is_run();
  Numbers score = is_uniform ? roll_uniform(kind.die.range, common, n) : owned(constant(0), n);
  Numbers owed = count.range.high == common
                     ? owned(constant(0), n)
                     : unchecked(syntax::Operation::sum, count.view(), constant(-common), {}, n);
  for (Value die = 0; die < common && !is_uniform; ++die)
    rules_.take(score.own.get(), owed.own.get(), die_to_score(kind, score, n).own.get(), scoring,
                n);

  if (active.count < n) owed = chosen({active.mask}, owed, constant(0), n);
  pay(kind, scoring, most_owed(stages, count.range.high) - as_double(common), score, owed.own.get(),
      lanes_.count(owed.own.get(), {1, any_die<T>.high}, n), n);
  return score;
}

}  // namespace kybos::sample
