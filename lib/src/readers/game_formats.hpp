#pragma once

#include "kybos/files.hpp"
#include "readers/asking.hpp"

// Games that give both players' payoffs, as other tools and textbooks write them.
namespace kybos::readers {

// Each gives the row player's payoffs, and fails unless the game is constant-sum.
Payoffs read_gambit(Sheet& sheet, const Limits& limits);
Payoffs read_sized(Sheet& sheet);
Payoffs read_paired(Sheet& sheet);

bool is_gambit(std::string_view text);
// A line of sizes, and then one matrix, or two as in lrs.
Answer answer_of_sized(const Sheet& sheet);
// Cells such as (1, -1).
Answer answer_of_paired(const Sheet& sheet);

}  // namespace kybos::readers
