// What a reader is told of a solved game: its value, how much skill matters, and how to play.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "commands/decisions/games.hpp"
#include "commands/sweeps/sweep_view.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "strategy/reading.hpp"

namespace kybos::reports {
namespace {

using strategy::PlayValue;
using strategy::outline::Outline;

// Up to ten digits, of those that are sure, and the fraction if it is short.
std::string value_in_words(const Bounded& value) {
  const Approximate near = approximate(value);
  if (is_about_zero(near)) return "about 0";
  if (near.error > 1e-11 * std::abs(near.value)) {
    const std::string sure = decimal(near);
    return sure.empty() ? fmt::format("{:.3g} \u00b1 {:.2g}", near.value, near.error) : sure;
  }
  const std::string exact = value.is_exact() ? short_fraction(ways_of(value.value)) : "";
  return fmt::format("{}{}{:.10g}", exact, exact.empty() ? "" : " = ", near.value);
}

std::string states_in_words(const SolvedProgram& game) {
  return count_text(Integer(game.states())) + (game.states() == 1 ? " state" : " states");
}

std::vector<std::string> lead_on_value(const SolvedProgram& game) {
  const Bounded value = game.value();
  const bool is_chance = is_yes_or_no(game.goal());
  const bool is_best = game.play() == Play::best;
  const std::string worth =
      fmt::format("With {}, the {} of the goal is {}{}.",
                  game.play() == Play::rule ? "the rule of thumb"
                                            : fmt::format("{} play", name_of(game.play())),
                  is_chance ? "chance" : "mean", value_in_words(value),
                  is_chance && value.low() > 0 && !is_about_zero(approximate(value))
                      ? ", or " + percent(approximate(value))
                      : "");
  if (value.is_exact()) {
    return {worth, fmt::format("That is exact{}. The game has {}.",
                               is_best ? ", and it is certified that no strategy does better" : "",
                               states_in_words(game))};
  }
  return {worth,
          fmt::format("That is bounded, not exact: the solver's error is proved to be at most "
                      "{:g}. It solved {}.",
                      error_as_written(approximate(value)), states_in_words(game))};
}

std::optional<Bounded> gap_to_best(const std::vector<PlayValue>& plays, Play play) {
  const auto found = std::ranges::find(plays, play, &PlayValue::play);
  if (found == plays.end() || !found->value || !plays[0].value) return {};
  if (play == Play::best) return Bounded{};
  return Bounded{abs(plays[0].value->value - found->value->value),
                 plays[0].value->error + found->value->error};
}

std::string sentence_on_skill(const std::vector<PlayValue>& plays, bool is_chance) {
  std::vector<std::string> parts;
  for (const Play play : {Play::rule, Play::random}) {
    const std::optional<Bounded> cost = gap_to_best(plays, play);
    if (!cost) continue;
    std::string amount = cost->is_exact() ? "nothing" : "nothing that the bounds can show";
    if (cost->low() > 0 && !is_about_zero(approximate(*cost))) {
      amount = is_chance
                   ? rounded(Bounded{100 * cost->value, 100 * cost->error}) + " percentage points"
                   : rounded(*cost);
    }
    parts.push_back((play == Play::rule ? "the rule of thumb costs " : "random play costs ") +
                    amount);
  }
  return parts.empty() ? "" : "Compared with best play, " + listing(parts) + ".";
}

void add_plays(View& view, const Expression& goal, const std::vector<PlayValue>& plays) {
  if (std::string skill = sentence_on_skill(plays, is_yes_or_no(goal)); !skill.empty())
    view.lead.push_back(std::move(skill));
  std::vector<Cells> rows;
  for (const PlayValue& each : plays) {
    rows.push_back(
        cells(std::string(name_of(each.play)), each.value, gap_to_best(plays, each.play)));
    if (!each.value) view.findings.push_back(why_no_value(each));
  }
  const ColumnStyle style = style_of_values(goal);
  view.tables.push_back(with_plain_zeros({"How much skill matters",
                                          {"play", "value", "behind the best"},
                                          {ColumnStyle::plain, style, style},
                                          std::move(rows)}));
}

Chart plays_chart(const Expression& goal, const std::vector<PlayValue>& plays) {
  const bool is_chance = is_yes_or_no(goal);
  Plot plot{.x_label = "play",
            .y_label = is_chance ? "chance of the goal" : "mean of the goal",
            .series = {{"", Plot::Mark::bars, {}}},
            .percent_y = is_chance};
  for (const PlayValue& each : plays) {
    if (!each.value) continue;
    plot.series[0].points.push_back(
        {as_double(plot.categories.size()), to_double(each.value->value)});
    plot.categories.emplace_back(name_of(each.play));
  }
  return {"plays",
          "How much skill matters",
          fmt::format("What each way of playing is worth to player 1, for whom {} is better.",
                      program_of(goal)->aim == program::Aim::maximize ? "higher" : "lower"),
          {std::move(plot)}};
}

// The parts of the view of one game.
struct GameAccount {
  View value{};
  std::vector<Outline> outlines{};
  View commonest{};
  View losses{};
  View rest{};

