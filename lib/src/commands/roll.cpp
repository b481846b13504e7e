#include "base/budget.hpp"
#include "commands/checking.hpp"
#include "commands/sweep.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

Report roll(const std::vector<Expression>& rolls, const Sampling& sampling,
            const Control& control) {
  check_rows(as_double(sampling.trials) * as_double(rolls.size()), control.limits);
  const Sweep sweep(rolls, control);
  Budget(control).reserve(as_double(sampling.trials) * as_double(rolls.size()) * sizeof(Value));
  const auto results = make_shared_value(std::vector<std::vector<Value>>());
  for (const Expression& each : rolls) {
    // Someone who rolls d20 and d20 expects two different dice.
    Sampling own =
        results->empty()
            ? sampling
            : sampling_for(
                  {.trials = sampling.trials, .seed = sampling.seed, .engine = sampling.engine},
                  results->size());
    results->push_back(kybos::roll(each, own, control));
  }
  Report report{"Rolls",
                {sweep.table("rolls", {"roll", "outcome"},
                             [results](std::size_t i, const RowSink& sink) {
                               for (std::size_t k = 0; k < (*results)[i].size(); ++k) {
                                 if (!sink({k + 1, (*results)[i][k]})) return;
                               }
                             })},
                sweep.notes()};
  present(report, [=] {
    const double lines = as_double(sampling.trials) * as_double(rolls.size());
    Budget(control).reserve(lines * (rolls.size() > 1 ? 100 : 40));
    View view;
    view.lead.reserve(static_cast<std::size_t>(lines));
    for (std::size_t i = 0; i < results->size(); ++i) {
      for (const Value value : (*results)[i])
        view.lead.push_back(
            fmt::format("{}{}", rolls.size() > 1 ? sweep.label(i) + ": " : "", value));
    }
    return view;
  });
  return report;
}

}  // namespace kybos::reports
