#pragma once

#include <vector>

#include "game/program.hpp"

namespace kybos::game {

// The linear program in integers (Edmonds' and Bareiss' fraction-free pivoting). Row i says
//   determinant * basic[i] + sum over j of entries[i][j] * free[j] = entries[i].back().
// Variable j < columns is a column of the game, and the rest are the slacks of its rows.
class Tableau {
 public:
  Tableau(const IntegerMatrix& a, Budget& budget);

  // Pivots to the basis. False if it is singular or not feasible.
  bool enter(const Basis& basis);
  void maximize();
  [[nodiscard]] Basis basis() const;

  // At an optimum: leaves only the optimal face, in as many free variables as it has dimensions.
  void restrict_to_optimal_face();

  [[nodiscard]] const std::vector<Index>& basic() const { return basic_; }
  [[nodiscard]] const std::vector<Index>& free() const { return free_; }
  [[nodiscard]] const std::vector<Integer>& row(std::size_t i) const { return entries_[i]; }
  [[nodiscard]] const Integer& determinant() const { return determinant_; }

 private:
  void pivot(std::size_t r, std::size_t s);
  void erase_column(std::size_t s);
  void aim_at(const std::vector<bool>& variables);
  void fix_at_zero(Index variable);
  [[nodiscard]] std::size_t leaving_row(std::size_t s) const;
  std::vector<Integer>& objective() { return entries_.back(); }

  Budget& budget_;
  Index columns_;
  std::size_t variables_;
  std::vector<std::vector<Integer>> entries_;  // With the objective as the last row
  std::vector<Index> basic_;
  std::vector<Index> free_;
  Integer determinant_ = 1;
};

}  // namespace kybos::game
