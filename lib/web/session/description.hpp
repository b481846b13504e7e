#pragma once

#include <string>

namespace kybos::web {

// What the page makes its forms from, as JSON: the commands and the published sets.
std::string describe();

}  // namespace kybos::web
