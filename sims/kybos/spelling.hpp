#pragma once

#include <string>
#include <string_view>

#include "base/mention.hpp"

// How parameters are written on a command line.
namespace kybos::cli {

// "--max-dice" for the parameter max_dice.
std::string option_name(std::string_view parameter);

// A mention as it would be typed, with its value quoted for the shell.
std::string spell_as_option(const Mention& mentioned);

}  // namespace kybos::cli
