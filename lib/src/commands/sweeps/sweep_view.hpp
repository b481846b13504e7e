#pragma once

#include "commands/sweeps/summary.hpp"
#include "report/curves.hpp"

// How a sweep is shown, whichever command made it: one table, its charts, and then the details.
namespace kybos::reports {

// The table of the measures against the values, and what a reader must know of it.
View sweep_table(const SweepSummary& summary);
// Lines for one name, heat maps for more, and stacked bars for labels.
Charts sweep_charts(const SweepSummary& summary);
// Those lines, for a front end that draws them itself.
std::vector<Curves> sweep_curves(const SweepSummary& summary);

struct SweepAccount {
  SweepSummary summary;
  View opening = sweep_table(summary);
  View details{};   // Of single results
  View restated{};  // How the texts were read
};

// `details` gives the charts of single results.
void present_sweep(Report& report, const std::function<SweepAccount()>& account,
                   const std::function<Charts()>& details = {});

}  // namespace kybos::reports
