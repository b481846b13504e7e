#pragma once

#include <string>
#include <vector>
#include "base/budget.hpp"
#include "readers/log_plan.hpp"
#include "readers/recorder.hpp"

namespace kybos::readers {

// A roll log while it is being read.
struct OpenLog {
  TableReader reader;
  std::string name;  // Of a die that the file does not name
  Budget budget;
  LogPlan plan{};
  std::vector<Recorder> dice{};
  std::vector<std::string> understood{};
  Numbering places{};  // Of the dice, by their names in lower case
  double bytes = 0;

  // The place of the die, which is added if it is new.
  std::size_t die_named(const std::string& die);
  // The name of the die whose rolls or counts are in this column.
  [[nodiscard]] std::string column_name(std::size_t column) const;
  // Counts memory against the limit.
  void grow(double more) { budget.reserve(bytes += more); }
  // Fails if a row has more cells than the table.
  void check_width(std::size_t cells, std::size_t line) const {
    if (plan.width > 0 && cells > plan.width) fail_width(cells, line);
  }
  [[noreturn]] void fail_width(std::size_t cells, std::size_t line) const;
};

// These read the rows in `head`, and then the rest of the file.
void stream_rolls(OpenLog& log, const std::vector<Row>& head);
void read_counts(OpenLog& log, std::vector<Row> head);

}  // namespace kybos::readers
