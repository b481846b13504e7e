#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/input_file.hpp"
#include "kybos/dice_set.hpp"

// The parameters of commands.
//
// A command declares each as a constant, and gets its value by that constant, so the name, the type
// and the default are written once. The C++ type says the rest:
//
//   bool                      a flag
//   std::optional<T>          it may be left out, and has no default
//   std::vector<T>            it may be given several times
//   any other T               it is required, unless it has a default
//
// The T is Value, std::uint64_t (a count), Values, double, Rational, Bytes, an enum (a choice),
// std::string, InputFile, OutputPath, Expression or DiceSet.
namespace kybos::reports {

// Whole numbers in one argument: 1,2,5..8.
struct Values {
  std::vector<Value> list;
};

// An amount of memory: 2e9 or 500M.
struct Bytes {
  double count;
};

// A file or a folder to write.
struct OutputPath {
  std::string path;
};

enum class Type {
  flag,
  integer,
  count,
  integers,
  number,
  bytes,
  choice,
  text,
  file,
  path,
  expression,
  set
};

// Who acts on a parameter.
enum class Group {
  command,
  output,  // The front end, when it shows the report. Python has methods for these instead.
  limits,  // They make the Control of every command.
};

// A parameter without its C++ type, as the front ends see it.
struct Declaration {
  std::string_view name;
  std::string_view placeholder;
  std::string_view help;
  std::string_view default_text;
  bool positional;
  bool by_place_in_python;
  bool takes_log;
  Group group;
  std::uint64_t least;
  Type type;
  bool required;
  bool repeats;

  // The words of a choice.
  [[nodiscard]] std::vector<std::string> choices() const;
  // Whether several words in a row belong to it, as the expressions that make a set do.
  [[nodiscard]] bool takes_several_words() const {
    return repeats ? positional : type == Type::set;
  }
};

// What a parameter's C++ type says of it.
template <typename T>
struct Shape {
  using Item = T;
  static constexpr bool optional = false;
  static constexpr bool repeats = false;
};
template <typename T>
struct Shape<std::optional<T>> : Shape<T> {
  static constexpr bool optional = true;
};
template <typename T>
struct Shape<std::vector<T>> : Shape<T> {
  static constexpr bool repeats = true;
};

template <typename T>
constexpr Type type_of() {
  if constexpr (std::is_same_v<T, bool>) return Type::flag;
  if constexpr (std::is_same_v<T, Value>) return Type::integer;
  if constexpr (std::is_same_v<T, std::uint64_t>) return Type::count;
  if constexpr (std::is_same_v<T, Values>) return Type::integers;
  if constexpr (std::is_same_v<T, double> || std::is_same_v<T, Rational>) return Type::number;
  if constexpr (std::is_same_v<T, Bytes>) return Type::bytes;
  if constexpr (std::is_enum_v<T>) return Type::choice;
  if constexpr (std::is_same_v<T, InputFile>) return Type::file;
  if constexpr (std::is_same_v<T, OutputPath>) return Type::path;
  if constexpr (std::is_same_v<T, Expression>) return Type::expression;
  if constexpr (std::is_same_v<T, DiceSet>) return Type::set;
  return Type::text;
}

template <typename T>
struct Parameter {
  // As Python spells it. The program makes --max-dice of max_dice.
  std::string_view name;
  // What the help calls its value. For a choice, the words in the order of the enum:
  // "rows|columns".
  std::string_view placeholder{};
  std::string_view help;
  std::string_view default_text{};  // As it would be typed
  bool positional = false;
  bool by_place_in_python = false;  // An option that may also follow the positional arguments there
  bool takes_log = false;           // A file of rolls, for which a RollLog may be given
  Group group = Group::command;
  std::uint64_t least = 1;  // Of a count

  constexpr operator Declaration() const {  // NOLINT(google-explicit-constructor)
    constexpr Type type = type_of<typename Shape<T>::Item>();
    const bool may_be_absent =
        Shape<T>::optional || type == Type::flag || (Shape<T>::repeats && !positional);
    return {name,
            placeholder,
            help,
            default_text,
            positional,
            by_place_in_python,
            takes_log,
            group,
            least,
            type,
            !may_be_absent && default_text.empty(),
            Shape<T>::repeats};
  }
};

}  // namespace kybos::reports