  [[nodiscard]] std::vector<std::string> sentences() const {
    std::vector<std::string> all;
    for (const Outline& outline : outlines) {
      for (const std::string& sentence : outline.sentences) {
        all.push_back(fmt::format("Line {}, {}{}: {}.", outline.line,
                                  outline.player == 1 ? "" : "the opponent's ", outline.name,
                                  sentence));
      }
    }
    return all;
  }
};

GameAccount account_of(SolvedGames& data) {
  const SolvedProgram& game = data.games[0];
  GameAccount account{.value = {.lead = lead_on_value(game)},
                      .commonest = commonest_decisions(game, data.control)};
  for (std::size_t show = 1; show < data.results.rolls().size(); ++show) {
    const Expression& own = data.results.rolls()[show];
    if (const std::optional<Bounded>& mean = data.mean_of(show))
      account.value.lead.push_back(fmt::format("With the same play, the {} of {} is {}.",
                                               is_yes_or_no(own) ? "chance" : "mean",
                                               quote(own.title()), value_in_words(*mean)));
  }
  if (game.lists_all_decisions()) {
    const std::vector<PlayValue>& plays = data.plays(0);
    add_plays(account.value, game.goal(), plays);
    account.outlines = strategy::outline::outlines_of(game, data.control);
    if (plays[1].play == Play::rule && plays[0].value && plays[1].value)
      account.losses = losses_of_rule(game.goal(), data.control);
  } else {
    account.value.lead.push_back(fmt::format(
        "The game is large, so only this play was solved. {} solves the others too, and "
        "each takes about as long.",
        mention("table", "plays")));
  }
  account.rest.findings.push_back(fmt::format(
      "{} gives the whole distribution under a play{}. {} confirms what the play is worth by "
      "rolling every die, though not that it is the best.",
      mention_command("dist"), data.has_shows ? ", of the goal and of each show" : "",
      mention_command("simulate")));
  return account;
}

void add_view(View& all, const View& more) {
  append(all.lead, more.lead);
  all.tables.insert(all.tables.end(), more.tables.begin(), more.tables.end());
  append(all.findings, more.findings);
}

View view_of_game(const GameAccount& account) {
  View view = account.value;
  append(view.lead, account.sentences());
  for (const Outline& outline : account.outlines) {
    if (!outline.map || !outline.sentences.empty()) continue;
    view.tables.push_back(map_for_terminal(outline));
  }
  for (const View* part : {&account.commonest, &account.losses, &account.rest})
    add_view(view, *part);
  return view;
}

std::string name_of_map(std::size_t before) {
  return before == 0 ? "map" : fmt::format("map-{}", before + 1);
}

Page page_of_game(const GameAccount& account, const Sweep& sweep) {
  Page page{"index", sweep.label(0), {{.view = account.value, .pictures = {{"plays"}}}}};
  Passage shape{.heading = "The strategy", .view = {.lead = account.sentences()}};
  for (const Outline& outline : account.outlines) {
    if (!outline.map) continue;
    shape.pictures.push_back({name_of_map(shape.pictures.size())});
    if (outline.map->has_numbers) shape.view.tables.push_back(map_table(outline));
  }
  if (!account.outlines.empty()) page.passages.push_back(std::move(shape));
  for (const View* part : {&account.commonest, &account.losses}) {
    if (part->tables.empty()) continue;
    Passage& passage = page.passages.emplace_back(Passage{.view = *part});
    passage.heading = std::exchange(passage.view.tables[0].caption, "");
  }
  Passage& last =
      page.passages.emplace_back(Passage{.heading = "The game", .view = sweep.restated()});
  add_view(last.view, account.rest);
  return page;
}

constexpr const char* advice_on_several =
    "Solve one game alone to see its strategy, and how much skill matters.";

SweepAccount account_of_games(SolvedGames& data) {
  const auto mean = [&](std::size_t result) -> std::optional<Bounded> {
    const Expression& own = data.results.rolls()[result];
    if (ExpressionAccess::place_of_result(own) > 0) return data.mean_of(result);
    return solve(own, data.control).value();
  };
  SweepAccount account{.summary = summary_of_means(data.results, mean),
                       .details = {.findings = {advice_on_several}}};
  for (ShownTable& table : account.opening.tables) {
    table.caption.insert(table.caption.size() - 1,
                         fmt::format(", with {} play", name_of(data.games[0].play())));
    table = with_plain_zeros(std::move(table));
  }
  return account;
}

View view_of_several(const SolvedGames& data) {
  constexpr std::size_t most = 60;
  ShownTable table{.columns = {"game", "value", "method", "states"},
                   .styles = std::vector(4, ColumnStyle::plain)};
  for (std::size_t i = 0; i < data.games.size() && i < most; ++i) {
    const Bounded value = data.games[i].value();
    table.rows.push_back(cells(data.sweep.label(i), value,
                               std::string(value.is_exact() ? "exact" : "bounded"),
                               Integer(data.games[i].states())));
  }
  View view{{fmt::format("The mean of each goal, with {}.",
                         mention("play", std::string(name_of(data.games[0].play()))))},
            {with_plain_zeros(std::move(table))},
            {advice_on_several}};
  say_if_cut(view, most, data.games.size(), "games");
  return view;
}

}  // namespace

bool is_about_zero(Approximate number) {
  constexpr double tiny = 1e-9;
  return number.error > 0 && number.error < tiny &&
         std::abs(number.value) <= std::min(1000 * number.error, tiny);
}

ShownTable with_plain_zeros(ShownTable table) {
  for (Cells& row : table.rows) {
    for (Cell& cell : row) {
      if (const auto* near = std::get_if<Approximate>(&cell);
          near != nullptr && is_about_zero(*near))
        cell = std::string("about 0");
    }
  }
  return table;
}

ColumnStyle style_of_values(const Expression& goal) {
  return is_yes_or_no(goal) ? ColumnStyle::percent : ColumnStyle::plain;
}

std::string why_no_value(const PlayValue& play) {
  return mention("play", name_of(play.play)) + " has no value: " + play.reason;
}

void present_games(Report& report, const std::shared_ptr<SolvedGames>& data) {
  if (data->sweep.varies())
    return present_sweep(report, [data] { return account_of_games(*data); });
  if (data->games.size() > 1) return present(report, [data] { return view_of_several(*data); });
  const auto account = computed_once([data] { return account_of(*data); });
  const auto charts = [data, account] {
    Charts all;
    for (const Outline& outline : account().outlines) {
      if (outline.map) all.push_back(map_chart(outline, name_of_map(all.size())));
    }
    if (const SolvedProgram& game = data->games[0]; game.lists_all_decisions())
      all.insert(all.begin(), plays_chart(game.goal(), data->plays(0)));
    return all;
  };
  present(
      report, [account] { return view_of_game(account()); }, charts);
  amend(report, [&](Presentation& presentation) {
    presentation.pages = [data, account] {
      return std::vector{page_of_game(account(), data->sweep)};
    };
    presentation.commonest_situation = [data] {
      return commonest_situation(data->games[0], data->control);
    };
  });
}

}  // namespace kybos::reports
