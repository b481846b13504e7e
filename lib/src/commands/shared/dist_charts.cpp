// The charts of exact distributions.

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/shared/dist_view.hpp"
#include "report/chances.hpp"
#include "report/charts.hpp"
#include "report/outcomes.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

using AllSeries = std::vector<Distributions::Series>;

Charts list_chart(const Distributions::Series& list, std::size_t place) {
  const char* kind = exact_or_computed(list.exact);
  Charts joint =
      joint_chart(numbered("joint", place), list.label, list.exact, fmt::format("{} chance", kind));
  if (!joint.empty()) return joint;
  return {{numbered("outcomes", place),
           "The outcomes of " + list.label,
           fmt::format("The {} chance of each outcome{}.", kind, left_out(list.exact)),
           {outcome_bars(list.exact)}}};
}

const char* kind_of_chances(const AllSeries& series) {
  return std::ranges::all_of(series, is_list_exact, &Distributions::Series::exact) ? "exact"
                                                                                   : "computed";
}

Charts tests_chart(const AllSeries& tests) {
  constexpr std::size_t most_bars = 40;
  StackedBars bars{{{"true", 1}, {"false", 0}}};
  for (std::size_t i = 0; i < std::min(tests.size(), most_bars); ++i) {
    const double chance = to_double(tests[i].exact.bounded_probability(Rational(1)).value);
    bars.bars.push_back({tests[i].brief_label, {chance, 1 - chance}});
  }
  Charts charts{{"distribution",
                 "How often it is true",
                 fmt::format("The {} chance of each test.", kind_of_chances(tests)),
                 {std::move(bars)}}};
  say_if_cut(charts, most_bars, tests.size(), "tests");
  return charts;
}

Curves curves_of_first(const AllSeries& series, std::size_t most, std::size_t most_places) {
  std::vector<std::string> names;
  std::vector<Distribution> first;
  for (std::size_t i = 0; i < std::min(series.size(), most); ++i) {
    names.push_back(series[i].brief_label);
    first.push_back(series[i].exact);
  }
  Curves curves = curves_of_outcomes(names, first, most_places);
  if (series.size() > most)
    curves.remark +=
        fmt::format(" These are the first {} of {}.", grouped(most), grouped(series.size()));
  return curves;
}

// Every series gets a bar at every outcome, so that the bars keep their places.
void draw_as_bars(Plot& plot) {
  std::set<double> outcomes;
  for (const Plot::Series& series : plot.series) {
    for (const Plot::Point& point : series.points) outcomes.insert(point.x);
  }
  const std::size_t count = plot.series.size();
  if (count > 1 && (count > 5 || count * outcomes.size() > 36)) return;
  for (Plot::Series& series : plot.series) {
    std::vector<Plot::Point> bars;
    for (const double x : outcomes) {
      const auto own = std::ranges::find(series.points, x, &Plot::Point::x);
      bars.push_back({x, own == series.points.end() ? 0 : own->y});
    }
    series = {series.name, Plot::Mark::bars, std::move(bars)};
  }
}

Charts number_charts(const AllSeries& series) {
  const Curves curves = curves_of_first(series, most_side_by_side, 120);
  Plot chances = plot_of(curves, 0);
  Plot tails = plot_of(curves, 1);
  draw_as_bars(chances);
  chances.y_label = "chance";
  tails.y_label = "chance of at least";
  const char* kind = kind_of_chances(series);
  return {{curves.charts[0],
           series.size() > 1 ? "The distributions, side by side"
                             : "The distribution of " + series[0].label,
           fmt::format("The {} chance of each outcome.{}", kind, curves.remark),
           {chances}},
          {curves.charts[1],
           "Reaching a target",
           fmt::format("The {} chance of each outcome or a higher one.{}", kind, curves.remark),
           {tails}}};
}

// Beside other numbers, a test would only flatten them.
AllSeries without_tests(AllSeries series) {
  std::erase_if(series, [](const Distributions::Series& each) { return each.is_test; });
  return series;
}

}  // namespace

Charts dist_charts(const Distributions& data) {
  const AllSeries lists = data.lists();
  std::vector<Charts> charts;
  for (std::size_t i = 0; i < std::min(lists.size(), most_lists); ++i) {
    charts.push_back(list_chart(lists[i], i));
    say_if_cut(charts.back(), most_lists, lists.size(), "results");
  }
  const AllSeries all = data.numbers();
  const AllSeries numbers = without_tests(all);
  if (numbers.empty() && !all.empty()) charts.push_back(tests_chart(all));
  // The first few of a long sweep would say little.
  if (!numbers.empty() && (numbers.size() <= most_side_by_side || !data.sweep.varies()))
    charts.push_back(number_charts(numbers));
  return joined(charts);
}

std::vector<Curves> dist_curves(const Distributions& data) {
  constexpr std::size_t most_curves = 1000;
  constexpr std::size_t most_points = 40'000;
  const AllSeries numbers = without_tests(data.numbers());
  if (numbers.empty()) return {};
  const std::size_t places = most_points / std::min(numbers.size(), most_curves);
  return {curves_of_first(numbers, most_curves, std::min<std::size_t>(places, 1000))};
}

}  // namespace kybos::reports
