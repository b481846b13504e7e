#pragma once

#include <map>
#include <vector>

#include "kybos/distribution.hpp"

namespace kybos::design {

Distribution ordinary_die(Value sides);

// Dice with the same totals can be told apart by the rolls in which all show one number.
struct Doubles {
  Rational chance{};
  std::map<Value, Rational> by_face{};  // Without those that cannot happen
};
Doubles doubles_of(const std::vector<Distribution>& dice);

}  // namespace kybos::design
