#pragma once

#include <optional>
#include <vector>

#include "kybos/stats.hpp"

namespace kybos::runs {

// What the text of a roll says of its result, or of each part of a tuple. The roll's own
// distribution, where that is known, may give closer bounds. Nothing is said of a part that can be
// a label.
std::vector<Extent> extents_of(const Expression& roll, const std::optional<Distribution>& solved,
                               const Control& control);

}  // namespace kybos::runs
