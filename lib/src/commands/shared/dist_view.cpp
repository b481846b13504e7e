#include "commands/shared/dist_view.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "commands/shared/sweep_view.hpp"
#include "notation/construct.hpp"
#include "notation/program.hpp"
#include "report/charts.hpp"
#include "report/histogram.hpp"
#include "report/outcomes.hpp"
#include "stats/spread.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

constexpr std::size_t most_lists = 12;

// A result that is a number, or one part of a tuple.
struct Series {
  std::string label;
  Distribution exact;
  bool is_test = false;
};

// Whether the roll ends in a comparison, or in `and`, `or` or `not`.
bool ends_in_test(const syntax::Node& node) {
  if (node.program) return ends_in_test(*node.program->written);
  const bool has_result = is_construct(node, syntax::Construct::Kind::sequence) ||
                          is_construct(node, syntax::Construct::Kind::show);
  return has_result ? ends_in_test(*node.operands.back()) : node.is_test();
}

std::vector<Series> series_of(const Distributions& data) {
  constexpr std::size_t most = 101;  // One more than the longest table shows
  std::vector<Series> series;
  for (std::size_t i = 0; i < data.exact.size() && series.size() < most; ++i) {
    const Expression& roll = data.sweep.rolls()[i];
    const std::string label = data.sweep.label(i);
    if (roll.kind() == ResultKind::number)
      series.push_back({label, data.exact[i], ends_in_test(*tree(roll))});
    const std::vector<std::string> names = roll.part_names();
    for (auto name = names.begin(); const Distribution& part : data.marginals(i)) {
      series.push_back({data.exact.size() == 1 ? *name : *name + " of " + label, part});
      ++name;
    }
  }
  return series;
}

std::vector<SweptMean> swept_means(const Distributions& data) {
  std::vector<SweptMean> means;
  for (std::size_t i = 0; i < data.exact.size() && data.sweep.has_names(); ++i) {
    const Expression& roll = data.sweep.rolls()[i];
    const auto add = [&](const std::string& title, const Distribution& exact, bool is_test) {
      means.push_back({title, roll.options().values, to_double(exact.mean()),
                       stats::standard_deviation(exact), is_test});
    };
    if (roll.kind() == ResultKind::number)
      add(roll.title(), data.exact[i], ends_in_test(*tree(roll)));
    const std::vector<std::string> names = roll.part_names();
    for (auto name = names.begin(); const Distribution& part : data.marginals(i))
      add(*name++ + " of " + roll.title(), part, false);
  }
  return means;
}

std::vector<Distribution> first_of(const std::vector<Series>& series, std::size_t most) {
  std::vector<Distribution> first;
  for (std::size_t i = 0; i < std::min(series.size(), most); ++i) first.push_back(series[i].exact);
  return first;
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
ShownTable histogram(const std::vector<Series>& series) {
  constexpr std::size_t most_shown = 10;
  const std::size_t count = std::min(series.size(), most_shown);
  const std::vector<Distribution> shown = first_of(series, count);
  const Folding folding = fold(shown, 50);
  ShownTable table{
      count < series.size() ? "The first ten:" : "", {"outcome"}, {ColumnStyle::plain}};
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
    add_column(table, count == 1 ? "chance" : shortened(series[i].label, 16),
               has_fractions ? ColumnStyle::chance : ColumnStyle::percent, weights[i], exactly);
    if (count <= 3) add_column(table, "at least", ColumnStyle::percent, weights[i], at_least);
    if (count <= 2) add_column(table, "at most", ColumnStyle::percent, weights[i], at_most);
    if (count <= 6) add_column(table, "", ColumnStyle::bar, weights[i], bar);
  }
  // A tail that is large enough to be seen gets a line.
  if (const DistributionTail& tail = shown[0].tail();
      count == 1 && tail.weight * 10'000 > shown[0].total()) {
    table.rows.push_back(cells(std::string(tail.lies_beyond ? "more" : "not known"),
                               Ways{tail.weight, shown[0].total()}, Cells(2), 0.0));
  }
  return table;
}

