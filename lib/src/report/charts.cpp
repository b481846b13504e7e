#include "report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "contest/win_counts.hpp"
#include "kybos/error.hpp"
#include "report/chances.hpp"
#include "report/histogram.hpp"
#include "report/numerals.hpp"
#include "runs/convergence.hpp"
#include "stats/bins.hpp"
#include "stats/spread.hpp"
#include "values/coding.hpp"
#include "values/faces.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

using Mark = Plot::Mark;
using Links = std::vector<std::pair<std::size_t, std::size_t>>;

constexpr std::size_t most_lines = 5;

// The links of the strongest cycle, or else the first pairs, with the winner first.
Links telling_links(const WinMatrix& wins) {
  Links links;
  if (const auto cycle =
          is_decided(wins, Rule::margin) ? structure(wins).strongest : std::nullopt) {
    links = links_of(*cycle);
  } else {
    for (std::size_t b = 1; b < std::min(wins.rows(), most_lines); ++b) {
      for (std::size_t a = 0; a < b; ++a)
        links.push_back(wins.edge(b, a).value > 0 ? std::pair{b, a} : std::pair{a, b});
    }
  }
  links.resize(std::min(links.size(), most_lines));
  return links;
}

std::string pairs_drawn(const DiceSet& set, const Links& links) {
  const std::size_t pairs = set.size() * (set.size() - 1) / 2;
  if (links.size() == pairs) return {};
  return fmt::format(" These are {} of the {} pairs.", links.size(), grouped(pairs));
}

// Links with the very same curve share one line, since only one of them would be seen.
template <typename Function>
Plot edge_plot(const DiceSet& set, const Links& links, const std::string& x_label,
               const std::vector<Value>& steps, Function duel_at) {
  Plot plot{x_label, "edge: win minus loss", {}, {}, 0.0};
  for (const auto& [a, b] : links) {
    Plot::Series line{shortened(set[a].name(), 12) + " over " + shortened(set[b].name(), 12),
                      Mark::line};
    for (const Value step : steps) {
      const Duel result = duel_at(a, b, step);
      const Rational edge = result.win - result.loss;
      // Only a sure win is to be read out as 100%.
      const double most = abs(edge) == 1 ? 1 : std::nextafter(1.0, 0.0);
      line.points.push_back({as_double(step), std::clamp(to_double(edge), -most, most)});
    }
    const auto twin = std::ranges::find_if(plot.series, [&](const Plot::Series& other) {
      return std::ranges::equal(other.points, line.points, {}, &Plot::Point::y, &Plot::Point::y);
    });
    if (twin == plot.series.end())
      plot.series.push_back(std::move(line));
    else
      twin->name += ", " + line.name;
  }
  return plot;
}

std::vector<Value> steps_up_to(Value last, Value most_steps) {
  std::vector<Value> steps;
  for (Value step = 1; step <= last; step += (last - 1) / most_steps + 1) steps.push_back(step);
  return steps;
}

}  // namespace

