// kybos dist: the exact distribution of each expression, side by side.

#include <fmt/core.h>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"
#include "exact/sweep.hpp"
#include "kybos/reports.hpp"
#include "notation/tree.hpp"
#include "report/histogram.hpp"
#include "stats/spread.hpp"

namespace kybos::reports {
namespace dist_command {
namespace {

constexpr TableLayout distribution_layout =
    swept_layout("distribution", "expression, outcome, probability, at_least, at_most");
constexpr TableLayout counts_layout = swept_layout("counts", "expression, outcome, count");
constexpr TableLayout summary_layout =
    swept_layout("summary", "expression, total, mean, variance, sd, min, median, max");

struct Distributions {
  Sweep sweep;
  std::vector<Distribution> exact;
  Limits limits;

  void check_size() const {
    double rows = 0;
    for (const Distribution& each : exact) rows += as_double(each.size());
    check_rows(rows, limits);
  }
};

void fill_distribution(const Distribution& exact, const RowSink& sink) {
  const Integer& total = exact.total();
  Integer below;
  for (const auto& [value, weight] : exact) {
    if (!sink(cells(value, Ways{weight, total}, Ways{total - below, total},
                    Ways{below + weight, total})))
      return;
    below += weight;
  }
}

void fill_ways(const Distribution& exact, const RowSink& sink) {
  for (const auto& [value, weight] : exact) {
    if (!sink(cells(value, weight))) return;
  }
}

Cells summary_row(const Distribution& exact) {
  return cells(exact.total(), exact.mean(), exact.variance(), stats::standard_deviation(exact),
               exact.min(), exact.quantile(Rational(1, 2)), exact.max());
}

// Adds a column to a histogram. cell(below, weight) gives the entry of a range that has this
// weight, and that much below it.
template <typename MakeCell>
void add_column(ShownTable& table, std::string heading, ColumnStyle style,
                const std::vector<Integer>& weights, MakeCell cell) {
  table.columns.push_back(std::move(heading));
  table.styles.push_back(style);
  Integer below;
  for (std::size_t r = 0; r < weights.size(); ++r) {
    table.rows[r].push_back(
        cell_if(weights[r] != 0 || style == ColumnStyle::bar, cell(below, weights[r])));
    below += weights[r];
  }
}

// With more expressions, each gets fewer columns.
ShownTable histogram(const Distributions& data) {
  constexpr std::size_t most_shown = 10;
  const std::size_t count = std::min(data.exact.size(), most_shown);
  const std::vector shown(data.exact.data(), data.exact.data() + count);
  const Folding folding = fold(shown, 50);
  ShownTable table{
      count < data.exact.size() ? "The first ten:" : "", {"outcome"}, {ColumnStyle::plain}};
  for (std::size_t r = 0; r < folding.ranges.size(); ++r) table.rows.push_back({folding.cell(r)});
  double tallest = 0;
  std::vector<std::vector<Integer>> weights;
  for (const Distribution& exact : shown) {
    weights.push_back(folding.weights(exact));
    tallest = std::max(tallest, ratio(std::ranges::max(weights.back()), exact.total()));
  }
  for (std::size_t i = 0; i < count; ++i) {
    const Integer& total = shown[i].total();
    const auto exactly = [&](auto& /*below*/, auto& weight) { return Ways{weight, total}; };
    const auto at_least = [&](auto& below, auto& /*weight*/) { return Ways{total - below, total}; };
    const auto at_most = [&](auto& below, auto& weight) { return Ways{below + weight, total}; };
    const auto bar = [&](auto& /*below*/, auto& weight) { return ratio(weight, total) / tallest; };
    const bool has_fractions = count == 1 && total < 1'000'000;
    add_column(table, count == 1 ? "chance" : shortened(data.sweep.label(i), 16),
               has_fractions ? ColumnStyle::chance : ColumnStyle::percent, weights[i], exactly);
    if (count <= 3) add_column(table, "at least", ColumnStyle::percent, weights[i], at_least);
    if (count <= 2) add_column(table, "at most", ColumnStyle::percent, weights[i], at_most);
    if (count <= 6) add_column(table, "", ColumnStyle::bar, weights[i], bar);
  }
  return table;
}

View dist_view(const Distributions& data) {
  View view{data.sweep.restated(), {histogram(data)}};
  ShownTable summary{"",
                     {"", "mean", "sd", "min", "5%", "25%", "median", "75%", "95%", "max"},
                     std::vector(10, ColumnStyle::plain)};
  constexpr std::size_t most_rows = 100;
  summary.cut = data.exact.size() > most_rows;
  for (std::size_t i = 0; i < std::min(data.exact.size(), most_rows); ++i) {
    const Distribution& exact = data.exact[i];
    Cells& row = summary.rows.emplace_back(
        cells(data.sweep.label(i), exact.mean(), stats::standard_deviation(exact)));
    for (const int percent : {0, 5, 25, 50, 75, 95, 100})
      row.push_back(to_cell(exact.quantile(fraction(percent, 100))));
    if (tree(data.sweep.rolls()[i])->is_test()) {
      view.findings.push_back(fmt::format("{} is true with chance {}.", data.sweep.label(i),
                                          chance(exact.probability(1))));
    }
  }
  view.tables.push_back(std::move(summary));
  return view;
}

Charts dist_charts(const Distributions& data) {
  const std::vector shown(data.exact.data(),
                          data.exact.data() + std::min<std::size_t>(data.exact.size(), 6));
  const Folding folding = fold(shown, 120);
  Plot chances{"outcome", "chance"};
  Plot tails{"outcome", "chance of at least"};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const std::string name = shown.size() > 1 ? data.sweep.label(i) : "";
    chances.series.push_back({name, shown.size() > 1 && folding.ranges.size() > 12
                                        ? Plot::Mark::line
                                        : Plot::Mark::bars});
    tails.series.push_back({name, Plot::Mark::line});
    const auto weights = folding.weights(shown[i]);
    Integer rest = shown[i].total();
    for (std::size_t r = 0; r < weights.size(); rest -= weights[r++]) {
      if (folding.is_tail(r)) continue;
      chances.series[i].points.push_back({folding.middle(r), ratio(weights[r], shown[i].total())});
      tails.series[i].points.push_back(
          {as_double(folding.ranges[r].low), ratio(rest, shown[i].total())});
    }
  }
  const std::string of = shown.size() > 1 ? "" : " of " + data.sweep.label(0);
  const char* cut = folding.low_tail || folding.high_tail ? " Tails below 0.05% are left off." : "";
  return {{"distribution",
           "The distribution" + of,
           fmt::format("The exact chance of each outcome.{}", cut),
           {chances}},
          {"at_least",
           "Reaching a target",
           "The exact chance of each outcome or a higher one.",
           {tails}}};
}

Report answer(const std::vector<Expression>& rolls, const Control& control) {
  const OneJob job;
  const Sweep sweep(rolls, control);
  const auto data = make_shared_value(
      Distributions{sweep, exact::distributions_of(rolls, control), control.limits});
  const auto table_of_outcomes = [&](const TableLayout& layout, auto fill) {
    return sweep.table(layout, [data, fill](std::size_t i, const RowSink& sink) {
      if (i == 0) data->check_size();
      fill(data->exact[i], sink);
    });
  };
  Report report{.title = rolls.size() == 1 ? sweep.label(0) : "Distributions",
                .notes = sweep.notes()};
  report.tables = {table_of_outcomes(distribution_layout, fill_distribution),
                   table_of_outcomes(counts_layout, fill_ways),
                   sweep.table(summary_layout, [data](std::size_t i, const RowSink& sink) {
                     sink(summary_row(data->exact[i]));
                   })};
  present(
      report, [data] { return dist_view(*data); }, [data] { return dist_charts(*data); });
  return report;
}

Report run(Invocation& in) { return answer(in.get(shared::rolls), in.control()); }

}  // namespace

Command declare() {
  return {.name = "dist",
          .topic = Topic::rolls,
          .summary = "The exact distribution of each expression",
          .example = "dist 4d6kh3 3d6",
          .parameters = {shared::rolls},
          .tables = {distribution_layout, counts_layout, summary_layout},
          .run = run};
}

}  // namespace dist_command

Report dist(const std::vector<Expression>& rolls, const Control& control) {
  return dist_command::answer(rolls, control);
}

}  // namespace kybos::reports
