#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"

namespace kybos::cli {

struct Request {
  std::string name;  // Of the top-level command
  std::function<Report(Invocation&)> run;
  Typed typed;
};

// Empty if the line only asked for help or the version, which has then been printed.
std::optional<Request> read_command_line(std::vector<std::string> arguments);

}  // namespace kybos::cli
