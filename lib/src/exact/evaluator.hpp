#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "exact/pool.hpp"

namespace kybos::exact {

class HandStore;
class Solver;

// Walks a tree and gives each node's distribution.
class Evaluator {
 public:
  // Whatever has no longest length is followed until less than `tolerance` is left of it. Within a
  // program, `hands` has the pools that the faces of its dice may read.
  Evaluator(Budget& budget, double tolerance, HandStore* hands = nullptr);
  ~Evaluator();
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  Truncated evaluate(const syntax::Node& node);
  // For a part of a program, where its slots have these values.
  Truncated evaluate_at(const syntax::Node& node, const std::vector<Value>& values);

 private:
  BareDie bare_die(const syntax::Die& die);
  Value value_of(const syntax::Node& node);
  Truncated compute(const syntax::Node& node);
  Truncated binding(const syntax::Node& node);
  Truncated for_each_named_value(const syntax::Node& node);
  Truncated program(const syntax::Node& node);
  Truncated operation(const syntax::Node& node);
  Truncated sum(std::span<const syntax::NodePtr> terms, bool in_any_order);
  Truncated logic(const syntax::Node& node);
  Truncated conditional(const syntax::Node& node);
  Truncated pool(const syntax::Node& node);
  Value& slot(const syntax::Node& node);
  // Counts and sides are tried from the highest, which soonest shows a job to be hopeless.
  enum class Order { rising, falling };
  template <typename Function>
  Truncated for_each_value(const Truncated& roll, Function part, Order order = Order::rising);

  Budget& budget_;
  double tolerance_;
  std::vector<Value> slots_;
  int loops_ = 0;  // How many named rolls are being tried value by value
  std::map<const syntax::Node*, Truncated> remembered_;  // Parts that read no name
  HeldMemory remembered_bytes_{budget_};
  // Named rolls that do not read every name before them, by the values of those that they do read.
  std::map<std::pair<const syntax::Node*, std::vector<Value>>, Truncated> merged_;
  HeldMemory merged_bytes_{budget_};

  HandStore* hands_;
  std::unique_ptr<HandStore> own_hands_;
  std::map<const syntax::Node*, std::unique_ptr<Solver>> solvers_;  // For programs that are faces
};

// The distribution of an operator applied to two independent rolls.
Polynomial combine(const syntax::Node& node, const Polynomial& left, const Polynomial& right,
                   Budget& budget);

}  // namespace kybos::exact
