#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace kybos {

// Each name, printable and cut to about `most` characters. Where cutting off the end would lose the
// difference between two, other words give way to "..." instead.
std::vector<std::string> told_apart(const std::vector<std::string>& names, std::size_t most);

}  // namespace kybos
