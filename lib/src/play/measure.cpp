// Follows an estimate as the trials grow, up to the measurement that tests a prediction.

#include "play/measure.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "stats/laws.hpp"
#include "stats/spread.hpp"
#include "values/tail.hpp"

namespace kybos {
namespace {

// Close together on a logarithmic axis while they are cheap. The longer ones add at most 15% to the
// work of the whole run.
std::vector<std::uint64_t> shorter_runs(std::uint64_t trials) {
  constexpr double cheap = 1e5;
  std::vector<std::uint64_t> lengths;
  double length = trials < 10'000 ? 1 : 100;
  while (length < as_double(trials) / (length <= cheap ? 1 : 9)) {
    lengths.push_back(static_cast<std::uint64_t>(length));
    length = std::ceil(length * (length < cheap ? 1.4 : 4));
  }
  return lengths;
}

}  // namespace

// For a difference, each share gets half of the level, so the interval holds for any number of
// trials, however the two shares depend on each other.
Estimate estimate_of(const Quantity& quantity, const Tally& tally, double alpha) {
  if (tally.trials() == 0) return {.interval = {quantity.minus ? -1.0 : 0.0, 1}};
  const auto share_of = [&](Value outcome) {
    return stats::estimate(tally.count(outcome), tally.trials(),
                           quantity.minus ? alpha / 2 : alpha);
  };
  const auto [share, bounds] = share_of(quantity.outcome);
  if (!quantity.minus) return {tally.trials(), share, bounds};
  const auto [other, other_bounds] = share_of(*quantity.minus);
  return {tally.trials(),
          share - other,
          {bounds.low - other_bounds.high, bounds.high - other_bounds.low}};
}

Measurement measurement_of(const Quantity& quantity, const Distribution& model, Tally tally,
                           const Trials& trials, const Sampling& sampling, double alpha) {
  const auto chance_of = [&](Value code) { return chance_within(model, {code, code}); };
  const Bounded chance = chance_of(quantity.outcome);
  const Bounded less = quantity.minus ? chance_of(*quantity.minus) : Bounded{};
  Measurement measurement{.name = quantity.name,
                          .exact = chance.value - less.value,
                          .estimate = estimate_of(quantity, tally, alpha),
                          .fit = chi_square(tally, model, alpha),
                          .error = chance.error + less.error};
  for (const std::uint64_t length : shorter_runs(tally.attempts())) {
    const Tally shorter = trials({length, sampling.seed, sampling.engine});
    if (shorter.trials() > 0) measurement.earlier.push_back(estimate_of(quantity, shorter, alpha));
  }
  measurement.tally = std::move(tally);
  return measurement;
}

Measurement measure(const Quantity& quantity, const Distribution& model, const Trials& trials,
                    const Sampling& sampling, double alpha) {
  stats::check_level(alpha);
  if (!trials) fail("a measurement needs a function that rolls its trials.");
  return measurement_of(quantity, model, trials(sampling), trials, sampling, alpha);
}

}  // namespace kybos
