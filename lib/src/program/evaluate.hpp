#pragma once

#include <array>
#include <vector>

#include "program/program.hpp"

// The one evaluator of expressions without dice. The translator folds constants with it, and the
// exact engine computes its states.
namespace kybos::program {

// The value of every slot in one trial.
using Values = std::vector<Value>;

// The value of an operation on these operands. It fails at the node's place if there is none.
Value apply(const Node& node, Value left, Value right = 0);

// A function for each operation, so that none has to ask what it is, and then one for conditionals.
using Evaluation = Value (*)(const Node&, const Value* values);
extern const std::array<Evaluation, syntax::operation_count + 1> evaluations;

// Most operands are names and constants, which take no call.
inline Value evaluate(const Node& node, const Value* values) {
  if (node.kind == Kind::name) return values[node.slot];
  if (node.kind == Kind::constant) return node.range.low;
  return evaluations[node.op != nullptr ? static_cast<std::size_t>(node.op->operation)
                                        : syntax::operation_count](node, values);
}
inline Value evaluate(const Node& node, const Values& values) {
  return evaluate(node, values.data());
}

// For a budget.
inline double steps_to_evaluate(const Node& node) {
  if (node.kind == Kind::conditional) {
    const bool is_first_deeper = node.operands[1]->height > node.operands[2]->height;
    return 4 + steps_to_evaluate(*node.operands[0]) +
           steps_to_evaluate(*node.operands[is_first_deeper ? 1 : 2]);
  }
  double steps = node.operands.empty() ? 1 : 4;
  for (const NodePtr& operand : node.operands) steps += steps_to_evaluate(*operand);
  return steps;
}

}  // namespace kybos::program
