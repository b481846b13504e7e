// The tables of a game's single decisions: the commonest, the costliest, and one that is asked for.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/decisions/games.hpp"
#include "program/plays.hpp"
#include "strategy/reading.hpp"

namespace kybos::reports {
namespace {

std::string meaning_of_values(const Expression& goal, const Control& control) {
  return fmt::format("A value is the mean of the goal from there on.{}",
                     strategy::may_leave_out_counts(goal, control)
                         ? " It leaves out what a count that only adds to the goal has so far."
                         : "");
}

// Where the situations of a table are long, the names on which they all agree move to a sentence.
std::string take_common_names(std::vector<Cells>& rows, std::size_t column) {
  constexpr std::size_t wide = 70;
  std::vector<std::vector<std::string>> situations;
  std::size_t longest = 0;
  for (const Cells& row : rows) {
    const std::string text = text_in(row[column]).value_or("");
    longest = std::max(longest, text.size());
    std::vector<std::string>& names = situations.emplace_back();
    for (const auto& [name, value] : program::read_situation(text))
      names.push_back(fmt::format("{}={}", name, value));
  }
  std::vector<std::string> common = situations[0];
  for (const std::vector<std::string>& names : situations)
    std::erase_if(common,
                  [&](const std::string& each) { return std::ranges::count(names, each) == 0; });
  if (longest <= wide || common.empty()) return {};
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (const std::string& each : common) std::erase(situations[i], each);
    rows[i][column] = join(situations[i], ", ");
  }
  return "All of the commonest situations have " + printable(join(common, ", ")) + ".";
}

// It leaves out those with one open option, but a rule has no more anywhere.
void for_each_open_decision(const SolvedProgram& game, const Control& control,
                            const SolvedProgram::Visit& visit) {
  constexpr std::size_t most_read = 10'000;
  std::size_t read = 0;
  game.for_each_decision(
      [&](const RatedDecision& decision, double visits) {
        if (visits == 0 || ++read > most_read) return false;
        return (decision.options.size() == 1 && game.play() != Play::rule) ||
               visit(decision, visits);
      },
      control);
}

}  // namespace

Cells runner_up_cells(const RatedDecision& decision, const RatedOption& option) {
  const std::vector<RatedOption>& options = decision.options;
  if (options.size() == 1) return Cells(2);
  if (&option == options.data()) return cells(options[1].choice, options[1].regret);
  return cells(options[0].choice, Bounded{-option.regret.value, option.regret.error});
}

std::optional<std::string> commonest_situation(const SolvedProgram& game, const Control& control) {
  std::optional<std::string> first;
  for_each_open_decision(game, control, [&](const RatedDecision& decision, double /*visits*/) {
    first = decision.situation;
    return false;
  });
  return first;
}

View commonest_decisions(const SolvedProgram& game, const Control& control) {
  constexpr std::size_t most_rows = 10;
  constexpr TableLayout layout{
      "", "line, player, situation, visits, choice, probability, value, runner_up, regret"};
  std::vector<Cells> rows;
  std::string example;
  bool has_opponent = false;
  bool has_mixture = false;
  bool has_tie = false;
  for_each_open_decision(game, control, [&](const RatedDecision& decision, double visits) {
    if (example.empty()) example = decision.situation;
    has_opponent = has_opponent || decision.player != 1;
    for (const RatedOption& option : decision.options) {
      has_tie = has_tie || (option.probability == 0 && strategy::may_be_best(option));
      if (option.probability == 0) continue;
      has_mixture = has_mixture || option.probability != 1;
      rows.push_back(cells(decision.line, decision.player,
                           cell_if(!decision.situation.empty(), decision.situation), visits,
                           option.choice, option.probability, option.value,
                           runner_up_cells(decision, option)));
    }
    return rows.size() < most_rows;
  });
  if (rows.empty()) return {};

  const std::string common = take_common_names(rows, 2);
  const ColumnStyle style = style_of_values(game.goal());
  View view{.tables = {show(table_of(layout, std::move(rows)),
                            {{"line"},
                             {has_opponent ? "player" : ""},
                             {"situation"},
                             {"visits"},
                             {"choice"},
                             {has_mixture ? "probability" : "", ColumnStyle::chance},
                             {"value", style},
                             {"runner_up"},
                             {"regret", style}},
                            "The decisions that a game meets most", 2 * most_rows)}};
  view.tables[0] = with_plain_zeros(std::move(view.tables[0]));
  view.tables[0].cut = false;
  if (!common.empty()) view.findings.push_back(common);
  view.findings.push_back(fmt::format("{} The regret is what the runner-up would cost instead{}.",
                                      meaning_of_values(game.goal(), control),
                                      has_tie ? ", so 0 shows that there are equal options" : ""));
  view.findings.push_back(fmt::format(
      "{} gives {} decisions{}.", mention("table", "strategy"),
      game.lists_all_decisions() ? "all the" : "more",
      example.empty()
          ? ""
          : ", and " + mention("at", printable(example)) + " ranks the options in one situation"));
  return view;
}

View losses_of_rule(const Expression& goal, const Control& control) {
  constexpr TableLayout layout{"", "line, situation, visits, rule, best, regret, loss"};
  std::vector<Cells> rows;
  for (const strategy::RuleLoss& each : strategy::largest_losses(goal, 8, control)) {
    rows.push_back(cells(each.line, cell_if(!each.situation.empty(), each.situation), each.visits,
                         each.by_rule, each.best, each.regret,
                         Approximate{each.loss(), each.visits * to_double(each.regret.error)}));
  }
  if (rows.empty()) return {};
  const ColumnStyle style = style_of_values(goal);
  return {.tables = {with_plain_zeros(
              show(table_of(layout, std::move(rows)),
                   {{"line"},
                    {"situation"},
                    {"visits"},
                    {"rule"},
                    {"best"},
                    {"regret", style},
                    {"loss", style}},
                   "Where the rule of thumb loses most: its visits times its regret"))}};
}

View options_view(const SolvedGames& data) {
  constexpr TableLayout layout{"", "choice, value, regret, taken"};
  View view{.findings = {
                fmt::format("{} The regret is what an option costs the chooser, beside the first.",
                            meaning_of_values(data.games[0].goal(), data.control))}};
  for (std::size_t i = 0; i < data.games.size(); ++i) {
    const ColumnStyle style = style_of_values(data.games[i].goal());
    for (const RatedDecision& decision : data.asked[i]) {
      std::vector<Cells> rows;
      for (const RatedOption& option : decision.options) {
        rows.push_back(cells(option.choice, option.value, option.regret,
                             cell_if(option.probability > 0, option.probability)));
      }
      view.tables.push_back(with_plain_zeros(
          show(table_of(layout, std::move(rows)),
               {{"choice"}, {"value", style}, {"regret", style}, {"taken", ColumnStyle::chance}},
               fmt::format("{}Line {}{}{}, with {} play from there on:",
                           data.games.size() > 1 ? data.sweep.label(i) + ". " : "", decision.line,
                           decision.player == 1 ? "" : ", for the opponent",
                           decision.situation.empty() ? "" : ", at " + decision.situation,
                           name_of(data.games[i].play())))));
    }
  }
  return view;
}

}  // namespace kybos::reports
