#pragma once

#include <string>
#include <string_view>

#include "kybos/dice_set.hpp"

namespace kybos {

// Computes the answer to a query such as "win A B". docs/saved.md lists the queries.
std::string answer_query(const DiceSet& set, std::string_view query, const Control& control);

}  // namespace kybos
