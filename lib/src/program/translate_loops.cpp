// Translates loops. A while loop that counts its turns is the same to the engines as a for loop.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

// No more turns than this are written out, or are taken one by one if the loop may end sooner.
constexpr Value few_turns = 1000;

// The conditions that must all hold for the test to.
void add_conditions(const NodePtr& test, std::vector<NodePtr>& conditions) {
  if (!test->is(Operation::logical_and)) return conditions.push_back(test);
  for (const NodePtr& side : test->operands) add_conditions(side, conditions);
}

// The constant that each turn adds to the slot, or 0 if it does anything else to it.
Value step_of(std::size_t slot, const Block& body) {
  const auto writes = [&](const Statement& each) { return has(writes_of(each), slot); };
  const auto writer = std::ranges::find_if(body, writes);
  if (writer == body.end() || !writer->value || !writer->value->is(Operation::sum)) return 0;
  const std::vector<NodePtr>& terms = writer->value->operands;
  const bool is_name_first = terms[0]->kind == Kind::name;
  const Node& name = *terms[is_name_first ? 0 : 1];
  const Node& step = *terms[is_name_first ? 1 : 0];
  const bool adds = terms.size() == 2 && name.kind == Kind::name && name.slot == slot &&
                    step.kind == Kind::constant && step.range.low != lowest_value;
  const auto is_another = [&](const Statement& each) { return &each != &*writer && writes(each); };
  return adds && !any_statement(body, is_another) ? step.range.low : 0;
}

// A slot that each turn brings nearer to a bound, past which the loop ends.
struct Counter {
  NodePtr name;
  NodePtr bound;
  Value step;
  bool reaches_bound;
};

std::optional<Counter> counter_in(const Node& condition, const Block& body) {
  const bool is_less = condition.is(Operation::less) || condition.is(Operation::less_equal);
  const bool is_strict = condition.is(Operation::less) || condition.is(Operation::greater);
  if (!is_less && !is_strict && !condition.is(Operation::greater_equal)) return {};
  const Slots written = all_writes_of(body);
  for (const std::size_t side : {0, 1}) {
    const NodePtr& name = condition.operands[side];
    const NodePtr& bound = condition.operands[1 - side];
    if (name->kind != Kind::name || bound->random || without(bound->names, written) != bound->names)
      continue;
    const Value step = step_of(name->slot, body);
    if (is_less == (side == 0) ? step > 0 : step < 0) return Counter{name, bound, step, !is_strict};
  }
  return {};
}

bool has_index(const Node& node) {
  return is_construct(node, Construct::Kind::member) ||
         std::ranges::any_of(children(node),
                             [](const NodePtr& child) { return has_index(*child); });
}

// Whether the name in this slot of the parser goes into an index.
bool indexes_by(std::size_t name, const Node& node) {
  if (!has(node.names, name)) return false;
  if (is_construct(node, Construct::Kind::member) && has(node.operands[1]->names, name))
    return true;
  // A def may use it so.
  if (is_construct(node, Construct::Kind::call) && has_index(*node.construct->definition))
    return true;
  return std::ranges::any_of(children(node),
                             [&](const NodePtr& child) { return indexes_by(name, *child); });
}

std::size_t nodes_in(const Node& node) {
  std::size_t nodes = 1;
  for (const NodePtr& child : children(node)) nodes += nodes_in(*child);
  return nodes;
}

// Whether a pool has few values, and too many ways to fall for the exact engine to list them
// quickly.
bool has_many_hands(const Hand& hand) {
  constexpr std::uint64_t most_values = 100;
  constexpr int most_listed = 5000;
  const std::uint64_t steps = gap(hand.values.low, hand.values.high);
  return steps < most_values &&
         binomial(to_integer(hand.most_dice) + to_integer(steps), steps) > most_listed;
}

[[noreturn]] void refuse_endless_decimals(const Node& loop) {
  loop.place.fail(
      "a name gains decimal places in every turn of this loop, and each value needs a fixed number "
      "of them. Round it in each turn, as in x = floor(x * 1.5), or give the loop a few fixed "
      "turns.");
}

}  // namespace

NodePtr Translator::turns_between(const NodePtr& first, const NodePtr& last, Value step) {
  const Place& place = last->place;
  const NodePtr less =
      compute(Operation::multiply, {step > 0 ? first : last, make_constant(-1)}, place);
  NodePtr steps = compute(Operation::sum, {step > 0 ? last : first, less}, place);
  if (std::abs(step) > 1)
    steps = compute(Operation::divide, {steps, make_constant(std::abs(step))}, place);
  const NodePtr turns = compute(Operation::sum, {steps, make_constant(1)}, place);
  return compute(Operation::maximum, {turns, make_constant(0)}, place);
}

