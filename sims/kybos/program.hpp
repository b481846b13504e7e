#pragma once

#include <string>
#include <vector>

#include "cluster.hpp"

namespace kybos::cli {

// Runs a command line, and returns its exit code.
int run(std::vector<std::string> arguments, Cluster& cluster);

}  // namespace kybos::cli
