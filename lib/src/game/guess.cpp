#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/arithmetic.hpp"
#include "game/program.hpp"

namespace kybos::game {

Basis guess_basis(const IntegerMatrix& a, Budget& budget) {
  constexpr double tolerance = 1e-10;
  const Index m = a.rows();
  const Index n = a.cols();
  const Integer largest = a.maxCoeff();
  // The last column holds the right-hand sides, and the last row the objective.
  Eigen::MatrixXd t(m + 1, n + 1);
  t.topLeftCorner(m, n) = a.unaryExpr([&](const Integer& entry) { return ratio(entry, largest); });
  t.row(m).setConstant(-1);
  t(m, n) = 0;
  // Dice games are degenerate. Slightly different right-hand sides keep the method from stalling.
  for (Index i = 0; i < m; ++i)
    t(i, n) = 1 + 1e-9 * std::fmod(0.6180339887 * as_double(i + 1), 1.0);

  // Variable j < n is column j of the game, and n + i is the slack of row i.
  std::vector<Index> basic(m);
  std::vector<Index> free(n);
  std::iota(free.begin(), free.end(), 0);
  std::iota(basic.begin(), basic.end(), n);
  for (Index pivots = 0; pivots < 50 * (m + n); ++pivots) {
    budget.spend(as_double(t.size()));
    // Steepest edge: the best gain for the distance moved.
    const Eigen::RowVectorXd gain =
        t.row(m).head(n).array() /
        (1 + t.topLeftCorner(m, n).colwise().squaredNorm().array()).sqrt();
    Index s = 0;
    if (!(gain.minCoeff(&s) < -tolerance * 1e-3)) break;
    Index r = -1;
    for (Index i = 0; i < m; ++i) {
      if (t(i, s) > tolerance && (r < 0 || t(i, n) * t(r, s) < t(r, n) * t(i, s))) r = i;
    }
    if (r < 0) break;
    const double pivot = t(r, s);
    const Eigen::RowVectorXd row = t.row(r) / pivot;
    const Eigen::VectorXd column = t.col(s);
    t.noalias() -= column * row;
    t.row(r) = row;
    t.col(s) = -column / pivot;
    t(r, s) = 1 / pivot;
    std::swap(basic[r], free[s]);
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
