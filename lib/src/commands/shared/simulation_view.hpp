#pragma once

#include "commands/shared/sweep.hpp"
#include "kybos/reports.hpp"
#include "runs/several.hpp"

// The readable view and the charts of simulated counts.
namespace kybos::reports {

// How simulated counts are tested.
struct SimulateOptions {
  std::optional<Expression> against;  // The model, if it is not the roll itself
  double alpha;                       // For all the rolls together
};

struct Simulated : runs::TestedRuns {
  Sweep sweep;
  SimulateOptions options;
  Control control;
};

View simulate_view(const Simulated& data);
Charts simulate_charts(const Simulated& data);

}  // namespace kybos::reports
