#pragma once

// Rolls the dice terms that keep, drop or count their dice. Kept dice are never sorted.

#include <bit>

#include "sample/kept_dice.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

// A pool's keeps and drops, each turned round where that holds fewer dice aside.
inline std::vector<syntax::Modifier> cheapest_selections(const syntax::Pool& pool,
                                                         syntax::Range count) {
  using Kind = syntax::Modifier::Kind;
  std::vector<syntax::Modifier> selections;
  if (pool.stages.explosion || count.low != count.high || pool.stages.selections.empty())
    return pool.stages.selections;
  const Value dice = count.low * std::ssize(pool.dice);
  const auto [above, kept] = pool.stages.window(dice);
  const Value below = dice - above - kept;
  if (below == 0 && kept < above) return {{.kind = Kind::keep_lowest, .amount = kept}};
  if (above > 0) selections.push_back({.kind = Kind::drop_highest, .amount = above});
  if (below > 0)
    selections.push_back({.kind = kept < below ? Kind::keep_highest : Kind::drop_lowest,
                          .amount = std::min(kept, below)});
  return selections;
}

// Dice pass through a pool's stages one column at a time, so memory depends on how many are kept or
// dropped, and not on how many are rolled. A lane that lacks a die has `absent` there.
template <typename T>
class LanePlayer<T>::Sieve {
 public:
  Sieve(LanePlayer& player, const PoolDie& first_kind, Range count, const Active& active)
      : player_(player),
        first_kind_(first_kind),
        stages_(first_kind.stages()),
        selections_(cheapest_selections(*first_kind.term.pool, count)),
        held_(selections_.size()),
        active_(active),
        sum_(player.owned(constant(0), active.lanes)) {}

  void roll(const PoolDie& kind, const Active& rolling) {
    Numbers dice = rolled(kind, rolling);
    if (!stages_.explosion) return select(std::move(dice), 0);
    explode(kind, *stages_.explosion, std::move(dice), rolling,
            [&](Numbers each) { select(std::move(each), 0); });
  }

  // A keep holds its dice until the last one has come.
  Numbers finish() {
    for (std::size_t stage = 0; stage < held_.size(); ++stage) {
      if (!selections_[stage].keeps()) continue;
      for (Numbers& dice : held_[stage].dice) {
        dice.range = values_;
        select(std::move(dice), stage + 1);
      }
    }
    return std::move(sum_);
  }

 private:
  struct Held {
    std::vector<Numbers> dice;
    std::vector<T*> columns;
  };

  Numbers rolled(const PoolDie& kind, const Active& rolling) {
    Numbers dice = player_.roll_die(kind, stages_.each.size(), rolling);
    values_ = hull(values_, dice.range);
    if (rolling.count < active_.count)
      player_.rules_.omit(dice.own.get(), rolling.mask.lanes, 0, rolling.lanes);
    return dice;
  }

  // Hands over the dice, and then each column of extra dice that they earn.
  template <typename Take>
  void explode(const PoolDie& kind, const Modifier& explosion, Numbers dice, const Active& rolling,
               Take take) {
    if (kind.stands_alone() && active_.count == active_.lanes)
      return explode_in_every_lane(kind, explosion, std::move(dice), take);
    Active exploding = player_.matching(kind, explosion, dice, rolling);
    take(std::move(dice));
    for (Value extra = 0; extra < explosion.amount && exploding.count > 0; ++extra) {
      Numbers fresh = rolled(kind, exploding);
      exploding = player_.matching(kind, explosion, fresh, exploding);
      take(std::move(fresh));
    }
    if (exploding.count > 0 && explosion.is_open_ended())
      give_up_exploding(explosion.place, explosion.amount);
  }

  // The same rolls with no masks, since a die that is absent earns no other.
  template <typename Take>
  void explode_in_every_lane(const PoolDie& kind, const Modifier& explosion, Numbers dice,
                             Take take) {
    const Band<T> band = band_of<T>(explosion.on(kind.die.range.high));
    std::size_t exploding = player_.lanes_.count(dice.own.get(), band, active_.lanes);
    for (Value extra = 0; extra < explosion.amount && exploding > 0; ++extra) {
      Numbers fresh = rolled(kind, active_);
      exploding = player_.rules_.explode(dice.own.get(), fresh.own.get(), band, active_.lanes);
      take(std::exchange(dice, std::move(fresh)));
    }
    take(std::move(dice));
    if (exploding > 0 && explosion.is_open_ended())
      give_up_exploding(explosion.place, explosion.amount);
  }

