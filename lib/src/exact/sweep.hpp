#pragma once

#include <vector>

#include "kybos/exact.hpp"

namespace kybos::exact {

// The distribution of each roll. Together they keep to the limits.
std::vector<Distribution> distributions_of(const std::vector<Expression>& rolls,
                                           const Control& control);

}  // namespace kybos::exact
