// Guesses which rows and columns of a game are played, by the simplex method in doubles. A wrong
// guess costs only time, because the caller certifies it in integers.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/arithmetic.hpp"
#include "game/program.hpp"

namespace kybos::game {
namespace {

constexpr double tolerance = 1e-10;

// The last column holds the right-hand sides, and the last row the objective.
Eigen::MatrixXd first_tableau(const IntegerMatrix& a) {
  const Index m = a.rows();
  const Index n = a.cols();
  const Integer largest = a.maxCoeff();
  Eigen::MatrixXd t(m + 1, n + 1);
  t.topLeftCorner(m, n) = a.unaryExpr([&](const Integer& entry) { return ratio(entry, largest); });
  t.row(m).setConstant(-1);
  t(m, n) = 0;
  // Dice games are degenerate. Slightly different right-hand sides keep the method from stalling.
  for (Index i = 0; i < m; ++i)
    t(i, n) = 1 + 1e-9 * std::fmod(0.6180339887 * as_double(i + 1), 1.0);
  return t;
}

// The column with the best gain for the distance moved, if any gains.
std::optional<Index> steepest_column(const Eigen::MatrixXd& t) {
  const Index m = t.rows() - 1;
  const Index n = t.cols() - 1;
  const Eigen::RowVectorXd gain =
      t.row(m).head(n).array() / (1 + t.topLeftCorner(m, n).colwise().squaredNorm().array()).sqrt();
  Index column = 0;
  if (gain.minCoeff(&column) < -tolerance * 1e-3) return column;
  return {};
}

// The row that first stops the variable of column s from growing, if any does.
std::optional<Index> tightest_row(const Eigen::MatrixXd& t, Index s) {
  const Index n = t.cols() - 1;
  std::optional<Index> r;
  for (Index i = 0; i + 1 < t.rows(); ++i) {
    if (t(i, s) > tolerance && (!r || t(i, n) * t(*r, s) < t(*r, n) * t(i, s))) r = i;
  }
  return r;
}

// Exchanges the variables of row r and column s.
void pivot_on(Eigen::MatrixXd& t, Index r, Index s) {
  const double pivot = t(r, s);
  const Eigen::RowVectorXd row = t.row(r) / pivot;
  const Eigen::VectorXd column = t.col(s);
  t.noalias() -= column * row;
  t.row(r) = row;
  t.col(s) = -column / pivot;
  t(r, s) = 1 / pivot;
}

}  // namespace

Basis guess_basis(const IntegerMatrix& a, Budget& budget) {
  const Index m = a.rows();
  const Index n = a.cols();
  Eigen::MatrixXd tableau = first_tableau(a);

  // Variable j < n is column j of the game, and n + i is the slack of row i.
  std::vector<Index> basic(m);
  std::vector<Index> free(n);
  std::iota(free.begin(), free.end(), 0);
  std::iota(basic.begin(), basic.end(), n);
  for (Index pivots = 0; pivots < 50 * (m + n); ++pivots) {
    budget.spend(as_double(tableau.size()));
    const auto column = steepest_column(tableau);
    const auto row = column ? tightest_row(tableau, *column) : std::nullopt;
    if (!row) break;
    pivot_on(tableau, *row, *column);
    std::swap(basic[*row], free[*column]);
  }

  Basis basis;
  std::ranges::copy_if(basic, std::back_inserter(basis.columns),
                       [&](Index variable) { return variable < n; });
  for (const Index variable : free) {
    if (variable >= n) basis.rows.push_back(variable - n);
  }
  return basis;
}

}  // namespace kybos::game
