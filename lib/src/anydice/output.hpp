#pragma once

#include <optional>
#include <string>

#include "anydice/object.hpp"
#include "program/calculation.hpp"

namespace kybos::anydice {

// A value as an output, with the context's changes. `carried` names a variable that was kept from
// one case to the next, if there was one. It gives nothing if rounding has lost more than the tail.
std::optional<program::Output> output_of(const Object& value, std::string label,
                                         std::string_view carried, double tail, Context& context);

}  // namespace kybos::anydice
