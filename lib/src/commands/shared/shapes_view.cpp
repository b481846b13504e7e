#include "commands/shared/shapes_view.hpp"

#include <fmt/format.h>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/shared/measurements.hpp"
#include "random_dice/shapes.hpp"
#include "stats/spread.hpp"

namespace kybos::reports {
namespace {

std::string_view meaning_of(DiceModel model) {
  switch (model) {
    case DiceModel::multiset:
      return "A die with n faces is any sorted list from 1 to n that has an ordinary die's sum.";
    case DiceModel::sequence:
      return "A die with n faces is any ordered list from 1 to n that has an ordinary die's sum.";
    case DiceModel::uniform:
      return "A die's faces are uniform from 0 to 1, given that their mean is 1/2.";
    case DiceModel::gaussian: return "A die's faces are normal, less their mean.";
    case DiceModel::free: return "A die's faces are uniform from 0 to 1, whatever their mean.";
  }
  unreachable();
}

// What the papers say of many faces.
std::string_view known_result(const RandomDice& dice) {
  if (dice.model == DiceModel::gaussian)
    return "As the faces grow, such dice become transitive (Hązła, Mossel, Ross and Zheng, 2020).";
  if (dice.model == DiceModel::free)
    return "As the faces grow, the die with the higher mean nearly always wins, so cycles vanish.";
  if (dice.dice == 4)
    return "Duels that were coin flips would leave 3/8 transitive. Four balanced dice with many "
           "faces are transitive more often (Cornacchia and Hązła, 2020; Sah and Sawhney, 2023).";
  return "As the faces of such balanced dice grow, ties vanish and 1/4 of all triples are cycles, "
         "as "
         "if each duel were a coin flip (Polymath, 2022; Sah and Sawhney, 2023).";
}

// Adds a shape's exact chance and its estimate to the two series of a plot.
void add_points(Plot& plot, double x, const ShapeStudy& study, Value shape, double alpha) {
  if (study.exact) plot.series[0].points.push_back({x, to_double(study.exact->probability(shape))});
  if (!study.tally) return;
  const auto [share, bounds] =
      stats::estimate(study.tally->count(shape), study.tally->trials(), alpha);
  plot.series[1].points.push_back({x, share, bounds.low, bounds.high});
}

void drop_empty_series(Plot& plot) {
  std::erase_if(plot.series, [](const Plot::Series& series) { return series.points.empty(); });
}

Plot shapes_side_by_side(const ShapeStudy& study, double alpha) {
  Plot plot{.y_label = "share of the sets",
            .series = {{"exact", Plot::Mark::bars, {}}, {"drawn", Plot::Mark::points, {}}},
            .categories = shape_names(study.dice.dice)};
  for (Value shape = 0; shape < std::ssize(plot.categories); ++shape) {
    add_points(plot, as_double(shape), study, shape, alpha);
    // "winner_over_cycle" is "winner", to fit under its bar.
    plot.categories[shape] = split(plot.categories[shape], "_")[0];
  }
  drop_empty_series(plot);
  return plot;
}

Plot shape_by_faces(const std::vector<ShapeStudy>& studies, Value shape, double alpha) {
  const std::size_t dice = studies[0].dice.dice;
  Plot plot{.x_label = "faces",
            .y_label = shape_names(dice)[shape],
            .series = {{"exact", Plot::Mark::line, {}}, {"drawn", Plot::Mark::points, {}}},
            .log_x = studies.back().dice.faces >= 25 * studies[0].dice.faces};
  if (const double by_coins = drawing::chance_by_coin_flips(dice, shape); by_coins > 0) {
    plot.reference = by_coins;
    plot.reference_name = "by coin flips";
  }
  for (const ShapeStudy& study : studies)
    add_points(plot, as_double(study.dice.faces), study, shape, alpha);
  drop_empty_series(plot);
  return plot;
}

}  // namespace

View shapes_view(const RandomDice& dice, const Table& shapes, const Checking& checking) {
  constexpr std::size_t most_rows = 120;
  View view{{fmt::format("{} dice are drawn independently. {}", dice.dice, meaning_of(dice.model))},
            {show(shapes,
                  {{"faces"},
                   {"shape"},
                   {"probability", ColumnStyle::chance, "exact"},
                   {"simulated", ColumnStyle::percent, "drawn"},
                   {"low", ColumnStyle::percent, "from"},
                   {"high", ColumnStyle::percent, "to"}},
                  "", most_rows)},
            {std::string(known_result(dice))}};
  if (checking.trials > 0)
    view.findings.push_back(fmt::format("These are {} intervals, each from {} (seed {}).",
                                        confidence_text(checking.alpha),
                                        counted(checking.trials, "set"), checking.seed));
  return view;
}

Charts shapes_chart(std::vector<ShapeStudy> studies, double alpha) {
  std::erase_if(studies, [](const ShapeStudy& study) { return !study.exact && !study.tally; });
  std::ranges::sort(studies, {}, [](const ShapeStudy& study) { return study.dice.faces; });
  const RandomDice& first = studies[0].dice;
  Chart chart{"shapes", fmt::format("The shapes of {} {} dice", first.dice, to_string(first.model)),
              studies.size() == 1 ? fmt::format("How often each shape occurs with {}.",
                                                counted(first.faces, "face"))
                                  : "How often each shape occurs, against the number of faces."};
  if (studies[0].tally)
    chart.caption += fmt::format(" Each point has its {} interval.", confidence_text(alpha));
  if (studies.size() == 1) {
    chart.panels = {shapes_side_by_side(studies[0], alpha)};
    return {chart};
  }
  for (Value shape = 0; shape < std::ssize(shape_names(first.dice)); ++shape)
    chart.panels.emplace_back(shape_by_faces(studies, shape, alpha));
  return {chart};
}

}  // namespace kybos::reports
