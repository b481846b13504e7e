#pragma once

#include <cstdint>
#include <vector>

#include "algebra/factoring.hpp"
#include "base/budget.hpp"
#include "kybos/distribution.hpp"

namespace kybos::design {

// A factor of a total's polynomial. A constant one is a prime.
using algebra::Factor;

// Adds the factors of `copies` of a die, and returns the common divisor of its weights, which is
// left out.
Integer add_factors(std::vector<Factor>& factors, const Distribution& die, std::size_t copies,
                    Budget& budget);

// A product of some of the factors that has no negative coefficient.
struct Candidate {
  std::vector<std::size_t> exponents;
  std::vector<Value> faces;  // The lowest is 0
};

// The dice of this many sides that leave no negative coefficient in the rest, as far as 64-bit
// arithmetic can tell.
std::vector<Candidate> candidate_dice(const std::vector<Factor>& factors, Value sides,
                                      Budget& budget);

}  // namespace kybos::design
