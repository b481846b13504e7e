#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kybos/control.hpp"
#include "kybos/file_options.hpp"
#include "kybos/number.hpp"

namespace kybos {

/// A face of a real die, or a bin of faces such as "10+".
struct LoggedFace {
  std::string label{};
  Value low = 0;  ///< A face that is a word has its number among the log's labels, from 1
  Value high = 0;
  std::uint64_t count = 0;
  std::size_t line = 0;  ///< Where it first appears
};

/// What one real die showed.
struct LoggedDie {
  std::string name{};
  std::vector<LoggedFace> faces{};  ///< In rising order
  /// How often each roll came right after another. Empty if the order is not known.
  std::map<std::pair<Value, Value>, std::uint64_t> transitions{};
  std::string kind{};  ///< Such as "d20", if the log says so in a column or a header
};

/// Rolls of one or more real dice.
struct RollLog {
  std::string source{};
  std::vector<LoggedDie> dice{};
  std::vector<std::string> labels{};      ///< If faces are words: all of them, in order
  bool typed = false;                     ///< Bare counts: one for each outcome of the model
  std::vector<std::string> understood{};  ///< Sentences that say how the file was read
  Value denominator = 1;  ///< The `low`, the `high` and the transitions of faces are over this
};

/// The shapes of a roll log.
enum class LogLayout {
  list,     ///< Every cell is a roll of one die
  columns,  ///< A column of rolls for each die
  grouped,  ///< Each row names its die
  tally,    ///< A row for each face, and a column of counts for each die
  rows,     ///< A row of counts for each die, under a header of faces
  digits,   ///< Each character of a cell is a roll, as in 52641
  chat,     ///< Lines with dice and their rolls, such as "2d6 (3, 5)"
};

/// Each is worked out from the file unless it is given. Columns go by name or by number from 1.
struct LogOptions {
  std::optional<LogLayout> layout{};
  std::vector<std::string> columns{};  ///< Those that hold the rolls, or in a tally the counts
  std::string group{};                 ///< The column that names the die
  std::vector<std::string> faces{};    ///< The faces, if they are words, in the model's order
  std::vector<std::string> groups{};   ///< More columns that name the die together with `group`
  std::vector<std::string> where{};    ///< Such as "type=attack": only those rows are read
  /// The model's lowest and highest outcome. They help to tell counts and digits from rolls.
  std::optional<std::pair<Value, Value>> range{};
  bool explain = false;  ///< Adds every reading that was tried to `understood`, or to the error
  FileOptions file{};
  Value denominator = 1;  ///< That of a model with decimals. Faces are multiples of 1 over this.
};

/// Reads a log of any length in constant memory. The path "-" is standard input.
RollLog read_rolls(const std::filesystem::path& path, const LogOptions& options = {},
                   const Control& control = {});

/// A log of one die from counts such as "42,35,47,37,43,36" or "heads:48,tails:52".
RollLog typed_counts(std::string_view counts, Value denominator = 1);

/// A log of one die from its rolls, in the order in which they came.
RollLog roll_log(const std::vector<Value>& rolls);

}  // namespace kybos
