#pragma once

#include <sstream>
#include "binding.hpp"

namespace kybos::python {

// Rows are computed later, under the stop of the call that made the report.
template <typename Content>
struct Live {
  Content content;
  std::stop_source source;

  template <typename Write>
  [[nodiscard]] std::string written(Write write) const {
    return interruptible(source, [&] {
      std::ostringstream out;
      write(out);
      return out.str();
    });
  }
};
using LiveTable = Live<Table>;
using LiveReport = Live<Report>;

inline std::vector<std::vector<Cell>> all_rows(const LiveTable& table) {
  return interruptible(table.source, [&] {
    std::vector<std::vector<Cell>> all;
    table.content.fill([&](const std::vector<Cell>& row) {
      all.push_back(row);
      return !table.source.stop_requested();
    });
    return all;
  });
}

}  // namespace kybos::python
