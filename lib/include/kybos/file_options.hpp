#pragma once

#include <optional>
#include <string>

namespace kybos {

/// What becomes of a line that may or may not be data.
enum class DoubtfulLines { skip, read };

/// What any file may leave open. A reader that needs one of these fails, and its message offers the
/// values to choose from.
struct FileOptions {
  std::string encoding{};  ///< Such as "windows-1252". A byte-order mark outranks it; else UTF-8
  std::string sheet{};     ///< Of a workbook, or in JSON the keys to a table, as in "dice.0.faces"
  std::string lines{};     ///< The only lines to read, such as "3..8,12.."
  std::optional<DoubtfulLines> comments{};  ///< Those that start with # and look like the others
  std::optional<DoubtfulLines> totals{};    ///< Those that may be totals, with no proof
};

}  // namespace kybos
