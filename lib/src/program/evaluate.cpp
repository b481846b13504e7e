#include "program/evaluate.hpp"

#include <utility>

namespace kybos::program {
namespace {

[[gnu::always_inline]] inline Value checked_value(Operation operation, const Node& node, Value left,
                                                  Value right) {
  const bool divides = operation == Operation::divide || operation == Operation::divide_down ||
                       operation == Operation::divide_up || operation == Operation::remainder;
  if (divides && right == 0) node.place.fail("the divisor can be 0.");
  return node.place.fit(value_of(operation, left, right));
}

template <Operation Which>
[[gnu::noinline]] Value fold(const Node& node, const Value* values) {
  const NodePtr* operand = node.operands.data();
  const NodePtr* const end = operand + node.operands.size();
  Value value = evaluate(**operand++, values);
  if (operand == end) return checked_value(Which, node, value, 0);
  // Whether the left side decides is as random as the dice, so a safe right side is not skipped.
  if constexpr (Which == Operation::logical_and || Which == Operation::logical_or) {
    if (!(*operand)->cannot_fail && node.op->decided_by == Value{value != 0})
      return *node.op->decided_by;
  }
  do {
    const Node& next = **operand;
    if (Which == Operation::sum && next.is(Operation::negate))
      value = node.place.fit(Wide{value} - evaluate(*next.operands[0], values));
    else
      value = checked_value(Which, node, value, evaluate(next, values));
  } while (++operand != end);
  return value;
}

// Most operations are on names and constants, and then call nothing.
template <Operation Which>
Value evaluate_operation(const Node& node, const Value* values) {
  const Node& left = *node.operands.front();
  const Node& right = *node.operands.back();
  if (node.height > 2 || node.operands.size() > 2) return fold<Which>(node, values);
  const auto of = [&](const Node& leaf) {
    return leaf.kind == Kind::name ? values[leaf.slot] : leaf.range.low;
  };
  return checked_value(Which, node, of(left), of(right));
}

Value evaluate_conditional(const Node& node, const Value* values) {
  return evaluate(*node.operands[evaluate(*node.operands[0], values) != 0 ? 1 : 2], values);
}

template <std::size_t... Index>
constexpr auto evaluations_for(std::index_sequence<Index...> /*operations*/) {
  return std::array{&evaluate_operation<static_cast<Operation>(Index)>..., &evaluate_conditional};
}

}  // namespace

constexpr std::array<Evaluation, syntax::operation_count + 1> evaluations =
    evaluations_for(std::make_index_sequence<syntax::operation_count>());

Value apply(const Node& node, Value left, Value right) {
  return checked_value(node.op->operation, node, left, right);
}

}  // namespace kybos::program
