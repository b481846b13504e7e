#pragma once

#include <string>

#include "report/chart.hpp"

namespace kybos::render {

// What a panel shows, with its figures, for someone who cannot see it. Of a large one it gives a
// part, and says so.
std::string description_of(const Panel& panel);

}  // namespace kybos::render
