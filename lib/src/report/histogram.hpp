#pragma once

#include <string>
#include <vector>

#include "kybos/distribution.hpp"
#include "kybos/report.hpp"
#include "kybos/tally.hpp"
#include "notation/range.hpp"

namespace kybos::reports {

// Ranges of values that fit distributions on one screen: long tails are folded into one range each,
// and the rest are merged if they are still too many.
struct Folding {
  std::vector<syntax::Range> ranges;
  bool low_tail = false;
  bool high_tail = false;
  Value denominator = 1;  // The ranges are of numerators

  [[nodiscard]] Cell cell(std::size_t range) const;
  [[nodiscard]] bool is_tail(std::size_t range) const {
    return (low_tail && range == 0) || (high_tail && range + 1 == ranges.size());
  }
  [[nodiscard]] std::string text(std::size_t range) const;
  [[nodiscard]] double start(std::size_t range) const {
    return as_double(ranges[range].low) / as_double(denominator);
  }
  [[nodiscard]] double middle(std::size_t range) const {
    return (start(range) + as_double(ranges[range].high) / as_double(denominator)) / 2;
  }
  // The weight in each range.
  [[nodiscard]] std::vector<Integer> weights(const Distribution& distribution) const;
};

// A few rare values are worth showing.
inline constexpr std::size_t few_outcomes = 30;

// They must have one denominator. Their tails are folded only if they have over `few` outcomes.
Folding fold(const std::vector<Distribution>& distributions, std::size_t most_ranges,
             std::size_t few = few_outcomes);
// The outcomes between its tails.
syntax::Range body_of(const Distribution& distribution);

}  // namespace kybos::reports