Charts joined(const std::vector<Charts>& lists) {
  Charts all;
  for (const Charts& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

StackedBars duel_bars(const std::string& winner, const std::string& loser,
                      const std::vector<std::pair<std::string, Duel>>& duels) {
  StackedBars chart{{{winner + " wins", 1}, {"a tie", 0}, {loser + " wins", -1}}};
  for (const auto& [name, duel] : duels)
    chart.bars.push_back({name, {to_double(duel.win), to_double(duel.tie), to_double(duel.loss)}});
  return chart;
}

Charts fit_chart(const std::string& name, const std::string& label, const Distribution* exact,
                 const Tally& tally) {
  if (tally.trials() == 0) return {};
  std::vector<Distribution> both{stats::as_distribution(tally)};
  if (exact != nullptr) both.push_back(*exact);
  both = over_one_denominator(std::move(both));
  const Folding folding = fold(both, 70);
  const auto counts = folding.weights(both.front());
  const auto weights = folding.weights(both.back());
  const double trials = as_double(tally.trials());
  const bool is_exact = exact == nullptr || is_list_exact(*exact);
  Plot top{exact != nullptr ? "" : "outcome",
           "chance",
           {{is_exact ? "exact" : "computed", Mark::bars},
            {counted(tally.trials(), "roll"), Mark::points}}};
  Plot bottom{.x_label = "outcome",
              .y_label = "residual",
              .series = {{"", Mark::band}, {"", Mark::points}},
              .reference = 0.0,
              .percent_y = false,
              .is_low = true};
  for (std::size_t r = 0; r < counts.size(); ++r) {
    if (folding.is_tail(r)) continue;
    const double x = folding.middle(r);
    const double p = ratio(weights[r], both.back().total());
    top.series[0].points.push_back({x, p});
    top.series[1].points.push_back({x, counts[r].get_d() / trials});
    bottom.series[0].points.push_back({x, 0, -stats::deviations_for_95, stats::deviations_for_95});
    // The tail may move the expected count by one roll, or by a tenth of a standard deviation.
    const bool is_listed = tail_within(both.back(), folding.ranges[r]) == Overlap::none ||
                           to_double(tail_chance(both.back())) * trials <
                               std::max(1.0, std::sqrt(trials * p * (1 - p)) / 10);
    if (p > 0 && p < 1 && is_listed)
      bottom.series[1].points.push_back({x, stats::residual(counts[r].get_d(), p, trials)});
  }
  if (exact == nullptr) {
    top.series = {{"", Mark::bars, top.series[1].points}};
    return {{name, "Simulated: " + label, "The share of the rolls that gave each outcome.", {top}}};
  }
  return {{name,
           (is_exact ? "Exact and simulated: " : "Computed and simulated: ") + label,
           "A residual is the rolled count minus the expected one, in standard deviations. About "
           "95% should lie in the grey band.",
           {top, bottom}}};
}

Charts convergence_chart(const Expression& roll, const Distribution& exact,
                         const Sampling& sampling, const Control& control) {
  if (exact.size() == 1) return {};
  const Value likeliest = std::ranges::max_element(exact, {}, &Outcome::weight)->value;
  const std::optional<Value> target = roll.code_of(Coding::type(exact).read(likeliest));
  if (!target) return {};
  const Bounded wanted = chance_within(exact, {likeliest, likeliest});
  const double p = to_double(wanted.value);
  Plot plot{
      .x_label = "rolls",
      .y_label = "share of rolls",
      .series = {{"95% error band", Mark::band},
                 {fmt::format("rolls that gave {}", shortened(roll.outcome_text(*target), 20)),
                  Mark::line}},
      .reference = p,
      .log_x = true};
  for (const auto [rolls, share] : runs::running_share(roll, *target, sampling, control)) {
    const double error = stats::deviations_for_95 * stats::deviation_of_share(p, rolls);
    plot.series[0].points.push_back({rolls, p, std::max(p - error, 0.0), std::min(p + error, 1.0)});
    plot.series[1].points.push_back({rolls, share});
  }
  if (plot.series[0].points.empty()) return {};
  return {
      {"convergence",
       fmt::format("Closing in on the {} chance", reports::exact_or_computed(exact)),
       fmt::format("The running share of the likeliest outcome of {}. The black line is its "
                   "{} chance, {}.",
                   shortened(roll.title(), 60), reports::exact_or_computed(exact), chance(wanted)),
       {plot}}};
}

Charts heat_map(const DiceSet& set, const WinMatrix& wins) {
  const std::size_t size = std::min<std::size_t>(set.size(), 40);
  if (size < 2) return {};
  std::vector<std::string> names = set.names();
  names.resize(size);
  GridMap map{"", "against", names, names, {size, std::vector<GridMap::Square>(size)}};
  double widest = 1e-4;
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = 0; b < size; ++b) {
      if (a == b) continue;
      const Duel chances = wins.duel(a, b);
      const double edge = to_double(chances.win - chances.loss);
      map.squares[a][b] = {brief_percent({chances.win, chances.error}), edge};
      widest = std::max(widest, edge);
    }
  }
  for (auto& row : map.squares) {
    for (GridMap::Square& square : row) {
      if (square.shade) *square.shade /= widest;
    }
  }
  map.legend = {{{.shade = 1}, "row ahead by " + percent(widest)},
                {{.shade = -1}, "column ahead by " + percent(widest)}};
  return {{"matrix",
           "The chance of winning",
           fmt::format(
               "How often the row's die beats the column's. A deeper colour is a larger edge.{}",
               size < set.size() ? " These are the first 40 dice." : ""),
           {map}}};
}

