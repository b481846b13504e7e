#pragma once

#include "readers/choice.hpp"

namespace kybos::readers {

// What the columns of a table of dice hold, for either way in which its dice may run.
struct SetTable {
  SetTable(Sheet& of, const std::vector<std::string>& column_names);

  Sheet& sheet;
  const Grid& grid;
  std::span<const Row> rows;
  Columns asked;
  bool header_names_dice = false;
  bool runs_either_way = false;  // A column could name the dice as well as the header

  // If each row is a die, or one of its faces.
  const Column* name = nullptr;
  Columns faces;
  Columns weights;                  // As many as the faces, or one of lists
  const Column* doubted = nullptr;  // Nothing says whether it belongs to the faces

  // If each column is a die.
  Columns dice;
  const Column* values = nullptr;  // It numbers the faces, or lists the values that have weights

  // The columns that give the version of the format, as in a set file that kybos wrote.
  [[nodiscard]] Columns versions() const;
  // Checks what is read, and tells what is left out.
  void use(Columns used, bool within_header) const;
};

// Whether the header starts with "face" or "side".
bool speaks_of_faces(std::string_view header);

}  // namespace kybos::readers
