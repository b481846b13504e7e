#pragma once

#include <string>
#include <vector>

#include "kybos/control.hpp"
#include "table/decoder.hpp"

// Workbooks in Office Open XML (.xlsx) and OpenDocument (.ods). Both are XML in a zip archive.
namespace kybos::table {

struct Worksheet {
  std::string name;
  std::string text{};  // A line for each row, with tabs between its cells
  bool has_numbers = false;
  std::string fault{};  // Why it cannot be read, if it cannot
};

inline bool is_archive(const Decoder& file) { return file.starts_with("PK\x03\x04"); }

// The sheets that are not empty. A formula gives the value that was stored with it.
std::vector<Worksheet> read_workbook(Decoder& file, const Limits& limits);

// That of this name, or else the only one with numbers. Otherwise there is a doubt.
const Worksheet& choose_worksheet(const std::vector<Worksheet>& sheets, const std::string& name);

}  // namespace kybos::table
