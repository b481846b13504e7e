#pragma once

#include <string>
#include <vector>

#include "algebra/polynomial.hpp"
#include "kybos/dice_set.hpp"
#include "kybos/duel.hpp"
#include "notation/range.hpp"

// The dice of a set as polynomials.
//
// A die with no longest length gets one value of its tail for all that is not listed. A contest is
// then counted as for whole dice, and its chances are off by no more than the chance that such a
// roll occurs where its true value could matter.
namespace kybos {

using Rolls = std::vector<algebra::Polynomial>;

// What is not listed of one roll of a die.
struct Unlisted {
  Die die;
  Rational chance;
  syntax::Range values;
  syntax::Range all_values;  // Of the die, listed or not
  bool is_early;
};

struct Sums {
  Rolls dice;
  std::vector<Unlisted> unlisted;

  [[nodiscard]] bool are_whole() const;
  // The most by which a chance is off when all roll at once.
  [[nodiscard]] Rational error(const Match& match) const;
};

// The sum of `dice` rolls of each die of a set, as numerators over one denominator, so that no
// contest has to know of decimals. Sets that are to meet need the same one.
Sums sums_of(const DiceSet& set, Value dice, Value denominator, Budget& budget);
inline Sums sums_of(const DiceSet& set, Value dice, Budget& budget) {
  return sums_of(set, dice, set.denominator(), budget);
}

// The most by which a chance is off in a duel. Both refuse where a list that stopped early matters.
Rational error_between(const Unlisted& a, const Unlisted& b, const Match& match);

}  // namespace kybos
