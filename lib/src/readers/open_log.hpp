#pragma once

#include "base/budget.hpp"
#include "readers/log_plan.hpp"
#include "readers/recorder.hpp"

namespace kybos::readers {

// A roll log while it is being read.
struct OpenLog {
  Sheet& sheet;
  const LogPlan& plan;
  std::string name;  // Of a die that the file does not name
  Budget& budget;
  std::vector<Recorder> dice{};
  Numbering places{};  // Of the dice, by their names and kinds in lower case
  double bytes = 0;

  // The place of the die, which is added if it is new. `kind` is such as d20, or empty.
  std::size_t die_named(const std::string& die, const std::string& kind = {});
  // The same for the die that a row names, or else for that whose rolls or counts are in `column`.
  std::size_t die_of(const Row& row, const Column* column = nullptr);
  // Counts memory against the limit.
  void grow(double more) { budget.reserve(bytes += more); }
  // Fails if a row has more cells than the table.
  void check_width(std::size_t cells, std::size_t line) const;
};

// These read the sheet's rows, and then the rest of the file.
void stream_rolls(OpenLog& log);
void read_counts(OpenLog& log);

}  // namespace kybos::readers
