#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/cluster.hpp"

namespace kybos::cli {

// Runs a command line, and returns its exit code.
int run(std::vector<std::string> words, std::shared_ptr<Cluster> cluster);

}  // namespace kybos::cli