Charts arrow_chart(const DiceSet& set,
                   const std::vector<std::pair<std::string, const WinMatrix*>>& sides, Rule rule) {
  constexpr std::size_t most_dice = 19;
  if (set.size() < 2 || set.size() > most_dice) return {};
  ArrowDiagram diagram{set.names()};
  bool has_undecided = false;
  for (const auto& [title, wins] : sides) {
    auto& side = diagram.sides.emplace_back(ArrowDiagram::Side{title});
    for (std::size_t i = 0; i < set.size() * set.size(); ++i) {
      const std::size_t a = i / set.size();
      const std::size_t b = i % set.size();
      const Duel chances = wins->duel(a, b);
      if (surely_beats(*wins, a, b, rule))
        side.arrows.push_back(
            {a, b, {chances.win, chances.error}, surely_beats(*sides[0].second, b, a, rule)});
      has_undecided = has_undecided || !wins->is_decided(a, b, rule);
    }
  }
  const bool needs_ties = std::ranges::any_of(diagram.sides, [](const ArrowDiagram::Side& side) {
    return std::ranges::any_of(side.arrows,
                               [](const auto& arrow) { return 2 * arrow.win.value <= 1; });
  });
  return {{"arrows",
           "Who beats whom",
           fmt::format(
               "Each arrow points from the winner to the loser.{}{}{}",
               has_undecided ? " A pair that is undecided has no arrow." : "",
               sides.size() > 1 ? " Dashed orange arrows have turned round." : "",
               needs_ties ? " Some rolls are ties, so a winner need not win more than half." : ""),
           {diagram}}};
}

Charts rounds_chart(const DiceSet& set, const WinMatrix& wins, const Match& match,
                    const Control& control) {
  const Links links = telling_links(wins);
  if (links.empty()) return {};
  try {
    const Plot plot = edge_plot(
        set, links, "rounds in the match", steps_up_to(std::max<Value>(match.rounds, 30), 30),
        [&](std::size_t a, std::size_t b, Value rounds) {
          return duel(set[a].roll(), set[b].roll(), {match.dice, rounds}, control);
        });
    return {
        {"rounds",
         "The edge against the number of rounds",
         "Whoever wins more rounds wins the match. A small edge in one round becomes a large one." +
             pairs_drawn(set, links),
         {plot}}};
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    return {};  // These matches are longer than any that was asked for.
  }
}

Charts dice_count_chart(const DiceSet& set, const std::vector<WinMatrix>& by_dice) {
  const Links links = telling_links(by_dice[0]);
  if (links.empty() || by_dice.size() < 2) return {};
  const Plot plot = edge_plot(
      set, links, "dice rolled by each player", steps_up_to(std::ssize(by_dice), 500),
      [&](std::size_t a, std::size_t b, Value dice) { return by_dice[dice - 1].duel(a, b); });
  return {
      {"dice",
       "The edge against the number of dice",
       "Each player sums several rolls of one die. Below the black line, the winner has changed." +
           pairs_drawn(set, links),
       {plot}}};
}

Charts strategy_chart(const std::string& name, const std::string& title,
                      const std::vector<std::string>& choices,
                      const std::vector<Strategy>& strategies) {
  const std::size_t shown = std::min<std::size_t>(strategies.size(), choices.size() > 12 ? 1 : 4);
  Plot plot{"choice", "probability", {}, choices};
  for (std::size_t s = 0; s < shown; ++s) {
    plot.series.push_back(
        {strategies.size() > 1 ? fmt::format("strategy {}", s + 1) : "", Mark::bars});
    for (std::size_t i = 0; i < choices.size(); ++i)
      plot.series[s].points.push_back({as_double(i), to_double(strategies[s][i])});
  }
  const std::string caption =
      strategies.size() == 1
          ? "How often to make each choice."
          : fmt::format(
                "{} of the {} extreme optimal strategies. Every mixture of them is optimal too.",
                shown, grouped(strategies.size()));
  return {{name, title, caption, {plot}}};
}

std::optional<std::vector<std::string>> net_faces(const Die& die) {
  constexpr int most_faces = 30;
  const syntax::Die* plain = plain_die(die);
  if (plain == nullptr || plain->is_nested || plain->total() > most_faces) return {};
  std::vector<std::string> faces;
  for (const syntax::Face& face : plain->faces) {
    for (std::uint64_t k = 0; k <= gap(face.values.low, face.values.high); ++k)
      faces.insert(faces.end(), to_count(face.weight),
                   die.roll().outcome_text(advance(face.values.low, k)));
  }
  return faces;
}

std::string net_name(std::size_t die) { return fmt::format("net_{}", die + 1); }

Charts net_charts(const DiceSet& set) {
  constexpr std::size_t most_dice = 20;
  Charts charts;
  for (std::size_t i = 0; i < set.size() && set.size() <= most_dice; ++i) {
    if (const auto faces = net_faces(set[i]))
      charts.push_back(
          {net_name(i),
           "Die " + set[i].name(),
           "Cut along the solid lines, fold along the dashed ones, and tape the edges.",
           {Net{*faces}}});
  }
  return charts;
}

}  // namespace kybos::reports
