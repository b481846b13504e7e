#pragma once

#include "report/tables.hpp"

namespace kybos::reports {

// Columns for the names that were given values, and the notes on dialects and explosions.
class Sweep {
 public:
  Sweep(std::vector<Expression> rolls, const Control& control);

  [[nodiscard]] const std::vector<Expression>& rolls() const { return rolls_; }
  // The text of a roll, with its values.
  [[nodiscard]] std::string label(std::size_t roll) const;
  // Each roll in plain English.
  [[nodiscard]] std::vector<std::string> restated() const;
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  // A table with the column `expression`, then these, then one for each name. fill(roll, sink)
  // gives the cells of these columns.
  [[nodiscard]] Table table(std::string name, std::vector<std::string> columns,
                            std::function<void(std::size_t, const RowSink&)> fill) const;

 private:
  std::vector<Expression> rolls_;
  std::vector<std::string> names_;
  std::vector<std::string> notes_;
};

// The same notes for the dice of a set.
std::vector<std::string> notes_on(const DiceSet& set, const Control& control);

// The distribution of each roll. Together they keep to the limits.
std::vector<Distribution> distributions_of(const std::vector<Expression>& rolls,
                                           const Control& control);

}  // namespace kybos::reports
