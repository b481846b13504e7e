#pragma once

// FLINT declares its GMP conversions only if GMP is included first.
#include <gmpxx.h>
// clang-format off
#include <flint/fmpz.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>
// clang-format on

#include "kybos/number.hpp"

// C++ owners for FLINT's structures. No other module includes this, so a build for a platform
// without FLINT would replace only the few functions of this module that call it.
namespace kybos::algebra {

// FLINT keeps a cache of numbers in each thread, and leaks it unless the thread clears it.
inline void clear_flint_cache_at_thread_exit() {
  struct Clearer {
    ~Clearer() { flint_cleanup(); }
  };
  thread_local const Clearer clearer;
}

// Owns one of FLINT's C structures.
template <typename Struct, void (*Clear)(Struct*)>
class Flint {
 public:
  template <typename... Parameters, typename... Arguments>
  explicit Flint(void (*init)(Struct*, Parameters...), Arguments... arguments) {
    clear_flint_cache_at_thread_exit();
    init(&value_, static_cast<Parameters>(arguments)...);
  }
  ~Flint() { Clear(&value_); }
  Flint(const Flint&) = delete;
  Flint& operator=(const Flint&) = delete;

  Struct* get() { return &value_; }
  Struct* operator->() { return &value_; }

 private:
  Struct value_{};
};

inline void clear_fmpz(fmpz* number) { fmpz_clear(number); }

using FlintInteger = Flint<fmpz, clear_fmpz>;
using FlintPolynomial = Flint<fmpz_poly_struct, fmpz_poly_clear>;
using FlintMatrix = Flint<fmpz_mat_struct, fmpz_mat_clear>;

inline Integer from_flint(const fmpz* number) {
  Integer result;
  fmpz_get_mpz(result.get_mpz_t(), number);
  return result;
}

// Sets one coefficient. FLINT 3 has no function that takes it as a GMP integer.
inline void set_coefficient(FlintPolynomial& p, slong degree, const Integer& coefficient) {
  FlintInteger number(fmpz_init);
  fmpz_set_mpz(number.get(), coefficient.get_mpz_t());
  fmpz_poly_set_coeff_fmpz(p.get(), degree, number.get());
}

}  // namespace kybos::algebra
