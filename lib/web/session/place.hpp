#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "commands/registry/command.hpp"
#include "kybos/error.hpp"

namespace kybos::web {

// Where in a form an error is to be marked.
struct Place {
  std::string parameter;
  std::size_t index = 0;                // Among the parameter's arguments
  std::optional<std::size_t> offset{};  // The byte of an expression
  std::optional<std::size_t> line{};    // Of a file, from 1
};

// The arguments are all text. There is no place for an error that is about none of them.
std::optional<Place> place_of(const Error& error, const reports::Command& command,
                              const reports::Arguments& arguments);

}  // namespace kybos::web
