#pragma once

// Runs statements under masks.

#include <utility>

#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
typename Player<T>::Active Player<T>::first_lanes(std::size_t trials) {
  Active active{padded(trials), trials};
  if (active.lanes == trials) return active;
  active.own = machine_.columns().borrow();
  T* const mask = active.own.get();
  std::fill(std::fill_n(mask, trials, 1), mask + active.lanes, 0);
  active.mask = {mask};
  return active;
}

// Gives the parts of the result, and leaves the lanes that are kept.
template <typename T>
std::vector<typename Player<T>::Numbers> Player<T>::play(const syntax::Node& root, Active& active) {
  std::vector<Numbers> parts;
  meter_.rolled(active.lanes);
  if (!root.program) {
    parts.push_back(evaluate(root, active));
    return parts;
  }
  discarded_ = {};
  run(root.program->statements, active);
  for (const syntax::NodePtr& part : root.program->parts) {
    if (active.count > 0) parts.push_back(evaluate(*part, active));
  }
  return parts;
}

template <typename T>
void Player<T>::keep(Active& active, const Numbers& test, bool wanted) {
  if (test.operand.lanes == nullptr) {
    if ((test.operand.constant != 0) != wanted) active = {active.lanes, 0, {nullptr, 0}};
    return;
  }
  narrow(active, syntax::Operation::not_equal, test.operand, {}, wanted);
}

// A comparison is made in the same pass as the mask.
template <typename T>
void Player<T>::keep(Active& active, const syntax::Node& test) {
  const bool is_turned = test.is(syntax::Operation::logical_not);
  const syntax::Node& inner = is_turned ? *test.operands[0] : test;
  if (!inner.is_test() || inner.operands.size() != 2)
    return keep(active, evaluate(inner, active), !is_turned);
  const Numbers left = evaluate(*inner.operands[0], active);
  narrow(active, inner.op->operation, left.operand, right_side(inner, 1, left, active).operand,
         !is_turned);
}

template <typename T>
void Player<T>::narrow(Active& active, syntax::Operation test, Operand<T> left, Operand<T> right,
                       bool wanted) {
  if (!active.own) active.own = machine_.columns().borrow();
  active.count =
      lanes_.narrow(test, active.own.get(), left, right, active.mask, wanted, active.lanes);
  if (active.count < active.lanes) active.mask = {active.own.get()};
}

template <typename T>
typename Player<T>::Active Player<T>::where(const Active& active, const Numbers& test,
                                            bool wanted) {
  Active some = active.view();
  keep(some, test, wanted);
  return some;
}

// A new variable is read only by the lanes that made it, so it needs no mask.
template <typename T>
void Player<T>::assign(Numbers& variable, Numbers value, bool changes, const Active& active) {
  if (changes) value.range = hull(value.range, variable.range);
  if (changes && active.count < active.lanes) {
    if (!variable.own) variable.own = machine_.columns().borrow();
    kernels_.select(variable.own.get(), active.mask, value.operand, variable.operand, active.lanes);
    variable.operand = {variable.own.get()};
    variable.range = value.range;
    return;
  }
  variable =
      value.operand.lanes == nullptr ? std::move(value) : owned(std::move(value), active.lanes);
}

// Under a mask, the last operator of the value writes straight into the variable.
template <typename T>
void Player<T>::assign(const syntax::Statement& statement, const Active& active) {
  const syntax::Node& value = *statement.value;
  Numbers& variable = slots_[statement.slot].numbers;
  slots_[statement.slot].pile.reset();
  if (!statement.changes || active.count == active.lanes || !variable.own ||
      value.operands.size() != 2 || !(value.is_test() || value.is(syntax::Operation::sum)))
    return assign(variable, evaluate(value, active), statement.changes, active);
  Numbers left = evaluate(*value.operands[0], active);
  Numbers right = right_side(value, 1, left, active);
  const std::optional<Range> range = safe_range(value, left, right, active);
  if (!range)
    return assign(variable, checked(value, std::move(left), std::move(right), active), true,
                  active);
  lanes_.apply_where(value.op->operation, variable.own.get(), left.operand, right.operand,
                     active.mask.lanes, active.lanes);
  variable.range = hull(variable.range, *range);
}

template <typename T>
void Player<T>::run(const syntax::Block& block, Active& active) {
  for (const syntax::Statement& statement : block) {
    if (active.count == 0) return;
    switch (statement.kind) {
      case syntax::Statement::Kind::assign: assign(statement, active); break;
      case syntax::Statement::Kind::roll: roll_dice(statement, active); break;
      case syntax::Statement::Kind::deal: deal_cards(statement, active); break;
      case syntax::Statement::Kind::look: look(statement, active); break;
      case syntax::Statement::Kind::branch: branch(statement, active); break;
      case syntax::Statement::Kind::loop: loop(statement, active); break;
      case syntax::Statement::Kind::leave_unless: keep(active, *statement.value); break;
      case syntax::Statement::Kind::given: discard_unless(statement, active); break;
      case syntax::Statement::Kind::require:
        if (where(active, evaluate(*statement.value, active), false).count > 0)
          statement.place.fail(statement.text);
        break;
      case syntax::Statement::Kind::remark: break;
    }
  }
}

template <typename T>
void Player<T>::branch(const syntax::Statement& statement, Active& active) {
  const Numbers test = evaluate(*statement.value, active);
  Active yes = where(active, test);
  Active no = where(active, test, false);
  run(statement.body, yes);
  run(statement.otherwise, no);
  if (yes.count + no.count < active.count)
    keep(active,
         unchecked(syntax::Operation::logical_or, {yes.mask}, {no.mask}, {0, 1}, active.lanes));
}

template <typename T>
void Player<T>::discard_unless(const syntax::Statement& statement, Active& active) {
  const Numbers test = evaluate(*statement.value, active);
  assign(discarded_.numbers, constant(1), true, where(active, test, false));
  keep(active, test);
}

}  // namespace kybos::sample
