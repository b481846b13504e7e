#include "spelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>

#include "base/text.hpp"

namespace kybos::cli {

std::string option_name(std::string_view parameter) {
  std::string name = "--" + std::string(parameter);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string typed_name(const reports::Declaration& parameter) {
  if (!parameter.positional) return option_name(parameter.name);
  if (parameter.type != reports::Type::choice) return std::string(parameter.placeholder);
  // The placeholder of a choice is its list of words, which is no name.
  std::string name(parameter.name);
  std::ranges::transform(name, name.begin(),
                         [](char c) { return static_cast<char>(std::toupper(c)); });
  return name;
}

Spelling spelling_for(const reports::Command* command) {
  return [command](const Mention& mentioned) {
    const auto& [parameter, value] = mentioned;
    if (parameter == "command") return fmt::format("kybos {}", value);
    const auto* declared = command != nullptr ? command->find_parameter(parameter) : nullptr;
    std::string name = declared != nullptr ? typed_name(*declared) : option_name(parameter);
    if (value.empty()) return name;
    const bool is_plain = std::ranges::all_of(value, [](char c) {
      return is_letter(c) || is_digit(c) || c == ',' || c == '.' || c == '-' || c == '_';
    });
    return fmt::format("{0} {1}{2}{1}", name, is_plain ? "" : "'",
                       boost::replace_all_copy(std::string(value), "'", R"('\'')"));
  };
}

}  // namespace kybos::cli
