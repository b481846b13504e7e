#pragma once

#include "kybos/dice_set.hpp"
#include "report/tables.hpp"

// The table that lists a set's faces. It is also a set file, so that commands chain.
namespace kybos::reports {

inline constexpr TableLayout dice_layout{.name = "dice", .columns = "name, faces, version"};

// It has no rows if there is no set.
Table dice_table(const std::optional<DiceSet>& set);
ShownTable shown_dice(const Table& dice);
// That table, with nets to print.
Report dice_report(const DiceSet& set);

}  // namespace kybos::reports
