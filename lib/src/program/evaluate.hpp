#pragma once

#include <vector>

#include "base/fail.hpp"
#include "program/program.hpp"

// The one evaluator of expressions in a single trial. The translator folds constants with it, the
// exact engine computes its states with it, and the reference sampler adds only the dice.
namespace kybos::program {

// The value of every slot in one trial.
using Values = std::vector<Value>;

// The value of an operation on these operands. It fails at the node's place if there is none.
inline Value apply(const Node& node, Value left, Value right = 0) {
  if (node.op->divides && right == 0) node.place.fail("the divisor can be 0.");
  return node.place.fit(node.op->value(left, right));
}

// roll(node) gives the value of a pool, or of a program within this one.
template <typename Roll>
class Evaluation {
 public:
  Evaluation(const Values& values, Roll roll) : values_(values), roll_(roll) {}

  // Most operands are names and constants, which take no call.
  [[gnu::always_inline]] Value operator()(const Node& node) const {
    if (node.kind == Kind::name) return values_[node.slot];
    return node.kind == Kind::constant ? node.range.low : of_compound(node);
  }

 private:
  [[nodiscard]] Value of_compound(const Node& node) const {
    if (node.operands.empty()) return roll_(node);
    const NodePtr* operand = node.operands.data();
    const NodePtr* const end = operand + node.operands.size();
    Value value = (*this)(**operand++);
    if (node.op == nullptr) return (*this)(*operand[value != 0 ? 0 : 1]);  // A conditional
    if (operand == end) return apply(node, value);
    if (node.op->decided_by == Value{value != 0}) return *node.op->decided_by;
    do {
      value = apply(node, value, (*this)(**operand));
    } while (++operand != end);
    return value;
  }

  const Values& values_;
  Roll roll_;
};

// For an expression without dice.
inline Value evaluate(const Node& node, const Values& values) {
  return Evaluation(values, [](const Node& /*dice*/) -> Value { unreachable(); })(node);
}

}  // namespace kybos::program
