#pragma once

#include <fmt/format.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/numerals.hpp"
#include "core/presentation.hpp"
#include "core/text.hpp"
#include "kybos/reports.hpp"
#include "validate/checks.hpp"

// What the reports have in common.
namespace kybos::reports {

using Cells = std::vector<Cell>;

inline Cell exactly(const Rational& number) { return ways_of(number); }

// Rows are computed after their report was made, so what they need is shared with them.
template <typename T>
std::shared_ptr<T> share(T value) {
  return std::make_shared<T>(std::move(value));
}

// A function that calls `make` the first time, and then remembers its result.
template <typename Function>
auto once(Function make) {
  return [ make, result = share(std::optional<decltype(make())>()) ]() -> const auto& {
    if (!*result) *result = make();
    return **result;
  };
}

Table table_of(std::string name, std::vector<std::string> columns, std::vector<Cells> rows);
// A table whose i-th row is row(i).
Table table_of(std::string name, std::vector<std::string> columns, std::size_t rows,
               std::function<Cells(std::size_t)> row);
Table renamed(Table table, std::string name);
void append(Cells& row, const Cells& more);
void append(std::vector<std::string>& texts, const std::vector<std::string>& more);

// A column of a table, as a reader sees it. Underscores become spaces unless it has a heading.
struct Pick {
  std::string column;
  Look look = Look::plain;
  std::string heading{};
};
// The first rows of those of the picked columns that the table has and that are not empty.
ShownTable show(const Table& table, const std::vector<Pick>& picks, std::string caption = {},
                std::size_t most_rows = 60);

void present(Report& report, std::function<View()> view,
             std::function<std::vector<Chart>()> charts = {});

// The cells statistic, df and p_value.
Cells fit_cells(const Fit& fit);
Cell verdict_cell(const Fit& fit);
// The cells simulated, low and high for one value of a tally.
Cells share_cells(const Tally& tally, Value value, double alpha);

// The sampling for the index-th of a report's simulations.
Sampling sampling_for(const Checking& checking, std::uint64_t index);
// Applies Holm's correction, and returns whether any check is rejected.
bool correct(const std::vector<validate::Check*>& checks, double alpha);
// Says how a family of checks came out.
std::string agreement(const std::vector<validate::Check*>& checks, const Checking& checking);
std::vector<validate::Check*> pointers_to(std::vector<validate::Check>& checks);

// "2 dice each, best of 10 rounds".
std::string describe(const Match& match);

// Columns for the names that were given values, and the notes on dialects and explosions.
class Sweep {
 public:
  Sweep(std::vector<Expression> rolls, const Control& control);

  [[nodiscard]] const std::vector<Expression>& rolls() const { return rolls_; }
  // The text of a roll, with its values.
  [[nodiscard]] std::string label(std::size_t roll) const;
  // Each roll in plain English.
  [[nodiscard]] std::vector<std::string> restated() const;
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // A table with the column `expression`, then these, then one for each name. fill(roll, sink)
  // gives the cells of these columns.
  [[nodiscard]] Table table(std::string name, std::vector<std::string> columns,
                            std::function<void(std::size_t, const RowSink&)> fill) const;

 private:
  std::vector<Expression> rolls_;
  std::vector<std::string> names_;
  std::vector<std::string> notes_;
};

std::vector<std::string> notes_on(const DiceSet& set, const Control& control);

}  // namespace kybos::reports
