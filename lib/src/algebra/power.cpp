// The sum of n like dice.
//
// F = P^n satisfies P F' = n P' F, which gives each coefficient of F from those before it
// (J. C. P. Miller's recurrence). Multiplying both sides by (1 - x)^2 cancels the runs of equal
// weights in P: a standard die of any size then needs three terms for each coefficient.

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "algebra/polynomial.hpp"

namespace kybos::algebra {
namespace {

// k * lead * a[k] is the sum over these of (base - k * slope) * a[k - lag].
template <typename Number>
struct LaggedIn {
  std::size_t lag;
  Number base;
  Number slope;
};
using Lagged = LaggedIn<Integer>;

std::vector<Lagged> recurrence(const Polynomial& p, std::uint64_t stride, Value n, bool smoothed) {
  std::map<std::size_t, Lagged> terms;
  const std::vector<int> factor = smoothed ? std::vector{1, -2, 1} : std::vector{1};
  for (const Outcome& term : p) {
    const std::size_t degree = gap(p[0].value, term.value) / stride;
    for (std::size_t i = 0; i < factor.size(); ++i) {
      Lagged& lagged = terms[degree + i];
      lagged.lag = degree + i;
      lagged.base +=
          term.weight * factor[i] * (to_integer(n) * gmp_operand(degree) + gmp_operand(lagged.lag));
      lagged.slope += term.weight * factor[i];
    }
    // Terms behind this one are final, and most of them have cancelled.
    if (const auto found = terms.find(degree); found->second.base == 0 && found->second.slope == 0)
      terms.erase(found);
  }
  std::vector<Lagged> result;
  for (auto& [lag, term] : terms) {
    if (lag != 0 && (term.base != 0 || term.slope != 0)) result.push_back(std::move(term));
  }
  return result;
}

bool is_symmetric(const Polynomial& p) {
  return std::equal(p.begin(), p.end(), p.rbegin(), [&](const Outcome& a, const Outcome& b) {
    return a.weight == b.weight && gap(p.front().value, a.value) == gap(b.value, p.back().value);
  });
}

// The terms as machine integers, if they fit for every k up to `size`. That takes a sixth off the
// time for 50d10!.
std::optional<std::vector<LaggedIn<Value>>> in_words(const std::vector<Lagged>& terms,
                                                     std::size_t size) {
  std::vector<LaggedIn<Value>> small;
  for (const Lagged& term : terms) {
    if (!fits_value(Integer(abs(term.base) + abs(term.slope) * gmp_operand(size)))) return {};
    small.push_back({term.lag, to_value(term.base), to_value(term.slope)});
  }
  return small;
}

template <typename Number>
Polynomial run_recurrence(const Polynomial& p, Value n, std::uint64_t stride, std::size_t size,
                          std::vector<LaggedIn<Number>> terms, Budget& budget) {
  Polynomial out(size);
  out[0].weight = kybos::power(p[0].weight, n);
  const std::size_t computed = is_symmetric(p) ? (size + 1) / 2 : size;
  Integer sum;
  Integer divisor;
  for (std::size_t k = 1; k < computed; ++k) {
    budget.spend(0);
    sum = 0;
    for (LaggedIn<Number>& term : terms) {
      term.base -= term.slope;
      if (term.lag <= k) add_product(sum, out[k - term.lag].weight, term.base);
    }
    divisor += p[0].weight;
    mpz_divexact(out[k].weight.get_mpz_t(), sum.get_mpz_t(), divisor.get_mpz_t());
  }
  for (std::size_t k = 0; k < size; ++k) {
    out[k].value = advance(p[0].value * n, k * stride);
    if (k >= computed) out[k].weight = out[size - 1 - k].weight;
  }
  std::erase_if(out, [](const Outcome& term) { return term.weight == 0; });
  return out;
}

// log2 of the number of multisets of n faces, which bounds the number of sums.
double log2_multisets(double faces, double n) {
  const double few = std::min(faces - 1, n);
  double sum = 0;
  for (double i = 1; i <= few && sum < 100; ++i) sum += std::log2((faces - 1 + n - few + i) / i);
  return sum;
}

}  // namespace

Polynomial power(const Polynomial& p, Value n, Budget& budget) {
  if (n == 0) return {{0, 1}};
  if (n == 1 || p.empty()) return p;
  if (!fits_value(Wide{p.front().value} * n) || !fits_value(Wide{p.back().value} * n))
    throw Overflow();
  constexpr std::size_t few_faces = 20;  // Setting up a recurrence costs more than their product.
  if (n == 2 && p.size() <= few_faces) return multiply(p, p, budget);
  const double words_out = as_double(n) * log2_of(total(p)) / 64 + 1;
  const std::uint64_t stride = std::max<std::uint64_t>(common_stride(p), 1);
  const std::uint64_t degree = gap(p.front().value, p.back().value) / stride;
  const double size = as_double(n) * as_double(degree) + 1;
  const double sums = std::min(size, std::exp2(log2_multisets(as_double(p.size()), as_double(n))));
  budget.reserve(bytes_of(sums, words_out));
  if (p.size() == 1) {
    budget.spend(product_steps(words_out, words_out));
    return {{p[0].value * n, kybos::power(p[0].weight, n)}};
  }

  if (size <= 4 * sums) {
    budget.spend(300 * as_double(p.size()));
    auto terms = recurrence(p, stride, n, true);
    if (terms.size() >= p.size()) terms = recurrence(p, stride, n, false);
    constexpr std::size_t most_terms = 200;  // Beyond it, squaring by FFT is faster.
    if (terms.size() <= most_terms) {
      budget.reserve(bytes_of(size, words_out));
      budget.spend(size * (60 + 6 * words_out +
                           as_double(terms.size() + 4) * product_steps(words_out, words(p))));
      const std::size_t length = degree * n + 1;
      if (auto small = in_words(terms, length))
        return run_recurrence(p, n, stride, length, std::move(*small), budget);
      return run_recurrence(p, n, stride, length, std::move(terms), budget);
    }
  } else if (p.size() < 64) {
    // Few faces far apart: squaring would meet each sum many times over.
    budget.expect(sums * as_double(n) * 20);
    Polynomial sum = p;
    for (Value i = 1; i < n; ++i) {
      const HeldMemory held(budget, bytes_of(sum));
      sum = multiply(sum, p, budget);
    }
    return sum;
  }
  Polynomial sum = power(p, n / 2, budget);
  HeldMemory held(budget, bytes_of(sum));
  sum = multiply(sum, sum, budget);
  if (n % 2 == 0) return sum;
  held.set(bytes_of(sum));
  return multiply(sum, p, budget);
}

}  // namespace kybos::algebra
