#include "spelling.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace kybos::cli {

std::string option_name(std::string_view parameter) {
  std::string name = "--" + std::string(parameter);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string spell_as_option(const Mention& mentioned) {
  const auto& [parameter, value] = mentioned;
  if (parameter == "command") return fmt::format("kybos {}", value);
  if (value.empty()) return option_name(parameter);
  const bool is_plain =
      std::ranges::all_of(value, [](char c) { return is_letter(c) || is_digit(c) || c == ','; });
  return fmt::format("{0} {1}{2}{1}", option_name(parameter), is_plain ? "" : "'", value);
}

}  // namespace kybos::cli
