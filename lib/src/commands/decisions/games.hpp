#pragma once

#include <map>

#include "commands/shared/sweep.hpp"
#include "strategy/outline/outline.hpp"
#include "strategy/skill.hpp"

// What a report of `solve` knows, and how it is shown.
namespace kybos::reports {

struct SolvedGames {
  Sweep sweep;  // Of their goals
  Control control;
  Sweep results;  // The goals, and the shows that give numbers
  bool has_shows = false;
  std::vector<SolvedProgram> games{};
  std::vector<std::vector<RatedDecision>> asked{};  // In one situation, for each game
  std::map<std::size_t, std::vector<strategy::PlayValue>> known_plays{};
  std::map<std::size_t, std::optional<Bounded>> known_means{};

  // The other plays are solved when this is first called.
  const std::vector<strategy::PlayValue>& plays(std::size_t game) {
    if (!known_plays.contains(game))
      known_plays[game] = strategy::values_of_plays(games[game].goal(), control);
    return known_plays[game];
  }
  const std::optional<Bounded>& mean_of(std::size_t result) {
    if (!known_means.contains(result))
      known_means[result] = strategy::mean_of_show(results.rolls()[result], control);
    return known_means[result];
  }
};

std::string why_no_value(const strategy::PlayValue& play);
ColumnStyle style_of_values(const Expression& goal);
// It is tiny, and has hardly a sure digit.
bool is_about_zero(Approximate number);
// A tiny bound around 0 would read as a fault.
ShownTable with_plain_zeros(ShownTable table);

// The best of the other options, and what it would cost the chooser to take that instead. The cost
// is below 0 if the play passes over a better option.
Cells runner_up_cells(const RatedDecision& decision, const RatedOption& option);

// Gives the report its view, its charts and its page.
void present_games(Report& report, const std::shared_ptr<SolvedGames>& data);

std::optional<std::string> commonest_situation(const SolvedProgram& game, const Control& control);
View commonest_decisions(const SolvedProgram& game, const Control& control);
View losses_of_rule(const Expression& goal, const Control& control);
View options_view(const SolvedGames& data);

// An outline that has a map, as a chart, and as a table. A large table is a sample.
Chart map_chart(const strategy::outline::Outline& outline, std::string name);
ShownTable map_table(const strategy::outline::Outline& outline);
// The table, or a character for each square if that shows more of them.
ShownTable map_for_terminal(const strategy::outline::Outline& outline);

}  // namespace kybos::reports
