#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "commands/registry/command.hpp"

// Every command, for the front ends.
namespace kybos::reports {

// By topic and then by name, each with all its parameters.
const std::vector<Command>& all_commands();
// The same, with each command that has kinds replaced by them.
const std::vector<Command>& runnable_commands();
// One of those, such as "matrix" or "search cycle".
const Command& find_command(std::string_view name);

// The runnable commands with their parameters and tables. docs/commands.md gives the format.
std::string describe_commands_as_json();

// The commands as their files declare them. The build generates this function.
std::vector<Command> declared_commands();

}  // namespace kybos::reports
