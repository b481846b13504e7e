#pragma once

#include "play/checks.hpp"
#include "report/tables.hpp"

// How reports confirm their exact results by rolling.
namespace kybos::reports {

// The cells statistic, df and p_value.
Cells fit_cells(const Fit& fit);

Cell verdict_cell(const Fit& fit);

// The cells simulated, low and high for one value of a tally.
Cells share_cells(const Tally& tally, Value value, double alpha);

// The sampling for the index-th of a report's simulations.
Sampling sampling_for(const Checking& checking, std::uint64_t index);

std::vector<Check*> pointers_to(std::vector<Check>& checks);

// Applies Holm's correction, and returns whether any check is rejected.
bool apply_holm_correction(const std::vector<Check*>& checks, double alpha);

// Says how a family of checks came out.
std::string agreement(const std::vector<Check*>& checks, const Checking& checking);

}  // namespace kybos::reports
