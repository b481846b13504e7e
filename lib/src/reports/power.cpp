#include "kybos/exact.hpp"
#include "reports/sweep.hpp"
#include "reports/tables.hpp"

namespace kybos::reports {
namespace {

Report power_report(const Sweep& sweep, const PowerOptions& options, std::uint64_t rolls,
                    const std::string& truth) {
  Report report{
      "Power",
      {table_of("power", {"alpha", "power", "rolls"}, {{options.alpha, options.power, rolls}})},
      sweep.notes()};
  present(report, [=] {
    return View{sweep.restated(),
                {},
                {fmt::format("If {}, about {} reject {} at the {:g}% level, {:g} times in 100.",
                             truth, counted(rolls, "roll"), sweep.label(0), 100 * options.alpha,
                             100 * options.power)}};
  });
  return report;
}

}  // namespace

Report power(const Expression& model, const Expression& actual, const PowerOptions& options,
             const Control& control) {
  const Sweep sweep({model, actual}, control);
  return power_report(
      sweep, options,
      rolls_needed(distribution(model, control), distribution(actual, control), options),
      "the die is really " + sweep.label(1));
}

Report power(const Expression& model, double bias, const PowerOptions& options,
             const Control& control) {
  return power_report({{model}, control}, options,
                      rolls_needed(distribution(model, control), bias, options),
                      fmt::format("every face is off by {:g}%", 100 * bias));
}

}  // namespace kybos::reports
