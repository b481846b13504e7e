#pragma once

#include <map>
#include <optional>
#include <vector>

#include "kybos/distribution.hpp"

namespace kybos::design {

// The numbers of sides, in rising order, of the ordinary dice whose total has this distribution, if
// there are any: 6 and 6 for the total of Sicherman's pair. It looks for up to 100 dice, and at
// totals up to 10,000.
std::optional<std::vector<Value>> ordinary_sides(const Distribution& total);

Distribution ordinary_die(Value sides);

// Dice with the same totals can be told apart by the rolls in which all show one number.
struct Doubles {
  Rational chance{};
  std::map<Value, Rational> by_face{};  // Without those that cannot happen
};
Doubles doubles_of(const std::vector<Distribution>& dice);

}  // namespace kybos::design
