#include "report/tables.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace kybos {

std::vector<std::string> TableLayout::column_names(bool extended) const {
  std::vector<std::string> names = split(columns, ",");
  if (extended) append(names, split(extra_columns, ","));
  return names;
}

}  // namespace kybos

namespace kybos::reports {

Table table_of(Heading heading, std::function<void(const RowSink&)> fill) {
  return {std::move(heading.name), std::move(heading.columns), std::move(fill)};
}

Table table_of(Heading heading, std::vector<Cells> rows) {
  const auto kept = make_shared_value(std::move(rows));
  return table_of(std::move(heading), kept->size(), [kept](std::size_t i) { return (*kept)[i]; });
}

Table table_of(Heading heading, std::size_t rows, std::function<Cells(std::size_t)> row) {
  return table_of(std::move(heading), [rows, row = std::move(row)](const RowSink& sink) {
    for (std::size_t i = 0; i < rows; ++i) {
      if (!sink(row(i))) return;
    }
  });
}

ShownTable show(const Table& table, const std::vector<ShownColumn>& columns, std::string caption,
                std::size_t most_rows) {
  std::vector<Cells> rows;
  ShownTable shown{std::move(caption)};
  table.fill([&](const Cells& row) {
    shown.cut = rows.size() == most_rows;
    if (!shown.cut) rows.push_back(row);
    return !shown.cut;
  });
  shown.rows.resize(rows.size());
  for (const ShownColumn& wanted : columns) {
    const std::size_t place =
        std::ranges::find(table.columns, wanted.column) - table.columns.begin();
    const auto is_empty = [&](const Cells& row) {
      return std::holds_alternative<std::monostate>(row[place]);
    };
    if (place == table.columns.size() || std::ranges::all_of(rows, is_empty)) continue;
    std::string heading = wanted.heading.empty() ? wanted.column : wanted.heading;
    std::ranges::replace(heading, '_', ' ');
    shown.columns.push_back(std::move(heading));
    shown.styles.push_back(wanted.style);
    for (std::size_t i = 0; i < rows.size(); ++i) shown.rows[i].push_back(rows[i][place]);
  }
  return shown;
}

}  // namespace kybos::reports
