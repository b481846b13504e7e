#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "kybos/control.hpp"
#include "kybos/dice_set.hpp"
#include "kybos/matrix.hpp"

// Who goes first. All dice are rolled at once and ranked from the highest, and a tie is broken
// evenly at random.
namespace kybos {

/// The kinds of fairness. Each implies those before it.
enum class TurnFairness {
  first,  ///< Each die is first equally often
  place,  ///< That holds for every place
  order,  ///< All orders are equally likely
};

/// "first", "place" or "order".
std::string_view to_string(TurnFairness fairness);

/// How fairly a set decides the order of play.
struct TurnOrder {
  RationalMatrix places{};  ///< The chance that a row's die takes a column's place, from the first
  bool first_fair = false;
  bool place_fair = false;
  std::optional<bool> order_fair{};  ///< Empty if the orders are too many to tell
  std::optional<Rational> tied{};    ///< The chance of any tie. Empty if that is too much work.
  Rational error{};                  ///< The most by which each chance may be off, as in a Duel
};

/// It lists no orders unless the places are fair, so it takes hundreds of dice. It fails if the
/// error leaves a kind of fairness undecided.
TurnOrder turn_order(const DiceSet& set, const Control& control = {});

/// One way in which the dice can finish.
struct FinishingOrder {
  std::vector<std::size_t> dice{};  ///< Places in the set, with the highest roll first
  Rational probability{};
  Rational error{};  ///< The most by which that may be off, as in a Duel
};

/// Every order, in lexicographic order of its dice.
std::vector<FinishingOrder> finishing_orders(const DiceSet& set, const Control& control = {});

}  // namespace kybos
