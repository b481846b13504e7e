// kybos solve: the best play of a game with decisions, and what it is worth.

#include <fmt/format.h>

#include <algorithm>

#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/decisions/games.hpp"
#include "commands/registry/command.hpp"
#include "commands/registry/common.hpp"
#include "commands/shared/plays.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "strategy/asked_situation.hpp"
#include "strategy/game.hpp"
#include "strategy/reading.hpp"

namespace kybos::reports::solve_command {
namespace {

constexpr Parameter<std::vector<Expression>> programs{
    .name = "rolls",
    .placeholder = "PROGRAM",
    .help = "A program with choose, and with maximize or minimize, or @FILE",
    .positional = true};
constexpr Parameter<std::optional<std::string>> situation{
    .name = "at",
    .placeholder = "SITUATION",
    .help = "Rank the options in one situation, such as 'score=40,total=21'"};

constexpr std::string_view which_game =
    "expression and each swept name, if there are several games";
constexpr TableLayout summary_layout =
    swept_layout("summary", "expression, value, error, method, states");
constexpr TableLayout plays_layout{.name = "plays",
                                   .columns = "play, value, note",
                                   .named_columns = which_game,
                                   .only_without = "at"};
constexpr TableLayout strategy_layout{
    .name = "strategy",
    .columns = "line, situation, visits, choice, probability, value, runner_up, regret, player",
    .named_columns = which_game,
    .only_without = "at"};
constexpr TableLayout options_layout{
    .name = "options",
    .columns = "line, choice, value, regret, probability, player, situation",
    .named_columns = which_game,
    .only_with = "at"};

// The strategy of a game with more states is written only if it is asked for.
constexpr double most_states_unasked = 300'000;

// Each program gives its goal, and then what it shows.
std::vector<Expression> goals_among(const std::vector<Expression>& results) {
  std::vector<Expression> goals;
  for (const Expression& each : results) {
    if (goals.empty() || ExpressionAccess::place_of_result(each) == 0) goals.push_back(each);
  }
  return goals;
}

// fill(game, sink) gives the layout's columns. Those that tell games apart follow them.
Table table_of_games(const TableLayout& layout, const Sweep& sweep, Sweep::Fill fill) {
  if (sweep.rolls().size() == 1)
    return table_of(layout, [fill = std::move(fill)](const RowSink& sink) { fill(0, sink); });
  Heading heading(layout);
  const auto move_expression = [own = std::ssize(heading.columns)](auto& entries) {
    std::rotate(entries.begin(), entries.begin() + 1, entries.begin() + 1 + own);
  };
  heading.columns.insert(heading.columns.begin(), "expression");
  Table table = sweep.table(std::move(heading), std::move(fill));
  move_expression(table.columns);
  table.fill = [move_expression, rows = std::move(table.fill)](const RowSink& sink) {
    rows([&](Cells row) {
      move_expression(row);
      return sink(row);
    });
  };
  return table;
}

// A show has the mean that the play gives it, and no states of its own.
void fill_summary(SolvedGames& data, std::size_t result, const RowSink& sink) {
  const Expression& own = data.results.rolls()[result];
  std::optional<SolvedProgram> game;
  if (ExpressionAccess::place_of_result(own) == 0) game = solve(own, data.control);
  const std::optional<Bounded> value = game ? game->value() : data.mean_of(result);
  if (!value) {
    sink(Cells(4));
    return;
  }
  sink(cells(*value, error_as_written(approximate(*value)),
             std::string(value->is_exact() ? "exact" : "bounded"),
             game ? cells(Integer(game->states())) : Cells(1)));
}

void fill_plays(const std::vector<strategy::PlayValue>& plays, const RowSink& sink) {
  for (const auto& [play, value, reason] : plays) {
    if (!sink(cells(std::string(name_of(play)), value, cell_if(!value, reason)))) return;
  }
}

void fill_strategy(const SolvedProgram& game, const Control& control, const RowSink& sink) {
  double rows = 0;
  game.for_each_decision(
      [&](const RatedDecision& decision, double visits) {
        return std::ranges::all_of(decision.options, [&](const RatedOption& option) {
          if (option.probability == 0) return true;
          check_rows(++rows, control.limits);
          return sink(cells(decision.line, decision.situation, visits, option.choice,
                            option.probability, option.value, runner_up_cells(decision, option),
                            decision.player));
        });
      },
      control);
}

void fill_options(const std::vector<RatedDecision>& decisions, const RowSink& sink) {
  for (const RatedDecision& decision : decisions) {
    for (const RatedOption& option : decision.options) {
      if (!sink(cells(decision.line, option.choice, option.value, option.regret, option.probability,
                      decision.player, decision.situation)))
        return;
    }
  }
}

void add_note(Report& report, std::string note) {
  constexpr std::size_t most = 20;
  if (report.notes.size() < most && std::ranges::count(report.notes, note) == 0)
    report.notes.push_back(std::move(note));
}

// It fails only if no game has that situation.
void ask_each_game(Report& report, SolvedGames& data, const std::string& at) {
  data.asked.resize(data.games.size());
  std::size_t failures = 0;
  for (std::size_t i = 0; i < data.games.size(); ++i) {
    const SolvedProgram& game = data.games[i];
    try {
      data.asked[i] = game.decisions_at(at, data.control);
    } catch (const Error& error) {
      if (error.kind() == Error::Kind::stopped || ++failures == data.games.size()) throw;
      add_note(report, fmt::format("{} is left out: {}", data.sweep.label(i), message_of(error)));
      continue;
    }
    for (std::string& note : strategy::notes_on_chooses_left_out(
             *strategy::solution_of(game.goal(), game.play(), data.control), at))
      add_note(report, std::move(note));
  }
}

void add_options(Report& report, const std::shared_ptr<SolvedGames>& data, const std::string& at) {
  ask_each_game(report, *data, at);
  for (std::size_t i = 0; i < data->games.size(); ++i) {
    const SolvedProgram& game = data->games[i];
    const bool has_counts = strategy::may_leave_out_counts(game.goal(), data->control);
    for (const RatedDecision& each : data->asked[i]) {
      for (const std::string& name : has_counts ? each.ignored : std::vector<std::string>()) {
        add_note(report,
                 fmt::format("{} changes no choice on line {}. If it is a count that adds to "
                             "the goal, the values take it as 0.",
                             printable(name), each.line));
      }
      if (game.play() == Play::rule && each.options.size() == 1 && each.player == 1) {
        add_note(report,
                 fmt::format("a choice by rule has only the rule's option. {} ranks them all.",
                             mention("play", "best")));
      }
    }
  }
  report.tables.insert(
      report.tables.begin(),
      table_of_games(options_layout, data->sweep, [data](std::size_t i, const RowSink& sink) {
        fill_options(data->asked[i], sink);
      }));
  present(report, [data] { return options_view(*data); });
}

void add_plays_and_strategy(Report& report, const std::shared_ptr<SolvedGames>& data) {
  Table plays = table_of_games(
      plays_layout, data->sweep,
      [data](std::size_t i, const RowSink& sink) { fill_plays(data->plays(i), sink); });
  Table decisions =
      table_of_games(strategy_layout, data->sweep, [data](std::size_t i, const RowSink& sink) {
        fill_strategy(data->games[i], data->control, sink);
      });
  double states = 0;
  for (const SolvedProgram& game : data->games) states += game.states();
  decisions.on_request = states > most_states_unasked;
  if (!std::ranges::all_of(data->games, &SolvedProgram::lists_all_decisions)) {
    plays.on_request = true;
    report.notes.push_back(
        "this game is too large to list, so the table strategy has only its commonest decisions. " +
        mention("at") + " ranks the options in any situation.");
  }
  report.tables.insert(report.tables.end(), {std::move(plays), std::move(decisions)});
}

// A front end shows progress and takes notes only while the command runs. So if it is sure to need
// the other plays, they are solved now.
void solve_plays_early(Report& report, SolvedGames& data, Invocation& in) {
  if (in.get(common::table) == plays_layout.name) {
    for (std::size_t i = 0; i < data.games.size(); ++i) {
      for (const strategy::PlayValue& each : data.plays(i)) {
        if (!each.value) add_note(report, why_no_value(each));
      }
    }
  } else if (!in.has(common::table) && in.get(common::format) != common::Format::csv &&
             data.control.progress && data.games.size() == 1 &&
             data.games[0].lists_all_decisions()) {
    data.plays(0);
  }
}

Report run(Invocation& in) {
  std::vector<Expression> results = shared::under_given_play(in.get(programs), in);
  const Sweep sweep(goals_among(results));
  std::vector<SolvedProgram> games;
  for (const Expression& goal : sweep.rolls()) games.push_back(solve(goal, in.control()));
  const bool has_shows = results.size() > games.size();
  std::erase_if(results, [](const Expression& each) { return !are_numbers(each.kind()); });
  const auto data = make_shared_value(
      SolvedGames{sweep, in.control(), Sweep(results), has_shows, std::move(games)});

  const auto summarize = [data](std::size_t i, const RowSink& sink) {
    fill_summary(*data, i, sink);
  };
  Report report{data->games.size() == 1 ? sweep.label(0) : "Games",
                {data->results.table(summary_layout, summarize)},
                sweep.notes()};
  if (const std::optional<std::string> at = in.get(situation)) {
    add_options(report, data, *at);
  } else {
    add_plays_and_strategy(report, data);
    solve_plays_early(report, *data, in);
    present_games(report, data);
    amend(report, [&](Presentation& presentation) {
      presentation.in_situation = [data](const std::string& asked) {
        Report options{"Options"};
        add_options(options, make_shared_value(*data), asked);
        return options;
      };
    });
  }
  return report;
}

}  // namespace

Command declare() {
  return {.name = "solve",
          .topic = Topic::rolls,
          .summary = "The best play of a game with decisions, and what it is worth",
          .example =
              "solve 'r = d6; choose move in [\"keep\", \"roll\"]; "
              "if move == \"roll\" { r = d6 } maximize r'",
          .parameters = {programs, shared::play, situation},
          .tables = {summary_layout, plays_layout, strategy_layout, options_layout},
          .run = run};
}

}  // namespace kybos::reports::solve_command
