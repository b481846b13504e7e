#pragma once

#include <string>
#include <string_view>

#include "commands/registry/command.hpp"

// On the page, a parameter is a field with a label.
namespace kybos::web {

// "Max work" for max_work.
std::string label_of(const reports::Command& command, std::string_view parameter);

// Makes messages name the fields of this command's form.
Spelling spelling_for(const reports::Command& command);

}  // namespace kybos::web
