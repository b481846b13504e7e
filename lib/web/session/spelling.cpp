#include "session/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace kybos::web {

std::string label_of(const reports::Command& command, std::string_view parameter) {
  const reports::Declaration* declared = command.find_parameter(parameter);
  // "Rolls" beside a box for 4d6kh3 would read as a count.
  if (declared != nullptr && declared->type == reports::Type::expression && declared->repeats)
    return "Expression";
  // It would be taken for a set of dice.
  if (parameter == "set" && declared != nullptr && declared->type == reports::Type::text)
    return "Sweep";
  if (parameter == "at") return "Situation";
  std::string label(parameter);
  std::ranges::replace(label, '_', ' ');
  label[0] = static_cast<char>(std::toupper(label[0]));
  return label;
}

Spelling spelling_for(const reports::Command& command) {
  return [&command](const Mention& mentioned) {
    const auto& [parameter, value] = mentioned;
    if (parameter == "command") return fmt::format("the command “{}”", value);
    if (parameter == "table" && !value.empty()) return fmt::format("the file {}.csv", value);
    if (parameter == "table" || parameter == "format") return std::string("the CSV file");
    return fmt::format("“{}{}{}”", label_of(command, parameter), value.empty() ? "" : ": ", value);
  };
}

}  // namespace kybos::web
