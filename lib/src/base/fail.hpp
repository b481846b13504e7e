#pragma once

#include <fmt/format.h>

#include <utility>

#include "kybos/error.hpp"

namespace kybos {

// Throws an error about the caller's input.
template <typename... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::input, fmt::format(format, std::forward<Args>(args)...));
}

// Throws an error about a limit. The message should name the option that raises it.
template <typename... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(Error::Kind::limit, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace kybos
