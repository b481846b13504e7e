#include "algebra/linear.hpp"

#include "algebra/flint.hpp"

namespace kybos::algebra {

std::optional<ScaledFractions> solve_linear(const Entries& matrix,
                                            const std::vector<Integer>& right_side) {
  const auto size = static_cast<slong>(right_side.size());
  FlintMatrix square(fmpz_mat_init, size, size);
  FlintMatrix right(fmpz_mat_init, size, 1);
  for (slong i = 0; i < size; ++i) {
    fmpz_set_mpz(fmpz_mat_entry(right.get(), i, 0), right_side[i].get_mpz_t());
    for (slong j = 0; j < size; ++j)
      fmpz_set_mpz(fmpz_mat_entry(square.get(), i, j), matrix(i, j).get_mpz_t());
  }

  FlintMatrix solution(fmpz_mat_init, size, 1);
  FlintInteger denominator(fmpz_init);
  if (fmpz_mat_solve(solution.get(), denominator.get(), square.get(), right.get()) == 0) return {};

  const int sign = fmpz_sgn(denominator.get());
  ScaledFractions x{.denominator = from_flint(denominator.get()) * sign};
  for (slong i = 0; i < size; ++i)
    x.numerators.emplace_back(from_flint(fmpz_mat_entry(solution.get(), i, 0)) * sign);
  return x;
}

}  // namespace kybos::algebra
