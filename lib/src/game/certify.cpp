// Checks a guessed basis in exact arithmetic.
//
// Each player's strategy is the one that makes the other indifferent among the choices of the
// basis, which is a square linear system. The pair is optimal if neither strategy has a negative
// weight and no choice outside the basis does better.

#include "algebra/linear.hpp"
#include "base/arithmetic.hpp"
#include "game/program.hpp"

namespace kybos::game {
namespace {

// The y with a(rows, columns) y = 1, spread over all the columns. Empty if it is not at least 0.
template <typename Matrix>
std::optional<ScaledFractions> equalize(const Matrix& a, const std::vector<Index>& rows,
                                        const std::vector<Index>& columns) {
  auto solution =
      algebra::solve_linear([&](std::size_t i, std::size_t j) { return a(rows[i], columns[j]); },
                            std::vector<Integer>(rows.size(), 1));
  if (!solution) return {};
  ScaledFractions spread{std::vector<Integer>(a.cols()), solution->denominator};
  for (std::size_t j = 0; j < columns.size(); ++j) {
    if (solution->numerators[j] < 0) return {};
    spread.numerators[columns[j]] = std::move(solution->numerators[j]);
  }
  return spread;
}

// Collects the rows where a * weights equals the value. False if one lies on the wrong side.
template <typename Matrix>
bool find_tight(const Matrix& a, const std::vector<Index>& support,
                const std::vector<Integer>& weights, const Integer& value, int wrong_side,
                std::vector<Index>& tight) {
  for (Index i = 0; i < a.rows(); ++i) {
    Integer excess = -value;
    for (const Index j : support) add_product(excess, a(i, j), weights[j]);
    if (sgn(excess) == wrong_side) return false;
    if (excess == 0) tight.push_back(i);
  }
  return true;
}

}  // namespace

std::optional<Certificate> certify(const IntegerMatrix& a, const Basis& basis, Budget& budget) {
  if (basis.rows.empty()) return {};
  const double k = as_double(basis.rows.size());
  const double words = log2_of(a.maxCoeff()) / 64 + 0.2;
  budget.spend(8 * k * k * (k + as_double(a.rows() + a.cols()) / 4) * words * (1 + words));
  auto column = equalize(a, basis.rows, basis.columns);
  auto row = equalize(a.transpose(), basis.columns, basis.rows);
  if (!column || !row) return {};

  // Both solutions sum to 1 / value, so one denominator gives both weights the same sum.
  Certificate result{basis, std::move(row->numerators), std::move(column->numerators),
                     lcm(row->denominator, column->denominator)};
  for (Integer& weight : result.row) weight *= result.value / row->denominator;
  for (Integer& weight : result.column) weight *= result.value / column->denominator;
  if (!find_tight(a, basis.columns, result.column, result.value, 1, result.best_rows) ||
      !find_tight(a.transpose(), basis.rows, result.row, result.value, -1, result.best_columns)) {
    return {};
  }
  return result;
}

}  // namespace kybos::game
