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
  bool waits_for_model = true;        // Otherwise it is tried for a second or so
};

// A result that is a number, or one part of a tuple.
struct RolledNumber {
  std::string part;                    // Empty for a number
  std::optional<TallySummary> rolled;  // Empty if no trial was kept, or it can be a label
  std::optional<Bounded> exact_mean;   // The model's, or else the solver's
};

struct Simulated : runs::TestedRuns {
  Sweep sweep;
  SimulateOptions options;
  Control control;

  // None for a single result that can be a label.
  [[nodiscard]] std::vector<RolledNumber> numbers(std::size_t roll) const;
};

// Gives the report its view and its charts.
void present_simulations(Report& report, const std::shared_ptr<const Simulated>& data);

}  // namespace kybos::reports
