#pragma once

#include <cstddef>

#include "kybos/game.hpp"

// What the column player does on knowing what the row player will do.
namespace kybos::game {

struct Reply {
  std::size_t column;
  Rational payoff;  // To the row player
};

// The first of the columns that hold this row lowest. Where both players pick from one set of dice,
// `row_is_taken` rules out the die that the row player holds, unless there is no other.
Reply best_reply(const RationalMatrix& payoff, std::size_t row, bool row_is_taken);

// The same against a mixed strategy, whose guarantee is the reply's payoff.
Reply best_reply(const RationalMatrix& payoff, const Strategy& strategy);

}  // namespace kybos::game
