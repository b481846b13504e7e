#pragma once

#include <vector>

#include "exact/truncated.hpp"
#include "notation/tree.hpp"

namespace kybos::exact {

// A die before its modifiers.
struct BareDie {
  Truncated faces;
  Value top;
};

// The distribution of a pool that has `count` of each of the dice. An explosion that has no depth
// is followed until less than `tolerance` is left.
Truncated roll_pool(const std::vector<BareDie>& dice, Value count, const syntax::Stages& stages,
                    double tolerance, Budget& budget);

}  // namespace kybos::exact
