#pragma once

#include "kybos/report.hpp"
#include "kybos/search.hpp"
#include "report/layout.hpp"

namespace kybos::reports {

// It starts as the other searches' does, so that one script reads them all.
inline constexpr TableLayout turn_summary_layout{
    .name = "summary",
    .columns =
        "least_win, proved, status, bound, smallest_values, wrong_pairs, fairness, deviation"};

// What a search for a fair order of play found.
Report go_first_report(const GoFirstResult& result);

}  // namespace kybos::reports
