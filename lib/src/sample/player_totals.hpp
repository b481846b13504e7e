#pragma once

// Rolls the dice of a program that give one number, where their count, sides or faces are computed.

#include <utility>

#include "notation/build.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

// Where the Machine finds a rolled number of dice. No program has so many slots.
inline constexpr std::size_t slot_of_count = ~std::size_t{0};

inline bool has_plain_faces(const syntax::Die& die) {
  return std::ranges::all_of(die.faces, [](const syntax::Face& face) {
    return !face.roll || (face.roll->is_plain && face.roll->names.empty());
  });
}

template <typename T>
void Player<T>::copy_to_roller(const syntax::Node& node, std::size_t lane) {
  for (const std::size_t name : node.names) {
    if (name == slot_of_count) continue;
    if (slots_[name].pile)
      roller_.dice(name) = dice_in_lane(*slots_[name].pile, lane);
    else
      roller_.number(name) = slots_[name].numbers[lane];
  }
}

template <typename T>
typename Player<T>::Numbers Player<T>::total_of_pool(const syntax::Node& node,
                                                     const Active& active) {
  const syntax::Pool& pool = *node.pool;
  Numbers count = evaluate(*pool.count, active);
  count.range = extent(count, active);
  checked_count(count.range.low, node.place);
  if (pool.sides) return total_with_sides(node, count, active);
  if (std::ranges::all_of(pool.dice, has_plain_faces))
    return total_of_plain(node, count, {}, active);
  if (pool.modifiers.empty() && pool.dice.size() == 1 && pool.dice[0].faces.size() == 1)
    return total_of_faces(node, count, active);
  return total_by_roller(node, count, nullptr, active);
}

template <typename T>
typename Player<T>::Numbers Player<T>::total_by_roller(const syntax::Node& node,
                                                       const Numbers& count, const Numbers* sides,
                                                       const Active& active) {
  return lane_by_lane(active, [&](std::size_t lane) {
    copy_to_roller(node, lane);
    return roller_.roll_pool(
        node, count[lane], sides != nullptr ? std::optional<Value>((*sides)[lane]) : std::nullopt);
  });
}

// Plain dice are compiled for the range that their number has in the batch, and for their sides.
template <typename T>
typename Player<T>::Numbers Player<T>::total_of_plain(const syntax::Node& node,
                                                      const Numbers& count,
                                                      std::optional<Value> sides,
                                                      const Active& active) {
  constexpr std::size_t most_compiled = 1000;
  if (by_count_.size() > most_compiled) by_count_.clear();
  PlainRoll& plain = by_count_[{&node, count.range.low, count.range.high, sides}];
  if (!plain.node) {
    syntax::Pool pool = *node.pool;
    pool.count = syntax::make_name(slot_of_count, "", count.range, node.place);
    if (sides) pool.sides = syntax::make_constant(*sides);
    const syntax::NodePtr specialised = make_pool(std::move(pool), node.place);
    plain = compile(specialised, *specialised);
  }
  if (!plain.step) return total_by_roller(*plain.node, count, nullptr, active);
  const Numbers counts = chosen({active.mask}, count, constant(count.range.low), active.lanes);
  machine_.bind(slot_of_count, counts.operand.lanes);
  Numbers rolled = new_numbers(plain.node->range);
  plain.step(rolled.own.get(), active.lanes);
  return rolled;
}

// If the lanes have few kinds of die, each kind is rolled in all of them and kept where it belongs.
// A kind that is rolled again might be refused as endless in lanes that roll none of it.
template <typename T>
typename Player<T>::Numbers Player<T>::total_with_sides(const syntax::Node& node,
                                                        const Numbers& count,
                                                        const Active& active) {
  constexpr std::uint64_t most_kinds = 20;
  const Numbers sides = evaluate(*node.pool->sides, active);
  const Range kinds = extent(sides, active);
  checked_sides(kinds.low, node.place);
  const bool repeats = std::ranges::any_of(node.pool->modifiers, &syntax::Modifier::repeats);
  if (gap(kinds.low, kinds.high) < most_kinds && !(repeats && count.range.low == 0)) {
    Numbers total = constant(0);
    for (std::uint64_t step = 0; step <= gap(kinds.low, kinds.high); ++step) {
      const Value kind = advance(kinds.low, step);
      Active some = active.view();
      narrow(some, syntax::Operation::equal, sides.operand, constant(kind).operand, true);
      if (some.count > 0) assign(total, total_of_plain(node, count, kind, some), true, some);
    }
    return total;
  }
  if (!node.pool->modifiers.empty()) return total_by_roller(node, count, &sides, active);
  return lane_by_lane(active, [&](std::size_t lane) {
    Wide sum = count[lane];
    for (T die = 0; die < count[lane]; ++die, meter_.rolled(1))
      sum += source().up_to(gap(1, sides[lane]));
    return node.place.fit(sum);
  });
}

// The sum of so many rolls of a die's one face.
template <typename T>
typename Player<T>::Numbers Player<T>::total_of_faces(const syntax::Node& node,
                                                      const Numbers& count, const Active& active) {
  const syntax::Node adding{.op = &operator_for(syntax::Operation::sum), .place = node.place};
  Numbers sum = constant(0);
  Active rolling = active.view();
  for (Value die = 0; die < count.range.high; ++die) {
    meter_.rolled(active.lanes);
    if (die >= count.range.low)
      keep(rolling, unchecked(syntax::Operation::greater, count.view(), constant(die), {0, 1},
                              active.lanes));
    Numbers face = evaluate(*node.pool->dice[0].faces[0].roll, rolling);
    assign(sum, checked(adding, sum.view(), std::move(face), rolling), true, rolling);
  }
  return sum;
}

}  // namespace kybos::sample
