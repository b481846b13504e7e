// How far a solution can move with the payoffs.
//
// A strategy that mixes k choices against k others solves k + 1 linear equations: it gains the
// value against each of them, and sums to 1. An error in the payoffs moves that solution by at most
// the error times the norm of the inverse matrix. If both strategies stay positive, and every other
// choice stays strictly worse, they are still the only optimal ones.

#include "game/stability.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <vector>

namespace kybos::game {
namespace {

std::vector<Eigen::Index> choices_in(const Strategy& strategy) {
  std::vector<Eigen::Index> choices;
  for (std::size_t i = 0; i < strategy.size(); ++i) {
    if (strategy[i] != 0) choices.push_back(Eigen::Index(i));
  }
  return choices;
}

// For the player who has the rows of `gains`.
std::optional<Rational> error_of_one(const RationalMatrix& gains, const Rational& error,
                                     const Strategy& own, const Strategy& other) {
  const std::vector<Eigen::Index> rows = choices_in(own);
  const std::vector<Eigen::Index> columns = choices_in(other);
  if (rows.size() != columns.size()) return {};
  const Eigen::Index size = std::ssize(rows);
  Rational moved;
  if (size > 1) {
    Eigen::MatrixXd equations = Eigen::MatrixXd::Ones(size + 1, size + 1);
    equations(size, size) = 0;
    for (Eigen::Index i = 0; i < size; ++i) {
      for (Eigen::Index j = 0; j < size; ++j)
        equations(j, i) = to_double(gains(rows[i], columns[j]));
    }
    const double norm = equations.inverse().cwiseAbs().rowwise().sum().maxCoeff();
    // Within these bounds, twice the norm covers both rounding and the error's own effect on it.
    constexpr double most_norm = 1e9;
    if (!(norm < most_norm && norm * static_cast<double>(size) * to_double(error) < 0.25))
      return {};
    moved = Rational(2 * norm) * error;
  }
  if (std::ranges::any_of(rows, [&](Eigen::Index row) { return own[row] <= moved; })) return {};
  const std::vector<Rational> against = payoffs(gains, own);
  const Rational margin = 2 * error + moved * static_cast<int>(size) * (1 + error);
  for (std::size_t j = 0; j < other.size(); ++j) {
    if (other[j] == 0 && against[j] - against[columns[0]] <= margin) return {};
  }
  return moved;
}

}  // namespace

std::optional<Rational> error_of_strategies(const RationalMatrix& payoff, const Rational& error,
                                            const Solution& solution) {
  const RationalMatrix losses =
      payoff.transpose().unaryExpr([](const Rational& gain) { return Rational(-gain); });
  const auto of_rows = error_of_one(payoff, error, solution.row[0], solution.column[0]);
  const auto of_columns = error_of_one(losses, error, solution.column[0], solution.row[0]);
  if (!of_rows || !of_columns) return {};
  return std::max(*of_rows, *of_columns);
}

}  // namespace kybos::game
