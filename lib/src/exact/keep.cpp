// Keeping the k best dice of a pool, without listing its hands.
//
// Each method takes each value t in turn as that of the last die that is kept. The kept dice are
// then some number j < k that are better than t, and k - j that show t. The sum of the better ones
// is a power of one polynomial, and the dice that are dropped matter only by the number of their
// ways.

#include "exact/keep.hpp"

#include <algorithm>
#include <set>

#include "base/parallel.hpp"
#include "exact/costs.hpp"

namespace kybos::exact {
namespace {

// One face as the last that is kept.
struct LastKept {
  Integer weight;
  Integer worse;  // The weight of the worse faces
  Polynomial score;
  Polynomial better;  // The scores of the better faces
};

// The j better dice sum to better^j and the other k - j show the face, so Horner's rule needs k
// products. `faces_left` is for the forecast.
Polynomial sum_with_last(const LastKept& last, Value n, Value k, double words, double faces_left,
                         Budget& budget) {
  const HeldMemory all_ways(budget, bytes_of(as_double(k), words));
  const auto ways = ways_by_better(n, k, last.weight, last.worse);
  Polynomial lasts = last.score;
  Polynomial sum;
  Polynomial scratch;
  HeldMemory sums(budget);
  const double since = budget.spent();
  for (Value j = k - 1; j >= 0; --j) {
    multiply(scratch, sum, last.better, budget);
    sum.swap(scratch);
    add_scaled(sum, lasts, ways[j], budget);
    sums.set(bytes_of(as_double(sum.size() + lasts.size()), words));
    if (j > 0) lasts = multiply(lasts, last.score, budget);
    budget.forecast(since, as_double(k - j), as_double(k) * faces_left);
  }
  return sum;
}

// Neighbouring faces take about the same work and memory, so the last face tells how many of the
// next ones to give to threads.
Polynomial keep_alike(const Group& group, Value k, bool from_top, const Score& score,
                      Budget& budget) {
  const Polynomial& die = group.die;
  const Integer ways_of_die = total(die);
  const double words_out = cost::words_of_dice(as_double(group.count), ways_of_die);
  budget.reserve(bytes_of(as_double(k), words_out));
  const Cost per_face = cost::ways_with_last_face(k, words_out);
  budget.expect(as_double(die.size()) * per_face.steps);
  if (k > 1)
    budget.expect(
        cost::powers_of_better_faces(widths_of_better(die, from_top, score), k, words_out));
  const double since = budget.spent();

  Collector result(budget);
  LastKept last{.weight = 0, .worse = ways_of_die, .score = {}, .better = {}};
  double steps_each = 0;
  double bytes_each = 1;
  for (std::size_t done = 0; done < die.size();) {
    const std::size_t left = die.size() - done;
    const unsigned parts = threads_for(budget, left, steps_each, bytes_each);
    std::vector<LastKept> earlier;  // The faces of all the parts but one, which has `last`
    for (unsigned part = 0; part < parts; ++part, ++done) {
      if (part > 0) earlier.push_back(last);
      if (k > 1) add_scaled(last.better, last.score, last.weight, budget);
      const Outcome& face = die[from_top ? die.size() - 1 - done : done];
      last.weight = face.weight;
      last.worse -= face.weight;
      last.score = score(face.value);
    }
    const double before = budget.spent();
    std::vector<Polynomial> sums(parts);
    run_parts(parts, bytes_each, budget, [&](unsigned part, Budget& share) {
      share.spend(per_face);
      sums[part] = sum_with_last(part < earlier.size() ? earlier[part] : last, group.count, k,
                                 words_out, as_double(left - part), share);
    });
    steps_each = (budget.spent() - before) / parts;
    bytes_each = 4 * bytes_of(sums.back());
    const HeldMemory held(budget, bytes_of(sums));
    for (const Polynomial& sum : sums) result.add(sum, 1);
    budget.forecast(since, as_double(done), as_double(die.size()));
  }
  return result.finish();
}

// The same for a die of many different weights, where a product with `better` is dear. Its powers
// are kept instead, and a new face is taken into them by Pascal's rule. Each score must be one
// value. This takes a quarter of the time for 10d10!!kh5.
Polynomial keep_by_powers(const Group& group, Value k, bool from_top, const Score& score,
                          Budget& budget) {
  const Polynomial& die = group.die;
  Integer worse = total(die);
  const double words_out = cost::words_of_dice(as_double(group.count), worse);
  budget.expect(cost::powers_of_better_faces(widths_of_better(die, from_top, score), k, words_out));
  const double since = budget.spent();

  Polynomial result;
  std::vector<Polynomial> powers(k);
  powers[0] = {{0, 1}};
  HeldMemory held(budget);
  for (std::size_t i = 0; i < die.size(); ++i) {
    const Outcome& face = die[from_top ? die.size() - 1 - i : i];
    worse -= face.weight;
    budget.spend(cost::ways_with_last_face(k, words_out));
    const auto ways = ways_by_better(group.count, k, face.weight, worse);
    const Value last = score(face.value)[0].value;
    for (Value j = 0; j < k; ++j) {
      if (!fits_value(Wide{last} * (k - j))) throw Overflow();
      add_shifted(result, powers[j], last * (k - j), ways[j], budget);
    }
    for (Value done = 1; done < k; ++done) {
      for (Value j = k - 1; j >= done; --j)
        add_shifted(powers[j], powers[j - 1], last, face.weight, budget);
    }
    held.set(bytes_of(as_double(result.size() + powers.back().size()) * 2, words_out));
    budget.forecast(since, as_double(i + 1), as_double(die.size()));
  }
  return result;
}

bool suits_powers(const Polynomial& die, Value k, const Score& score) {
  Value runs = 1;
  for (std::size_t i = 1; i < die.size(); ++i) runs += die[i].weight != die[i - 1].weight ? 1 : 0;
  const auto is_plain = [&](const Outcome& face) {
    const Polynomial scores = score(face.value);
    return scores.size() == 1 && scores[0].weight == 1;
  };
  return k > 2 && runs > k && std::ranges::all_of(die, is_plain);
}

// The k-th die alone. The better ones are dropped too, so they count only by their weight.
Polynomial keep_one(const Group& group, Value k, bool from_top, const Score& score,
                    Budget& budget) {
  const Polynomial& die = group.die;
  Integer worse = total(die);
  const double words_out = cost::words_of_dice(as_double(group.count), worse);
  const Cost per_face = cost::ways_with_last_face(k, words_out);
  budget.expect({as_double(die.size()) * per_face.steps, bytes_of(as_double(k), words_out)});
  Collector result(budget);
  Integer better;
  for (std::size_t i = 0; i < die.size(); ++i) {
    const Outcome& face = die[from_top ? die.size() - 1 - i : i];
    worse -= face.weight;
    budget.spend(per_face);
    const auto ways = ways_by_better(group.count, k, face.weight, worse);
    Integer sum;
    for (Value j = k - 1; j >= 0; --j) sum = sum * better + ways[j];
    result.add(score(face.value), sum);
    better += face.weight;
  }
  return result.finish();
}

// One die of a mixed pool, split at the current threshold.
struct Split {
  Polynomial better;
  Integer rest;
};

// For each j < k, the sum of the better dice when there are exactly j of them.
std::vector<Polynomial> sums_by_better(const std::vector<Group>& groups,
                                       const std::vector<Split>& splits, Value k, Budget& budget) {
  std::vector<Polynomial> sums(k);
  sums[0] = {{0, 1}};
  HeldMemory held(budget);
  for (std::size_t g = 0; g < groups.size(); ++g) {
    for (Value copy = 0; copy < groups[g].count; ++copy) {
      for (Value j = k - 1; j >= 0; --j) {
        Polynomial next = j > 0 ? multiply(sums[j - 1], splits[g].better, budget) : Polynomial{};
        add_scaled(next, sums[j], splits[g].rest, budget);
        held.add(bytes_of(next) - bytes_of(sums[j]));
        sums[j] = std::move(next);
      }
    }
  }
  return sums;
}

// The last kept die shows t when fewer than k dice are better than t, but not fewer than k are
// at least as good: a difference of the same sums at neighbouring thresholds.
Polynomial keep_mixed(const std::vector<Group>& groups, Value k, bool from_top, const Score& score,
                      Budget& budget) {
  std::set<Value> seen;
  std::vector<Split> splits;
  for (const Group& group : groups) {
    for (const Outcome& face : group.die) seen.insert(face.value);
    splits.push_back({{}, total(group.die)});
  }
  std::vector<Value> values(seen.begin(), seen.end());
  if (from_top) std::ranges::reverse(values);

  const double since = budget.spent();
  Collector result(budget);
  auto before = sums_by_better(groups, splits, k, budget);
  for (std::size_t i = 0; i < values.size(); ++i) {
    HeldMemory held(budget, bytes_of(before));
    const Polynomial last = score(values[i]);
    for (std::size_t g = 0; g < groups.size(); ++g) {
      const auto face = std::ranges::lower_bound(groups[g].die, values[i], {}, &Outcome::value);
      if (face == groups[g].die.end() || face->value != values[i]) continue;
      if (k > 1) add_scaled(splits[g].better, last, face->weight, budget);
      splits[g].rest -= face->weight;
    }
    auto after = sums_by_better(groups, splits, k, budget);
    held.add(bytes_of(after));
    Polynomial sum;
    for (Value j = 0; j < k; ++j) {
      add_scaled(sum, before[j], 1, budget);
      add_scaled(sum, after[j], -1, budget);
      sum = multiply(sum, last, budget);
    }
    result.add(sum, 1);
    before = std::move(after);
    budget.forecast(since, as_double(i + 1), as_double(values.size()));
  }
  return result.finish();
}

}  // namespace

// The other m = n - j dice show t or worse, and at most n - k of them may be worse, since only that
// many are dropped. The ways for m dice follow from those for m - 1: the new die may show either,
// except that it must not be worse where n - k already are.
std::vector<Integer> ways_by_better(Value n, Value k, const Integer& at, const Integer& worse) {
  const Value dropped = n - k;
  std::vector<Integer> ways(k);
  Integer allowed = kybos::power(at + worse, dropped);
  Integer one_too_many = kybos::power(worse, dropped + 1);  // The ways that the exception rules out
  Integer choices = binomial(n, k);                         // Of which dice are the m
  for (Value m = dropped + 1; m <= n; ++m) {
    allowed = allowed * (at + worse) - one_too_many;
    one_too_many = one_too_many * at * gmp_operand(m) / gmp_operand(m - dropped);
    choices = choices * gmp_operand(n - m + 1) / gmp_operand(m);
    ways[n - m] = choices * allowed;
  }
  return ways;
}

double widths_of_better(const Polynomial& die, bool from_top, const Score& score) {
  std::set<Value> scores;
  double widths = 0;
  for (std::size_t i = 0; i + 1 < die.size(); ++i) {
    scores.insert(score(die[from_top ? die.size() - 1 - i : i].value).front().value);
    widths += as_double(scores.size() - 1);
  }
  return widths;
}

Polynomial keep(const std::vector<Group>& groups, syntax::Window window, const Score& score,
                Budget& budget) {
  Value dice = 0;
  for (const Group& group : groups) dice += group.count;
  const Value below = dice - window.above - window.kept;
  const bool from_top = window.above <= below;
  if (const Value skipped = std::min(window.above, below); skipped > 0) {
    return groups.size() == 1 && window.kept == 1
               ? keep_one(groups[0], skipped + 1, from_top, score, budget)
               : keep_ranks(groups, {from_top, skipped, window.kept}, score, budget);
  }
  if (groups.size() > 1) return keep_mixed(groups, window.kept, from_top, score, budget);
  if (suits_even(groups[0].die, window.kept, score))
    return keep_even(groups[0], window.kept, from_top, budget);
  return suits_powers(groups[0].die, window.kept, score)
             ? keep_by_powers(groups[0], window.kept, from_top, score, budget)
             : keep_alike(groups[0], window.kept, from_top, score, budget);
}

}  // namespace kybos::exact
