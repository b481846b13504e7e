#pragma once

#include <string>
#include <string_view>

namespace kybos::cli {

// The script that completes commands, options and their values in bash, zsh or fish.
std::string completion_script(std::string_view shell);

}  // namespace kybos::cli