// If the loop has a counter: the most turns that it can take. `before` is what was known as it
// began.
NodePtr Translator::count_turns_of(Statement& loop, const Ranges& before) {
  std::vector<NodePtr> conditions;
  add_conditions(loop.value, conditions);
  for (const NodePtr& condition : conditions) {
    const std::optional<Counter> counter = counter_in(*condition, loop.body);
    if (!counter) continue;
    const std::size_t slot = counter->name->slot;
    const Range start = before.contains(slot) ? before.at(slot) : Range{};
    const NodePtr first =
        is_point(start) ? make_constant(start.low) : make_name(slot, "", start, loop.place);
    const NodePtr short_of = make_constant(counter->reaches_bound ? 0 : counter->step > 0 ? -1 : 1);
    NodePtr turns = turns_between(
        first, compute(Operation::sum, {counter->bound, short_of}, loop.place), counter->step);
    const bool may_end_sooner = conditions.size() > 1 || can_leave(loop.body);
    // A far bound is only a safeguard, which hardly a trial reaches.
    if (may_end_sooner && turns->range.high > few_turns) continue;
    loop.turns = Statement::Turns::counted;
    loop.slot = slot;
    if (!may_end_sooner) loop.turn_count = turns;
    return turns;
  }
  return nullptr;
}

// What is known after the loop also holds wherever it is left.
void Translator::within_loop(const Node& loop, const Fill& fill) {
  OpenLoop outer = std::exchange(loop_, {frame_.flags.size(), changed_slots(loop)});
  fill();
  for (const auto& [slot, fact] : loop_.at_exits)
    known_.set(slot, either_fact(known_.at(slot), fact, loop.place));
  loop_ = std::move(outer);
}

void Translator::leave_unless(const NodePtr& test, const Place& place) {
  if (is_constant(test) && test->range.low != 0) return;
  emit({.kind = Statement::Kind::leave_unless, .value = test});
  const KnownFacts::Mark mark = known_.mark();
  known_.assume(*test, false, *labels_);
  for (const std::size_t slot : loop_.changed) {
    Fact& at_exits = loop_.at_exits.try_emplace(slot, known_.at(slot)).first->second;
    at_exits = either_fact(at_exits, known_.at(slot), place);
  }
  known_.go_back_to(mark);
  known_.assume(*test, true, *labels_);
}

void Translator::take_turn(const Node& loop) {
  statement(loop.operands.back());
  if (may_return(loop))
    leave_unless(
        compute(Operation::logical_not, {frame_.flags[loop_.first_flag - 1].node}, loop.place),
        loop.place);
}

// A turn starts with what the last one left, so the loop is translated again until the types that
// it starts with hold those that it ends with. Those are then known, and those at its exits are
// noted.
Translator::Turning Translator::with_types_of_every_turn(const Node& loop, const Fill& fill) {
  constexpr int most_gains = 3;
  for (const std::size_t slot : loop_.changed) known_.set(slot, {known_.at(slot).type});
  std::map<std::size_t, int> gains;
  while (true) {
    loop_.at_exits.clear();
    const KnownFacts::Mark mark = known_.mark();
    Turning turning{block_of(fill)};
    bool has_grown = false;
    for (const auto& [slot, fact] : known_.go_back_to(mark)) {
      if (!has(loop_.changed, slot)) continue;
      const ScalarType before = known_.at(slot).type;
      const ScalarType both = joined(before, fact.type, loop.place);
      has_grown = has_grown || both != before;
      if (both.denominator != before.denominator && ++gains[slot] > most_gains)
        turning.has_fixed_types = false;
      known_.set(slot, {both});
    }
    if (!has_grown || !turning.has_fixed_types) return turning;
  }
}

