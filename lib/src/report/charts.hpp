#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kybos/game.hpp"
#include "kybos/simulate.hpp"
#include "kybos/tournament.hpp"
#include "report/presentation.hpp"

// The charts that more than one report draws. Each function returns none where its chart would be
// empty or illegible.
namespace kybos::reports {

Charts joined(const std::vector<Charts>& lists);

Charts fit_chart(const std::string& name, const std::string& label, const Distribution* exact,
                 const Tally& tally);
Charts convergence_chart(const Expression& roll, const Distribution& exact,
                         const Sampling& sampling, const Control& control);
// A bar for each duel, split into its wins, ties and losses.
StackedBars duel_bars(const std::string& winner, const std::string& loser,
                      const std::vector<std::pair<std::string, Duel>>& duels);
Charts heat_map(const DiceSet& set, const WinMatrix& wins);
// One side for each matrix. Arrows that differ from the first are marked.
Charts arrow_chart(const DiceSet& set,
                   const std::vector<std::pair<std::string, const WinMatrix*>>& sides, Rule rule);
Charts rounds_chart(const DiceSet& set, const WinMatrix& wins, const Match& match,
                    const Control& control);
Charts dice_count_chart(const DiceSet& set, const std::vector<WinMatrix>& by_dice);
Charts strategy_chart(const std::string& name, const std::string& title,
                      const std::vector<std::string>& choices,
                      const std::vector<Strategy>& strategies);

// Empty unless the die is a short list of faces, which a paper net can hold.
std::optional<std::vector<std::string>> net_faces(const Die& die);
std::string net_name(std::size_t die);
Charts net_charts(const DiceSet& set);

}  // namespace kybos::reports
