#include "kybos/bounded.hpp"

namespace kybos {

Bounded Bounded::between(const Rational& low, const Rational& high) {
  return {(low + high) / 2, (high - low) / 2};
}

}  // namespace kybos
