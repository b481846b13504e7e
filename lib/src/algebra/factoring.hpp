#pragma once

#include <cstddef>
#include <vector>

#include "kybos/number.hpp"

// Polynomials with whole coefficients, taken apart into their factors and put together again.
namespace kybos::algebra {

// Every coefficient of a polynomial, from the constant upwards.
using Coefficients = std::vector<Integer>;

// An irreducible polynomial, and how many times it divides the whole.
struct Factor {
  Coefficients coefficients;
  std::size_t count;
};

struct Factorization {
  Integer content;  // The common divisor of the coefficients
  std::vector<Factor> factors;
};
Factorization factorize(const Coefficients& polynomial);

// The polynomial whose roots are the primitive n-th roots of 1.
Coefficients cyclotomic(std::size_t n);

// The product in which the i-th factor stands exponents[i] times.
Coefficients product_of(const std::vector<Factor>& factors,
                        const std::vector<std::size_t>& exponents);

}  // namespace kybos::algebra
