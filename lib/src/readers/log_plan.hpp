#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kybos/roll_log.hpp"
#include "table/table_reader.hpp"

namespace kybos::readers {

using namespace table;

// Which columns of a roll log hold what.
struct LogPlan {
  LogLayout layout = LogLayout::list;
  Row header;                        // Empty if there is none
  std::size_t margin = 0;            // Empty columns on the left, which the rest leave out
  std::vector<std::size_t> columns;  // Of rolls or counts; empty means every column but the group
  std::optional<std::size_t> group;  // The column that names the die
  std::size_t face = 0;              // In a tally
  std::size_t width = 0;             // Cells beyond it are mistakes; 0 if rows may be any length
};

// Works out the plan from the first rows, and takes the titles and the header off them.
// `whole` says that they are the whole file.
LogPlan plan_log(std::vector<Row>& head, bool whole, const LogOptions& options,
                 const TableReader& reader, std::vector<std::string>& understood);

}  // namespace kybos::readers
