#include "session/place.hpp"

#include "base/text.hpp"
#include "kybos/expression.hpp"

namespace kybos::web {
namespace {

bool fails_to_parse_at(const std::string& expression, std::size_t offset) {
  try {
    parse(expression);
    return false;
  } catch (const Error& error) {
    return error.position() == offset;
  }
}

// An error has a position, but does not say in which argument.
std::optional<Place> place_of_position(const Error& error, const reports::Command& command,
                                       const reports::Arguments& arguments) {
  const std::size_t position = *error.position();
  std::vector<Place> expressions;
  for (const auto& [name, given] : arguments) {
    const bool is_expression = command.find_parameter(name)->type == reports::Type::expression;
    for (std::size_t index = 0; index < given.size(); ++index) {
      const auto& text = std::get<std::string>(given[index]);
      if (std::string_view(error.what()).starts_with(printable(text) + ", line "))
        return Place{.parameter = name, .index = index, .line = position};
      if (!is_expression) continue;
      expressions.push_back({.parameter = name, .index = index, .offset = position});
      if (fails_to_parse_at(text, position)) return expressions.back();
    }
  }
  if (expressions.size() == 1) return expressions[0];
  return {};
}

}  // namespace

std::optional<Place> place_of(const Error& error, const reports::Command& command,
                              const reports::Arguments& arguments) {
  if (error.position()) {
    if (auto place = place_of_position(error, command, arguments)) return place;
  }
  if (command.find_parameter(error.parameter()) != nullptr) return Place{error.parameter()};
  return {};
}

}  // namespace kybos::web
