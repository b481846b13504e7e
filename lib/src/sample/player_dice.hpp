#pragma once

// Rolls the pools of a program and draws its cards, with a column for each die.

#include <utility>

#include "base/fail.hpp"
#include "sample/faces.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
T* LanePlayer<T>::add_die(DiceColumns& pool, std::vector<Column>& owner, Column die) {
  meter_.rolled(1);
  // Ranks and sizes are computed in lanes too.
  check_fits(2 * std::ssize(pool.dice) + 4);
  T* const column = owner.emplace_back(std::move(die)).get();
  if (pool.dice.empty()) pool.dice.reserve(16);
  pool.dice.push_back(column);
  return column;
}

// An end of a band of dice, which is never `absent`.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::bound(const syntax::Node& node,
                                                     const Active& active) {
  if (node.is_fixed())
    return {{nullptr,
             static_cast<T>(std::clamp<Value>(node.range.low, any_die<T>.low, any_die<T>.high))}};
  Numbers numbers = evaluate(node, active);
  if (numbers.range.low > absent<T>) return numbers;
  return unchecked(syntax::Operation::maximum, std::move(numbers), {{nullptr, any_die<T>.low}}, {},
                   active.lanes);
}

template <typename T>
void LanePlayer<T>::roll_dice(const program::Statement& statement, const Active& active) {
  const std::size_t n = active.lanes;
  const Numbers count = evaluate(*statement.value, active);
  const Range counts = extent(count, active);
  checked_count(counts.low, statement.place);
  const auto& explosion = statement.explosion;
  Slot rolled{.pool = DiceColumns{.is_full = counts.low == counts.high && !explosion}};

  // Only a die that can fail, or that explodes, needs to know in which lanes it is wanted.
  const bool needs_mask = explosion || !statement.die->cannot_fail || !statement.die->names.empty();
  // Only the lanes whose key is above `index` get the die.
  const auto roll_die = [&](const Active& rolling, const T* key, Value index) {
    meter_.rolled(n);
    Numbers die = owned(evaluate(*statement.die, rolling), n);
    check_present(die, statement.place, rolling);
    rolled.pool->values = rolled.dice.empty() ? die.range : hull(rolled.pool->values, die.range);
    T* const column = add_die(*rolled.pool, rolled.dice, std::move(die.own));
    if (key != nullptr) rules_.omit(column, key, static_cast<T>(index), n);
    return column;
  };
  Active rolling = active.view();
  for (Value i = 0; i < counts.high; ++i) {
    const bool is_in_all = i < counts.low;
    if (needs_mask && !is_in_all)
      narrow(rolling, syntax::Operation::greater, count.operand, constant(i).operand, true);
    const T* last = roll_die(rolling, is_in_all ? nullptr : count.operand.lanes, i);
    Active exploding = rolling.view();
    for (Value extra = 0; explosion && (extra < explosion->depth || explosion->is_open_ended());
         ++extra) {
      narrow(exploding, syntax::Operation::less_equal, bound(*explosion->low, active).operand,
             {last}, true);
      narrow(exploding, syntax::Operation::greater_equal, bound(*explosion->high, active).operand,
             {last}, true);
      if (exploding.count == 0) break;
      if (extra == explosion->depth) give_up_exploding(statement.place, extra);
      last = roll_die(exploding, exploding.mask.lanes, 0);
    }
  }
  slots_[statement.slot] = std::move(rolled);
}

// Each card is one of those that are left, counted past the places that have been taken.
template <typename T>
void LanePlayer<T>::deal_cards(const program::Statement& statement, const Active& active) {
  constexpr Value most_listed = 1 << 16;
  const std::size_t n = active.lanes;
  const syntax::Die& deck = statement.die->pool->dice[0];
  const Value cards = to_value(deck.total());
  const Numbers count = evaluate(*statement.value, active);
  const Range counts = extent(count, active);
  for (const Value end : {counts.low, counts.high})
    program::checked_draw(end, cards, statement.place);
  for (const Value value : {cards, deck.range.high}) check_fits(value);
  check_present(constant(deck.range.low), statement.place, active);
  std::vector<T>& listed = cards_[&deck];
  while (cards <= most_listed && std::ssize(listed) < cards)
    listed.push_back(static_cast<T>(card_at(deck, std::ssize(listed))));

  Slot dealt{.pool = DiceColumns{.values = deck.range, .is_full = counts.low == counts.high}};
  std::vector<Numbers> taken;  // In rising order
  std::vector<T*> taken_columns;
  for (Value i = 0; i < counts.high; ++i) {
    Numbers place = roll_uniform({0, cards - i - 1}, 1, n);
    for (const Numbers& earlier : taken) {
      const Numbers is_past =
          unchecked(syntax::Operation::greater_equal, place.view(), earlier, {0, 1}, n);
      place = unchecked(syntax::Operation::sum, std::move(place), is_past, {0, cards}, n);
    }
    T* const card = new_die(*dealt.pool, dealt.dice);
    for (std::size_t lane = 0; lane < n; ++lane)
      card[lane] = listed.empty() ? static_cast<T>(card_at(deck, place[lane]))
                                  : listed[static_cast<std::size_t>(place[lane])];
    if (i >= counts.low) rules_.omit(card, count.operand.lanes, static_cast<T>(i), n);
    keeps_.sift(taken_columns, place.own.get(), false, n);
    taken_columns.push_back(place.own.get());
    taken.push_back(std::move(place));
    meter_.rolled(n * taken.size() / 16);
  }
  slots_[statement.slot] = std::move(dealt);
}

}  // namespace kybos::sample
