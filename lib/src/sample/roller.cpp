// Rolls the dice of a tree, one at a time.

#include "sample/roller.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "sample/kept_dice.hpp"

namespace kybos::sample {

using syntax::Kind;
using syntax::Modifier;
using syntax::Node;

Value Roller::evaluate_by_kind(const Node& node) {
  switch (node.kind) {
    case Kind::constant: return node.range.low;
    case Kind::name: return slots_[node.slot];
    case Kind::pool: return roll_pool(node, evaluate(*node.pool->count));
    case Kind::operation:
      return evaluate_operation(node, [this](const Node& operand) { return evaluate(operand); });
    case Kind::conditional:
      return evaluate(*node.operands[evaluate(*node.operands[0]) != 0 ? 1 : 2]);
    case Kind::binding: {
      const Value named = evaluate(*node.operands[0]);
      number(node.slot) = named;
      if (trace_ != nullptr) trace_->say(fmt::format("{} = {}", node.name, named));
      return evaluate(*node.operands[1]);
    }
    case Kind::program: return play(*node.program);
    case Kind::construct: break;
  }
  unreachable();
}

Integer Roller::below(const Integer& bound) {
  const std::size_t bits = mpz_sizeinbase(bound.get_mpz_t(), 2);
  while (true) {
    Integer drawn;
    for (std::size_t have = 0; have < bits; have += 64)
      drawn = (drawn << 64) + gmp_operand(source_.up_to(highest_count));
    drawn >>= (64 - bits % 64) % 64;
    if (drawn < bound) return drawn;
  }
}

// If a point has more than 64 bits, the first ones decide the face unless they are on a mark.
[[gnu::noinline]] const syntax::Face& Roller::face_on_mark(const syntax::Die& die,
                                                           std::uint64_t mark) {
  const Integer point = (die.total() * gmp_operand(mark) + below(die.total())) >> 64U;
  return die.faces[std::ranges::upper_bound(die.ends, point) - die.ends.begin()];
}

inline const syntax::Face& Roller::pick_face(const syntax::Die& die) {
  if (die.marks.empty()) return die.faces[0];
  const std::uint64_t point = source_.up_to(die.last_point);
  const std::size_t face = count_below(die.marks, point);
  const bool is_on_mark =
      die.last_point == highest_count && die.marks[std::min(face, die.marks.size() - 1)] == point;
  return is_on_mark ? face_on_mark(die, point) : die.faces[face];
}

// The die with its first `modifiers` rerolls, clamps and compounds.
[[gnu::always_inline]] inline Value Roller::roll_die(const PoolDie& held, std::size_t modifiers) {
  if (modifiers > 0) return roll_modified_die(held, modifiers);
  meter_.rolled(1);
  Value value = 0;
  if (held.node.pool->sides) {
    value = between(1, held.top);
  } else {
    const syntax::Face& face = pick_face(held.die);
    value = face.roll ? evaluate(*face.roll) : between(face.values.low, face.values.high);
  }
  if (trace_ != nullptr) trace_->add_die(value);
  return value;
}

Value Roller::roll_modified_die(const PoolDie& held, std::size_t modifiers) {
  const Modifier& modifier = held.node.pool->stages.each[modifiers - 1];
  const syntax::Range range = modifier.on(held.top);
  Value value = roll_die(held, modifiers - 1);
  if (modifier.kind == Modifier::Kind::clamp) return range.clamp(value);
  if (modifier.kind == Modifier::Kind::compound)
    return compound(held, modifiers - 1, modifier, value);
  for (Value tries = 0; range.contains(value); ++tries) {
    if (tries == most_rerolls) give_up_rerolling(modifier);
    value = roll_die(held, modifiers - 1);
    if (modifier.kind == Modifier::Kind::reroll_once) break;
  }
  return value;
}

// Hands over a die that has been rolled, and then each extra roll that it earns.
template <typename Function>
void Roller::explode(const PoolDie& held, std::size_t modifiers, const Modifier& explosion,
                     Value value, Function take) {
  take(value);
  for (Value extra = 0; explosion.on(held.top).contains(value); ++extra) {
    if (extra == explosion.amount && explosion.is_open_ended())
      give_up_exploding(explosion.place, extra);
    if (extra == explosion.amount) return;
    value = roll_die(held, modifiers);
    take(value);
  }
}

Value Roller::compound(const PoolDie& held, std::size_t modifiers, const Modifier& explosion,
                       Value value) {
  Wide sum = 0;
  explode(held, modifiers, explosion, value, [&](Value rolled) { sum += rolled; });
  return held.node.place.fit(sum);
}

// What a die adds to the result if it explodes after it is kept.
Wide Roller::score(const PoolDie& held, Value value) {
  const syntax::Stages& stages = held.node.pool->stages;
  if (stages.late_explosion->kind == Modifier::Kind::compound)
    return stages.score(compound(held, stages.each.size(), *stages.late_explosion, value));
  Wide sum = 0;
  explode(held, stages.each.size(), *stages.late_explosion, value,
          [&](Value rolled) { sum += stages.score(rolled); });
  return sum;
}

Value Roller::roll_pool(const Node& node, Value count, std::optional<Value> sides) {
  checked_count(count, node.place);
  if (trace_ == nullptr) return total_of_pool(node, count, sides);
  trace_->start_roll();
  const Value total = total_of_pool(node, count, sides);
  trace_->finish_roll(node, total);
  return total;
}

Value Roller::total_of_pool(const Node& node, Value count, std::optional<Value> sides) {
  const syntax::Pool& pool = *node.pool;
  const syntax::Stages& stages = pool.stages;
  if (pool.sides && !sides) sides = checked_sides(evaluate(*pool.sides), node.place);
  const auto hold = [&](const syntax::Die& die) {
    return PoolDie{node, die, sides.value_or(die.range.high)};
  };

  // Nested pools lay their dice after these and take them away again.
  const std::size_t first = table_.size();
  Wide sum = 0;
  const auto take = [&](Value value) {
    if (stages.selections.empty())
      sum += stages.score(value);
    else
      lay(value, table_);
  };
  for (const syntax::Die& die : pool.dice) {
    for (Value i = 0; i < count; ++i) {
      const Value value = roll_die(hold(die), stages.each.size());
      if (stages.explosion)
        explode(hold(die), stages.each.size(), *stages.explosion, value, take);
      else
        take(value);
    }
  }
  if (stages.selections.empty()) return node.place.fit(sum);

  static_cast<void>(stages.window(count * static_cast<Value>(pool.dice.size())));
  const syntax::Window window = stages.window(static_cast<Value>(table_.size() - first));
  const std::span<Value> laid = std::span(table_).subspan(first);
  if (stages.late_explosion) {
    std::ranges::sort(laid, std::greater{});
    for (Value i = 0; i < window.kept; ++i)
      sum += score(hold(pool.dice[0]), table_[first + window.above + i]);
  } else {
    for (Value& die : laid) die = stages.clamp.clamp(die);
    sum = score_of_window<Value>(laid, window, stages.success);
  }
  table_.resize(first);
  return node.place.fit(sum);
}

void Roller::check_room(const std::vector<Value>& table) const {
  constexpr std::size_t too_few_to_matter = 64;
  if (table.size() >= too_few_to_matter)
    Budget(meter_.control()).reserve(as_double(table.size()) * 4 * sizeof(Value));
}

}  // namespace kybos::sample
