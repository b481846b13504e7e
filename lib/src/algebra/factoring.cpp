#include "algebra/factoring.hpp"

#include "algebra/flint.hpp"

namespace kybos::algebra {
namespace {

void assign(FlintPolynomial& polynomial, const Coefficients& coefficients) {
  for (slong degree = 0; const Integer& coefficient : coefficients)
    set_coefficient(polynomial, degree++, coefficient);
}

Coefficients coefficients_of(const fmpz_poly_struct* polynomial) {
  Coefficients coefficients;
  coefficients.reserve(polynomial->length);
  for (slong i = 0; i < polynomial->length; ++i)
    coefficients.push_back(from_flint(polynomial->coeffs + i));
  return coefficients;
}

}  // namespace

Factorization factorize(const Coefficients& polynomial) {
  FlintPolynomial whole(fmpz_poly_init);
  assign(whole, polynomial);
  Flint<fmpz_poly_factor_struct, fmpz_poly_factor_clear> found(fmpz_poly_factor_init);
  fmpz_poly_factor(found.get(), whole.get());
  Factorization result{from_flint(&found->c)};
  for (slong i = 0; i < found->num; ++i)
    result.factors.push_back({coefficients_of(found->p + i), std::size_t(found->exp[i])});
  return result;
}

Coefficients cyclotomic(std::size_t n) {
  FlintPolynomial polynomial(fmpz_poly_init);
  fmpz_poly_cyclotomic(polynomial.get(), n);
  return coefficients_of(polynomial.get());
}

Coefficients product_of(const std::vector<Factor>& factors,
                        const std::vector<std::size_t>& exponents) {
  FlintPolynomial product(fmpz_poly_init);
  fmpz_poly_one(product.get());
  for (std::size_t i = 0; i < factors.size(); ++i) {
    if (exponents[i] == 0) continue;
    FlintPolynomial factor(fmpz_poly_init);
    assign(factor, factors[i].coefficients);
    for (std::size_t copy = 0; copy < exponents[i]; ++copy)
      fmpz_poly_mul(product.get(), product.get(), factor.get());
  }
  return coefficients_of(product.get());
}

}  // namespace kybos::algebra
