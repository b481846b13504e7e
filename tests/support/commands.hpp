#pragma once

#include <sstream>

#include "commands/registry/registry.hpp"
#include "kybos/render.hpp"
#include "support/support.hpp"

namespace kybos::test {

using Files = std::map<std::string, std::string>;

inline Report run_with(std::string_view command, reports::Arguments arguments,
                       reports::FrontEnd front_end) {
  return reports::Invocation(reports::find_command(command), std::move(arguments),
                             std::move(front_end))
      .run();
}

// Runs a command with no other files than these.
inline Report run_on(std::string_view command, reports::Arguments arguments, Files files = {}) {
  return run_with(command, std::move(arguments), {.files = std::move(files)});
}

// A table as CSV, with exact fractions and plain line ends.
inline std::string csv_of(const Report& report, std::string_view table) {
  std::ostringstream out;
  write_csv(out, report.table(table), {Numbers::fractions});
  std::string text = out.str();
  std::erase(text, '\r');
  return text;
}

}  // namespace kybos::test
