#pragma once

#include <optional>

#include "kybos/game.hpp"

namespace kybos::game {

// For payoffs from -1 to 1 that may each be off by `error`: the most by which the optimal
// strategies of the true game differ from this solution's in any probability. It is empty unless
// the true game surely has just one for each player, with the same choices.
std::optional<Rational> error_of_strategies(const RationalMatrix& payoff, const Rational& error,
                                            const Solution& solution);

}  // namespace kybos::game
