// Rolls the dice of a program, one at a time.

#include "sample/roller.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "sample/faces.hpp"
#include "sample/kept_dice.hpp"

namespace kybos::sample {

using syntax::Modifier;
using syntax::Node;

Value Roller::evaluate(const Node& node) {
  switch (node.kind) {
    case syntax::Kind::constant: return node.range.low;
    case syntax::Kind::name: return values_[node.slot];
    case syntax::Kind::operation: return operation(node);
    case syntax::Kind::conditional:
      return evaluate(*node.operands[evaluate(*node.operands[0]) != 0 ? 1 : 2]);
    case syntax::Kind::pool: return roll_term(node);
    case syntax::Kind::program: return play(*node.program);
    case syntax::Kind::construct: break;
  }
  unreachable();
}

Value Roller::operation(const Node& node) {
  Value value = evaluate(*node.operands[0]);
  if (node.operands.size() == 1) return program::apply(node, value);
  if (node.op->decided_by == Value{value != 0}) return *node.op->decided_by;
  for (const syntax::NodePtr& operand : std::span(node.operands).subspan(1))
    value = program::apply(node, value, evaluate(*operand));
  return value;
}

// The die with its first `modifiers` rerolls, clamps and compounds.
[[gnu::always_inline]] inline Value Roller::roll_die(const PoolDie& held, std::size_t modifiers) {
  if (modifiers > 0) return roll_modified_die(held, modifiers);
  meter_.rolled(1);
  Value value = 0;
  if (held.node.pool->sides) {
    value = pick_from({1, held.top}, source_);
  } else {
    const syntax::Face& face = held.die.faces[pick_face(held.die, source_)];
    value = face.roll ? evaluate(*face.roll) : pick_from(face.values, source_);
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

Value Roller::roll_term(const Node& node) {
  const Value count = checked_count(evaluate(*node.pool->count), node.place);
  if (trace_ == nullptr) return total_of_term(node, count);
  trace_->start_roll();
  const Value total = total_of_term(node, count);
  trace_->finish_roll(node, total);
  return total;
}

Value Roller::total_of_term(const Node& node, Value count) {
  const syntax::Pool& pool = *node.pool;
  const syntax::Stages& stages = pool.stages;
  std::optional<Value> sides;
  if (pool.sides) sides = checked_sides(evaluate(*pool.sides), node.place);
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
