#pragma once

// Runs statements under masks.

#include <utility>

#include "base/fail.hpp"
#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
typename LanePlayer<T>::Active LanePlayer<T>::first_lanes(std::size_t trials) {
  Active active{padded(trials), trials};
  if (active.lanes == trials) return active;
  active.own = columns_.borrow();
  T* const mask = active.own.get();
  std::fill(std::fill_n(mask, trials, 1), mask + active.lanes, 0);
  active.mask = {mask};
  return active;
}

// Gives the lanes that are kept.
template <typename T>
typename LanePlayer<T>::Active LanePlayer<T>::play(const program::Program& program,
                                                   std::size_t trials) {
  Active active = first_lanes(trials);
  meter_.rolled(active.lanes);
  if (program.given) discarded_ = {};
  run(program.statements, active);
  return active;
}

template <typename T>
void LanePlayer<T>::keep(Active& active, const Numbers& test, bool wanted) {
  if (test.operand.lanes == nullptr) {
    if ((test.operand.constant != 0) != wanted) active = {active.lanes, 0, {nullptr, 0}};
    return;
  }
  narrow(active, syntax::Operation::not_equal, test.operand, {}, wanted);
}

// A comparison is made in the same pass as the mask.
template <typename T>
void LanePlayer<T>::keep(Active& active, const syntax::Node& test) {
  if (test.is(syntax::Operation::logical_and)) {
    keep(active, *test.operands[0]);
    if (active.count > 0) keep(active, *test.operands[1]);
    return;
  }
  const bool is_turned = test.is(syntax::Operation::logical_not);
  const syntax::Node& inner = is_turned ? *test.operands[0] : test;
  if (!inner.is_test() || inner.operands.size() != 2)
    return keep(active, evaluate(inner, active), !is_turned);
  const Numbers left = evaluate(*inner.operands[0], active);
  narrow(active, inner.op->operation, left.operand, right_side(inner, 1, left, active).operand,
         !is_turned);
}

template <typename T>
void LanePlayer<T>::narrow(Active& active, syntax::Operation test, Operand<T> left,
                           Operand<T> right, bool wanted) {
  if (!active.own) active.own = columns_.borrow();
  active.count =
      lanes_.narrow(test, active.own.get(), left, right, active.mask, wanted, active.lanes);
  if (active.count < active.lanes) active.mask = {active.own.get()};
}

template <typename T>
typename LanePlayer<T>::Active LanePlayer<T>::where(const Active& active, const Numbers& test,
                                                    bool wanted) {
  Active some = active.view();
  keep(some, test, wanted);
  return some;
}

// A new variable is read only by the lanes that made it, so it needs no mask.
template <typename T>
void LanePlayer<T>::assign(Numbers& variable, Numbers value, bool changes, const Active& active) {
  if (changes) value.range = hull(value.range, variable.range);
  if (changes && active.count < active.lanes) {
    if (!variable.own) variable.own = columns_.borrow();
    kernels_.select(variable.own.get(), active.mask, value.operand, variable.operand, active.lanes);
    variable.operand = {variable.own.get()};
    variable.range = value.range;
    return;
  }
  variable =
      value.operand.lanes == nullptr ? std::move(value) : owned(std::move(value), active.lanes);
}

// variable = op(left, right), for a test or a sum. Under a mask, it writes straight into the
// variable.
template <typename T>
void LanePlayer<T>::update(Numbers& variable, const syntax::Node& node, Numbers left, Numbers right,
                           const Active& active) {
  const bool is_direct = variable.own && active.count < active.lanes;
  const std::optional<Range> range =
      is_direct ? safe_range(node, left, right, active) : std::nullopt;
  if (!range)
    return assign(variable, checked(node, std::move(left), std::move(right), active), true, active);
  lanes_.apply_where(node.op->operation, variable.own.get(), left.operand, right.operand,
                     active.mask.lanes, active.lanes);
  variable.range = hull(variable.range, *range);
}

template <typename T>
void LanePlayer<T>::assign(const program::Statement& statement, const Active& active) {
  const syntax::Node& value = *statement.value;
  Numbers& variable = slots_[statement.slot].numbers;
  slots_[statement.slot].pool.reset();
  if (!statement.changes || value.operands.size() != 2 ||
      !(value.is_test() || value.is(syntax::Operation::sum)))
    return assign(variable, evaluate(value, active), statement.changes, active);
  Numbers left = evaluate(*value.operands[0], active);
  const bool adds_to_itself =
      value.is(syntax::Operation::sum) && variable.own && left.operand.lanes == variable.own.get();
  if (adds_to_itself && value.operands[1]->is_comparison() && value.operands[1]->random &&
      variable.range.high < any_die<T>.high - 1)
    return add_test(variable, *value.operands[1], active);
  Numbers right = right_side(value, 1, left, active);
  update(variable, value, std::move(left), std::move(right), active);
}

// Counting how often a test holds takes one pass.
template <typename T>
void LanePlayer<T>::add_test(Numbers& count, const syntax::Node& test, const Active& active) {
  const Numbers left = evaluate(*test.operands[0], active);
  lanes_.add_test(test.op->operation, count.own.get(), left.operand,
                  evaluate(*test.operands[1], active).operand, active.mask, active.lanes);
  ++count.range.high;
}

template <typename T>
void LanePlayer<T>::run(const program::Block& block, Active& active) {
  for (const program::Statement& statement : block) {
    if (active.count == 0) return;
    switch (statement.kind) {
      case program::Statement::Kind::assign: assign(statement, active); break;
      case program::Statement::Kind::roll: roll_dice(statement, active); break;
      case program::Statement::Kind::deal:
        if (statement.source)
          run(statement.body, active);
        else
          deal_cards(statement, active);
        break;
      case program::Statement::Kind::look: look(statement, active); break;
      case program::Statement::Kind::branch: branch(statement, active); break;
      case program::Statement::Kind::loop: loop(statement, active); break;
      case program::Statement::Kind::leave_unless: keep(active, *statement.value); break;
      case program::Statement::Kind::given: discard_unless(statement, active); break;
      case program::Statement::Kind::require: require(statement, active); break;
      case program::Statement::Kind::remark: break;
      case program::Statement::Kind::choose: choose(*statement.choice, active); break;
      case program::Statement::Kind::count_band: unreachable();
    }
    for (const std::size_t slot : statement.last_uses) slots_[slot] = {};
  }
}

template <typename T>
void LanePlayer<T>::branch(const program::Statement& statement, Active& active) {
  Active entered = active.view();
  keep(entered, *statement.value);
  Active yes = entered.view();
  run(statement.body, yes);
  if (statement.otherwise.empty() && yes.count == entered.count) return;
  Active no = where(active, {entered.mask}, false);
  run(statement.otherwise, no);
  if (yes.count + no.count < active.count)
    keep(active,
         unchecked(syntax::Operation::logical_or, {yes.mask}, {no.mask}, {0, 1}, active.lanes));
}

template <typename T>
void LanePlayer<T>::require(const program::Statement& statement, const Active& active) {
  Active passing = active.view();
  keep(passing, *statement.value);
  if (passing.count == active.count) return;
  std::size_t lane = 0;
  while (!active.has(lane) || passing.has(lane)) ++lane;
  refuse_trial(statement, [&](std::size_t slot) { return Value{slots_[slot].numbers[lane]}; });
}

template <typename T>
void LanePlayer<T>::discard_unless(const program::Statement& statement, Active& active) {
  const Numbers test = evaluate(*statement.value, active);
  assign(discarded_.numbers, constant(1), true, where(active, test, false));
  keep(active, test);
}

}  // namespace kybos::sample
