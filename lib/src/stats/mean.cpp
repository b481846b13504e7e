// The mean of a tally, with Gaffke's interval.
//
// The upper end adds one trial to the tally, at the highest value that the result can have. It then
// gives all the trials random weights, uniform among those that sum to 1, and takes the weighted
// mean that is exceeded with the chance alpha / 2. The extra trial stands for a prize that never
// came. With two values the weight of the higher follows a beta law, and this is Clopper and
// Pearson's interval. With more, a saddlepoint approximation gives the chance. The lower end is the
// mirror image.

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "kybos/stats.hpp"
#include "stats/laws.hpp"
#include "values/coding.hpp"

namespace kybos {
namespace {

// Trials with one value, which is measured from near the mean and towards the end that is sought.
struct Mass {
  double place;
  std::uint64_t count;
};

// Weights that lean towards the high values, in proportion to 1 / (1 - slope * place).
struct Tilt {
  double mean;
  double z;  // Random weights give a higher mean as often as a normal variable exceeds this
};

// The places have a mean of 0. The z is Barndorff-Nielsen's r*, for a sum of gamma variables.
Tilt tilt_of(const std::vector<Mass>& masses, double trials, double slope) {
  double sum = 0;
  double logs = 0;
  for (const auto [place, count] : masses) {
    // Taking out the terms that sum to 0 keeps the others from cancelling.
    sum += as_double(count) * slope * place * place / (1 - slope * place);
    logs += as_double(count) * (std::log1p(-slope * place) + slope * place);
  }
  const double mean = sum / (trials + slope * sum);
  double squares = 0;
  for (const auto [place, count] : masses)
    squares += as_double(count) * std::pow((place - mean) / (1 - slope * place), 2);
  const double root = std::sqrt(2 * (logs - trials * std::log1p(-slope * mean)));
  return {mean, root + std::log(slope * std::sqrt(squares) / root) / root};
}

// The masses are in rising order, and none is above `top`.
double upper_end(std::vector<Mass> masses, std::uint64_t trials, double top, double alpha) {
  const Mass lowest = masses.front();
  if (lowest.place >= top) return top;
  if (masses.size() == 1 || masses[1].place >= top)
    return lowest.place +
           (top - lowest.place) * interval(trials - lowest.count, trials, alpha).high;

  masses.push_back({top, 1});
  const double all = as_double(trials) + 1;
  double centre = 0;
  for (const auto [place, count] : masses) centre += place * as_double(count) / all;
  double squares = 0;
  for (auto& [place, count] : masses) {
    place -= centre;
    squares += as_double(count) * place * place;
  }
  // Near a slope of 0 the formula for z divides 0 by 0, so the level is at least 38%.
  const double z = std::max(stats::normal_point(alpha / 2), 0.5);
  const auto excess = [&](double log_slope) {
    return tilt_of(masses, all, std::exp(log_slope)).z - z;
  };
  const double gentlest = std::log(0.01 / std::sqrt(squares));
  const double steepest = -std::log(top - centre) - 1e-12;
  if (excess(steepest) <= 0) return top;
  std::uintmax_t steps = 200;
  const auto close = [](double a, double b) { return std::abs(a - b) < 1e-13; };
  const double found =
      boost::math::tools::toms748_solve(excess, gentlest, steepest, close, steps).second;
  return std::min(centre + tilt_of(masses, all, std::exp(found)).mean, top);
}

// One end of the interval: the upper for a `direction` of 1, and the lower for -1. It is found
// among the codes, and `mean` is theirs.
std::optional<double> end_of_interval(const Tally& tally, const Rational& mean,
                                      const Extent& extent, int direction, double alpha) {
  const Integer denominator = to_integer(denominator_of(tally));
  const Value origin = to_value(mean.get_num() / mean.get_den());
  const auto place_of = [&](Value value) {
    return direction *
           (value < origin ? -as_double(gap(value, origin)) : as_double(gap(origin, value)));
  };
  std::vector<Mass> masses;
  for (const auto& [value, count] : tally.counts()) masses.push_back({place_of(value), count});
  if (direction < 0) std::ranges::reverse(masses);

  const double furthest = masses.back().place;
  double top = 0;
  if (const std::optional<Rational>& bound = direction > 0 ? extent.highest : extent.lowest) {
    top = std::max(direction * to_double(*bound * denominator - to_integer(origin)), furthest);
  } else {
    constexpr std::uint64_t fewest_trials = 30;
    if (tally.trials() < fewest_trials || std::isinf(extent.leap)) return {};
    const double lead = furthest - direction * to_double(mean - to_integer(origin));
    // Few trials show little of a long tail. The factor is set by the measured coverage.
    const double factor = 2 + 150 / as_double(tally.trials());
    top = furthest + std::max({factor * lead, extent.leap * denominator.get_d(), 1.0});
  }
  const Rational end =
      (to_integer(origin) +
       Rational(direction * upper_end(std::move(masses), tally.trials(), top, alpha))) /
      denominator;
  // Rounded outwards, since a double may be too coarse for the whole interval.
  const double near = to_double(end);
  return direction * cmp(Rational(near), end) >= 0 ? near
                                                   : std::nextafter(near, direction * HUGE_VAL);
}

}  // namespace

TallySummary summarize(const Tally& tally, const Extent& extent, double alpha) {
  stats::check_level(alpha);
  if (tally.trials() == 0) fail("a tally with no trials has no mean.");
  if (!holds_numbers(tally)) fail("labels and tuples have no mean. End the program with a number.");
  if (!(extent.leap >= 0)) fail("the leap of an extent must be 0 or more.");
  Value median = 0;
  Integer sum;
  Integer squares;
  Integer term;
  std::uint64_t below = 0;
  for (const auto& [value, count] : tally.counts()) {
    if (below < tally.trials() - below) median = value;
    below += count;
    term = gmp_operand(count);
    term *= gmp_operand(value);
    sum += term;
    add_product(squares, term, value);
  }
  const Integer trials = to_integer(tally.trials());
  const Rational mean = fraction(sum, trials);
  const Value denominator = denominator_of(tally);
  TallySummary summary{.mean = mean / to_integer(denominator),
                       .low = end_of_interval(tally, mean, extent, -1, alpha),
                       .high = end_of_interval(tally, mean, extent, 1, alpha),
                       .min = number_of(tally.counts().begin()->first, denominator),
                       .median = number_of(median, denominator),
                       .max = number_of(tally.counts().rbegin()->first, denominator)};
  if (trials > 1) {
    summary.sd = std::sqrt(ratio(squares * trials - sum * sum,
                                 trials * (trials - 1) * power(to_integer(denominator), 2)));
  }
  return summary;
}

}  // namespace kybos
