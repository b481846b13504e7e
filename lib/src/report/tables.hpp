#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "report/cells.hpp"
#include "report/layout.hpp"
#include "report/presentation.hpp"

// Makes tables from their layouts, and picks from a table what a reader should see.
//
// A table's rows are computed only when they are written, long after its command has returned. So
// what they need is held by shared pointers, and what may never be needed is computed on first use.
namespace kybos::reports {

template <typename T>
std::shared_ptr<T> make_shared_value(T value) {
  return std::make_shared<T>(std::move(value));
}

// A function that calls `make` the first time, and then remembers its result. Its copies do too.
template <typename Function>
auto computed_once(const Function& make) {
  return [ make, result = make_shared_value(std::optional<decltype(make())>()) ]() -> const auto& {
    if (!*result) *result = make();
    return **result;
  };
}

// The name and the columns that one table has, of those that its layout allows.
struct Heading {
  Heading(const TableLayout& layout, bool extended = false)  // NOLINT(google-explicit-constructor)
      : name(layout.name), columns(layout.column_names(extended)) {}

  std::string name;
  std::vector<std::string> columns;
};

// `fill` hands each row to the sink, and stops when that returns false.
Table table_of(Heading heading, std::function<void(const RowSink&)> fill);
Table table_of(Heading heading, std::vector<Cells> rows);
// A table whose i-th row is row(i).
Table table_of(Heading heading, std::size_t rows, std::function<Cells(std::size_t)> row);

// A column of a table, as a reader sees it. Underscores become spaces unless it has a heading.
struct ShownColumn {
  std::string column;
  ColumnStyle style = ColumnStyle::plain;
  std::string heading{};
};
// The first rows of those of the columns that the table has and that are not empty.
ShownTable show(const Table& table, const std::vector<ShownColumn>& columns,
                std::string caption = {}, std::size_t most_rows = 60);

}  // namespace kybos::reports
