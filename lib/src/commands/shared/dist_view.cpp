#include "commands/shared/dist_view.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/sweeps/sweep_view.hpp"
#include "program/expression.hpp"
#include "report/chances.hpp"
#include "report/histogram.hpp"
#include "report/outcomes.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

using Series = Distributions::Series;

constexpr std::size_t most_summarised = 100;

// A result, and then each of its parts.
std::vector<Series> series_of(const Distributions& data, std::size_t roll) {
  if (!data.exact[roll]) return {};
  const Expression& own = data.sweep.rolls()[roll];
  const Series whole{data.sweep.label(roll), data.sweep.brief_label(roll), *data.exact[roll],
                     ends_in_test(own)};
  std::vector<Series> series{whole};
  const std::vector<std::string> names = own.part_names();
  for (auto name = names.begin(); const Distribution& part : data.marginals(roll)) {
    const auto of = [&](const std::string& label) {
      return data.exact.size() == 1 ? *name : *name + " of " + label;
    };
    series.push_back({of(whole.label), of(whole.brief_label), part});
    ++name;
  }
  return series;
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

// With more expressions, each gets fewer columns.
ShownTable histogram(const std::vector<Series>& series) {
  const std::size_t count = std::min(series.size(), most_side_by_side);
  const std::vector<Distribution> shown = first_of(series, count);
  const Folding folding = fold(shown, 50);
  ShownTable table{.caption = count < series.size() ? "The first ten:" : "",
                   .columns = {"outcome"},
                   .styles = {ColumnStyle::plain},
                   .chart = "distribution"};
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
    add(count == 1 ? "chance" : series[i].brief_label,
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

ShownTable spread_table(const std::vector<Series>& series, bool is_sweep) {
  ShownTable summary{is_sweep ? "The spread of each:" : "",
                     {"", "mean", "sd", "min", "5%", "25%", "median", "75%", "95%", "max"},
                     std::vector(10, ColumnStyle::plain)};
  summary.cut = series.size() > most_summarised;
  for (std::size_t i = 0; i < std::min(series.size(), most_summarised); ++i) {
    const Distribution& exact = series[i].exact;
    Cells& row = summary.rows.emplace_back(
        cells(series[i].label, exact.bounded_mean(), deviation_cell(exact.bounded_variance())));
    for (const int percent : {0, 5, 25, 50, 75, 95, 100})
      row.push_back(quantile_cell(exact, fraction(percent, 100)));
  }
  return summary;
}

// The first few of a long sweep would say little, so it gets a table only if all of it fits.
void add_numbers(const std::vector<Series>& series, bool is_sweep, View& view) {
  if (series.empty()) return;
  if (!is_sweep || series.size() <= most_side_by_side) {
    ShownTable table = histogram(series);
    // It would seem to belong under the caption of the table before it.
    if (series.size() == 1 && !view.tables.empty()) table.caption = series[0].label + ":";
    view.tables.push_back(std::move(table));
  } else {
    view.findings.push_back(mention("table", "distribution") +
                            " gives the chance of each outcome.");
  }
  if (!is_sweep || series.size() <= most_summarised)
    view.tables.push_back(spread_table(series, is_sweep));
  for (std::size_t i = 0; i < std::min(series.size(), most_summarised); ++i) {
    if (!series[i].is_test) continue;
    view.findings.push_back(fmt::format("{} is true with chance {}.", series[i].label,
                                        chance(series[i].exact.bounded_probability(Rational(1)))));
  }
}

View with_results(View view, const Distributions& data) {
  const std::vector<Series> lists = data.lists();
  for (std::size_t i = 0; i < std::min(lists.size(), most_lists); ++i)
    view.tables.push_back(outcome_table(lists[i].label, lists[i].exact));
  say_if_cut(view, most_lists, lists.size(), "lists of outcomes");
  std::vector<std::string> empty_dice;
  for (std::size_t i = 0; i < data.exact.size(); ++i) {
    if (!data.exact[i]) empty_dice.push_back(quote(data.sweep.label(i)));
  }
  if (!empty_dice.empty())
    view.findings.push_back(fmt::format("There are no outcomes for {}.", listing(empty_dice)));
  add_numbers(data.numbers(), data.sweep.varies(), view);
  return view;
}

SweepAccount account_of_distributions(const Distributions& data) {
  const auto found = [&](std::size_t i) { return data.exact[i] ? &*data.exact[i] : nullptr; };
  return {.summary = summary_of_distributions(data.sweep, found),
          .details = with_results({}, data),
          .restated = data.sweep.restated()};
}

}  // namespace

std::vector<Distribution> Distributions::marginals(std::size_t roll) const {
  const Expression& of = sweep.rolls()[roll];
  std::vector<Distribution> parts;
  for (std::size_t part = 0; part < of.part_names().size(); ++part)
    parts.push_back(marginal(*exact[roll], part));
  return parts;
}

std::vector<Series> Distributions::numbers() const {
  std::vector<Series> all;
  for (std::size_t roll = 0; roll < exact.size(); ++roll) {
    for (Series& each : series_of(*this, roll)) {
      if (are_numbers(each.exact.kind()) && !(each.is_test && sweep.varies()))
        all.push_back(std::move(each));
    }
  }
  const auto is_chance = [](const Series& each) { return is_yes_or_no(each.exact); };
  if (sweep.varies() && std::ranges::all_of(all, is_chance)) all.clear();
  return all;
}

std::vector<Series> Distributions::lists() const {
  constexpr std::size_t most_in_sweep = 6;
  std::vector<Series> all;
  for (std::size_t roll = 0; roll < exact.size(); ++roll) {
    for (Series& each : series_of(*this, roll)) {
      const ResultKind kind = each.exact.kind();
      if (!are_numbers(kind) && !(kind == ResultKind::label && sweep.varies()))
        all.push_back(std::move(each));
    }
  }
  if (sweep.varies() && all.size() > most_in_sweep) all.clear();
  return all;
}

void present_distributions(Report& report, const std::shared_ptr<const Distributions>& data) {
  const auto charts = [data] { return dist_charts(*data); };
  if (data->sweep.varies())
    present_sweep(
        report, [data] { return account_of_distributions(*data); }, charts);
  else
    present(
        report, [data] { return with_results(data->sweep.restated(), *data); }, charts);
  amend(report, [&](Presentation& presentation) {
    presentation.outcome_curves = [data] { return dist_curves(*data); };
  });
}

}  // namespace kybos::reports
