#include "commands/shared/dist_view.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/shared/sweep_view.hpp"
#include "notation/construct.hpp"
#include "program/expression.hpp"
#include "report/chances.hpp"
#include "report/charts.hpp"
#include "report/histogram.hpp"
#include "report/outcomes.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

constexpr std::size_t most_lists = 12;

// A result, or one part of a tuple.
struct Series {
  std::string label;
  Distribution exact;
  bool is_test = false;
};

// Whether the roll ends in a comparison, or in `and`, `or` or `not`.
bool ends_in_test(const syntax::Node& node) {
  const bool has_result = is_construct(node, syntax::Construct::Kind::sequence) ||
                          is_construct(node, syntax::Construct::Kind::show);
  return has_result ? ends_in_test(*node.operands.back()) : node.is_test();
}

bool ends_in_test(const Expression& roll) {
  return !ExpressionAccess::is_anydice(roll) && ends_in_test(*program_of(roll)->written);
}

std::string label_of_part(const Distributions& data, std::size_t roll, const std::string& name) {
  return data.exact.size() == 1 ? name : name + " of " + data.sweep.label(roll);
}

// The results and the parts of tuples that cannot be set out along an axis.
std::vector<Series> lists_of(const Distributions& data, std::size_t roll) {
  if (are_numbers(data.sweep.rolls()[roll].kind())) return {};
  std::vector<Series> lists{{data.sweep.label(roll), *data.exact[roll]}};
  const std::vector<std::string> names = data.sweep.rolls()[roll].part_names();
  for (auto name = names.begin(); const Distribution& part : data.marginals(roll)) {
    if (!are_numbers(part.kind())) lists.push_back({label_of_part(data, roll, *name), part});
    ++name;
  }
  return lists;
}

std::vector<Series> series_of(const Distributions& data) {
  constexpr std::size_t most = 101;  // One more than the longest table shows
  std::vector<Series> series;
  for (std::size_t i = 0; i < data.exact.size() && series.size() < most; ++i) {
    const Expression& roll = data.sweep.rolls()[i];
    const std::string label = data.sweep.label(i);
    if (data.exact[i] && are_numbers(roll.kind()))
      series.push_back({label, *data.exact[i], ends_in_test(roll)});
    const std::vector<std::string> names = roll.part_names();
    for (auto name = names.begin(); const Distribution& part : data.marginals(i)) {
      if (are_numbers(part.kind())) series.push_back({label_of_part(data, i, *name), part});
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
      if (!are_numbers(exact.kind())) return;
      if (const std::optional<Bounded> mean = exact.bounded_mean())
        means.push_back({title, roll.options().values, *mean,
                         deviation_of(exact.bounded_variance())->value, is_test});
    };
    if (data.exact[i]) add(roll.title(), *data.exact[i], ends_in_test(roll));
    const std::vector<std::string> names = roll.part_names();
    for (auto name = names.begin(); const Distribution& part : data.marginals(i))
      add(*name++ + " of " + roll.title(), part, false);
  }
  return means;
}

std::vector<Distribution> first_of(const std::vector<Series>& series, std::size_t most) {
  std::vector<Distribution> first;
  for (std::size_t i = 0; i < std::min(series.size(), most); ++i) first.push_back(series[i].exact);
  return over_one_denominator(std::move(first));
}

// Adds a column to a histogram. cell(range, below, weight) gives the entry of a range that has this
// weight, and that much below it.
template <typename MakeCell>
void add_column(ShownTable& table, std::string heading, ColumnStyle style, const Folding& folding,
                const Distribution& exact, const std::vector<Integer>& weights, MakeCell cell) {
  table.columns.push_back(std::move(heading));
  table.styles.push_back(style);
  Integer below;
  for (std::size_t r = 0; r < weights.size(); ++r) {
    const syntax::Range range = folding.ranges[r];
    const bool may_occur = weights[r] != 0 || tail_within(exact, range) != Overlap::none;
    table.rows[r].push_back(
        cell_if(may_occur || style == ColumnStyle::bar, cell(range, below, weights[r])));
    below += weights[r];
  }
}

