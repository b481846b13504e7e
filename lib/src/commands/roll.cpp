// kybos roll: single results, as a player at the table wants them.

#include <fmt/core.h>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/shared/sweep.hpp"
#include "kybos/reports.hpp"
#include "runs/several.hpp"

namespace kybos::reports {
namespace roll_command {
namespace {

constexpr Parameter<std::uint64_t> times{
    .name = "times", .placeholder = "N", .help = "How many rolls", .default_text = "1"};

constexpr TableLayout rolls_layout = swept_layout("rolls", "expression, roll, outcome");

using Results = std::vector<std::vector<Value>>;

// A line for each result, with no more than the number if there is one expression.
View rolls_view(const Sweep& sweep, const Results& results, const Control& control) {
  const bool has_labels = results.size() > 1;
  const std::size_t lines = results.size() * results[0].size();
  Budget(control).reserve(as_double(lines) * (has_labels ? 100 : 40));
  View view;
  view.lead.reserve(lines);
  for (std::size_t i = 0; i < results.size(); ++i) {
    const std::string label = has_labels ? sweep.label(i) + ": " : "";
    for (const Value value : results[i]) view.lead.push_back(fmt::format("{}{}", label, value));
  }
  return view;
}

Report answer(const std::vector<Expression>& rolls, const Sampling& sampling,
              const Control& control) {
  check_rows(as_double(sampling.trials) * as_double(rolls.size()), control.limits);
  const Sweep sweep(rolls, control);
  const auto results = make_shared_value(runs::roll_each(rolls, sampling, control));
  const Table table = sweep.table(rolls_layout, [results](std::size_t i, const RowSink& sink) {
    for (std::size_t number = 1; const Value value : (*results)[i]) {
      if (!sink(cells(number++, value))) return;
    }
  });
  Report report{"Rolls", {table}, sweep.notes()};
  present(report, [=] { return rolls_view(sweep, *results, control); });
  return report;
}

Report run(Invocation& in) {
  const Sampling sampling{in.get(times), in.seed(), in.get(shared::engine)};
  return answer(in.get(shared::rolls), sampling, in.control());
}

}  // namespace

Command declare() {
  return {.name = "roll",
          .topic = Topic::rolls,
          .summary = "Roll, and show each result",
          .example = "roll 4d6kh3 --times 6",
          .parameters = {shared::rolls, times, shared::engine, shared::seed},
          .tables = {rolls_layout},
          .run = run};
}

}  // namespace roll_command

Report roll(const std::vector<Expression>& rolls, const Sampling& sampling,
            const Control& control) {
  return roll_command::answer(rolls, sampling, control);
}

}  // namespace kybos::reports
