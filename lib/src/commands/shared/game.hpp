#pragma once

#include <memory>

#include "kybos/reports.hpp"
#include "play/solved_game.hpp"
#include "report/tables.hpp"

// The tables and sentences on a solved game, which `game` and `report` both give.
namespace kybos::reports {

inline constexpr TableLayout strategies_layout{.name = "strategies",
                                               .columns = "player, strategy, choice, probability"};
inline constexpr TableLayout game_summary_layout{
    .name = "summary",
    .columns = "value, complete, row_strategies, column_strategies",
    .extended_by = "strategy",
    .extra_columns = "guaranteed, exploitability"};
inline constexpr TableLayout replies_layout{.name = "replies",
                                            .columns = "choice, reply, win, tie, loss, payoff"};
inline constexpr TableLayout play_layout{.name = "play",
                                         .columns =
                                             "row, column, trials, payoff, simulated_payoff, low, "
                                             "high, statistic, df, p_value, adjusted_p, verdict",
                                         .only_with = "trials"};

using GamePtr = std::shared_ptr<SolvedGame>;

Table strategies_table(const GamePtr& game);
Table game_summary_table(const TableLayout& layout, const SolvedGame& game);
Table replies_table(const GamePtr& game);
Table play_table(const GamePtr& game);

// Of an optimal strategy. A choice that it leaves out is surely left out.
Cell probability_cell(const Rational& probability, const Rational& error);
// "1/9 (0.11111)".
std::string payoff_text(const Bounded& payoff);
std::string value_finding(const SolvedGame& game);
// Says so if the list of optimal strategies was cut short.
std::vector<std::string> notes_on(const SolvedGame& game);

}  // namespace kybos::reports
