// Exact distributions. The answer is the mean, or beside FLINT the middle weight modulo a prime.

#include "kybos/exact.hpp"

#include <optional>

#include "algebra/flint.hpp"
#include "bench.hpp"

namespace {

constexpr unsigned long prime = 1'000'000'007;

auto timing_of(const std::string& text, unsigned threads) {
  return [=](benchmark::State& state) {
    std::optional<kybos::Distribution> exact;
    const kybos::ParseOptions options{.depth = 9};  // As Icepool is asked
    for ([[maybe_unused]] auto pass : state)
      exact = distribution(kybos::parse(text, options), {.threads = threads});
    state.counters["answer"] = kybos::to_double(exact->mean());
    state.counters["residue"] =
        kybos::Integer(exact->weight((exact->min() + exact->max()) / 2) % prime).get_d();
  };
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
  for (const std::string text :
       {"1000d6", "100d100", "100d20kh50", "200d6kh100", "50d10!", "1000d100", "d2000*d2000"})
    measure_often("exact " + text, "kybos", timing_of(text, 1));
  for (const std::string text : {"1000d20kh500", "500d20ro1kh250"}) {
    measure_often("exact " + text + " on two threads", "kybos", timing_of(text, 2));
    measure_often("exact " + text + " on two threads", "one thread", timing_of(text, 1));
  }
  measure("exact 1000d100", "fmpz_poly_pow", flint_power);
  return true;
}();

}  // namespace
