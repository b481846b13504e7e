#pragma once

#include <string>

#include "kybos/experiment.hpp"
#include "report/chart.hpp"

// How a measurement is shown beside its exact value.
namespace kybos::reports {

// "99.99%" for intervals at the level 1e-4.
std::string confidence_text(double alpha);

// The estimate and its interval as the trials grow.
Chart closing_in_chart(const std::string& name, const Measurement& measurement, double alpha);

}  // namespace kybos::reports
