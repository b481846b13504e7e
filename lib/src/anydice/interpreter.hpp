#pragma once

#include <vector>

#include "anydice/code.hpp"
#include "kybos/expression.hpp"
#include "program/calculation.hpp"

namespace kybos::anydice {

// The outputs of a program. The options' depth is its first "explode depth", and their values are
// variables.
std::vector<program::Output> run(const Code& code, const ParseOptions& options,
                                 const Control& control);

}  // namespace kybos::anydice
