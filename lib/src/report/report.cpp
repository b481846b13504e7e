#include "kybos/report.hpp"

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos {

const Table& Report::table(std::string_view name) const {
  std::vector<std::string> names;
  for (const Table& each : tables) {
    if (each.name == name) return each;
    names.push_back(each.name);
  }
  fail("there is no table {} here, only {}.", quote(name), listing(names));
}

}  // namespace kybos
