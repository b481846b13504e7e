#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "commands/registry/command.hpp"
#include "commands/registry/common.hpp"
#include "kybos/render.hpp"

namespace kybos::cli {

// A line on standard error.
void tell(const std::string& text);

// Where a report goes and in what form, as the options of the group Output say.
class Output {
 public:
  // Fails at once if the folder cannot be written, so that a long job is not done in vain.
  Output(const reports::Command& command, reports::Invocation& invocation);

  // The result goes to standard output and the folder, and remarks go to standard error.
  void write(const Report& report) const;

 private:
  [[nodiscard]] bool shows_view() const;
  void tell_notes(const Report& report) const;
  void print(const Report& report) const;

  reports::common::Format format_;
  std::optional<std::string> table_;
  OutputOptions options_;
  std::optional<std::filesystem::path> folder_;
};

}  // namespace kybos::cli
