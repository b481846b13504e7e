#pragma once

#include <algorithm>
#include <initializer_list>

#include "base/arithmetic.hpp"

// Ranges of values. Every node knows one that holds all its results, from which the vector sampler
// picks its lanes and both engines learn whether an overflow is possible.
namespace kybos::syntax {

// The values from low to high. Every condition on a die is one.
struct Range {
  Value low = lowest_value;
  Value high = highest_value;

  [[nodiscard]] bool contains(Value value) const { return value >= low && value <= high; }
  [[nodiscard]] Value clamp(Value value) const { return std::clamp(value, low, high); }
  bool operator==(const Range&) const = default;
};

// A range that is being worked out, and may not fit 64 bits.
struct Bounds {
  Wide low = 0;
  Wide high = 0;
  bool can_fail = false;  // For another reason than a result that does not fit

  static Bounds of(Range range) { return {range.low, range.high}; }
  static Bounds around(std::initializer_list<Wide> values) {
    return {std::min(values), std::max(values)};
  }
  static Bounds product(Range a, Range b) {
    return around(
        {Wide{a.low} * b.low, Wide{a.low} * b.high, Wide{a.high} * b.low, Wide{a.high} * b.high});
  }

  // Cuts the bounds down to 64 bits, and clears `cannot_fail` unless every result is sound.
  [[nodiscard]] Range narrow(bool& cannot_fail) const {
    cannot_fail = cannot_fail && !can_fail && fits_value(low) && fits_value(high);
    const auto cut = [](Wide end) {
      return Value(std::clamp<Wide>(end, lowest_value, highest_value));
    };
    return {cut(low), cut(high)};
  }
};

inline Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

}  // namespace kybos::syntax
