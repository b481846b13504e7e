#pragma once

#include <string>
#include <string_view>

// A spreadsheet runs a cell that starts with = + - or @. An apostrophe in front keeps it text.
namespace kybos {

// Text that already starts with apostrophes gets one more, so that reading it back is exact.
inline bool needs_guard(std::string_view text) {
  const auto first = text.find_first_not_of("' ");
  if (first == std::string_view::npos) return false;
  const bool number = text.size() > 1 && text[0] == '-' &&
                      text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return !number && std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

inline std::string guarded(std::string_view text) {
  return (needs_guard(text) ? "'" : "") + std::string(text);
}

inline std::string_view unguarded(std::string_view text) {
  return text.starts_with('\'') && needs_guard(text) ? text.substr(1) : text;
}

}  // namespace kybos
