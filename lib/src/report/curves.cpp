#include "report/curves.hpp"

#include <algorithm>

#include "base/arithmetic.hpp"
#include "report/chances.hpp"
#include "report/histogram.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos {
namespace {

using reports::Folding;

Plot::Mark mark_of(Curves::Shape shape) {
  if (shape == Curves::Shape::at_least) return Plot::Mark::falling_steps;
  return shape == Curves::Shape::exactly ? Plot::Mark::chances : Plot::Mark::line;
}

// `unit` is the distance between the codes of two outcomes that have none between them.
Curves::Curve curve_of(const std::string& name, const Distribution& exact, Value unit,
                       const Folding& folding) {
  Curves::Curve curve{name};
  const syntax::Range body = reports::body_of(exact);
  const std::vector<Integer> weights = folding.weights(exact);
  const Integer listed = exact.total() - exact.tail().weight;
  const double left = ratio(exact.tail().weight, exact.total());
  curve.unlisted = Approximate{left / 2, left / 2};
  Integer below;
  for (std::size_t place = 0; place < weights.size(); below += weights[place++]) {
    if (weights[place] == 0) continue;
    const syntax::Range range = folding.ranges[place];
    const bool adjoins =
        !curve.points.empty() && gap(folding.ranges[curve.points.back().place].high, range.low) <=
                                     static_cast<std::uint64_t>(unit);
    curve.points.push_back(
        {place,
         adjoins,
         {reports::chance_cell(exact, range, weights[place]),
          reports::chance_cell(exact, {range.low, highest_value}, listed - below),
          reports::chance_cell(exact, {lowest_value, range.high}, below + weights[place])}});
    if (range.high < body.low || range.low > body.high) continue;
    curve.body = {curve.body ? curve.body->first : place, place};
  }
  return curve;
}

}  // namespace

double height_of(const Cell& value) {
  if (const auto* ways = std::get_if<Ways>(&value)) return ratio(ways->count, ways->total);
  return std::get<Approximate>(value).value;
}

Plot plot_of(const Curves& curves, std::size_t reading) {
  Plot plot{.x_label = curves.x_label,
            .y_label = curves.readings[reading].name,
            .reference = curves.target,
            .reference_name = curves.target ? "the target" : "",
            .percent_y = curves.style != ColumnStyle::plain};
  std::size_t first = curves.places.size();
  std::size_t last = 0;
  for (const Curves::Curve& curve : curves.curves) {
    first = std::min(first, curve.body ? curve.body->first : 0);
    last = std::max(last, curve.body ? curve.body->second : curves.places.size());
  }
  for (const Curves::Curve& curve : curves.curves) {
    Plot::Series& series = plot.series.emplace_back(Plot::Series{
        curves.curves.size() > 1 ? curve.name : "", mark_of(curves.readings[reading].shape), {}});
    for (const auto& [place, adjoins, values] : curve.points) {
      const auto& [low, high, is_drawn] = curves.places[place];
      if (!is_drawn || place < first || place > last) continue;
      const double x = series.mark == Plot::Mark::falling_steps ? low.x : (low.x + high.x) / 2;
      series.points.push_back({.x = x, .y = height_of(values[reading]), .adjoins = adjoins});
    }
  }
  return plot;
}

Curves curves_of_outcomes(const std::vector<std::string>& names,
                          const std::vector<Distribution>& distributions, std::size_t most_places) {
  using Shape = Curves::Shape;
  const std::vector<Distribution> alike = over_one_denominator(distributions);
  const Folding folding = reports::fold(alike, most_places, most_places);
  Curves curves{.x_label = "outcome",
                .readings = {{"exactly", Shape::exactly},
                             {"at least", Shape::at_least},
                             {"at most", Shape::at_most}},
                .style = alike.size() <= 2 ? ColumnStyle::chance : ColumnStyle::percent,
                .charts = {"distribution", "at_least"}};
  const auto end_at = [&](Value code) {
    const Rational number = number_of(code, folding.denominator);
    return Curves::Place::End{to_double(number), decimal_text(number)};
  };
  Integer widest = 1;
  for (std::size_t place = 0; place < folding.ranges.size(); ++place) {
    const bool is_tail = folding.is_tail(place);
    const auto [low, high] = folding.ranges[place];
    curves.places.push_back({end_at(low), end_at(high), !is_tail});
    if (!is_tail) widest = std::max<Integer>(widest, to_integer(gap(low, high)) + 1);
  }
  bool is_cut = false;
  for (std::size_t i = 0; i < alike.size(); ++i) {
    const Value unit = folding.denominator / distributions[i].denominator();
    const Curves::Curve& curve =
        curves.curves.emplace_back(curve_of(names[i], alike[i], unit, folding));
    is_cut =
        is_cut || curve.body != std::pair{curve.points.front().place, curve.points.back().place};
  }
  if (widest > 1) {
    curves.remark += " Outcomes are merged, so each point stands for a range of " +
                     decimal_text(fraction(widest, to_integer(folding.denominator))) + ".";
  }
  if (is_cut) curves.remark += " Tails below 0.05% are left off the chart.";
  if (std::ranges::any_of(alike, has_visible_tail))
    curves.remark += " What is not listed is not drawn.";
  return curves;
}

}  // namespace kybos
