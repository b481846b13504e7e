#pragma once

#include "kybos/control.hpp"
#include "kybos/distribution.hpp"
#include "kybos/expression.hpp"

namespace kybos {

/// The exact distribution of a roll.
Distribution distribution(const Expression& roll, const Control& control = {});

}  // namespace kybos