  // A stage holds its most extreme dice, and lets go of the least extreme once it is full.
  void select(Numbers dice, std::size_t stage) {
    if (stage == held_.size()) return add(std::move(dice));
    const Modifier& selection = selections_[stage];
    Held& held = held_[stage];
    player_.keeps_.sift(held.columns, dice.own.get(), selection.from_top(), active_.lanes);
    dice.range = values_;
    if (std::cmp_less(held.columns.size(), selection.amount)) {
      held.columns.push_back(dice.own.get());
      held.dice.push_back(std::move(dice));
    } else if (selection.drops()) {
      select(std::move(dice), stage + 1);
    }
  }

  void add(Numbers dice) {
    const auto& late = stages_.late_explosion;
    if (late && late->kind == Modifier::Kind::explode)
      return explode(first_kind_, *late, std::move(dice), active_,
                     [&](const Numbers& each) { score(each); });
    if (late) {
      const Active present = player_.within(any_die<T>, dice, active_);
      if (present.count > 0) player_.repeat(first_kind_, stages_.each.size(), *late, dice, present);
      if (present.count < active_.count)
        player_.rules_.omit(dice.own.get(), present.mask.lanes, 0, active_.lanes);
    }
    score(dice);
  }

  void score(const Numbers& dice) {
    const Range clamped{stages_.clamp.clamp(dice.range.low), stages_.clamp.clamp(dice.range.high)};
    check_fits(clamped);
    const Range each = hull(Range{0, 0}, stages_.success ? Range{0, 1} : clamped);
    std::optional<Band<T>> success;
    if (stages_.success) success = band_of<T>(*stages_.success);
    const auto add_to = [&](Numbers& sum) {
      player_.rules_.score(sum.own.get(), dice.own.get(), band_of<T>(stages_.clamp), success,
                           active_.lanes);
      sum.range = {sum.range.low + each.low, sum.range.high + each.high};
    };
    if (fits(syntax::Bounds{Wide{sum_.range.low} + each.low, Wide{sum_.range.high} + each.high}))
      return add_to(sum_);
    Numbers scores = player_.owned(constant(0), active_.lanes);
    add_to(scores);
    player_.add_term(sum_, std::move(scores), first_kind_.term, active_, active_);
  }

  LanePlayer& player_;
  PoolDie first_kind_;  // Only a pool of one kind explodes after it is kept.
  const syntax::Stages& stages_;
  std::vector<Modifier> selections_;
  std::vector<Held> held_;
  const Active& active_;
  Range values_{highest_value, lowest_value};  // Holds every die so far
  Numbers sum_;
};

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::score_in_stages(const syntax::Node& term,
                                                               const Numbers& count,
                                                               const Numbers* sides,
                                                               const Active& active) {
  Sieve sieve(*this, {term, term.pool->dice[0], sides}, count.range, active);
  for (const syntax::Die& die : term.pool->dice)
    for_each_die(count, 0, active, [&](const Active& rolling) {
      sieve.roll({term, die, sides}, rolling);
    });
  return sieve.finish();
}

// The kept dice are the best so many, less the best few that come before them.
template <typename T>
void LanePlayer<T>::sum_window(T* out, std::span<const T* const> dice, syntax::Window window,
                               Range values, std::size_t n) {
  const Value below = std::ssize(dice) - window.above - window.kept;
  const Best skipped{to_size(std::min(window.above, below)), window.above <= below};
  keeps_.sum_of_best(out, dice, {skipped.count + to_size(window.kept), skipped.from_top},
                     band_of<T>(values), n);
  if (skipped.count == 0) return;
  const Column before = columns_.borrow();
  keeps_.sum_of_best(before.get(), dice, skipped, band_of<T>(values), n);
  lanes_.subtract(out, before.get(), n);
}

