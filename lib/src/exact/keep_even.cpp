// Keeping the k best of n dice whose faces are evenly spaced and equally likely, as most are.
//
// Number the faces from 0 at the worst, and let face t have s better ones. A die that is better
// than t is x^(t+1) (1 - x^s) / (1 - x), so j such dice and k - j that show t are
//
//     x^(tk + j) (1 - x^s)^j / (1 - x)^j.
//
// The numerator has only j + 1 terms, and dividing by 1 - x is a running sum. All the faces can
// share those k running sums, where keep.cpp takes k products for each face. This takes a seventh
// of the time for 1000d20kh500.

#include <algorithm>

#include "base/parallel.hpp"
#include "exact/costs.hpp"
#include "exact/keep.hpp"

namespace kybos::exact {
namespace {

struct EvenPool {
  Value dice;
  std::size_t sides;
  std::size_t kept;
  double words;  // Of a weight

  [[nodiscard]] std::size_t sums() const { return kept * (sides - 1) + 1; }
  // The work of one face for its ways, and for its binomial and its share of the running sums at j.
  [[nodiscard]] double steps_for_ways() const {
    return as_double(kept) * (200 + product_steps(words, words));
  }
  [[nodiscard]] double steps_at(double j) const {
    return (2 * j + as_double(kept)) * (12 + 0.75 * words);
  }
};

// Adds term * x^start * (1 - x^spacing)^j, as far as the series goes. The coefficients read the
// same from both ends, but for their signs.
void add_binomial(std::vector<Integer>& series, Integer& term, std::size_t start,
                  std::size_t spacing, std::size_t j) {
  const auto add_at = [&](std::size_t i) {
    if (start + i * spacing >= series.size()) return;
    mpz_ptr sum = series[start + i * spacing].get_mpz_t();
    (i % 2 == 0 ? mpz_add : mpz_sub)(sum, sum, term.get_mpz_t());
  };
  for (std::size_t i = 0; 2 * i <= j; ++i) {
    add_at(i);
    if (2 * i < j) add_at(j - i);
    term *= static_cast<std::uint32_t>(j - i);
    divide_exactly(term, static_cast<std::uint32_t>(i + 1));
  }
}

// The ways for each sum, where the last kept die shows one of the faces first, first + step, ...
std::vector<Integer> ways_at_faces(const EvenPool& pool, std::size_t first, std::size_t step,
                                   Budget& budget) {
  const std::size_t k = pool.kept;
  std::vector<std::vector<Integer>> ways;
  for (std::size_t t = first; t < pool.sides; t += step) {
    budget.spend(pool.steps_for_ways());
    ways.push_back(ways_by_better(pool.dice, static_cast<Value>(k), 1, to_integer(t)));
  }
  std::vector<Integer> series(pool.sums());
  for (std::size_t j = k; j-- > 0;) {
    for (std::size_t t = first; t < pool.sides; t += step) {
      budget.spend(pool.steps_at(as_double(j)));
      const std::size_t better = pool.sides - 1 - t;
      if (better > 0 || j == 0) add_binomial(series, ways[t / step][j], t * k + j, better, j);
    }
    for (std::size_t i = first * k + j + 1; j > 0 && i < series.size(); ++i)
      series[i] += series[i - 1];
  }
  return series;
}

}  // namespace

bool suits_even(const Polynomial& die, Value k, const Score& score) {
  constexpr std::size_t fewest_sides = 5;  // With fewer, the products are as quick.
  const auto is_plain = [&](const Outcome& face) {
    return face.weight == die[0].weight && score(face.value) == Polynomial{{face.value, 1}};
  };
  return k > 1 && die.size() >= fewest_sides &&
         gap(die[0].value, die.back().value) / common_stride(die) == die.size() - 1 &&
         std::ranges::all_of(die, is_plain);
}

Polynomial keep_even(const Group& group, Value k, bool from_top, Budget& budget) {
  const Polynomial& die = group.die;
  if (!fits_value(Wide{die[0].value} * k) || !fits_value(Wide{die.back().value} * k))
    throw Overflow();
  const double words = cost::words_of_dice(as_double(group.count), total(die));
  const double bytes = 3 * bytes_of(as_double(die.size()) * as_double(k), words);
  budget.reserve(bytes);
  const EvenPool pool{group.count, die.size(), to_size(k), words};
  const double steps_each = pool.steps_for_ways() + as_double(k) * pool.steps_at(as_double(k) / 2);
  budget.expect(as_double(die.size()) * steps_each);

  const unsigned parts = threads_for(budget, die.size(), steps_each, bytes);
  std::vector<std::vector<Integer>> series(parts);
  run_parts(parts, bytes, budget, [&](unsigned part, Budget& share) {
    series[part] = ways_at_faces(pool, part, parts, share);
  });

  const Integer scale = kybos::power(die[0].weight, group.count);
  Polynomial result(pool.sums());
  for (std::size_t i = 0; i < result.size(); ++i) {
    const std::size_t from_worst = from_top ? i : result.size() - 1 - i;
    result[i] = {advance(die[0].value * k, i * gap(die[0].value, die[1].value)),
                 std::move(series[0][from_worst])};
    for (unsigned part = 1; part < parts; ++part) result[i].weight += series[part][from_worst];
    if (scale != 1) result[i].weight *= scale;
  }
  return result;
}

}  // namespace kybos::exact
