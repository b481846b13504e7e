#pragma once

#include <string>
#include <vector>

#include "kybos/distribution.hpp"
#include "report/presentation.hpp"

// Views and charts of outcomes that are labels or tuples, which have no order to fold them by.
namespace kybos::reports {

// The outcomes that a reader is shown: all if they are few, and else the likeliest. They are in
// order.
std::vector<Value> shown_outcomes(const Distribution& distribution);
// What a caption adds if some are left out.
std::string left_out(const Distribution& distribution);

// The exact chances, as a list or, for two parts with few values, as a grid.
ShownTable outcome_table(const std::string& label, const Distribution& exact);

// A bar for each outcome. `rolled`, if there is one, is drawn as points on them.
NamedBars outcome_bars(const Distribution& bars, const Distribution* rolled = nullptr);

// None unless the result has two parts, and neither has very many labels.
Charts joint_chart(const std::string& name, const std::string& label, const Distribution& joint,
                   std::string_view of_what);

// The name of the n-th chart of its kind, from 0.
std::string numbered(const std::string& name, std::size_t place);

}  // namespace kybos::reports