// For dice that any lane may take. A strip of lanes takes all its dice from a few columns, which
// stay in the nearest cache while the best are found.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::score_in_strips(const syntax::Node& term,
                                                               Value count, std::size_t n) {
  const syntax::Stages& stages = term.pool->stages;
  const std::size_t each = to_size(count);
  const std::size_t all = each * term.pool->dice.size();
  check_fits(static_cast<Value>(all));
  const syntax::Window window = stages.window(static_cast<Value>(all));
  const std::size_t widest =
      std::clamp(std::bit_floor(2 * batch_lanes / all), lane_multiple, batch_lanes);
  Numbers sum = new_numbers({highest_value, lowest_value});
  std::vector<Column> columns;
  std::vector<const T*> dice(all);
  for (std::size_t first = 0; first < n; first += widest) {
    const std::size_t width = std::min(widest, n - first);
    Range values{highest_value, lowest_value};
    auto next = dice.begin();
    for (const syntax::Die& die : term.pool->dice) {
      for (std::size_t done = 0; done < each; done += batch_lanes / width) {
        const std::size_t lanes = std::min(each - done, batch_lanes / width) * width;
        Numbers rolled = roll_die({term, die, nullptr}, stages.each.size(), {lanes, lanes});
        if (stages.clamp != Range{}) clamp(rolled, stages.clamp, lanes);
        values = hull(values, rolled.range);
        for (std::size_t lane = 0; lane < lanes; lane += width)
          *next++ = rolled.operand.lanes + lane;
        columns.push_back(std::move(rolled.own));
      }
    }
    sum.range = hull(sum.range, {values.low * window.kept, values.high * window.kept});
    check_fits(sum.range);
    sum_window(sum.own.get() + first, dice, window, values, width);
    columns.clear();
  }
  return sum;
}

// A column for each die.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::score_of_laid_dice(const syntax::Node& term,
                                                                  Value count, const Numbers* sides,
                                                                  const Active& active) {
  const syntax::Stages& stages = term.pool->stages;
  const std::size_t n = active.lanes;
  const Value all = count * std::ssize(term.pool->dice);
  // A term within a face lays its dice after these, and takes them away again.
  const std::size_t first = laid_.size();
  Range values{highest_value, lowest_value};
  for (const syntax::Die& die : term.pool->dice) {
    for (Value i = 0; i < count; ++i) {
      Numbers dice = roll_die({term, die, sides}, stages.each.size(), active);
      if (stages.clamp != Range{}) clamp(dice, stages.clamp, n);
      values = hull(values, dice.range);
      laid_.push_back(dice.own.get());
      laid_columns_.push_back(std::move(dice.own));
    }
  }
  const std::span<const T* const> laid = std::span(laid_).subspan(first);
  const syntax::Window window = stages.window(all);
  const syntax::Bounds bounds = syntax::Bounds::product({window.kept, window.kept}, values);
  Numbers sum;
  if (fits(bounds)) {
    sum = new_numbers({static_cast<Value>(bounds.low), static_cast<Value>(bounds.high)});
    sum_window(sum.own.get(), laid, window, values, n);
  } else {
    if (sizeof(T) < sizeof(Value)) throw TooNarrow();
    sum = lane_by_lane(active, [&](std::size_t lane) {
      return term.place.fit(
          score_of_window<Value>(dice_in_lane({{laid.begin(), laid.end()}}, lane), window, {}));
    });
  }
  laid_.resize(first);
  laid_columns_.resize(first);
  return sum;
}

// From the top, the successes come after the dice that are too high, and end with those that are
// high enough. The part of that stretch which lies in the window counts.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::successes_in_window(const syntax::Node& term,
                                                                   Value count,
                                                                   const Numbers* sides,
                                                                   const Active& active) {
  const syntax::Stages& stages = term.pool->stages;
  const std::size_t n = active.lanes;
  const Value all = count * std::ssize(term.pool->dice);
  const Band<T> success = band_of<T>(*stages.success);
  const Band<T> not_too_high = band_of<T>({lowest_value, stages.success->high});
  Numbers end = owned(constant(0), n);
  const Numbers low_enough = owned(constant(0), n);
  Numbers too_high = owned(constant(all), n);
  for (const syntax::Die& die : term.pool->dice) {
    for (Value i = 0; i < count; ++i) {
      Numbers dice = roll_die({term, die, sides}, stages.each.size(), active);
      if (stages.clamp != Range{}) clamp(dice, stages.clamp, n);
      rules_.score(end.own.get(), dice.own.get(), any_die<T>, success, n);
      rules_.score(low_enough.own.get(), dice.own.get(), any_die<T>, not_too_high, n);
    }
  }
  const auto [above, kept] = stages.window(all);
  lanes_.subtract(too_high.own.get(), low_enough.own.get(), n);
  end = unchecked(syntax::Operation::sum, std::move(end), too_high, {0, kept}, n);
  for (T* const rank : {end.own.get(), too_high.own.get()})
    lanes_.clamp(rank, band_of<T>({above, above + kept}), n);
  lanes_.subtract(end.own.get(), too_high.own.get(), n);
  return end;
}

