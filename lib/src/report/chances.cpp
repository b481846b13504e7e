#include "report/chances.hpp"

#include <cmath>

#include "values/tail.hpp"

namespace kybos::reports {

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

std::optional<Approximate> deviation_of(const std::optional<Bounded>& variance) {
  if (!variance) return {};
  if (variance->is_exact()) return Approximate{std::sqrt(to_double(variance->value)), 0};
  const double sum = std::sqrt(to_double(variance->low())) + std::sqrt(to_double(variance->high()));
  // Half the difference of the two roots, which subtracting them would lose.
  return Approximate{sum / 2, to_double(variance->error) / sum};
}

Cell deviation_cell(const std::optional<Bounded>& variance) {
  const std::optional<Approximate> deviation = deviation_of(variance);
  return deviation && deviation->error == 0 ? Cell(deviation->value) : to_cell(deviation);
}

}  // namespace kybos::reports
