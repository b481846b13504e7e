#pragma once

#include <functional>
#include "kybos/reports.hpp"

namespace kybos::reports {

// The report on the counts that `run` gives. It is called once the exact side is known to be sound.
Report simulate(const std::vector<Expression>& rolls,
                const std::function<std::vector<Simulation>()>& run, const SimulateOptions& options,
                const Control& control);

}  // namespace kybos::reports
