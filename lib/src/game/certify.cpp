#include "core/arithmetic.hpp"
#include "core/flint.hpp"
#include "game/program.hpp"

namespace kybos::game {
namespace {

struct Scaled {
  std::vector<Integer> weights;
  Integer denominator;
};

// The y with a(rows, columns) y = 1, spread over all the columns. Empty if it is not at least 0.
template <typename Matrix>
std::optional<Scaled> equalize(const Matrix& a, const std::vector<Index>& rows,
                               const std::vector<Index>& columns) {
  const auto k = static_cast<long>(rows.size());
  FlintMatrix square(fmpz_mat_init, k, k);
  FlintMatrix ones(fmpz_mat_init, k, 1);
  FlintMatrix solution(fmpz_mat_init, k, 1);
  for (long i = 0; i < k; ++i) {
    fmpz_one(fmpz_mat_entry(ones.get(), i, 0));
    for (long j = 0; j < k; ++j)
      fmpz_set_mpz(fmpz_mat_entry(square.get(), i, j), a(rows[i], columns[j]).get_mpz_t());
  }
  FlintInteger denominator(fmpz_init);
  if (fmpz_mat_solve(solution.get(), denominator.get(), square.get(), ones.get()) == 0) return {};
  const int sign = fmpz_sgn(denominator.get());
  Scaled result{std::vector<Integer>(a.cols()), to_integer(denominator.get()) * sign};
  for (long j = 0; j < k; ++j) {
    result.weights[columns[j]] = to_integer(fmpz_mat_entry(solution.get(), j, 0)) * sign;
    if (result.weights[columns[j]] < 0) return {};
  }
  return result;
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
  const double k = real(basis.rows.size());
  const double words = log2_of(a.maxCoeff()) / 64 + 0.2;
  budget.spend(8 * k * k * (k + real(a.rows() + a.cols()) / 4) * words * (1 + words));
  auto column = equalize(a, basis.rows, basis.columns);
  auto row = equalize(a.transpose(), basis.columns, basis.rows);
  if (!column || !row) return {};

  // Both solutions sum to 1 / value, so one denominator gives both weights the same sum.
  Certificate result{basis, std::move(row->weights), std::move(column->weights),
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
