#pragma once

#include <vector>

#include "exact/truncated.hpp"

// Explosions that have no depth.
//
// Each of n dice ends on one face that stops. Before that they show k faces that explode between
// them, in C(n + k - 1, k) orders. So a whole pool is followed by its k, which grows far more
// slowly than n times the extra rolls that one die must be allowed.
namespace kybos::exact {

struct OpenExplosion {
  Polynomial going;     // The faces that explode
  Polynomial stopping;  // And the others
  // By k, as far as it is followed: the ways, before the weights of the faces.
  std::vector<Integer> ways;
  Rational followed;

  // The fewest faces that explode in a trial that is not followed.
  [[nodiscard]] Value first_cut() const { return std::ssize(ways); }
};

// How the dice of a pool explode.
struct Exploding {
  Range band;
  Value plausible;    // As Modifier::amount
  double negligible;  // As in a Modifier
  const syntax::Place& place;
};

// Follows `count` dice, to `least` extra rolls and until less than `tolerance` is left.
OpenExplosion explode(const Truncated& die, Value count, const Exploding& how, double tolerance,
                      Budget& budget, Value least = 0);

}  // namespace kybos::exact
