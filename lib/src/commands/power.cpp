#include "stats/power.hpp"
#include "commands/sweep.hpp"
#include "kybos/exact.hpp"
#include "report/tables.hpp"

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
                             100 * options.power),
                 "That is about the fewest that do. Counts are whole, so a few more can do "
                 "slightly worse."}};
  });
  return report;
}

}  // namespace

Report power(const Expression& model, const Expression& actual, const PowerOptions& options,
             const Control& control) {
  const OneJob job;
  const Sweep sweep({model, actual}, control);
  return power_report(sweep, options,
                      stats::PowerStudy(distribution(model, control), options, control)
                          .rolls_needed(distribution(actual, control)),
                      "the die is really " + sweep.label(1));
}

Report power(const Expression& model, double bias, const PowerOptions& options,
             const Control& control) {
  const OneJob job;
  return power_report(
      {{model}, control}, options,
      stats::PowerStudy(distribution(model, control), options, control).rolls_needed(bias),
      fmt::format("every face is off by {:g}%", 100 * bias));
}

}  // namespace kybos::reports
