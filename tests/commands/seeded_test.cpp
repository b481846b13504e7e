#include <sstream>

#include "support/commands.hpp"

namespace kybos::test {

// Each row has a command, its arguments as name=value, and the cells of one column of one of its
// tables. If one changes, the code is wrong and not the file.
TEST_CASE("what a seed gives to each command is permanent", "[commands]") {
  const Scratch folder;
  for (const auto& row : rows_of("stored/seeded-1.csv")) {
    INFO(row.at("command") << ' ' << row.at("arguments"));
    reports::Arguments arguments{{"seed", {"2026"}}};
    std::istringstream words(row.at("arguments"));
    for (std::string name, value; std::getline(words >> std::ws, name, '=') && words >> value;)
      arguments[name].emplace_back(value);
    const std::string table = csv_of(run_on(row.at("command"), arguments), row.at("table"));
    std::string cells;
    for (const auto& found : rows_of(folder.file(table).string()))
      cells += found.at(row.at("column")) + ';';
    CHECK(cells == row.at("cells"));
  }
}

}  // namespace kybos::test
