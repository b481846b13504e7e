#pragma once

#include <vector>

#include "kybos/stats.hpp"

// Tests of exact results by rolling, which are judged together so that many tests raise no more
// false alarms than one.
namespace kybos::stats {

struct Check {
  Tally tally;
  Fit fit;
  double adjusted_log_p = 0;  // By Holm's method, within the check's family
};

Check make_check(Tally tally, const Distribution& model, double alpha);

// The checks of one report.
using Family = std::vector<Check*>;
void add_to_family(Family& family, std::vector<Check>& checks);
Family family_of(std::vector<Check>& checks);

// Adjusts the p-values and the verdicts, and returns whether any check is rejected.
bool apply_holm_correction(const Family& family, double alpha);

}  // namespace kybos::stats
