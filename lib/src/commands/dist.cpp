#include <cmath>

#include "base/budget.hpp"
#include "commands/sweep.hpp"
#include "kybos/exact.hpp"
#include "report/histogram.hpp"
#include "report/tables.hpp"

namespace kybos::reports {
namespace {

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

double deviation_of(const Distribution& exact) { return std::sqrt(to_double(exact.variance())); }

void fill_distribution(const Distribution& exact, const RowSink& sink) {
  Integer below;
  for (const auto& [value, weight] : exact) {
    const Integer& total = exact.total();
    if (!sink(
            {value, Ways{weight, total}, Ways{total - below, total}, Ways{below + weight, total}}))
      return;
    below += weight;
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
  std::vector<std::vector<Integer>> weights;
  double tallest = 0;
  for (const Distribution& exact : shown)
    tallest = std::max(
        tallest,
        ratio(std::ranges::max(weights.emplace_back(folding.weights(exact))), exact.total()));
  for (std::size_t i = 0; i < count; ++i) {
    const auto add = [&](std::string heading, ColumnStyle style, auto cell) {
      table.columns.push_back(std::move(heading));
      table.styles.push_back(style);
      Integer below;
      for (std::size_t r = 0; r < table.rows.size(); below += weights[i][r++]) {
        table.rows[r].push_back(weights[i][r] == 0 && style != ColumnStyle::bar
                                    ? Cell()
                                    : Cell(cell(below, weights[i][r])));
      }
    };
    const Integer& total = shown[i].total();
    const bool short_total = count == 1 && total < 1'000'000;
    add(count == 1 ? "chance" : shortened(data.sweep.label(i), 16),
        short_total ? ColumnStyle::chance : ColumnStyle::percent, [&](auto&, auto& weight) {
          return Ways{weight, total};
        });
    if (count <= 3)
      add("at least", ColumnStyle::percent, [&](auto& below, auto&) {
        return Ways{total - below, total};
      });
    if (count <= 2)
      add("at most", ColumnStyle::percent, [&](auto& below, auto& weight) {
        return Ways{below + weight, total};
      });
    if (count <= 6)
      add("", ColumnStyle::bar,
          [&](auto&, auto& weight) { return ratio(weight, total) / tallest; });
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
        Cells{data.sweep.label(i), exactly(exact.mean()), deviation_of(exact)});
    for (const int percent : {0, 5, 25, 50, 75, 95, 100})
      row.emplace_back(exact.quantile(fraction(percent, 100)));
if (tree(data.sweep.rolls()[i])->is_test()) {
      view.findings.push_back(fmt::format("{} is true with chance {}.", data.sweep.label(i),
                                          chance(exact.probability(1))));
    }
  }
  view.tables.push_back(std::move(summary));
  return view;
}

std::vector<Chart> dist_charts(const Distributions& data) {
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

}  // namespace

Report dist(const std::vector<Expression>& rolls, const Control& control) {
  const OneJob job;
  const auto data = make_shared_value(Distributions{{rolls, control}, {}, control.limits});
  data->exact = distributions_of(rolls, control);
  const Sweep& sweep = data->sweep;
  Report report{rolls.size() == 1 ? sweep.label(0) : "Distributions", {}, sweep.notes()};
  report.tables = {
      sweep.table("distribution", {"outcome", "probability", "at_least", "at_most"},
                  [data](std::size_t i, const RowSink& sink) {
                    if (i == 0) data->check_size();
                    fill_distribution(data->exact[i], sink);
                  }),
      sweep.table("counts", {"outcome", "count"},
                  [data](std::size_t i, const RowSink& sink) {
                    if (i == 0) data->check_size();
                    for (const auto& [value, weight] : data->exact[i]) {
                      if (!sink({value, weight})) return;
                    }
                  }),
      sweep.table("summary", {"total", "mean", "variance", "sd", "min", "median", "max"},
                  [data](std::size_t i, const RowSink& sink) {
                    const Distribution& exact = data->exact[i];
                    sink({exact.total(), exactly(exact.mean()), exactly(exact.variance()),
                          deviation_of(exact), exact.min(), exact.quantile(Rational(1, 2)),
                          exact.max()});
                  })};
  present(
      report, [data] { return dist_view(*data); }, [data] { return dist_charts(*data); });
  return report;
}

}  // namespace kybos::reports