void add_numbers(const std::vector<Series>& series, View& view) {
  view.tables.push_back(histogram(series));
  ShownTable summary{"",
                     {"", "mean", "sd", "min", "5%", "25%", "median", "75%", "95%", "max"},
                     std::vector(10, ColumnStyle::plain)};
  constexpr std::size_t most_rows = 100;
  summary.cut = series.size() > most_rows;
  for (std::size_t i = 0; i < std::min(series.size(), most_rows); ++i) {
    const Distribution& exact = series[i].exact;
    Cells& row = summary.rows.emplace_back(
        cells(series[i].label, exact.mean(), stats::standard_deviation(exact)));
    for (const int percent : {0, 5, 25, 50, 75, 95, 100})
      row.push_back(
          cell_if(is_known_quantile(exact, percent), exact.quantile(fraction(percent, 100))));
    if (series[i].is_test) {
      view.findings.push_back(
          fmt::format("{} is true with chance {}.", series[i].label, chance(exact.probability(1))));
    }
  }
  view.tables.push_back(std::move(summary));
}

Charts number_charts(const std::vector<Series>& series) {
  if (series.empty()) return {};
  constexpr std::size_t most_drawn = 10;
  const std::vector<Distribution> shown = first_of(series, most_drawn);
  const Folding folding = fold(shown, 120);
  const bool bars_fit =
      shown.size() == 1 || (shown.size() <= 5 && shown.size() * folding.ranges.size() <= 36);
  Plot chances{"outcome", "chance"};
  Plot tails{"outcome", "chance of at least"};
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const std::string name = shown.size() > 1 ? series[i].label : "";
    chances.series.push_back({name, bars_fit ? Plot::Mark::bars : Plot::Mark::line});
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
  const char* cut = folding.low_tail || folding.high_tail ? " Tails below 0.05% are left off." : "";
  const char* first = shown.size() < series.size() ? " These are the first ten." : "";
  return {{"distribution",
           shown.size() > 1 ? "The distributions, side by side"
                            : "The distribution of " + series[0].label,
           fmt::format("The exact chance of each outcome.{}{}", cut, first),
           {chances}},
          {"at_least",
           "Reaching a target",
           fmt::format("The exact chance of each outcome or a higher one.{}", first),
           {tails}}};
}

}  // namespace

std::vector<Distribution> Distributions::marginals(std::size_t roll) const {
  const Expression& of = sweep.rolls()[roll];
  std::vector<Distribution> parts;
  for (std::size_t part = 0; part < of.part_names().size(); ++part)
    parts.push_back(marginal(exact[roll], result_type(*tree_of_any_kind(of)), part));
  return parts;
}

bool is_known_quantile(const Distribution& exact, int percent) {
  const DistributionTail& tail = exact.tail();
  if (tail.weight == 0) return true;
  if (percent == 0) return tail.lies_beyond || exact.begin()->weight > tail.weight * 1000;
  const Rational share = fraction(percent, 100);
  const Rational left = fraction(tail.weight, exact.total());
  if (share + left > 1) return false;
  // A tail that may lie anywhere could tip it, if a step of the distribution is that near the
  // share.
  return tail.lies_beyond ||
         (left <= share && exact.quantile(share - left) == exact.quantile(share));
}

View dist_view(const Distributions& data) {
  View view = data.sweep.restated();
  view.tables = sweep_tables(swept_means(data));
  for (std::size_t i = 0; i < data.exact.size() && view.tables.size() < most_lists; ++i) {
    const Expression& roll = data.sweep.rolls()[i];
    if (roll.kind() != ResultKind::number)
      view.tables.push_back(outcome_table(roll, data.sweep.label(i), data.exact[i]));
  }
  if (const std::vector<Series> series = series_of(data); !series.empty())
    add_numbers(series, view);
  return view;
}

Charts dist_charts(const Distributions& data) {
  std::vector<Charts> charts;
  for (std::size_t i = 0; i < data.exact.size() && charts.size() < most_lists; ++i) {
    const Expression& roll = data.sweep.rolls()[i];
    const std::string label = data.sweep.label(i);
    if (roll.part_names().size() == 2) {
      charts.push_back(joint_chart(numbered("joint", charts.size()), roll, label, data.exact[i],
                                   "exact chance"));
    } else if (roll.kind() != ResultKind::number) {
      charts.push_back(
          {{numbered("outcomes", charts.size()),
            "The outcomes of " + label,
            fmt::format("The exact chance of each outcome{}.", left_out(data.exact[i])),
            {outcome_bars(roll, data.exact[i])}}});
    }
  }
  charts.insert(charts.begin(), sweep_charts(swept_means(data)));
  charts.push_back(number_charts(series_of(data)));
  return joined(charts);
}

}  // namespace kybos::reports
