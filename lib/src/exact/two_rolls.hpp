#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "kybos/exact.hpp"

// Questions about two rolls. Both distributions and the answer count against one set of limits.
namespace kybos::exact {

struct Difference {
  std::optional<bool> is_none;  // Empty if the tails leave it open
  Bounded distance;             // The total variation distance
};
Difference difference_between(const Expression& first, const Expression& second,
                              const Control& control);

// The pairs of values that make each sum, in rising order of the first.
struct Throws {
  Distribution first;
  Distribution second;
  // These point into the two distributions, which a copy shares.
  std::map<Value, std::vector<std::pair<const Outcome*, const Outcome*>>> by_sum{};
};
// For every sum, or only for the one that is given.
Throws throws_of(const Expression& first, const Expression& second, std::optional<Value> sum,
                 const Control& control);

// The equally likely faces of two dice, in rising order, for a table with a cell for each pair.
// With `are_added`, it fails if a sum would overflow.
std::pair<std::vector<Value>, std::vector<Value>> faces_of_both(const Expression& first,
                                                                const Expression& second,
                                                                bool are_added,
                                                                const Control& control);

}  // namespace kybos::exact
