#pragma once

#include <string>

#include "base/mention.hpp"

namespace kybos::python {

// A mention as the argument of a Python function.
std::string spell_as_argument(const Mention& mentioned);

// The same for the functions that were written by hand, three of whose arguments have other names
// than the commands give them.
std::string spell_as_released_argument(const Mention& mentioned);

}  // namespace kybos::python
