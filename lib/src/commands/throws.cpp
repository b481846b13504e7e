// kybos throws: every pair of faces of two dice, by their sum.

#include <fmt/format.h>

#include "base/budget.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"
#include "exact/two_rolls.hpp"
#include "program/expression.hpp"
#include "values/coding.hpp"

namespace kybos::reports::throws_command {
namespace {

constexpr Parameter<std::optional<Rational>> wanted_sum{
    .name = "sum", .placeholder = "N", .help = "Only the throws that make N"};

constexpr TableLayout throws_layout{.name = "throws", .columns = "sum, first, second"};

// The values are numerators.
struct Found : exact::Throws {
  Value denominator;

  [[nodiscard]] Cell cell(Value value) const { return outcome_cell(number_of(value, denominator)); }
  [[nodiscard]] std::string text(Value value) const {
    return decimal_text(number_of(value, denominator));
  }
};

Found find_throws(const Expression& first, const Expression& second,
                  const std::optional<Rational>& sum, const Control& control) {
  const WholePair whole = in_common_units(first, second);
  const auto code =
      sum ? whole_value(Rational(*sum * to_integer(whole.denominator))) : std::nullopt;
  const bool is_impossible = sum && !code;
  Found found{
      exact::throws_of(whole.first, whole.second, is_impossible ? lowest_value : code, control),
      whole.denominator};
  if (is_impossible) found.by_sum.clear();
  return found;
}

// A pair of values has a row for each pair of faces that shows it.
void fill_throws(const Found& found, const RowSink& sink) {
  for (const auto& [sum, pairs] : found.by_sum) {
    for (const auto& [first, second] : pairs) {
      for (Integer left = first->weight * second->weight; left > 0; --left) {
        if (!sink(cells(found.cell(sum), found.cell(first->value), found.cell(second->value))))
          return;
      }
    }
  }
}

// A line for each sum, with as many of its throws as fit.
ShownTable throws_listing(const Found& found) {
  constexpr std::size_t most_sums = 60;
  constexpr std::size_t longest = 80;
  ShownTable table{"", {"sum", "ways", "throws"}, std::vector(3, ColumnStyle::plain)};
  for (const auto& [sum, pairs] : found.by_sum) {
    table.cut = table.rows.size() == most_sums;
    if (table.cut) break;
    Integer ways;
    Integer listed;
    std::string text;
    for (const auto& [first, second] : pairs) {
      for (ways += first->weight * second->weight; listed < ways && text.size() < longest; ++listed)
        text += fmt::format("{}+{} ", found.text(first->value), found.text(second->value));
    }
    table.rows.push_back(cells(found.cell(sum), ways, text + (listed < ways ? "..." : "")));
  }
  return table;
}

Report answer(const Expression& first, const Expression& second, const std::optional<Rational>& sum,
              const Control& control) {
  const OneJob job;
  const Sweep sweep({first, second});
  const auto found = make_shared_value(find_throws(first, second, sum, control));
  const Table table =
      table_of(throws_layout, [found](const RowSink& sink) { fill_throws(*found, sink); });
  Report report{"Throws", {table}, sweep.notes()};
  present(report, [=] {
    View view = sweep.restated();
    view.tables = {throws_listing(*found)};
    if (found->by_sum.empty())
      view.findings.push_back(fmt::format("No throw makes {}.", decimal_text(sum.value_or(0))));
    return view;
  });
  return report;
}

Report run(Invocation& in) {
  const Expression first = in.get(shared::first);
  const Expression second = in.get(shared::second);
  return answer(first, second, in.get(wanted_sum), in.control());
}

}  // namespace

Command declare() {
  return {.name = "throws",
          .topic = Topic::rolls,
          .summary = "Every pair of faces of two dice, by their sum",
          .example = "throws sicherman.A sicherman.B --sum 8",
          .parameters = {shared::first, shared::second, wanted_sum},
          .tables = {throws_layout},
          .run = run};
}

}  // namespace kybos::reports::throws_command
