#pragma once

#include <memory>
#include <string_view>

#include "kybos/error.hpp"
#include "kybos/expression.hpp"
#include "program/calculation.hpp"

namespace kybos::anydice {

// The AnyDice program in a text that kybos's own parser has refused with this error. It is null if
// the text was not meant as one, and fails if it was but has a fault.
std::shared_ptr<const program::Calculation> read(std::string_view text, const ParseOptions& options,
                                                 const Limits& limits, const Error& refusal);

}  // namespace kybos::anydice
