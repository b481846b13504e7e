#include "commands/shared/measurements.hpp"

#include <fmt/format.h>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "report/cells.hpp"
#include "report/numerals.hpp"
#include "report/shown.hpp"

namespace kybos::reports {

std::string confidence_text(double alpha) { return fmt::format("{:.15g}%", 100 - 100 * alpha); }

Chart closing_in_chart(const std::string& name, const Measurement& measurement, double alpha) {
  Plot plot{.x_label = "trials",
            .y_label = "estimate",
            .series = {{confidence_text(alpha) + " interval", Plot::Mark::band},
                       {"rolled", Plot::Mark::line}},
            .reference = to_double(measurement.exact),
            .reference_name =
                "exact: " + render::shown(to_cell(Bounded{measurement.exact, measurement.error}),
                                          ColumnStyle::percent),
            .log_x = true};
  std::vector<Estimate> estimates = measurement.earlier;
  estimates.push_back(measurement.estimate);
  for (const auto& [trials, value, bounds] : estimates) {
    const double x = std::max(as_double(trials), 1.0);
    plot.series[0].points.push_back({x, value, bounds.low, bounds.high});
    plot.series[1].points.push_back({x, value});
  }
  return {name,
          measurement.name,
          fmt::format("The estimate as the trials grow to {}. Its interval narrows, and should "
                      "keep the exact value inside.",
                      grouped(measurement.estimate.trials)),
          {plot}};
}

}  // namespace kybos::reports