// Here the lanes are the dice of one trial.
template <typename T>
Value LanePlayer<T>::score_of_one_trial(const syntax::Node& term, Value count,
                                        const Numbers* sides) {
  const syntax::Stages& stages = term.pool->stages;
  const auto& explosion = stages.explosion;
  std::vector<T> table;
  for (const syntax::Die& die : term.pool->dice) {
    const PoolDie kind{term, die, sides};
    for (Value left = count, extra = 0; left > 0; ++extra) {
      Budget(meter_.control())
          .reserve((as_double(table.size()) + as_double(left)) * 2 * sizeof(Value));
      Value earned = 0;
      for (; left > 0; left -= std::min<Value>(left, batch_lanes)) {
        const Active some = first_lanes(to_size(std::min<Value>(left, batch_lanes)));
        Numbers dice = roll_die(kind, stages.each.size(), some);
        if (explosion) earned += static_cast<Value>(matching(kind, *explosion, dice, some).count);
        if (stages.clamp != Range{}) clamp(dice, stages.clamp, some.lanes);
        table.insert(table.end(), dice.own.get(), dice.own.get() + some.count);
      }
      if (earned > 0 && extra == explosion->amount && explosion->is_open_ended())
        give_up_exploding(explosion->place, extra);
      left = earned > 0 && extra < explosion->amount ? earned : 0;
    }
  }
  return term.place.fit(
      score_of_window<T>(table, stages.window(std::ssize(table)), stages.success));
}

template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::score_trial_by_trial(const syntax::Node& term,
                                                                    const Numbers& count,
                                                                    const Numbers* sides,
                                                                    const Active& active) {
  const bool reads_names = !std::ranges::all_of(term.pool->dice, &syntax::Die::stands_alone);
  return lane_by_lane(active, [&](std::size_t lane) {
    const Numbers own_sides = constant(sides != nullptr ? (*sides)[lane] : 0);
    const Value own_count = count[lane];
    std::vector<Slot> wholes;
    for (const std::size_t name : reads_names ? term.names : program::Slots{}) {
      const std::vector same_lane(batch_lanes, static_cast<std::uint16_t>(lane));
      wholes.push_back(std::exchange(slots_[name], gathered(slots_[name], same_lane)));
    }
    const Value score =
        score_of_one_trial(term, own_count, sides != nullptr ? &own_sides : nullptr);
    for (std::size_t i = 0; i < wholes.size(); ++i) slots_[term.names[i]] = std::move(wholes[i]);
    return score;
  });
}

// Laying the dice out and sieving them draw alike, so the choice between those may go by T.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::score_of_kept_dice(const syntax::Node& term,
                                                                  const Numbers& count,
                                                                  const Numbers* sides,
                                                                  const Active& active) {
  constexpr Value most_sieved = 128;  // Held aside
  constexpr Value most_laid = 800;
  constexpr Value most_in_strips = 16'000;
  const syntax::Stages& stages = term.pool->stages;
  const Value kinds = std::ssize(term.pool->dice);
  // So that a large pool is not rolled in vain.
  if (term.names.empty() && term.cannot_fail) check_fits(term.range);
  const syntax::Window fewest = stages.window(count.range.low * kinds);
  const Value most = count.range.high * kinds;
  const bool is_fixed =
      count.range.low == count.range.high && !stages.explosion && !stages.late_explosion;
  if (is_fixed && stages.success) return successes_in_window(term, count.range.low, sides, active);
  if (is_fixed && term.cannot_fail && fewest.kept > 0 && most <= most_in_strips &&
      sides == nullptr && std::ranges::all_of(term.pool->dice, &syntax::Die::stands_alone))
    return score_in_strips(term, count.range.low, active.lanes);
  Value held =
      is_fixed ? std::min(fewest.kept + std::min(fewest.above, most - fewest.above - fewest.kept),
                          most - fewest.kept)
               : std::ranges::max(stages.selections, {}, &Modifier::amount).amount;
  if (!stages.explosion) held = std::min(held, most);
  // If only a few dice are kept or dropped, laying all out pays while they fit the nearest cache.
  const double cache = held <= 2 ? 64e3 : 8e6;
  const double bytes = as_double(most) * batch_lanes * sizeof(T);
  const bool is_laid = held > most_sieved
                           ? most <= most_laid
                           : bytes <= std::min(cache, meter_.control().limits.memory / 64);
  if (is_fixed && held > 0 && is_laid)
    return score_of_laid_dice(term, count.range.low, sides, active);
  if (held > most_sieved && !stages.late_explosion)
    return score_trial_by_trial(term, count, sides, active);
  return score_in_stages(term, count, sides, active);
}

}  // namespace kybos::sample
