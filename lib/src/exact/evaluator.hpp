#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "exact/pool.hpp"
#include "exact/workspace.hpp"

namespace kybos::exact {

class Solver;

// Whether the Evaluator solves the program by itself, with no table of states. It does if there is
// one result, and before it at most one named roll, which has a longest length.
bool needs_no_states(const Program& program);

// Walks an expression and gives each node's distribution.
class Evaluator {
 public:
  // Whatever has no longest length is followed until less than `tolerance` is left of it.
  Evaluator(Workspace& workspace, double tolerance);
  ~Evaluator();
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  // Its names have the values that the workspace holds.
  Truncated evaluate(const syntax::Node& node);

  // The same roll with short weights, and what they lose among the trials that are cut.
  Truncated rounded(const Truncated& roll);

 private:
  // In rounding.cpp. Each gives nothing if it may not round, or if fractions are quick.
  std::optional<Truncated> rounded_sum(const Truncated& left, const Truncated& right);
  std::optional<Truncated> rounded_sum_of_many(const Truncated& counts, const Truncated& each);
  std::optional<Truncated> rounded_pairs(const syntax::Node& node, const Truncated& left,
                                         const Truncated& right);
  Truncated from_rounded(Polynomial listed, unsigned bits, Range range,
                         std::optional<RawMoments> moments);

  Truncated compute(const syntax::Node& node);
  // For a part of a roll that is solved again and again.
  Truncated recall(const syntax::Node& part);
  Truncated evaluate_in(const syntax::Node& whole, const syntax::Node& part) {
    return whole.names.empty() || !part.names.empty() ? evaluate(part) : recall(part);
  }
  Truncated play(const syntax::Node& node);
  Truncated for_each_named_value(const syntax::Node& whole, const Statement& naming,
                                 const syntax::Node& result);
  Truncated operation(const syntax::Node& node);
  Truncated sum(const syntax::Node& node, std::span<const syntax::NodePtr> terms);
  [[nodiscard]] std::optional<Truncated> one_die_compared(const syntax::Node& node) const;
  Truncated logic(const syntax::Node& node);
  Truncated conditional(const syntax::Node& node);
  BareDie bare_die(const syntax::Node& pool, const syntax::Die& die);
  Truncated pool(const syntax::Node& node);

  // Counts and sides are tried from the highest, which soonest shows a job to be hopeless.
  enum class Order { rising, falling };
  template <typename Function>
  Truncated for_each_value(const Truncated& roll, Function part, Order order = Order::rising);

  Workspace& workspace_;
  Budget& budget_;
  double tolerance_;
  std::map<const syntax::Node*, Truncated> remembered_;  // Parts that read no name
  HeldMemory remembered_bytes_{budget_};
  std::map<const Program*, std::unique_ptr<Solver>> solvers_;
};

// The distribution of an operator applied to two independent rolls. With a shift, their weights fit
// machine words, and each product loses so many bits.
Polynomial combine(const syntax::Node& node, const Polynomial& left, const Polynomial& right,
                   Budget& budget, unsigned shift = 0);
// The same for an operation that has no place in a tree. It may be a sum.
Polynomial combine(syntax::Operation operation, const Polynomial& left, const Polynomial& right,
                   Budget& budget);
// Whether that tries every pair of values.
bool takes_all_pairs(const syntax::Node& node);
// A low guess at how many values a roll has, which rounding would not drop. It lets a job be
// refused before its parts are solved.
double few_values(const syntax::Node& node);

}  // namespace kybos::exact