bool has_visible_tail(const Distribution& exact) {
  return exact.tail().weight * 10'000 > exact.total();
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
    const Distribution& exact = shown[i];
    const Integer listed = exact.total() - exact.tail().weight;
    const auto exactly = [&](auto range, auto& /*below*/, auto& weight) {
      return chance_cell(exact, range, weight);
    };
    const auto at_least = [&](auto range, auto& below, auto& /*weight*/) {
      return chance_cell(exact, {range.low, highest_value}, listed - below);
    };
    const auto at_most = [&](auto range, auto& below, auto& weight) {
      return chance_cell(exact, {lowest_value, range.high}, below + weight);
    };
    const auto bar = [&](auto /*range*/, auto& /*below*/, auto& weight) {
      return ratio(weight, exact.total()) / tallest;
    };
    const auto add = [&](std::string heading, ColumnStyle style, const auto& cell) {
      add_column(table, std::move(heading), style, folding, exact, weights[i], cell);
    };
    const bool has_fractions = count == 1 && exact.total() < 1'000'000;
    add(count == 1 ? "chance" : shortened(series[i].label, 16),
        has_fractions ? ColumnStyle::chance : ColumnStyle::percent, exactly);
    if (count <= 3) add("at least", ColumnStyle::percent, at_least);
    if (count <= 2) add("at most", ColumnStyle::percent, at_most);
    if (count <= 6) add("", ColumnStyle::bar, bar);
  }
  if (count == 1 && has_visible_tail(shown[0])) {
    table.rows.push_back(
        cells("not listed", Ways{shown[0].tail().weight, shown[0].total()}, Cells(2), 0.0));
  }
  return table;
}

void add_numbers(const std::vector<Series>& series, View& view) {
  ShownTable table = histogram(series);
  // It would seem to belong under the caption of the table before it.
  if (series.size() == 1 && !view.tables.empty()) table.caption = series[0].label + ":";
  view.tables.push_back(std::move(table));
  ShownTable summary{"",
                     {"", "mean", "sd", "min", "5%", "25%", "median", "75%", "95%", "max"},
                     std::vector(10, ColumnStyle::plain)};
  constexpr std::size_t most_rows = 100;
  summary.cut = series.size() > most_rows;
  for (std::size_t i = 0; i < std::min(series.size(), most_rows); ++i) {
    const Distribution& exact = series[i].exact;
    Cells& row = summary.rows.emplace_back(
        cells(series[i].label, exact.bounded_mean(), deviation_cell(exact.bounded_variance())));
    for (const int percent : {0, 5, 25, 50, 75, 95, 100})
      row.push_back(quantile_cell(exact, fraction(percent, 100)));
    if (series[i].is_test) {
      view.findings.push_back(fmt::format("{} is true with chance {}.", series[i].label,
                                          chance(exact.bounded_probability(Rational(1)))));
    }
  }
  view.tables.push_back(std::move(summary));
}

// A sweep of labels is one table, with a row for each result, if it has few enough columns.
bool add_swept_labels(const Distributions& data, View& view) {
  constexpr std::size_t most_labels = 8;
  constexpr std::size_t most_rows = 100;
  std::vector<std::size_t> results;
  std::vector<std::string> labels;
  const auto is_ever_listed = [&](const std::string& label) {
    return std::ranges::any_of(data.exact, [&](const std::optional<Distribution>& exact) {
      if (!exact) return false;
      const std::optional<Value> code = Coding::type(*exact).code_of(std::vector<Scalar>{label});
      return code && exact->weight(*code) > 0;
    });
  };
  for (std::size_t i = 0; i < data.exact.size() && data.sweep.has_names(); ++i) {
    if (data.sweep.rolls()[i].kind() != ResultKind::label) continue;
    results.push_back(i);
    for (const std::string& label : Coding::type(*data.exact[i]).labels()) {
      if (std::ranges::count(labels, label) == 0 && is_ever_listed(label)) labels.push_back(label);
      if (labels.size() > most_labels) return false;
    }
  }
  if (results.size() < 2) return false;
  ShownTable table{
      "The chance of each label:", {""}, {ColumnStyle::plain}, {}, results.size() > most_rows};
  for (const std::string& label : labels) table.columns.push_back(shortened(label, 16));
  table.styles.resize(table.columns.size(), ColumnStyle::percent);
  results.resize(std::min(results.size(), most_rows));
  for (const std::size_t i : results) {
    Cells& row = table.rows.emplace_back(cells(data.sweep.label(i)));
    for (const std::string& label : labels) {
      const std::optional<Value> code =
          Coding::type(*data.exact[i]).code_of(std::vector<Scalar>{label});
      row.push_back(code ? to_cell(data.exact[i]->bounded_probability(*code)) : Cell());
    }
  }
  view.tables.push_back(std::move(table));
  return true;
}

