#pragma once

#include <string>
#include <vector>

#include "notation/scanner.hpp"

// A program may start with statements such as `vary ac in 10..22;`. A command reads them first, and
// then parses the program once for each value.
namespace kybos::syntax {

struct Variation {
  std::string name;    // As it was typed
  std::string values;  // As a sweep takes them, such as "1, 5..8"
  Place place;
};

// Whether one starts here.
bool at_variation(Scanner& in);
// Those that stand here, one after the other.
std::vector<Variation> take_variations(Scanner& in);

}  // namespace kybos::syntax
