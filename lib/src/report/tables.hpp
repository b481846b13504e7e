#pragma once

#include <fmt/format.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "kybos/reports.hpp"
#include "report/numerals.hpp"
#include "report/presentation.hpp"

// What the reports have in common.
namespace kybos::reports {

using Cells = std::vector<Cell>;

inline Cell exactly(const Rational& number) { return ways_of(number); }

// Rows are computed after their report was made, so what they need is shared with them.
template <typename T>
std::shared_ptr<T> make_shared_value(T value) {
  return std::make_shared<T>(std::move(value));
}

// A function that calls `make` the first time, and then remembers its result.
template <typename Function>
auto computed_once(Function make) {
  return [ make, result = make_shared_value(std::optional<decltype(make())>()) ]() -> const auto& {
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
struct ShownColumn {
  std::string column;
  ColumnStyle style = ColumnStyle::plain;
  std::string heading{};
};
// The first rows of those of the picked columns that the table has and that are not empty.
ShownTable show(const Table& table, const std::vector<ShownColumn>& picks, std::string caption = {},
                std::size_t most_rows = 60);

// Completes a report. Its notes and its view may mention parameters. The functions below take a
// report that has been through this.
void present(Report& report, std::function<View()> view,
             std::function<std::vector<Chart>()> charts = {});
void add_notes(Report& report, const std::vector<std::string>& notes);
// The same report, naming parameters as a front end does.
Report respelled(Report report, const Spelling& spelling);
// The same report, with these sentences at the start of its readable view.
Report introduced(Report report, const std::vector<std::string>& sentences);

// "the sum of 2 dice each, in a match of 10 rounds".
std::string describe(const Match& match);
// The names of the dice at these places.
std::vector<std::string> names_of(const DiceSet& set, const std::vector<std::size_t>& dice);

}  // namespace kybos::reports
