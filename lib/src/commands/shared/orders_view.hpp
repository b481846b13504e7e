#pragma once

#include "contest/order_counts.hpp"
#include "kybos/orders.hpp"
#include "report/tables.hpp"

// How a set's places and orders are shown to a reader.
namespace kybos::reports {

// `orders` is empty if they are too many to list, and `listed` is their table.
View orders_view(const DiceSet& set, const Turns& turns, const std::vector<FinishingOrder>& orders,
                 const Table& listed);

// None for a set that is too large to read.
Charts places_chart(const DiceSet& set, const TurnOrder& turns);

}  // namespace kybos::reports
