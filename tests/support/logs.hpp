#pragma once

#include "kybos/roll_log.hpp"
#include "support/support.hpp"

namespace kybos::test {

// "red 1:42 2:35; blue ...".
inline std::string counts_in(const std::filesystem::path& path, const LogOptions& options = {}) {
  std::string text;
  for (const LoggedDie& die : read_rolls(path, options).dice) {
    text += (text.empty() ? "" : "; ") + die.name;
    for (const LoggedFace& face : die.faces)
      text += " " + face.label + ":" + std::to_string(face.count);
  }
  return text;
}

}  // namespace kybos::test
