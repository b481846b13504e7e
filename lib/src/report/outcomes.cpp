#include "report/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "report/chances.hpp"
#include "report/histogram.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

constexpr std::size_t most_outcomes = 30;

// The weights of two parts, with the values of each folded into so many ranges at most.
struct Grid {
  std::array<std::vector<std::string>, 2> headings;
  std::array<std::vector<bool>, 2> may_hold_tail;
  std::vector<std::vector<Integer>> weights;

  [[nodiscard]] Bounded chance(const Distribution& joint, std::size_t row,
                               std::size_t column) const {
    const Rational listed = fraction(weights[row][column], joint.total());
    if (!may_hold_tail[0][row] || !may_hold_tail[1][column]) return {listed};
    return Bounded::between(listed, listed + tail_chance(joint));
  }
};

// Labels cannot be folded, so there is none if a part has too many.
std::optional<Grid> grid_of(const Distribution& joint, std::size_t most_ranges) {
  const program::ResultType& type = Coding::type(joint);
  if (type.parts().size() != 2) return {};
  Grid grid;
  std::array<Folding, 2> foldings;
  for (std::size_t part = 0; part < 2; ++part) {
    const Distribution alone = marginal(joint, part);
    Folding& folding = foldings[part];
    if (are_numbers(alone.kind())) {
      folding = fold({alone}, most_ranges);
    } else {
      if (alone.size() > most_ranges) return {};
      for (const Outcome& each : alone) folding.ranges.push_back({each.value, each.value});
    }
    for (std::size_t i = 0; const syntax::Range range : folding.ranges) {
      grid.may_hold_tail[part].push_back(tail_within(alone, range) != Overlap::none);
      grid.headings[part].push_back(are_numbers(alone.kind())
                                        ? folding.text(i++)
                                        : shortened(Coding::type(alone).text(range.low), 16));
    }
  }
  grid.weights.assign(grid.headings[0].size(), std::vector<Integer>(grid.headings[1].size()));
  for (const auto& [code, weight] : joint) {
    const std::vector<Value> parts = type.decode(code);
    const auto place_of = [&](std::size_t part) {
      const auto& ranges = foldings[part].ranges;
      return static_cast<std::size_t>(
          std::ranges::lower_bound(ranges, parts[part], {}, &syntax::Range::high) - ranges.begin());
    };
    grid.weights[place_of(0)][place_of(1)] += weight;
  }
  return grid;
}

ShownTable grid_table(const Grid& grid, const std::vector<std::string>& names,
                      const std::string& label, const Distribution& joint) {
  ShownTable table{fmt::format("{}, with {} down and {} across:", label, names[0], names[1]),
                   {names[0]},
                   {ColumnStyle::plain}};
  append(table.columns, grid.headings[1]);
  table.styles.resize(table.columns.size(), ColumnStyle::percent);
  for (std::size_t i = 0; i < grid.weights.size(); ++i) {
    Cells& row = table.rows.emplace_back(cells(grid.headings[0][i]));
    for (std::size_t j = 0; j < grid.weights[i].size(); ++j) {
      const Bounded chance = grid.chance(joint, i, j);
      row.push_back(cell_if(chance.high() != 0, chance));
    }
  }
  return table;
}

}  // namespace

std::vector<Value> shown_outcomes(const Distribution& distribution) {
  std::vector<const Outcome*> all;
  for (const Outcome& outcome : distribution) all.push_back(&outcome);
  std::ranges::stable_sort(
      all, [](const Outcome* a, const Outcome* b) { return a->weight > b->weight; });
  std::vector<Value> shown;
  for (std::size_t i = 0; i < std::min(all.size(), most_outcomes); ++i)
    shown.push_back(all[i]->value);
  std::ranges::sort(shown);
  return shown;
}

std::string left_out(const Distribution& distribution) {
  if (distribution.size() <= most_outcomes) return {};
  return fmt::format(", the {} likeliest of {} outcomes", most_outcomes,
                     grouped(distribution.size()));
}

ShownTable outcome_table(const std::string& label, const Distribution& exact) {
  constexpr std::size_t most_columns = 9;
  const std::vector<std::string> names = Coding::type(exact).part_names();
  if (const auto grid = grid_of(exact, most_outcomes);
      grid && grid->headings[1].size() <= most_columns)
    return grid_table(*grid, names, label, exact);
  ShownTable table{label + left_out(exact) + ":",
                   {names.empty() ? "outcome" : shortened(join(names, " "), 40), "chance", ""},
                   {ColumnStyle::plain, ColumnStyle::chance, ColumnStyle::bar}};
  const Integer& tallest = std::ranges::max_element(exact, {}, &Outcome::weight)->weight;
  for (const Value outcome : shown_outcomes(exact)) {
    const Integer weight = exact.weight(outcome);
    table.rows.push_back(cells(shortened(Coding::type(exact).text(outcome), 40),
                               chance_cell(exact, Outcome{outcome, weight}),
                               ratio(weight, tallest)));
  }
  return table;
}

NamedBars outcome_bars(const Distribution& bars, const Distribution* rolled) {
  const program::ResultType& type = Coding::type(bars);
  NamedBars chart{join(type.part_names(), ", "), {}};
  const auto share = [](const Distribution& of, Value outcome) {
    return ratio(of.weight(outcome), of.total());
  };
  for (const Value outcome : shown_outcomes(bars)) {
    chart.bars.push_back(
        {type.text(outcome), share(bars, outcome),
         rolled != nullptr ? std::optional(share(*rolled, outcome)) : std::nullopt});
  }
  return chart;
}

Charts joint_chart(const std::string& name, const std::string& label, const Distribution& joint,
                   std::string_view of_what) {
  const std::optional<Grid> found = grid_of(joint, 40);
  if (!found) return {};
  const Grid& grid = *found;
  const std::vector<std::string> names = Coding::type(joint).part_names();
  Integer heaviest;
  for (const auto& weights : grid.weights) heaviest = std::max(heaviest, std::ranges::max(weights));
  GridMap map{names[0], names[1], grid.headings[0], grid.headings[1]};
  for (const auto& weights : grid.weights) {
    auto& squares = map.squares.emplace_back(weights.size());
    for (std::size_t j = 0; j < weights.size(); ++j) {
      const Bounded chance = grid.chance(joint, map.squares.size() - 1, j);
      if (chance.high() != 0)
        squares[j] = {brief_percent(chance), 0.06 + 0.94 * ratio(weights[j], heaviest)};
    }
  }
  map.legend = {
      {{.shade = 1},
       fmt::format("the likeliest, {}; a blank is 0",
                   brief_percent({fraction(heaviest, joint.total()), tail_chance(joint)}))}};
  return {{name,
           "Both parts of " + label,
           fmt::format("The {} of each pair, with {} down and {} across. Darker is likelier.",
                       of_what, names[0], names[1]),
           {map}}};
}

std::string numbered(const std::string& name, std::size_t place) {
  return place == 0 ? name : fmt::format("{}_{}", name, place + 1);
}

}  // namespace kybos::reports
