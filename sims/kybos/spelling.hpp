#pragma once

#include <string>
#include <string_view>

#include "commands/registry/command.hpp"

// How parameters are written on a command line.
namespace kybos::cli {

// "--max-dice" for the parameter max_dice.
std::string option_name(std::string_view parameter);

// That, or the placeholder of a positional parameter, such as SET.
std::string typed_name(const reports::Declaration& parameter);

// Spells a mention as it would be typed, with its value quoted for the shell. The command, if it is
// known, says which parameters are positional.
Spelling spelling_for(const reports::Command* command);

}  // namespace kybos::cli
