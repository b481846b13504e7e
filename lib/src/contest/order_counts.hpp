#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "contest/sums.hpp"
#include "kybos/orders.hpp"

// The three counts behind turn_order(). Each takes the distributions of a set's dice.
namespace kybos {

// As turn_order, but a kind of fairness that is undecided counts as not holding.
struct Turns : TurnOrder {
  std::set<TurnFairness> undecided{};
};
Turns turns_of(const DiceSet& set, const Control& control);

// The ways to roll them all.
Integer total_of(const Rolls& dice);
// The fewest parts of a roll that any tie of up to `longest` dice can share equally.
Integer parts_for_ties(std::size_t longest);

// The chance that a row's die takes a column's place.
RationalMatrix chances_of_places(const Rolls& dice, Budget& budget);

// The chance that two dice show the same value, unless that would take more than a few seconds.
std::optional<Rational> chance_of_any_tie(const Rolls& dice, Budget& budget);

// Takes an order and its chance, which is count / total, and returns whether more are wanted.
using OrderSink = std::function<bool(const std::vector<std::size_t>&, const Integer& count,
                                     const Integer& total)>;

// The number of orders of so many dice, which may be infinite.
double number_of_orders(std::size_t dice);
double steps_to_list_orders(const Rolls& dice);
// Goes through the orders lexicographically, and returns whether the sink wanted them all.
bool for_each_order(const Rolls& dice, Budget& budget, const OrderSink& sink);

}  // namespace kybos
