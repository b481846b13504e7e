#pragma once

#include <string>

#include "notation/tree.hpp"

namespace kybos::syntax {

// Notation that parses back to the same tree, given the same depth.
std::string print(const Node& node);
std::string print(const Modifier& modifier);

}  // namespace kybos::syntax
