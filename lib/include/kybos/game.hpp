#pragma once

#include <vector>

#include "kybos/control.hpp"
#include "kybos/matrix.hpp"

namespace kybos {

/// The probability of each of a player's choices.
using Strategy = std::vector<Rational>;

/// A solved zero-sum game. The optimal strategies of a player are the mixtures of those listed.
struct Solution {
  Rational value{};                ///< What the row player gains on average
  std::vector<Strategy> row{};     ///< Extreme optimal strategies, in lexicographic order
  std::vector<Strategy> column{};  ///< Likewise
  bool complete = true;  ///< False if the limits ended a list, which then has at least one
};

/// Solves the game in which the column player pays payoff(row, column). Every strategy is verified
/// in exact arithmetic. Listing further strategies may use a tenth of the work limit.
Solution solve(const RationalMatrix& payoff, const Control& control = {});

/// What the row player gains on average with this strategy, against each column.
std::vector<Rational> payoffs(const RationalMatrix& payoff, const Strategy& strategy);

}  // namespace kybos