void Translator::while_loop(const Node& node) {
  const KnownFacts::Mark start = known_.mark();
  NodePtr turns;
  bool is_written_out = false;
  within_loop(node, [&] {
    Ranges before;
    for (const std::size_t slot : loop_.changed) {
      const Fact& fact = known_.at(slot);
      if (stored_.contains(slot) && stored_.at(slot)->denominator == fact.type.denominator)
        before[slot] = fact.range;
    }
    Statement loop{.kind = Statement::Kind::loop, .text = "turn", .place = node.place};
    Turning turning = with_types_of_every_turn(node, [&] {
      loop.value = number(node.operands[0]).node;
      if (!block_->empty()) leave_unless(std::exchange(loop.value, make_constant(1)), node.place);
      known_.assume(*loop.value, true, *labels_);
      take_turn(node);
    });
    loop.body = std::move(turning.statements);
    if (!loop.value->range.contains(0) && !can_leave(loop.body) && !may_break(*node.operands[1]) &&
        !may_return(node)) {
      node.place.fail(
          "this loop cannot end: its condition always holds, and it has no break. Change a name of "
          "the condition within the loop, or add a break.");
    }
    turns = count_turns_of(loop, before);
    const bool is_few = turns && is_constant(turns) && turns->range.low <= few_turns;
    is_written_out = is_few && (!turning.has_fixed_types ||
                                (has_room_for(*turns) && looks_at_rolled_pool(node)));
    if (is_written_out) return loop_.at_exits.clear();
    if (!turning.has_fixed_types) refuse_endless_decimals(node);
    // A loop with no test of its own is left only at its exits.
    if (loop.value->range.contains(0))
      known_.assume(*loop.value, false, *labels_);
    else
      for (const auto& [slot, fact] : loop_.at_exits) known_.set(slot, fact);
    emit(std::move(loop));
  });
  if (!is_written_out) return;
  known_.go_back_to(start);
  write_out_turns(node, turns->range.low, [&](Value /*turn*/) {
    leave_unless(number(node.operands[0]).node, node.place);
    take_turn(node);
  });
}

void Translator::count_turns(const NodePtr& first, const NodePtr& last, bool down,
                             const Place& place, const std::function<void(const NodePtr&)>& turn) {
  const NodePtr counter = named(first, "", {});
  const NodePtr in_turn = make_name(counter->slot, "", hull(first->range, last->range), place);
  Statement loop{.kind = Statement::Kind::loop,
                 .slot = counter->slot,
                 .value = compute(down ? Operation::greater_equal : Operation::less_equal,
                                  {counter, last}, place),
                 .place = place,
                 .turns = Statement::Turns::counted};
  loop.body = block_of([&] {
    turn(in_turn);
    change(scalar_term(counter),
           scalar_term(compute(Operation::sum, {in_turn, make_constant(down ? -1 : 1)}, place)));
  });
  if (!can_leave(loop.body)) {
    const NodePtr start =
        first->kind == Kind::constant ? first : make_name(counter->slot, "", first->range, place);
    loop.turn_count = turns_between(start, last, down ? -1 : 1);
  }
  emit(std::move(loop));
}

// Translates all the turns as one loop of the engines, or else each by itself. Their number may be
// null, for unknown.
void Translator::counted_loop(const Node& node, const NodePtr& turns, bool is_better_written_out,
                              const Fill& all_turns, const std::function<void(Value)>& one_turn) {
  if (!is_better_written_out) {
    const KnownFacts::Mark start = known_.mark();
    Turning turning;
    within_loop(node, [&] { turning = with_types_of_every_turn(node, all_turns); });
    if (turning.has_fixed_types) return place_all(std::move(turning.statements));
    if (!turns || !is_constant(turns) || turns->range.low > few_turns)
      refuse_endless_decimals(node);
    known_.go_back_to(start);
  }
  write_out_turns(node, turns->range.low, one_turn);
}

// Where the counter is an index, each turn that is written out has a constant for it.
void Translator::for_loop(const Node& node) {
  const NodePtr first = whole_number(node.operands[0], "each end of a loop");
  const NodePtr last = settled(whole_number(node.operands[1], "each end of a loop"));
  const bool down = node.construct->counts_down;
  const Target& counter = node.construct->targets[0];
  const auto turn_with = [&](const NodePtr& number) {
    declare(counter, scalar_term(number), node.place);
    take_turn(node);
  };
  const NodePtr turns = turns_between(first, last, down ? -1 : 1);
  const bool is_better_written_out =
      has_room_for(*turns) &&
      (looks_at_rolled_pool(node) ||
       (is_short(node, turns->range.low) && indexes_by(counter.slot, *node.operands[2])));
  counted_loop(
      node, turns, is_better_written_out,
      [&] { count_turns(first, last, down, node.place, turn_with); },
      [&](Value turn) { turn_with(make_constant(first->range.low + (down ? -turn : turn))); });
}

