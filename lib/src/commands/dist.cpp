// kybos dist: the exact distribution of each expression, side by side.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dist_view.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/plays.hpp"
#include "exact/sweep.hpp"
#include "program/expression.hpp"
#include "report/chances.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports::dist_command {
namespace {

constexpr std::size_t most_notes = 20;

constexpr TableLayout distribution_layout =
    layout_of_outcomes("distribution", "expression, outcome, probability, at_least, at_most");
constexpr TableLayout counts_layout = layout_of_outcomes("counts", "expression, outcome, count");
constexpr TableLayout summary_layout =
    swept_layout("summary", "expression, total, mean, variance, sd, min, median, max",
                 "a column for each swept name, method, error and mean_error");
constexpr TableLayout sweep_layout{.name = "sweep",
                                   .columns = "expression",
                                   .named_columns = "a column for each swept name, mean and sd",
                                   .only_with = "set"};
constexpr TableLayout marginals_layout =
    swept_layout("marginals", "expression, part, outcome, probability, at_least, at_most")
        .only_for("a tuple");
constexpr TableLayout parts_layout =
    swept_layout("parts", "expression, part, mean, variance, sd, min, median, max")
        .only_for("a tuple");

void check_size(const Distributions& data) {
  double rows = 0;
  for (const auto& each : data.exact) rows += each ? as_double(each->size()) : 0;
  check_rows(rows, data.limits);
}

// Only numbers have an order.
void fill_distribution(const Distribution& exact, const RowSink& sink) {
  const bool has_order = are_numbers(exact.kind());
  Integer below;
  Integer from_here = exact.total() - exact.tail().weight;
  for (const Outcome& each : exact) {
    below += each.weight;
    const Cells ordered = has_order
                              ? cells(chance_cell(exact, {each.value, highest_value}, from_here),
                                      chance_cell(exact, {lowest_value, each.value}, below))
                              : Cells(2);
    if (!sink(cells(outcome_cell(Coding::type(exact), each.value), chance_cell(exact, each),
                    ordered)))
      return;
    from_here -= each.weight;
  }
}

// A count that may be short is left empty.
void fill_ways(const Distribution& exact, const RowSink& sink) {
  for (const auto& [value, weight] : exact) {
    if (!sink(cells(outcome_cell(Coding::type(exact), value),
                    cell_if(tail_within(exact, {value, value}) == Overlap::none, weight))))
      return;
  }
}

// From the mean to the maximum.
Cells statistics_of(const Distribution& exact) {
  if (!are_numbers(exact.kind())) return Cells(6);
  const std::optional<Bounded> variance = exact.bounded_variance();
  return cells(exact.bounded_mean(), variance, deviation_cell(variance), quantile_cell(exact, 0),
               quantile_cell(exact, Rational(1, 2)), quantile_cell(exact, 1));
}

std::string note_on_tail(const std::string& label, const Distribution& exact) {
  const DistributionTail& tail = exact.tail();
  const double left = ratio(tail.weight, exact.total());
  const char* moments = "";
  if (!tail.moments.empty() && Coding::type(exact).has_means())
    moments = " The mean and variance are exact.";
  else if (are_numbers(exact.kind()) && !exact.bounded_mean())
    moments = " Its mean is not known.";
  if (tail.is_rounded)
    return fmt::format("{} {}, and only sure digits are written.{}{}", label, cause_of_tail(exact),
                       moments, advice_on_rounding(exact));
  const std::string listed =
      is_list_exact(exact)
          ? fmt::format(
                "The listed probabilities are exact, and {:.2g} is left for other outcomes.", left)
          : fmt::format("It was followed until {:.2g} was left, and only sure digits are written.",
                        left);
  return fmt::format("{} has no longest length. {}{} {}", label, listed, moments,
                     tail.is_early ? "The whole list would be very large or slow, and " +
                                         mention("arithmetic", "float") + " tries for it."
                                   : mention("tail") + " changes how far it is followed.");
}

// In a sweep, the largest tail of each kind stands for the others.
void add_notes_on_tails(const Distributions& data, std::vector<std::string>& notes) {
  std::map<std::tuple<std::size_t, bool, bool, bool>, std::vector<std::size_t>> kinds;
  for (std::size_t i = 0; i < data.exact.size(); ++i) {
    if (!data.exact[i] || data.exact[i]->tail().weight == 0) continue;
    const Distribution& exact = *data.exact[i];
    kinds[{data.sweep.varies() ? 0 : i, exact.tail().is_rounded, exact.tail().is_early,
           are_numbers(exact.kind()) && !exact.bounded_mean()}]
        .push_back(i);
  }
  for (const auto& [kind, rolls] : kinds) {
    if (notes.size() >= most_notes) return;
    const std::size_t largest = std::ranges::max(rolls, {}, [&](std::size_t i) {
      return ratio(data.exact[i]->tail().weight, data.exact[i]->total());
    });
    notes.push_back(note_on_tail(data.sweep.label(largest), *data.exact[largest]));
    if (rolls.size() > 1)
      notes.back() += fmt::format(" The like holds for {}.", counted(rolls.size() - 1, "other"));
  }
}

Table summary_table(const std::shared_ptr<Distributions>& data) {
  return data->sweep.table_around_names(
      summary_layout, {"method", "error", "mean_error"}, [data](std::size_t i) {
        if (!data->exact[i]) return cells(Integer(0), Cells(9));
        const Distribution& exact = *data->exact[i];
        const Accuracy accuracy = accuracy_of(exact);
        return cells(cell_if(exact.tail().weight == 0, exact.total()), statistics_of(exact),
                     std::string(accuracy.method()), accuracy.error, accuracy.mean_error);
      });
}

Table sweep_table(const std::shared_ptr<Distributions>& data) {
  return data->sweep.table_around_names(sweep_layout, {"mean", "sd"}, [data](std::size_t i) {
    if (!data->exact[i] || !are_numbers(data->exact[i]->kind())) return Cells(2);
    const Distribution& exact = *data->exact[i];
    return cells(exact.bounded_mean(), deviation_cell(exact.bounded_variance()));
  });
}

// fill(marginal, sink) gives the cells after the name of the part.
template <typename Fill>
Table table_of_parts(const TableLayout& layout, const std::shared_ptr<Distributions>& data,
                     Fill fill) {
  return data->sweep.table(layout, [data, fill](std::size_t i, const RowSink& sink) {
    const std::vector<std::string> names = data->sweep.rolls()[i].part_names();
    const std::vector<Distribution> parts = data->marginals(i);
    bool wants_more = true;
    for (std::size_t part = 0; part < parts.size() && wants_more; ++part)
      fill(parts[part],
           [&](const Cells& rest) { return wants_more = sink(cells(names[part], rest)); });
  });
}

Report answer(const std::vector<Expression>& expressions, const Control& control) {
  const OneJob job;
  std::vector<Expression> rolls;
  for (const Expression& each : expressions)
    std::ranges::move(each.results(control), std::back_inserter(rolls));
  const Sweep sweep(rolls);
  const auto data = make_shared_value(
      Distributions{sweep, exact::distributions_of(rolls, control), control.limits});
  Report report{.title = rolls.size() == 1 ? sweep.label(0) : "Distributions",
                .notes = sweep.notes()};
  add_notes_on_tails(*data, report.notes);
  report.tables = {sweep.table_of_outcomes(distribution_layout,
                                           [data](std::size_t i, const RowSink& sink) {
                                             if (i == 0) check_size(*data);
                                             if (data->exact[i])
                                               fill_distribution(*data->exact[i], sink);
                                           }),
                   sweep.table_of_outcomes(counts_layout,
                                           [data](std::size_t i, const RowSink& sink) {
                                             if (i == 0) check_size(*data);
                                             if (data->exact[i]) fill_ways(*data->exact[i], sink);
                                           }),
                   summary_table(data)};
  if (sweep.has_tuples()) {
    report.tables.push_back(table_of_parts(marginals_layout, data, fill_distribution));
    report.tables.push_back(table_of_parts(
        parts_layout, data,
        [](const Distribution& part, const RowSink& sink) { sink(statistics_of(part)); }));
  }
  if (sweep.has_names()) report.tables.push_back(sweep_table(data));
  present_distributions(report, data);
  sweep.explain_anydice(report);
  return report;
}

Report run(Invocation& in) {
  return answer(shared::under_given_play(in.get(shared::rolls), in), in.control());
}

}  // namespace

Command declare() {
  return {.name = "dist",
          .topic = Topic::rolls,
          .summary = "The exact distribution of each expression or AnyDice program",
          .example = "dist 4d6kh3 3d6",
          .parameters = {shared::rolls, shared::play},
          .tables = {distribution_layout, counts_layout, summary_layout, marginals_layout,
                     parts_layout, sweep_layout},
          .run = run};
}

}  // namespace kybos::reports::dist_command
