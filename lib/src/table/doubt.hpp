#pragma once

#include <exception>
#include <map>
#include <string>
#include <vector>

namespace kybos::table {

// What the user has said about a file: the values of parameters such as "layout" and "column".
using Settings = std::map<std::string, std::vector<std::string>>;

// Thrown where a file can be read in several ways, each of which some more settings would pick.
// readers/asking.hpp tries them, and makes the question.
struct Doubt : std::exception {
  Doubt(std::size_t at_line, std::string why, std::vector<Settings> answers)
      : line(at_line), reason(std::move(why)), ways(std::move(answers)) {}

  std::size_t line;  // Or 0
  std::string reason;
  std::vector<Settings> ways;
};

// The first value of a setting, or nothing.
inline std::string setting_in(const Settings& settings, const std::string& parameter) {
  return settings.contains(parameter) ? settings.at(parameter).at(0) : "";
}

inline Settings given(const std::string& parameter, const std::string& value) {
  return {{parameter, {value}}};
}

inline Settings from_line(std::size_t line) { return given("lines", std::to_string(line) + ".."); }

}  // namespace kybos::table
