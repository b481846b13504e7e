// Operators on two independent rolls.
//
// Any operator can be computed by trying every pair of values. Comparisons, min and max need only
// one pass over both rolls in order.

#include <array>

#include "base/count_table.hpp"
#include "exact/costs.hpp"
#include "exact/evaluator.hpp"

namespace kybos::exact {
namespace {

using syntax::Operation;

Polynomial compared(const syntax::Node& node, const Polynomial& a, const Polynomial& b,
                    Budget& budget) {
  const Ordering ways = compare(a.data(), a.data() + a.size(), b.data(), b.data() + b.size());
  Collector result(budget);
  result.add(program::apply(node, 0, 1), ways.below, 1);
  result.add(program::apply(node, 0, 0), ways.equal, 1);
  result.add(program::apply(node, 1, 0), ways.above, 1);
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

// Tries every pair, where the weights of them all together fit a machine word. It calls take(row)
// with the results of each value on the left.
template <typename Take>
void for_each_row(const syntax::Node& node, const Polynomial& left, const Polynomial& right,
                  unsigned shift, Budget& budget, Take take) {
  std::vector<CountTable::Entry> others;
  for (const Outcome& b : right) others.push_back({b.value, to_count(b.weight)});
  std::vector<CountTable::Entry> row;
  for (const Outcome& a : left) {
    budget.spend(cost::pairs_in_words(as_double(others.size())));
    const UnsignedWide weight = to_count(a.weight);
    row.clear();
    for (const auto& [value, count] : others) {
      const Value result = program::apply(node, a.value, value);
      if (const std::uint64_t both = low_word(weight * count >> shift); both != 0)
        row.push_back({result, both});
    }
    take(row);
  }
}

Polynomial paired_in_array(const syntax::Node& node, const Polynomial& left,
                           const Polynomial& right, syntax::Range results, unsigned shift,
                           Budget& budget) {
  const Value low = results.low;
  const std::size_t size = to_size(gap(low, results.high) + 1);
  const HeldMemory held(budget, as_double(size) * sizeof(std::uint64_t));
  std::vector<std::uint64_t> weights(size);
  for_each_row(node, left, right, shift, budget, [&](std::span<const CountTable::Entry> row) {
    for (const auto& [value, weight] : row) weights[to_size(gap(low, value))] += weight;
  });
  const std::size_t values = size - static_cast<std::size_t>(std::ranges::count(weights, 0U));
  budget.spend(cost::new_values(as_double(values)));
  Polynomial result;
  result.reserve(values);
  for (std::size_t i = 0; i < size; ++i) {
    if (weights[i] != 0) result.push_back({advance(low, i), to_integer(weights[i])});
  }
  return result;
}

Polynomial paired_in_table(const syntax::Node& node, const Polynomial& left,
                           const Polynomial& right, unsigned shift, Budget& budget) {
  CountTable table;
  HeldMemory held(budget);
  for_each_row(node, left, right, shift, budget, [&](std::span<const CountTable::Entry> row) {
    const std::size_t before = table.size();
    table.add(row);
    budget.spend(cost::new_hashed_values(table.size() - before));
    held.set(as_double(table.size()) * (CountTable::bytes_per_value + sizeof(Outcome)));
  });
  Polynomial result;
  result.reserve(table.size());
  for (const auto& [value, weight] : table.take_sorted())
    result.push_back({value, to_integer(weight)});
  return result;
}

Polynomial paired_in_words(const syntax::Node& node, const Polynomial& left,
                           const Polynomial& right, unsigned shift, Budget& budget) {
  const auto range_of = [](const Polynomial& p) {
    return syntax::Range{p.front().value, p.back().value};
  };
  bool cannot_fail = true;
  const syntax::Range results =
      node.op->range(std::array{range_of(left), range_of(right)}).narrow(cannot_fail);
  const double span = as_double(gap(results.low, results.high));
  const bool is_dense = span <= 1.5 * as_double(left.size()) * as_double(right.size()) &&
                        span * sizeof(std::uint64_t) <= budget.free_bytes() / 3;
  return is_dense ? paired_in_array(node, left, right, results, shift, budget)
                  : paired_in_table(node, left, right, shift, budget);
}

// Even d10000*d10000 has a different product for every fifth pair.
constexpr double pairs_for_product = 5;

}  // namespace

bool takes_all_pairs(const syntax::Node& node) {
  return !node.is_comparison() && !node.is(Operation::minimum) && !node.is(Operation::maximum);
}

double few_values(const syntax::Node& node) {
  if (node.is(Operation::multiply)) {
    const double left = few_values(*node.operands[0]);
    const double right = few_values(*node.operands[1]);
    return std::max(left * right / pairs_for_product, 1.0);
  }
  double most = 1;
  if (node.is(Operation::sum) || node.is(Operation::negate)) {
    for (const syntax::NodePtr& term : node.operands) most = std::max(most, few_values(*term));
  }
  const syntax::Pool* pool = node.pool.get();
  if (pool != nullptr && !pool->sides && pool->count->range.low > 0 && pool->modifiers.empty() &&
      pool->dice[0].is_run())
    return as_double(gap(pool->dice[0].range.low, pool->dice[0].range.high));
  return most;
}

Polynomial combine(const syntax::Node& node, const Polynomial& left, const Polynomial& right,
                   Budget& budget, unsigned shift) {
  const double product = product_steps(words(left), words(right));
  if (!takes_all_pairs(node)) {
    const double terms = as_double(left.size() + right.size());
    budget.spend(cost::merging(terms, product));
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
  const double values = node.is(Operation::multiply) ? pairs / pairs_for_product : 0;
  const bool in_words =
      shift > 0 || (pairs > 1000 && fits_count(Integer(total(left) * total(right))));
  budget.expect(in_words ? cost::pairs_in_words(pairs).steps + cost::new_values(values).steps
                         : pairs * (Collector::steps_among(values) + product));
  budget.reserve(bytes_of(values, 8 + words(left) + words(right)));
  if (in_words) return paired_in_words(node, left, right, shift, budget);
  Collector result(budget);
  const double since = budget.spent();
  for (double done = 0; const Outcome& a : left) {
    for (const Outcome& b : right)
      result.add(program::apply(node, a.value, b.value), a.weight, b.weight);
    budget.forecast(since, ++done, as_double(left.size()));
  }
  return result.finish();
}

Polynomial combine(Operation operation, const Polynomial& left, const Polynomial& right,
                   Budget& budget) {
  if (operation == Operation::sum) return multiply(left, right, budget);
  return combine({.kind = syntax::Kind::operation, .op = &operator_for(operation)}, left, right,
                 budget);
}

}  // namespace kybos::exact
