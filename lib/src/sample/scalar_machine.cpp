#include "sample/scalar_machine.hpp"

#include <utility>

#include "base/fail.hpp"
#include "sample/kept_dice.hpp"

namespace kybos::sample {

using syntax::Kind;
using syntax::Node;
using syntax::Range;

ScalarMachine::ScalarMachine(StreamSource& source, Meter meter, std::size_t slots)
    : source_(source), meter_(meter), roller_(source, meter) {
  roller_.number(slots);  // So that no slot moves later
}

ScalarMachine::Step ScalarMachine::compile(const Node& node) {
  const auto operand = [&](std::size_t i) { return compile(*node.operands[i]); };
  switch (node.kind) {
    case Kind::constant: return {&node.range.low};
    case Kind::name: return {&roller_.number(node.slot)};
    case Kind::pool: return compile_pool(node);
    case Kind::operation: return compile_operation(node);
    case Kind::conditional:
      return {.compute = [test = operand(0), yes = operand(1), no = operand(2)] {
        return test() != 0 ? yes() : no();
      }};
    case Kind::binding:
      return {.compute = [&slot = roller_.number(node.slot), roll = operand(0), rest = operand(1)] {
        slot = roll();
        return rest();
      }};
    case Kind::construct:
    case Kind::program: break;  // The Player plays programs.
  }
  unreachable();
}

ScalarMachine::Step ScalarMachine::compile_operation(const Node& node) {
  Step first = compile(*node.operands[0]);
  if (node.operands.size() == 1)
    return {.compute = [&node, first = std::move(first)] { return apply(node, first()); }};
  std::vector<Step> rest;
  for (const auto& operand : std::span(node.operands).subspan(1)) rest.push_back(compile(*operand));
  return {.compute = [&node, first = std::move(first), rest = std::move(rest),
                      decided_by = node.op->decided_by] {
    Value value = first();
    if (decided_by && *decided_by == Value{value != 0}) return *decided_by;
    for (const Step& next : rest) value = apply(node, value, next());
    return value;
  }};
}

// Calls take(die) for each of so many dice, with a pause now and then for a stop.
template <typename Take>
void ScalarMachine::roll_run(Value count, Range faces, Take take) {
  constexpr Value at_once = 1 << 16;
  for (Value left = count; left > 0; left -= at_once) {
    const std::size_t dice = to_size(std::min(left, at_once));
    meter_.rolled(dice);
    if (faces.low == faces.high) {
      for (std::size_t i = 0; i < dice; ++i) take(faces.low);
    } else {
      source_.each_up_to(dice, gap(faces.low, faces.high),
                         [&](std::uint64_t steps) { take(advance(faces.low, steps)); });
    }
  }
}

// A step that settles the number of dice and their faces, and gives total(count, faces).
template <typename Total>
ScalarMachine::Step ScalarMachine::compile_run(const Node& node, Total total) {
  const syntax::Pool& pool = *node.pool;
  if (!pool.sides && pool.count->kind == Kind::constant && pool.count->range.low >= 0) {
    return {.compute = [&node, total, count = pool.count->range.low, faces = pool.dice[0].range] {
      return node.place.fit(total(count, faces));
    }};
  }
  return {.compute = [&node, total, count = compile(*pool.count), listed = pool.dice[0].range,
                      has_sides = pool.sides != nullptr,
                      sides = pool.sides ? compile(*pool.sides) : Step{}] {
    const Value dice = checked_count(count(), node.place);
    const Range faces = has_sides ? Range{1, checked_sides(sides(), node.place)} : listed;
    return node.place.fit(total(dice, faces));
  }};
}

ScalarMachine::Step ScalarMachine::compile_pool(const Node& node) {
  constexpr Value most_laid = 1 << 20;
  const syntax::Pool& pool = *node.pool;
  const syntax::Stages& stages = pool.stages;
  const bool is_run = pool.dice.size() == 1 && pool.dice[0].is_run() && stages.each.empty() &&
                      !stages.explosion && !stages.late_explosion;
  if (is_run && pool.modifiers.empty()) {
    return compile_run(node, [this](Value count, Range faces) {
      Wide sum = 0;
      roll_run(count, faces, [&](Value die) { sum += die; });
      return sum;
    });
  }
  if (is_run && stages.selections.empty()) {
    return compile_run(node, [this, &stages](Value count, Range faces) {
      Wide sum = 0;
      roll_run(count, faces, [&](Value die) { sum += stages.score(die); });
      return sum;
    });
  }
  const auto is_short = [&](Value face) {
    return std::in_range<std::int16_t>(face) &&
           std::in_range<std::int16_t>(stages.clamp.clamp(face));
  };
  if (is_run && is_short(pool.dice[0].range.low) && is_short(pool.dice[0].range.high) &&
      pool.count->range.high <= most_laid) {
    return compile_run(node, [this, &stages](Value count, Range faces) {
      table_.resize(to_size(count));
      std::int16_t* next = table_.data();
      roll_run(count, faces, [&](Value die) { *next++ = static_cast<std::int16_t>(die); });
      if (stages.clamp != Range{}) {
        for (std::int16_t& die : table_) die = static_cast<std::int16_t>(stages.clamp.clamp(die));
      }
      return score_of_window<std::int16_t>(table_, stages.window(count), stages.success);
    });
  }
  return {.compute = [this, &node, count = compile(*pool.count)] {
    return roller_.roll_pool(node, count());
  }};
}

}  // namespace kybos::sample
