#pragma once

#include <cmath>

#include "readers/asking.hpp"
#include "readers/readers.hpp"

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
  [[nodiscard]] bool is_one_text() const {
    return cells.size() == 1 && (lines.empty() || is_notation(cells[0]));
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

inline bool has_decimals(const Columns& columns) {
  return std::ranges::any_of(columns, [](const Column* column) {
    return std::ranges::any_of(column->numbers, [](double x) { return x != std::trunc(x); });
  });
}

// A row or a column for each die, of faces or of weights, and a row for each face.
std::vector<Candidate> set_candidates(const SetTable& table, WrittenDice& dice);

// These are in set_decimals.cpp.
// Settles what the commas and points in the faces are, and leaves cells that can mean only that.
void mind_decimal_marks(const Sheet& sheet, WrittenDice& dice, bool is_saved);
// Each list has a cell for each die. This gives the places of those whose decimals look like
// figures about the dice, such as their means, more than like faces.
std::vector<std::size_t> unlike_faces(const std::vector<std::vector<std::string_view>>& lists);

}  // namespace kybos::readers
