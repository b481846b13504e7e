#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "kybos/bounded.hpp"
#include "kybos/dice_set.hpp"
#include "kybos/duel.hpp"
#include "kybos/matrix.hpp"

namespace kybos {

/// The chances of each row's die against each column's. They are exact, unless a die has no longest
/// length. Whatever the bounds then leave open is an Error of the kind `limit`.
class WinMatrix {
 public:
  /// The number of dice on each side.
  [[nodiscard]] std::size_t rows() const { return row_totals_.size(); }
  [[nodiscard]] std::size_t columns() const { return column_totals_.size(); }

  /// Their names.
  [[nodiscard]] const std::vector<std::string>& row_names() const { return row_names_; }
  [[nodiscard]] const std::vector<std::string>& column_names() const { return column_names_; }

  /// The chances of the row's die, and whether it beats the column's.
  [[nodiscard]] Duel duel(std::size_t row, std::size_t column) const;
  [[nodiscard]] bool beats(std::size_t row, std::size_t column, Rule rule = Rule::margin) const;
  /// Whether the bounds settle that, and its chance of winning less that of losing.
  [[nodiscard]] bool is_decided(std::size_t row, std::size_t column,
                                Rule rule = Rule::margin) const;
  [[nodiscard]] Bounded edge(std::size_t row, std::size_t column) const;

  /// One of those chances for every pair, exactly.
  [[nodiscard]] RationalMatrix win() const;
  [[nodiscard]] RationalMatrix tie() const;
  [[nodiscard]] RationalMatrix loss() const;
  /// Win minus loss: the matrix of the game in which both players choose a die at once.
  [[nodiscard]] RationalMatrix payoff() const;

 private:
  friend struct WinCounts;
  WinMatrix() = default;

  // Ways to win and to lose, out of the product of a row's total and a column's.
  IntegerMatrix wins_;
  IntegerMatrix losses_;
  std::vector<Integer> row_totals_;
  std::vector<Integer> column_totals_;
  std::vector<std::string> row_names_;
  std::vector<std::string> column_names_;
  // Of each duel, and of its edge. They are empty if every die is listed whole.
  RationalMatrix errors_;
  RationalMatrix edge_errors_;
};

/// Every die of a set against every other.
WinMatrix win_matrix(const DiceSet& set, const Match& match = {}, const Control& control = {});
/// Every die of one set against every die of another.
WinMatrix win_matrix(const DiceSet& rows, const DiceSet& columns, const Match& match = {},
                     const Control& control = {});

/// The matrices for 1, 2, ... `max_dice` dice each. Each sum is built from the one before.
std::vector<WinMatrix> win_matrices(const DiceSet& set, Value max_dice,
                                    const Control& control = {});

}  // namespace kybos
