#include "sample/scalar_machine.hpp"

#include <array>
#include <optional>
#include <utility>

#include "base/fail.hpp"
#include "sample/kept_dice.hpp"

namespace kybos::sample {

using syntax::Kind;
using syntax::Node;
using syntax::Range;

namespace {

bool is_one_plain_die(const syntax::Pool& pool) {
  const syntax::Die& die = pool.dice[0];
  return pool.count->kind == Kind::constant && pool.count->range.low == 1 && !pool.sides &&
         pool.dice.size() == 1 && pool.modifiers.empty() && die.is_run() &&
         die.range.low < die.range.high;
}

bool takes_one_draw_a_die(const syntax::Pool& pool) {
  const syntax::Stages& stages = pool.stages;
  if (pool.dice.size() > 1 || !stages.each.empty() || stages.explosion || stages.late_explosion)
    return false;
  const syntax::Die& die = pool.dice[0];
  const auto is_number = [](const syntax::Face& face) {
    return !face.roll && face.values.low == face.values.high;
  };
  return die.is_run() ||
         (die.last_point < highest_count && std::ranges::all_of(die.faces, is_number));
}

template <typename Face>
bool holds_faces(const syntax::Pool& pool) {
  const Range faces = pool.dice[0].range;
  const Range clamp = pool.stages.clamp;
  return std::ranges::all_of(
      std::array{faces.low, faces.high, clamp.clamp(faces.low), clamp.clamp(faces.high)},
      [](Value face) { return std::in_range<Face>(face); });
}

}  // namespace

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
  std::vector<Step> steps;
  for (const auto& operand : node.operands) steps.push_back(compile(*operand));
  // The commonest kind needs no loop.
  if (steps.size() == 2 && !node.op->decided_by) {
    return {.compute = [&node, first = std::move(steps[0]), second = std::move(steps[1])] {
      const Value left = first();
      return apply(node, left, second());
    }};
  }
  return {.compute = [&node, steps = std::move(steps)] {
    const Step* next = steps.data();  // The operands are asked for in their order.
    return evaluate_operation(node, [&](const Node& /*operand*/) { return (*next++)(); });
  }};
}

// Calls take(die) for each of so many dice, with a pause now and then for a stop. `run` has the
// faces of a die that has no list.
template <typename Take>
void ScalarMachine::roll_dice(const syntax::Die& die, Value count, Range run, Take take) {
  constexpr Value at_once = 1 << 16;
  for (Value left = count; left > 0; left -= at_once) {
    const std::size_t dice = to_size(std::min(left, at_once));
    meter_.rolled(dice);
    if (!die.marks.empty()) {
      source_.each_up_to(dice, die.last_point, [&](std::uint64_t point) {
        take(die.faces[count_below(die.marks, point)].values.low);
      });
    } else if (run.low < run.high) {
      source_.each_up_to(dice, gap(run.low, run.high),
                         [&](std::uint64_t steps) { take(advance(run.low, steps)); });
    } else {
      for (std::size_t i = 0; i < dice; ++i) take(run.low);
    }
  }
}

// A step that settles the number of dice and their sides, and gives total(count, run of faces).
template <typename Total>
ScalarMachine::Step ScalarMachine::with_count_and_sides(const Node& node, Total total) {
  const syntax::Pool& pool = *node.pool;
  return {.compute = [&node, total, count = compile(*pool.count), run = pool.dice[0].range,
                      sides = pool.sides ? std::optional(compile(*pool.sides)) : std::nullopt] {
    const Value dice = checked_count(count(), node.place);
    return node.place.fit(
        total(dice, sides ? Range{1, checked_sides((*sides)(), node.place)} : run));
  }};
}

template <typename Score>
ScalarMachine::Step ScalarMachine::compile_sum(const Node& node, Score score) {
  return with_count_and_sides(node,
                              [this, &die = node.pool->dice[0], score](Value count, Range run) {
                                Wide sum = 0;
                                roll_dice(die, count, run, [&](Value face) { sum += score(face); });
                                return sum;
                              });
}

template <typename Face>
ScalarMachine::Step ScalarMachine::compile_kept(const Node& node, std::vector<Face>& table) {
  return with_count_and_sides(node, [this, &pool = *node.pool, &table](Value count, Range run) {
    const syntax::Stages& stages = pool.stages;
    table.resize(to_size(count));
    Face* next = table.data();
    roll_dice(pool.dice[0], count, run, [&](Value face) { *next++ = static_cast<Face>(face); });
    if (stages.clamp != Range{}) {
      for (Face& face : table) face = static_cast<Face>(stages.clamp.clamp(face));
    }
    return score_of_window<Face>(table, stages.window(count), stages.success);
  });
}

ScalarMachine::Step ScalarMachine::compile_pool(const Node& node) {
  constexpr Value most_laid = 1 << 20;
  const syntax::Pool& pool = *node.pool;
  const syntax::Stages& stages = pool.stages;
  if (is_one_plain_die(pool)) {
    return {.compute = [this, run = pool.dice[0].range] {
      meter_.rolled(1);
      return advance(run.low, source_.up_to(gap(run.low, run.high)));
    }};
  }
  if (takes_one_draw_a_die(pool)) {
    if (pool.modifiers.empty()) return compile_sum(node, std::identity());
    if (stages.selections.empty())
      return compile_sum(node, [&stages](Value face) { return stages.score(face); });
    if (pool.count->range.high <= most_laid) {
      if (holds_faces<std::int16_t>(pool)) return compile_kept(node, short_table_);
      if (holds_faces<std::int32_t>(pool)) return compile_kept(node, table_);
    }
  }
  return {.compute = [this, &node, count = compile(*pool.count)] {
    return roller_.roll_pool(node, count());
  }};
}

}  // namespace kybos::sample
