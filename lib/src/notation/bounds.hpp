#pragma once

#include <algorithm>
#include <initializer_list>

#include "notation/tree.hpp"

namespace kybos::syntax {

// A range that is being worked out, and may not fit 64 bits.
struct Bounds {
  Wide low = 0;
  Wide high = 0;

  static Bounds of(Range range) { return {range.low, range.high}; }
  static Bounds around(std::initializer_list<Wide> values) {
    return {std::min(values), std::max(values)};
  }
  static Bounds product(Range a, Range b) {
    return around(
        {Wide{a.low} * b.low, Wide{a.low} * b.high, Wide{a.high} * b.low, Wide{a.high} * b.high});
  }

  // Cuts the bounds down to 64 bits, and clears `cannot_fail` if that changes them.
  [[nodiscard]] Range narrow(bool& cannot_fail) const {
    cannot_fail = cannot_fail && fits_value(low) && fits_value(high);
    const auto cut = [](Wide end) {
      return Value(std::clamp<Wide>(end, lowest_value, highest_value));
    };
    return {cut(low), cut(high)};
  }
};

inline Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

// The values that a die can show after modifiers that act on it alone.
Range modified_range(const Die& die, const std::vector<Modifier>& each, bool& cannot_fail);
// The values that a die and its extra rolls can add up to.
Range compounded_range(Range die, Value depth, bool& cannot_fail);

}  // namespace kybos::syntax
