#pragma once

#include "commands/shared/parameters.hpp"
#include "kybos/reports.hpp"
#include "play/confirmation.hpp"
#include "report/tables.hpp"
#include "stats/check.hpp"

// How commands ask for their exact results to be confirmed by rolling, and how they show the tests.
namespace kybos::reports {

// From the parameters seed, engine, alpha and check. A seed is drawn only if there are trials.
Checking checking_of(Invocation& in, std::optional<std::uint64_t> trials);

inline Confirmation confirmation_of(const Checking& checking) {
  return {{checking.trials, checking.seed, checking.engine}, checking.alpha};
}

// The cells statistic, df and p_value.
Cells fit_cells(const Fit& fit);

Cell verdict_cell(const Fit& fit);

// The cells simulated, low and high for one value of a tally.
Cells share_cells(const Tally& tally, Value value, double alpha);

// Says how a family of checks came out.
std::string agreement(const stats::Family& checks, const Checking& checking);

}  // namespace kybos::reports