void Translator::for_each(const Node& node) {
  const Place& place = node.place;
  const NodePtr& written = node.operands[0];
  const Term all = settled(value(written, Want::pool), "");
  if (!all.hand && !all.is(Form::list)) {
    written->place.fail(
        fmt::format("for goes through a range, a list or a pool, and this is {}. To count, write "
                    "as in for i in 1..6.",
                    name_of_type(all)));
  }
  const auto turn_with = [&](const Term& member) {
    declare(node.construct->targets[0], member, place);
    take_turn(node);
  };
  if (all.hand && has_many_hands(*all.hand) && has_room_for(*make_constant(1)) &&
      is_short(node, all.hand->values.high - all.hand->values.low + 1))
    return for_each_by_value(node, all);
  if (all.hand)
    return counted_loop(
        node, nullptr, false, [&] { for_each_die(all, place, turn_with); }, nullptr);
  const std::vector<Term> members(all.parts().begin(), all.parts().end());
  const NodePtr turns = make_constant(std::ssize(members));
  const bool are_alike = std::ranges::all_of(
      members, [&](const Term& each) { return in_shape_of(members[0], each).has_value(); });
  const auto all_turns = [&] {
    count_turns(make_constant(0), make_constant(std::ssize(members) - 1), false, place,
                [&](const NodePtr& index) { turn_with(looked_up(index, members, place)); });
  };
  counted_loop(
      node, turns,
      members.empty() || !are_alike || (has_room_for(*turns) && is_short(node, turns->range.low)),
      all_turns, [&](Value turn) { turn_with(members[to_size(gap(0, turn))]); });
}

// For each value from the highest, a loop takes as many turns as there are dice that show it.
void Translator::for_each_by_value(const Node& node, const Term& pool) {
  const Place& place = node.place;
  const Range values = pool.hand->values;
  write_out_turns(node, values.high - values.low + 1, [&](Value lower) {
    const NodePtr value = make_constant(values.high - lower, place);
    const NodePtr dice =
        measured(Measure::size, reshaped(Shape::only, {pool.hand}, value, value), *value);
    const Term has_left = variable(scalar_term(make_constant(0)));
    const bool may_leave = may_break(*node.operands[1]) || may_return(node);
    const auto turn = [&](const NodePtr& /*number*/) {
      if (may_leave) change(has_left, scalar_term(make_constant(1)));
      declare(node.construct->targets[0], scalar_term(value, pool.type), place);
      take_turn(node);
      if (may_leave) change(has_left, scalar_term(make_constant(0)));
    };
    counted_loop(
        node, nullptr, false, [&] { count_turns(make_constant(1), dice, false, place, turn); },
        nullptr);
    if (may_leave) leave_unless(compute(Operation::logical_not, {has_left.node}, place), place);
  });
}

// From the highest. Each die is dropped once it is taken, so that states which differ only in those
// merge.
void Translator::for_each_die(const Term& pool, const Place& place,
                              const std::function<void(const Term&)>& turn) {
  const NodePtr written = syntax::make_name(0, "a die", {}, place);
  const NodePtr dice = measured(Measure::size, pool.hand, *written);
  const Term rest = variable(pool);

  count_turns(make_constant(1), dice, false, place, [&](const NodePtr& /*turn*/) {
    const NodePtr die =
        measured(Measure::total, reshaped(Shape::nth, {rest.hand}, make_constant(1)), *written);
    change(rest, pool_term(reshaped(Shape::drop_highest, {rest.hand}, make_constant(1))));
    turn(scalar_term(syntax::make_name(die->slot, die->name, pool.hand->values, place), pool.type));
  });
}

// A loop that looks at a pool from outside is written out, so that count(p, v) has a constant for v
// in each turn, and the exact engine can deal the pool value by value.
bool Translator::looks_at_rolled_pool(const Node& loop) const {
  return std::ranges::any_of(loop.names, [&](std::size_t slot) {
    const auto meaning = meanings_.find(slot);
    return meaning != meanings_.end() && meaning->second.hand &&
           !can_change(meaning->second.hand->reads);
  });
}

// Whether so many turns, of which there are few, are little to write out, with the loops around
// them.
bool Translator::is_short(const Node& loop, Value turns) const {
  constexpr double most_nodes = 20'000;
  return as_double(nodes_in(loop)) * as_double(turns) * copies_ <= most_nodes;
}

bool Translator::has_room_for(const Node& turns) const {
  constexpr std::size_t most_slots = 20'000;
  constexpr std::size_t most_nodes = 200'000;
  return turns.kind == Kind::constant && Range{1, few_turns}.contains(turns.range.low) &&
         slots_ <= most_slots && nodes_ <= most_nodes;
}

void Translator::write_out_turns(const Node& loop, Value turns,
                                 const std::function<void(Value)>& turn) {
  Block all;
  const double outer_copies = std::exchange(copies_, copies_ * as_double(turns));
  within_loop(loop, [&] {
    all = block_of([&] {
      for (Value done = 0; done < turns; ++done) turn(done);
    });
  });
  copies_ = outer_copies;
  if (!can_leave(all)) return place_all(std::move(all));
  all.push_back({.kind = Statement::Kind::leave_unless, .value = make_constant(0)});
  emit({.kind = Statement::Kind::loop,
        .value = make_constant(1),
        .body = std::move(all),
        .place = loop.place,
        .turns = Statement::Turns::one});
}

}  // namespace kybos::program
