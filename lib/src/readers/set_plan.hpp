#pragma once

#include "readers/asking.hpp"

// The readings of a set file.
namespace kybos::readers {

// A die as the file has it, before its faces are read.
struct WrittenDie {
  std::string name;
  std::size_t line;
  // Faces, faces with weights such as "4:5", or one text with all of them or with an expression.
  std::vector<std::string> cells{};
  std::vector<std::size_t> lines{};  // Of the cells, if they stand on several

  void add(std::string cell, std::size_t at) {
    cells.push_back(std::move(cell));
    lines.push_back(at);
  }
};
using WrittenDice = std::vector<WrittenDie>;

// What the columns of a table of dice hold, for either way in which its dice may run.
struct SetTable {
  explicit SetTable(Sheet& of);

  Sheet& sheet;
  const Grid& grid;
  const Column* name = nullptr;
  bool header_names_dice = false;

  // If each row is a die, or one of its faces.
  Columns faces;
  Columns weights;  // As many as the faces, or one of lists
  Columns doubted;  // Among the faces, but perhaps something else

  // If each column is a die.
  Columns dice;
  const Column* values = nullptr;  // It numbers the faces, or lists the values that have weights
};

// Whether the header starts with "face" or "side".
inline bool speaks_of_faces(std::string_view header) {
  return lower(header).starts_with("face") || lower(header).starts_with("side");
}

// A row or a column for each die, of faces or of weights, and a row for each face.
std::vector<Candidate> set_candidates(const SetTable& table, WrittenDice& dice);

}  // namespace kybos::readers
