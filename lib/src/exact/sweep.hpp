#pragma once

#include <optional>
#include <vector>

#include "kybos/exact.hpp"

namespace kybos::exact {

// The distribution of each roll, or none for AnyDice's empty die. Together they keep to the limits.
std::vector<std::optional<Distribution>> distributions_of(const std::vector<Expression>& rolls,
                                                          const Control& control);

}  // namespace kybos::exact
