#pragma once

#include <string>

#include "base/mention.hpp"

namespace kybos::python {

// A mention as the argument of a function of kybos.reports.
std::string spell_as_argument(const Mention& mentioned);

// The same for the functions outside kybos.reports, three of whose arguments have other names than
// the commands give them.
std::string spell_as_library_argument(const Mention& mentioned);

}  // namespace kybos::python
