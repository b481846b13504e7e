// Three ways to multiply polynomials, chosen by their estimated cost.

#include <algorithm>
#include <cmath>
#include <utility>

#include "algebra/flint.hpp"
#include "algebra/polynomial.hpp"

namespace kybos::algebra {
namespace {

// The values low, low + stride, ... on which a product lies.
struct Grid {
  Value low;
  std::uint64_t stride;
  std::size_t size;

  [[nodiscard]] std::size_t index(const Polynomial& p, const Outcome& term) const {
    const std::uint64_t offset = gap(p[0].value, term.value);
    return stride == 1 ? offset : offset / stride;
  }
};

struct Tap {
  std::size_t index;
  Integer weight;
};

// The terms of p times (1 - x). A run of equal weights, as on most dice, leaves two.
std::vector<Tap> edges_of(const Polynomial& p, const Grid& grid) {
  std::vector<Tap> edges;
  for (const Outcome& term : p) {
    const std::size_t index = grid.index(p, term);
    if (edges.empty() || edges.back().index != index) edges.push_back({index, 0});
    edges.back().weight += term.weight;
    if (edges.back().weight == 0) edges.pop_back();
    edges.push_back({index + 1, -term.weight});
  }
  return edges;
}

void multiply_by_taps(Polynomial& out, const Polynomial& a, const std::vector<Tap>& taps,
                      bool are_edges, const Grid& grid, Budget& budget) {
  out.resize(grid.size + 1);
  for (Outcome& term : out) term.weight = 0;
  for (const Tap& tap : taps) {
    budget.spend(0);
    const bool unit = abs(tap.weight) == 1;
    const auto add_or_subtract = tap.weight > 0 ? mpz_add : mpz_sub;
    for (const Outcome& term : a) {
      mpz_ptr sum = out[grid.index(a, term) + tap.index].weight.get_mpz_t();
      if (unit)
        add_or_subtract(sum, sum, term.weight.get_mpz_t());
      else
        mpz_addmul(sum, term.weight.get_mpz_t(), tap.weight.get_mpz_t());
    }
  }
  out.pop_back();
  // A running sum divides by 1 - x.
  for (std::size_t i = 1; are_edges && i < out.size(); ++i) out[i].weight += out[i - 1].weight;
}

void multiply_in_flint(Polynomial& out, const Polynomial& a, const Polynomial& b,
                       const Grid& grid) {
  const auto load = [&](FlintPolynomial& into, const Polynomial& p) {
    for (auto term = p.rbegin(); term != p.rend(); ++term) {
      set_coefficient(into, static_cast<slong>(grid.index(p, *term)), term->weight);
    }
  };
  FlintPolynomial left(fmpz_poly_init);
  FlintPolynomial right(fmpz_poly_init);
  load(left, a);
  if (&a != &b) load(right, b);
  fmpz_poly_mul(left.get(), left.get(), &a == &b ? left.get() : right.get());
  out.resize(grid.size);
  for (std::size_t i = 0; i < grid.size; ++i)
    fmpz_get_mpz(out[i].weight.get_mpz_t(), left->coeffs + i);
}

Polynomial multiply_sparse(const Polynomial& a, const Polynomial& b, Budget& budget) {
  const double pairs = as_double(a.size()) * as_double(b.size());
  budget.expect(pairs * (20 + product_steps(words(a), words(b))));
  Collector sums(budget);
  const double since = budget.spent();
  for (double done = 0; const Outcome& x : a) {
    for (const Outcome& y : b) sums.add(x.value + y.value, x.weight, y.weight);
    budget.forecast(since, ++done, as_double(a.size()));
  }
  return sums.finish();
}

}  // namespace

void multiply(Polynomial& out, const Polynomial& a, const Polynomial& b, Budget& budget) {
  if (a.size() < b.size()) return multiply(out, b, a, budget);
  if (b.empty()) return out.clear();
  const Wide low = Wide{a.front().value} + b.front().value;
  const Wide high = Wide{a.back().value} + b.back().value;
  if (!fits_value(low) || !fits_value(high)) throw Overflow();
  const std::uint64_t stride = std::max<std::uint64_t>(common_stride(a, common_stride(b)), 1);
  const std::uint64_t steps = gap(Value(low), Value(high)) / stride;
  const double size = as_double(steps) + 1;
  if (size > 4 * as_double(a.size()) * as_double(b.size())) {
    out = multiply_sparse(a, b, budget);
    return;
  }

  const double words_a = words(a);
  const double words_b = words(b);
  const double words_out = words_a + words_b;
  budget.reserve(bytes_of(size, words_out));
  const Grid grid{Value(low), stride, to_size(steps + 1)};
  std::vector<Tap> taps = edges_of(b, grid);
  const bool are_edges = taps.size() + 1 < b.size();
  if (!are_edges) {
    taps.clear();
    for (const Outcome& term : b) taps.push_back({grid.index(b, term), term.weight});
  }
  const double by_taps =
      as_double(a.size()) * as_double(taps.size()) * product_steps(words_a, words_b) +
      size * (15 + words_out / 2) + 60 * as_double(b.size()) + 200;
  const double in_flint = size * (150 + 12 * words_out * std::log2(size * words_out + 2)) + 2000;
  budget.spend(std::min(by_taps, in_flint));
  if (by_taps <= in_flint) {
    multiply_by_taps(out, a, taps, are_edges, grid, budget);
  } else {
    budget.reserve(bytes_of(size, 8 * words_out));  // Copies, and the transform's own space
    multiply_in_flint(out, a, b, grid);
  }
  for (std::size_t i = 0; i < out.size(); ++i) out[i].value = advance(grid.low, i * stride);
  std::erase_if(out, [](const Outcome& term) { return term.weight == 0; });
}

Polynomial multiply(const Polynomial& a, const Polynomial& b, Budget& budget) {
  Polynomial out;
  multiply(out, a, b, budget);
  return out;
}

}  // namespace kybos::algebra
