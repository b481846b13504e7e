// kybos relabel: every set of dice with the same total as the given ones, as Sicherman's have.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "kybos/relabel.hpp"
#include "report/tables.hpp"

namespace kybos::reports::relabel_command {
namespace {

constexpr Parameter<Expression> given_dice{.name = "sum",
                                           .placeholder = "EXPR",
                                           .help = "A sum of dice, such as 2d6 or d4+d6",
                                           .positional = true};
constexpr Parameter<std::optional<Value>> min_face{
    .name = "min_face",
    .placeholder = "N",
    .help = "The lowest face allowed, if not 1. 0 allows blanks"};
constexpr Parameter<std::optional<Values>> sides{
    .name = "sides",
    .placeholder = "A,B,...",
    .help = "The sizes of the new dice, if not those of the given ones"};

constexpr TableLayout sets_layout{.name = "sets", .columns = "set, die, faces"};
constexpr TableLayout summary_layout{.name = "summary", .columns = "count"};

void fill_sets(const std::vector<DiceSet>& sets, const RowSink& sink) {
  for (std::size_t i = 0; i < sets.size(); ++i) {
    for (const Die& die : sets[i]) {
      if (!sink(cells(i + 1, die.name(), die.faces()))) return;
    }
  }
}

// Counting the sets takes far less memory than listing them, so each is done only if it is asked
// for.
Report answer(const Expression& sum, const RelabelOptions& options, const Control& control) {
  const auto sets = computed_once([=] { return kybos::relabel(sum, options, control); });
  const auto count = computed_once([=] { return count_relabelings(sum, options, control); });
  const Table list =
      table_of(sets_layout, [sets](const RowSink& sink) { fill_sets(sets(), sink); });
  const Table summary =
      table_of(summary_layout, [count](const RowSink& sink) { sink(cells(count())); });
  Report report{"Relabelings of " + sum.title(), {list, summary}};
  present(report, [=] {
    constexpr std::uint64_t most_listed = 1000;
    View view{{},
              {},
              {fmt::format("{} the same totals as {}, counting the given dice if they qualify.",
                           counted(count(), "set of dice has", "sets of dice have"),
                           shortened(sum.title(), 60))}};
    if (count() <= most_listed)
      view.tables.push_back(show(list, {{"set"}, {"die"}, {"faces"}}));
    else
      view.findings.emplace_back(mention("format", "csv") + " lists them.");
    return view;
  });
  return report;
}

Report run(Invocation& in) {
  const RelabelOptions options{in.get(min_face), in.get(sides).value_or(Values{}).list};
  return answer(in.get(given_dice), options, in.control());
}

}  // namespace

Command declare() {
  return {.name = "relabel",
          .topic = Topic::new_dice,
          .summary = "Every set of dice with the same total as the given ones",
          .example = "relabel 2d6 --min-face 0",
          .parameters = {given_dice, min_face, sides},
          .tables = {sets_layout, summary_layout},
          .run = run};
}

}  // namespace kybos::reports::relabel_command
