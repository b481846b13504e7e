#pragma once

#include "kybos/dice_set.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

// The layout of a table that Sweep::table makes.
constexpr TableLayout swept_layout(std::string_view name, std::string_view columns) {
  return {.name = name, .columns = columns, .named_columns = "a column for each swept name"};
}

// The expressions of a report, as its tables and its view show them. In a sweep, one text stands
// several times, with other values for its names.
class Sweep {
 public:
  Sweep(std::vector<Expression> rolls, const Control& control);

  [[nodiscard]] const std::vector<Expression>& rolls() const { return rolls_; }
  // The text of a roll, with its values.
  [[nodiscard]] std::string label(std::size_t roll) const;
  // Each roll in plain English.
  [[nodiscard]] std::vector<std::string> restated() const;
  // On other tools' dialects, and on explosions that are cut off.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // The layout starts with the column `expression`. fill(roll, sink) gives the cells of the others,
  // and a column for each name follows them.
  [[nodiscard]] Table table(const TableLayout& layout,
                            std::function<void(std::size_t, const RowSink&)> fill) const;

 private:
  std::vector<Expression> rolls_;
  std::vector<std::string> names_;
  std::vector<std::string> notes_;
};

// The same notes for the dice of a set.
std::vector<std::string> notes_on(const DiceSet& set, const Control& control);

}  // namespace kybos::reports
