#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands/registry/command.hpp"

namespace kybos::cli {

struct Request {
  const reports::Command* command;
  reports::Arguments arguments;
};

// Empty if the line only asked about kybos itself, and the answer has been printed.
std::optional<Request> read_command_line(std::vector<std::string> words);

// The same for a program that is one command, as a study is.
std::optional<reports::Arguments> read_command_line(const reports::Command& command,
                                                    std::vector<std::string> words);

}  // namespace kybos::cli
