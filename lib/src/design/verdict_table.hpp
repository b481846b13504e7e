#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "base/budget.hpp"
#include "kybos/duel.hpp"

// Counts how the duels among a few dice come out, over all such dice, without listing any.
namespace kybos::design {

// How a duel's first die does: under the rule, it has less than, exactly or more than half the
// points.
enum class Lead { behind, level, ahead };

// Every way to give some dice their faces. The dice are told apart, and a die's faces are not.
struct Deals {
  std::size_t dice;
  Value faces;
  Value max_value;  // Faces start at 1
  bool distinct;    // No value is used twice
  Rule rule;
  std::vector<std::pair<std::size_t, std::size_t>> duels;
};

// Infinite where the counts could outgrow the table's cells.
Cost cost_of_counting(const Deals& deals);

struct Verdicts {
  std::vector<Lead> leads;  // One for each duel
  Integer deals;
};
// Every way in which the duels can come out. The caller has made sure of the cost.
std::vector<Verdicts> count_verdicts(const Deals& deals, const Control& control);

}  // namespace kybos::design