Charts list_chart(const Series& list, std::size_t place) {
  const char* kind = exact_or_computed(list.exact);
  Charts joint =
      joint_chart(numbered("joint", place), list.label, list.exact, fmt::format("{} chance", kind));
  if (!joint.empty()) return joint;
  return {{numbered("outcomes", place),
           "The outcomes of " + list.label,
           fmt::format("The {} chance of each outcome{}.", kind, left_out(list.exact)),
           {outcome_bars(list.exact)}}};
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
    Integer rest = shown[i].total() - shown[i].tail().weight;
    for (std::size_t r = 0; r < weights.size(); rest -= weights[r++]) {
      if (folding.is_tail(r)) continue;
      chances.series[i].points.push_back({folding.middle(r), ratio(weights[r], shown[i].total())});
      const Value low = folding.ranges[r].low;
      const Overlap overlap = tail_within(shown[i], {low, highest_value});
      if (overlap == Overlap::unknown && has_visible_tail(shown[i])) continue;
      const Integer at_least =
          overlap == Overlap::all ? Integer(rest + shown[i].tail().weight) : rest;
      tails.series[i].points.push_back({folding.start(r), ratio(at_least, shown[i].total())});
    }
  }
  const char* cut = folding.low_tail || folding.high_tail ? " Tails below 0.05% are left off." : "";
  std::string first = shown.size() < series.size() ? " These are the first ten." : "";
  if (std::ranges::any_of(shown, has_visible_tail)) first += " What is not listed is not drawn.";
  const char* kind = std::ranges::all_of(shown, is_list_exact) ? "exact" : "computed";
  return {{"distribution",
           shown.size() > 1 ? "The distributions, side by side"
                            : "The distribution of " + series[0].label,
           fmt::format("The {} chance of each outcome.{}{}", kind, cut, first),
           {chances}},
          {"at_least",
           "Reaching a target",
           fmt::format("The {} chance of each outcome or a higher one.{}", kind, first),
           {tails}}};
}

}  // namespace

std::vector<Distribution> Distributions::marginals(std::size_t roll) const {
  const Expression& of = sweep.rolls()[roll];
  std::vector<Distribution> parts;
  for (std::size_t part = 0; part < of.part_names().size(); ++part)
    parts.push_back(marginal(*exact[roll], part));
  return parts;
}

View dist_view(const Distributions& data) {
  View view = data.sweep.restated();
  add_sweep_tables(swept_means(data), view);
  const bool has_label_table = add_swept_labels(data, view);
  std::size_t lists = 0;
  std::vector<std::string> empty_dice;
  for (std::size_t i = 0; i < data.exact.size(); ++i) {
    if (!data.exact[i]) empty_dice.push_back(quote(data.sweep.rolls()[i].title()));
    if (has_label_table && data.sweep.rolls()[i].kind() == ResultKind::label) continue;
    for (const Series& list : lists_of(data, i)) {
      if (++lists <= most_lists) view.tables.push_back(outcome_table(list.label, list.exact));
    }
  }
  say_if_cut(view, most_lists, lists, "lists of outcomes");
  if (!empty_dice.empty())
    view.findings.push_back(fmt::format("There are no outcomes for {}.", listing(empty_dice)));
  if (const std::vector<Series> series = series_of(data); !series.empty())
    add_numbers(series, view);
  return view;
}

Charts dist_charts(const Distributions& data) {
  std::vector<Charts> charts;
  std::size_t lists = 0;
  for (std::size_t i = 0; i < data.exact.size(); ++i) {
    for (const Series& list : lists_of(data, i)) {
      if (++lists <= most_lists) charts.push_back(list_chart(list, charts.size()));
    }
  }
  for (Charts& each : charts) say_if_cut(each, most_lists, lists, "results");
  charts.insert(charts.begin(), sweep_charts(swept_means(data)));
  charts.push_back(number_charts(series_of(data)));
  return joined(charts);
}

}  // namespace kybos::reports
