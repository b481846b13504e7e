#pragma once

#include "kybos/files.hpp"
#include "readers/set_table.hpp"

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

struct SetPlan {
  std::string shape;                // As in "3 dice, one in each row"
  std::optional<SetLayout> layout;  // With which the user chooses it
  Answer answer;
  std::function<std::vector<WrittenDie>()> dice;
};

// A row or a column for each die, of faces or of weights, and a row for each face.
std::vector<SetPlan> plans_for(const SetTable& table, std::optional<SetLayout> given);

}  // namespace kybos::readers
