// Operators on two independent rolls.
//
// Any operator can be computed by trying every pair of values. Comparisons, min and max need only
// one pass over both rolls in order.

#include "exact/evaluator.hpp"

namespace kybos::exact {
namespace {

using syntax::Operation;

Polynomial compared(const syntax::Node& node, const Polynomial& a, const Polynomial& b,
                    Budget& budget) {
  const Ordering ways = compare(a.data(), a.data() + a.size(), b.data(), b.data() + b.size());
  Collector result(budget);
  result.add(apply(node, 0, 1), ways.below, 1);
  result.add(apply(node, 0, 0), ways.equal, 1);
  result.add(apply(node, 1, 0), ways.above, 1);
  return result.finish();
}

// The higher of two rolls is v or less exactly when both are. Walking down gives the lower.
template <typename Iterator, typename Before>
Polynomial extreme(Iterator a, const Iterator& a_end, Iterator b, const Iterator& b_end,
                   Before before) {
  Polynomial result;
  Integer passed_a;
  Integer passed_b;
  Integer passed_both;
  while (a != a_end || b != b_end) {
    const Value value =
        b == b_end || (a != a_end && before(a->value, b->value)) ? a->value : b->value;
    if (a != a_end && a->value == value) passed_a += (a++)->weight;
    if (b != b_end && b->value == value) passed_b += (b++)->weight;
    Integer both = passed_a * passed_b;
    if (both != passed_both) result.push_back({value, both - passed_both});
    passed_both = std::move(both);
  }
  return result;
}

}  // namespace

Polynomial combine(const syntax::Node& node, const Polynomial& left, const Polynomial& right,
                   Budget& budget) {
  const double product = product_steps(words(left), words(right));
  if (node.is_comparison() || node.is(Operation::minimum) || node.is(Operation::maximum)) {
    const double terms = as_double(left.size() + right.size());
    budget.spend(terms * (60 + product));
    if (node.is_comparison()) return compared(node, left, right, budget);
    budget.reserve(bytes_of(terms, words(left) + words(right)));
    if (node.is(Operation::maximum))
      return extreme(left.begin(), left.end(), right.begin(), right.end(), std::less{});
    Polynomial lower =
        extreme(left.rbegin(), left.rend(), right.rbegin(), right.rend(), std::greater{});
    std::ranges::reverse(lower);
    return lower;
  }
  const double pairs = as_double(left.size()) * as_double(right.size());
  // Even d10000*d10000 has a different product for every fifth pair.
  const double values = node.is(Operation::multiply) ? pairs / 5 : 0;
  budget.expect(pairs * (Collector::steps_among(values) + product));
  budget.reserve(bytes_of(values, 8 + words(left) + words(right)));
  Collector result(budget);
  const double since = budget.spent();
  for (double done = 0; const Outcome& a : left) {
    for (const Outcome& b : right) result.add(apply(node, a.value, b.value), a.weight, b.weight);
    budget.forecast(since, ++done, as_double(left.size()));
  }
  return result.finish();
}

}  // namespace kybos::exact
