#pragma once

#include "kybos/bounded.hpp"
#include "support/support.hpp"

namespace kybos::test {

// Whether the bounds hold the true value, and are no wider than they should be.
inline bool is_within(const Rational& truth, const Bounded& found, double most_error = 1) {
  return found.low() <= truth && truth <= found.high() && found.error <= most_error;
}

}  // namespace kybos::test
