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
  Value denominator = 1;  // Of the faces
  std::vector<Recorder> dice{};
  Numbering places{};  // Of the dice, by their names and kinds in lower case
  std::vector<std::vector<std::string>> first_values{};  // Of each die, in a trial
  std::uint64_t missing = 0;
  double bytes = 0;

  // The place of the die, which is added if it is new. `kind` is such as d20, or empty.
  std::size_t die_named(const std::string& die, const std::string& kind = {});
  // The same for the die that a row names, or else for that whose rolls or counts are in `column`.
  std::size_t die_of(const Row& row, const Column* column = nullptr);
  // Records a roll, unless the cell says that it is missing.
  void roll(std::size_t die, std::string_view cell, std::size_t line);
  void keep_first(std::size_t die, std::string value);
  // Of each die's rolls so far.
  [[nodiscard]] std::vector<Totals> totals() const;
  // Counts memory against the limit.
  void grow(double more) { budget.reserve(bytes += more); }
  // Obeys a stop, and tells of the progress.
  void pause();
};

// Holds the columns that a plan leaves out to what the first rows showed of them.
class Watch {
 public:
  explicit Watch(const OpenLog& log);
  // Has a doubt if the row has a number or a group that nothing accounts for.
  void check(const RowView& row, std::size_t die) {
    if (row.cells.size() > quiet_width_) check_cells(row, die);
  }

 private:
  void check_cells(const RowView& row, std::size_t die);
  void check_groups(const RowView& row, std::size_t die);
  inline bool holds(const Column& column, const RowView& row);
  [[noreturn]] void doubt_number(std::size_t line, const Column* column) const;

  const LogPlan& plan_;
  Columns left_out_;
  std::size_t width_;                             // Numbers beyond it are in no column
  std::size_t quiet_width_;                       // A row of no more cells needs no check
  std::vector<double> last_;                      // In each column that counts
  std::vector<std::vector<std::string>> groups_;  // Of each die, in the plan's constant columns
};

// These read the sheet's rows, and then the rest of the file.
void stream_rolls(OpenLog& log);
void read_counts(OpenLog& log);

}  // namespace kybos::readers
