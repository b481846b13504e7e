#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

namespace kybos {

/// The one exception that kybos throws. what() names the cause, the place and the way out.
class Error : public std::runtime_error {
 public:
  /// What went wrong.
  enum class Kind {
    input,    ///< A bad expression, file or argument
    limit,    ///< The job is past one of the Limits
    io,       ///< A file could not be read or written
    stopped,  ///< The caller asked for a stop
  };

  /// The message is for people, and its wording may change between releases.
  Error(Kind kind, const std::string& message, std::optional<std::size_t> position = {})
      : std::runtime_error(message), kind_(kind), position_(position) {}
  Error(Kind kind, const std::string& message, std::optional<std::size_t> position,
        std::string parameter)
      : Error(kind, message, position) {
    parameter_ = std::move(parameter);
  }

  [[nodiscard]] Kind kind() const { return kind_; }
  /// The byte offset in an expression, or the line of a file, where there is one.
  [[nodiscard]] std::optional<std::size_t> position() const { return position_; }
  /// The parameter that is wrong or that would mend it, such as "trials" or "max_work", if any.
  [[nodiscard]] const std::string& parameter() const { return parameter_; }

 private:
  Kind kind_;
  std::optional<std::size_t> position_;
  std::string parameter_;
};

}  // namespace kybos
