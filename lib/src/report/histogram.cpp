#include "report/histogram.hpp"

#include <numeric>
#include <set>

#include "report/cells.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

// The different values within a range, if there are at most `most`.
std::optional<std::set<Value>> values_within(const std::vector<Distribution>& distributions,
                                             syntax::Range range, std::size_t most) {
  std::set<Value> values;
  for (const Distribution& distribution : distributions) {
    for (const Outcome& outcome : distribution) {
      if (range.contains(outcome.value)) values.insert(outcome.value);
      if (values.size() > most) return {};
    }
  }
  return values;
}

// The first listed value that takes the listed weights up to so many parts in 2,000.
Value listed_quantile(const Distribution& distribution, unsigned parts) {
  const Integer needed = (distribution.total() - distribution.tail().weight) * parts;
  Integer sum;
  for (const auto& [value, weight] : distribution) {
    add_product(sum, weight, Value{2000});
    if (sum >= needed) return value;
  }
  return listed_range(distribution).high;
}

// A range as wide as a multiple of this holds as many outcomes as the next, so that merging makes
// no zigzag. It is 1 if that would be wider than `most`.
std::uint64_t common_stride(const std::vector<Distribution>& distributions, std::uint64_t most) {
  std::uint64_t common = 1;
  for (const Distribution& each : distributions) {
    std::uint64_t own = 0;
    for (const Outcome& outcome : each)
      own = std::gcd(own, gap(each.begin()->value, outcome.value));
    if (own == 0 || own > most) continue;
    const std::uint64_t factor = own / std::gcd(own, common);
    if (factor > most / common) return 1;
    common *= factor;
  }
  return common;
}

// All the outcomes, and those between the tails.
std::pair<syntax::Range, syntax::Range> extent_of(const std::vector<Distribution>& distributions,
                                                  std::size_t few) {
  syntax::Range all{highest_value, lowest_value};
  syntax::Range body = all;
  for (const Distribution& each : distributions) {
    all = {std::min(all.low, listed_range(each).low), std::max(all.high, listed_range(each).high)};
    body = {std::min(body.low, listed_quantile(each, 1)),
            std::max(body.high, listed_quantile(each, 1999))};
  }
  if (values_within(distributions, all, few)) body = all;
  // An even die has no tails.
  if (gap(all.low, body.low) <= gap(all.low, all.high) / 100) body.low = all.low;
  if (gap(body.high, all.high) <= gap(all.low, all.high) / 100) body.high = all.high;
  return {all, body};
}

}  // namespace

syntax::Range body_of(const Distribution& distribution) {
  return extent_of({distribution}, few_outcomes).second;
}

Folding fold(const std::vector<Distribution>& distributions, std::size_t most_ranges,
             std::size_t few) {
  const auto [all, body] = extent_of(distributions, few);
  Folding folding{.low_tail = all.low != body.low,
                  .high_tail = all.high != body.high,
                  .denominator = distributions[0].denominator()};
  if (folding.low_tail) folding.ranges.push_back({all.low, body.low - 1});
  if (const auto values = values_within(distributions, body, most_ranges)) {
    for (const Value value : *values) folding.ranges.push_back({value, value});
  } else {
    const Wide stride{common_stride(distributions, gap(body.low, body.high) / most_ranges * 3)};
    Wide strides = 1;
    for (int turn = 0; gap(body.low, body.high) / (strides * stride) >= most_ranges; ++turn)
      strides = turn % 3 == 1 ? strides * 5 / 2 : strides * 2;
    const Wide step = strides * stride;
    for (Wide low = body.low; low <= body.high; low += step) {
      folding.ranges.push_back({Value(low), Value(std::min<Wide>(low + step - 1, all.high))});
    }
    folding.high_tail = folding.ranges.back().high < all.high;
  }
  if (folding.high_tail) folding.ranges.push_back({folding.ranges.back().high + 1, all.high});
  return folding;
}

Cell Folding::cell(std::size_t range) const {
  const auto [low, high] = ranges[range];
  return low == high ? outcome_cell(number_of(low, denominator)) : Cell(text(range));
}

std::string Folding::text(std::size_t range) const {
  const auto [low, high] = ranges[range];
  const std::string first = decimal_text(number_of(low, denominator));
  return low == high ? first : first + " to " + decimal_text(number_of(high, denominator));
}

std::vector<Integer> Folding::weights(const Distribution& distribution) const {
  std::vector<Integer> sums(ranges.size());
  std::size_t range = 0;
  for (const Outcome& outcome : distribution) {
    while (ranges[range].high < outcome.value) ++range;
    sums[range] += outcome.weight;
  }
  return sums;
}

}  // namespace kybos::reports
