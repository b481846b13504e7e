// Exact distributions. The answer is the mean, or beside FLINT the middle weight modulo a prime.

#include "kybos/exact.hpp"

#include <optional>

#include "algebra/flint.hpp"
#include "bench.hpp"

namespace {

constexpr unsigned long prime = 1'000'000'007;

void measure_exact(const std::string& text) {
  measure("exact " + text, "kybos", [text](benchmark::State& state) {
    std::optional<kybos::Distribution> exact;
    for ([[maybe_unused]] auto pass : state) exact = distribution(kybos::parse(text));
    state.counters["answer"] = kybos::to_double(exact->mean());
    state.counters["residue"] =
        kybos::Integer(exact->weight((exact->min() + exact->max()) / 2) % prime).get_d();
  });
}

void flint_power(benchmark::State& state) {
  kybos::algebra::FlintPolynomial die(fmpz_poly_init);
  for (long face = 0; face < 100; ++face) fmpz_poly_set_coeff_ui(die.get(), face, 1);
  for ([[maybe_unused]] auto pass : state) {
    kybos::algebra::FlintPolynomial sum(fmpz_poly_init);
    fmpz_poly_pow(sum.get(), die.get(), 1000);
    state.counters["residue"] =
        static_cast<double>(fmpz_fdiv_ui(sum->coeffs + sum->length / 2, prime));
  }
}

const bool exacts_registered = [] {
  for (const char* text : {"1000d6", "100d100", "100d20kh50", "200d6kh100", "50d10!", "1000d100"})
    measure_exact(text);
  measure("exact 1000d100", "fmpz_poly_pow", flint_power);
  return true;
}();

}  // namespace
