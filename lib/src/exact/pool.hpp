#pragma once

#include <vector>

#include "algebra/polynomial.hpp"
#include "notation/tree.hpp"

namespace kybos::exact {

using namespace algebra;

// A die before its modifiers.
struct BareDie {
  Polynomial faces;
  Value top;
};

// The distribution of a pool that has `count` of each of the dice.
Polynomial roll_pool(const std::vector<BareDie>& dice, Value count, const syntax::Stages& stages,
                     Budget& budget);

// The chance that one roll of the die explodes, where the pool has an explosion.
Rational chance_of_exploding(const BareDie& die, const syntax::Pool& pool, Budget& budget);

// A random choice among distributions, whose totals may differ. Each is brought to a common total
// as it comes, so only their sum is held.
class Mixture {
 public:
  explicit Mixture(Budget& budget) : budget_(budget), sum_(budget) {}

  void add(const Integer& weight, const Polynomial& part);
  Polynomial finish() { return sum_.finish(); }

 private:
  Budget& budget_;
  Integer common_ = 1;  // The least common multiple of the totals so far
  Collector sum_;
};

// The distribution of f(value).
template <typename Function>
Polynomial transform(const Polynomial& p, Function f, Budget& budget) {
  const Integer one = 1;
  Collector result(budget);
  for (const Outcome& term : p) result.add(f(term.value), term.weight, one);
  return result.finish();
}

}  // namespace kybos::exact
