// The charts of a sweep. Chances and means never share an axis, and what never changes is not
// drawn.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "commands/sweeps/sweep_view.hpp"
#include "report/charts.hpp"
#include "report/outcomes.hpp"

namespace kybos::reports {
namespace {

using Measures = std::vector<const Measure*>;

Measures of_quantity(const SweepSummary& summary, Quantity quantity) {
  Measures found;
  for (const Measure& each : summary.measures) {
    if (each.quantity == quantity) found.push_back(&each);
  }
  return found;
}

bool changes(const Measure* measure) {
  const Bounded& first = measure->entries.begin()->second.value;
  return std::ranges::any_of(measure->entries, [&](const auto& entry) {
    return abs(entry.second.value.value - first.value) > entry.second.value.error + first.error;
  });
}

// The measures that can share a scale, if some of them change.
std::vector<Measures> groups_to_draw(const SweepSummary& summary) {
  std::vector<Measures> groups;
  for (const Quantity quantity : {Quantity::chance, Quantity::mean, Quantity::distance}) {
    if (Measures group = of_quantity(summary, quantity); std::ranges::any_of(group, changes))
      groups.push_back(std::move(group));
  }
  return groups;
}

// "exact mean".
std::string quantity_in_words(const SweepSummary& summary, const Measures& group) {
  const bool is_exact = std::ranges::all_of(group, [](const Measure* measure) {
    return std::ranges::all_of(measure->entries,
                               [](const auto& entry) { return entry.second.value.is_exact(); });
  });
  const char* manner = summary.is_rolled ? "rolled" : is_exact ? "exact" : "computed";
  return fmt::format("{} {}", manner, name_of(group[0]->quantity));
}

Curves lines_of_group(const SweepSummary& summary, const Measures& group, std::size_t place) {
  const SweptName& swept = summary.names[0];
  Curves curves{.x_label = swept.name,
                .readings = {{name_of(group[0]->quantity), Curves::Shape::line}},
                .style = group[0]->is_share() ? ColumnStyle::percent : ColumnStyle::plain,
                .target = summary.target,
                .charts = {numbered("sweep", place)}};
  for (const Value value : swept.values)
    curves.places.push_back({{as_double(value), std::to_string(value)}});
  for (const Measure* measure : group) {
    Curves::Curve& curve = curves.curves.emplace_back(Curves::Curve{measure->title});
    for (std::size_t i = 0; i < swept.values.size(); ++i) {
      const Measure::Entry* entry = measure->at({{swept.name, swept.values[i]}});
      if (entry == nullptr) continue;
      const bool adjoins = !curve.points.empty() && curve.points.back().place + 1 == i;
      curve.points.push_back({i, adjoins, {to_cell(entry->value)}});
    }
  }
  return curves;
}

void add_band(Plot& plot, const Measure& measure, const std::string& name) {
  Plot::Series band{"one standard deviation", Plot::Mark::band};
  for (const auto& [values, entry] : measure.entries) {
    if (!entry.sd) return;
    const double mean = to_double(entry.value.value);
    band.points.push_back({as_double(values.at(name)), mean, mean - *entry.sd, mean + *entry.sd});
  }
  plot.series[0].name = "mean";
  plot.series.insert(plot.series.begin(), std::move(band));
}

Charts line_chart(const SweepSummary& summary, const Measures& group, std::size_t place) {
  constexpr std::size_t most_lines = 10;
  const std::string& name = summary.names[0].name;
  Curves curves = lines_of_group(summary, group, place);
  curves.curves.resize(std::min(group.size(), most_lines));
  Plot plot = plot_of(curves, 0);
  if (group.size() == 1 && !group[0]->is_share()) add_band(plot, *group[0], name);
  Charts charts{
      {curves.charts[0],
       fmt::format("The {}{} as {} changes", plot.y_label,
                   group.size() == 1 ? " of " + group[0]->title : "", name),
       fmt::format("The {} for each value of {}.", quantity_in_words(summary, group), name),
       {plot}}};
  say_if_cut(charts, most_lines, group.size(), "lines");
  return charts;
}

std::string square_text(const Bounded& mean, bool is_share) {
  if (is_share) return brief_percent(mean, 0);
  const double value = to_double(mean.value);
  if (mean.error * 2000 > abs(mean.value)) return rounded(mean);
  return std::abs(value) >= 1000 && std::abs(value) < 1e6 ? fmt::format("{:.0f}", value)
                                                          : fmt::format("{:.3g}", value);
}

// A measure, for one choice of values for the names that a heat map has no axis for.
struct Slice {
  const Measure* measure;
  NameValues others;
};

std::vector<Slice> slices_of(const SweepSummary& summary, const Measures& group) {
  std::vector<Slice> slices;
  for (const Measure* measure : group) {
    std::set<NameValues> choices;
    for (const auto& entry : measure->entries) {
      NameValues others;
      for (std::size_t i = 2; i < summary.names.size(); ++i) {
        if (const auto own = entry.first.find(summary.names[i].name); own != entry.first.end())
          others.insert(*own);
      }
      choices.insert(std::move(others));
    }
    for (const NameValues& others : choices) slices.push_back({measure, others});
  }
  return slices;
}

GridMap map_of(const Slice& slice, const SweptName& down, const SweptName& across,
               const Bounded& lowest, const Bounded& highest) {
  const bool is_share = slice.measure->is_share();
  const double span = to_double(highest.value - lowest.value);
  GridMap map{down.name, across.name, {}, {}};
  for (const Value column : across.values) map.columns.push_back(std::to_string(column));
  NameValues values = slice.others;
  for (const Value row : down.values) {
    map.rows.push_back(std::to_string(values[down.name] = row));
    auto& squares = map.squares.emplace_back();
    for (const Value column : across.values) {
      values[across.name] = column;
      GridMap::Square& square = squares.emplace_back();
      if (const Measure::Entry* entry = slice.measure->at(values)) {
        square = {square_text(entry->value, is_share),
                  0.04 + 0.96 * to_double(entry->value.value - lowest.value) / span};
      }
    }
  }
  map.legend = {{{.shade = 0.04}, "lowest: " + square_text(lowest, is_share)},
                {{.shade = 1}, "highest: " + square_text(highest, is_share)}};
  return map;
}

// The maps of a group share their colours, so that they can be compared.
Charts heat_maps(const SweepSummary& summary, const Measures& group, std::size_t first_place) {
  constexpr std::size_t most_maps = 12;
  const std::vector<Slice> slices = slices_of(summary, group);
  std::vector<Bounded> all;
  for (const Measure* measure : group) {
    for (const auto& entry : measure->entries) all.push_back(entry.second.value);
  }
  const auto [lowest, highest] = std::ranges::minmax(all, {}, &Bounded::value);
  const SweptName& down = summary.names[0];
  const SweptName& across = summary.names[1];
  Charts charts;
  for (std::size_t i = 0; i < std::min(slices.size(), most_maps); ++i) {
    std::vector<std::string> title = value_texts(slices[i].others);
    title.insert(title.begin(), slices[i].measure->title);
    charts.push_back({numbered("sweep", first_place + i),
                      fmt::format("The {} of {}", name_of(group[0]->quantity), join(title, ", ")),
                      fmt::format("The {}, with {} down and {} across. Darker is higher.",
                                  quantity_in_words(summary, group), down.name, across.name),
                      {map_of(slices[i], down, across, lowest, highest)}});
  }
  say_if_cut(charts, most_maps, slices.size(), "maps");
  return charts;
}

std::string name_of_bar(const SweepSummary& summary, NameValues values, const std::string& title) {
  std::erase_if(values, [&](const auto& entry) {
    return std::ranges::count(summary.names, entry.first, &SweptName::name) == 0;
  });
  std::vector<std::string> parts = value_texts(values);
  if (!title.empty()) parts.insert(parts.begin(), title);
  return join(parts, ", ");
}

Charts stacked_chart(const SweepSummary& summary, std::size_t place) {
  constexpr std::size_t most_bars = 100;
  const Measures labels = of_quantity(summary, Quantity::label);
  if (labels.empty()) return {};
  const bool has_one_result = labels.front()->title == labels.back()->title;
  StackedBars chart;
  for (const Measure* each : labels) {
    if (std::ranges::count(chart.parts, each->label, &StackedBars::Part::name) == 0)
      chart.parts.push_back({each->label});
  }
  std::size_t all = 0;
  for (auto first = labels.begin(), end = first; first != labels.end(); first = end) {
    while (end != labels.end() && (*end)->title == (*first)->title) ++end;
    for (const auto& entry : (*first)->entries) {
      if (++all > most_bars) continue;
      StackedBars::Bar& bar = chart.bars.emplace_back(
          StackedBars::Bar{name_of_bar(summary, entry.first, has_one_result ? "" : (*first)->title),
                           std::vector<double>(chart.parts.size())});
      for (auto each = first; each != end; ++each) {
        const auto part = std::ranges::find(chart.parts, (*each)->label, &StackedBars::Part::name);
        bar.shares[static_cast<std::size_t>(part - chart.parts.begin())] =
            to_double((*each)->entries.at(entry.first).value.value);
      }
    }
  }
  Charts charts{{numbered("sweep", place),
                 "The chance of each label",
                 fmt::format("Each bar is 100%, split by the {} of each label.",
                             quantity_in_words(summary, labels)),
                 {std::move(chart)}}};
  say_if_cut(charts, most_bars, all, "bars");
  return charts;
}

}  // namespace

Charts sweep_charts(const SweepSummary& summary) {
  if (summary.names.empty()) return {};
  Charts charts;
  for (const Measures& group : groups_to_draw(summary)) {
    charts = joined({charts, summary.names.size() == 1 ? line_chart(summary, group, charts.size())
                                                       : heat_maps(summary, group, charts.size())});
  }
  return joined({charts, stacked_chart(summary, charts.size())});
}

std::vector<Curves> sweep_curves(const SweepSummary& summary) {
  if (summary.names.size() != 1) return {};
  std::vector<Curves> all;
  for (const Measures& group : groups_to_draw(summary))
    all.push_back(lines_of_group(summary, group, all.size()));
  return all;
}

}  // namespace kybos::reports
