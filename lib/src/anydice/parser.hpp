#pragma once

#include "anydice/code.hpp"
#include "kybos/control.hpp"

namespace kybos::anydice {

// It follows AnyDice's own grammar, and fails at the first fault.
Code compile(std::string_view text, const std::string& file, const Limits& limits);

}  // namespace kybos::anydice
