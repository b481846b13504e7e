#pragma once

#include <memory>

#include "contest/win_counts.hpp"
#include "kybos/reports.hpp"
#include "kybos/tournament.hpp"
#include "play/duels.hpp"
#include "report/tables.hpp"

// The tables and sentences on who beats whom in a set.
namespace kybos::reports {

inline constexpr TableLayout pairs_layout{
    .name = "pairs",
    .columns = "a, b, win, tie, loss, winner",
    .extended_by = "trials",
    .extra_columns =
        "simulated_win, low, high, p_value, adjusted_p, verdict, simulated_tie, simulated_loss"};
inline constexpr TableLayout matrix_layout{
    .name = "matrix", .columns = "die", .named_columns = "the chance of beating each die"};
inline constexpr TableLayout cycles_layout{.name = "cycles",
                                           .columns = "cycle, length, least_win, strongest"};
inline constexpr TableLayout answers_layout{.name = "answers",
                                            .columns = "opponents, die, dice, least_win"};

Cell winner_cell(const DiceSet& set, const Winner& winner);

// Hands over a row for each pair, after the cells of `start`. False if the sink wanted no more.
bool fill_pairs(const Duels& duels, double alpha, const Cells& start, const RowSink& sink);
// `checking` says whether they were played out, and the level of their intervals.
Table pairs_table(const TableLayout& layout, const std::shared_ptr<const Duels>& duels,
                  const Checking& checking, const Limits& limits);
// The first rows of such a table, for a reader.
ShownTable shown_pairs(const Table& pairs, std::string caption, std::size_t most_rows);

Table matrix_table(const TableLayout& layout, const std::shared_ptr<const Duels>& duels);
Table cycles_table(const DiceSet& set, const std::function<const Structure&()>& structure);
Table answers_table(const TableLayout& layout, const DiceSet& set,
                    const std::function<const std::vector<Answer>&()>& answers);

// The names of the dice at these places.
std::vector<std::string> names_of(const DiceSet& set, const std::vector<std::size_t>& dice);
// "A > B > C > A".
std::string describe(const DiceSet& set, const Cycle& cycle);
std::string undecided_finding();
std::string structure_finding(const DiceSet& set, const Structure& found, Rule rule);

}  // namespace kybos::reports
