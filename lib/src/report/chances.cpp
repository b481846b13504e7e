#include "report/chances.hpp"

#include <algorithm>
#include <cmath>

#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

bool has_bounded_chance(const Distribution& distribution) {
  if (distribution.tail().weight == 0) return false;
  const auto is_bounded = [&](const Outcome& each) {
    return tail_within(distribution, {each.value, each.value}) == Overlap::unknown;
  };
  return std::ranges::any_of(distribution, is_bounded);
}

std::optional<double> error_of_mean(const Distribution& distribution) {
  if (!are_numbers(distribution.kind())) return {};
  if (distribution.tail().weight == 0) return 0.0;
  const std::optional<Bounded> mean = distribution.bounded_mean();
  if (!mean || decimal(approximate(*mean)).empty()) return {};
  return error_as_written(approximate(*mean));
}

}  // namespace

Cell chance_cell(const Distribution& of, syntax::Range outcomes, const Integer& listed,
                 std::uint64_t trials) {
  const Overlap overlap = tail_within(of, outcomes);
  if (overlap == Overlap::unknown) {
    const double error = as_double(trials) * ratio(of.tail().weight, of.total()) / 2;
    return Approximate{as_double(trials) * ratio(listed, of.total()) + error, error};
  }
  Ways ways{listed, of.total()};
  if (overlap == Overlap::all) ways.count += of.tail().weight;
  if (trials != 1) ways.count *= gmp_operand(trials);
  return ways;
}

Cell quantile_cell(const Distribution& numbers, const Rational& share) {
  const std::optional<Value> code = numbers.numerators().known_quantile(share);
  return code ? outcome_cell(Coding::type(numbers), *code) : Cell();
}

const char* exact_or_computed(const Distribution& distribution) {
  return is_list_exact(distribution) ? "exact" : "computed";
}

// No chance is written with a larger error than one of 1 would be.
Accuracy accuracy_of(const Distribution& distribution) {
  const Bounded largest{1, tail_chance(distribution) / 2};
  return {
      has_bounded_chance(distribution) ? std::min(error_as_written(approximate(largest)), 1.0) : 0,
      error_of_mean(distribution)};
}

std::optional<Approximate> deviation_of(const std::optional<Bounded>& variance) {
  if (!variance) return {};
  if (variance->is_exact()) return Approximate{std::sqrt(to_double(variance->value)), 0};
  const double highest = std::sqrt(to_double(variance->high()));
  if (variance->low() <= 0) return Approximate{highest / 2, highest / 2};
  const double sum = std::sqrt(to_double(variance->low())) + highest;
  // Half the difference of the two roots, which subtracting them would lose.
  return Approximate{sum / 2, std::max(to_double(variance->error) / sum, least_error)};
}

Cell deviation_cell(const std::optional<Bounded>& variance) {
  const std::optional<Approximate> deviation = deviation_of(variance);
  return deviation && deviation->error == 0 ? Cell(deviation->value) : to_cell(deviation);
}

}  // namespace kybos::reports
