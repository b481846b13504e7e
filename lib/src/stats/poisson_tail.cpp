// The tail of a statistic whose counts are independent Poisson variables.
//
// This keeps what the chi-square law loses: each bin's skew, and the chance that one rare bin alone
// makes the statistic large. The statistic is then a sum of independent terms, so its moment
// generating function M is a product, and its tail beyond t is the integral of
// M(s) exp(-s t) / (2 pi i s) up the line s = tilt + i w. With the tilt that makes t the mean, the
// integrand hardly cancels, and the result keeps its precision however small it is.

#include <algorithm>
#include <boost/math/special_functions/gamma.hpp>
#include <complex>
#include <map>
#include <numbers>

#include "base/arithmetic.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"
#include "stats/tail.hpp"

namespace kybos::stats {
namespace {

// The values that a bin can add to the statistic, for one or more bins that are alike.
struct Term {
  struct Point {
    double value;
    double log_chance;  // Up to a constant
  };
  std::vector<Point> points;
  double copies = 1;
};

struct Shape {
  Statistic statistic;
  double slope;
  double highest;           // A larger value is extreme by itself, and is cut to this
  double least_log_chance;  // A less likely count cannot matter
};

// Each count is spread outwards over `blur` of a roll. The true statistic takes slightly other
// values than this one, and the blur keeps a likely value from falling just short of the observed.
Term term_of(double expected, const Shape& shape, double blur) {
  expected = std::min(expected, 1e10);  // As good as normal, and lgamma is still precise
  const double middle = std::floor(expected);
  const double stride = std::max(1.0, std::floor(std::sqrt(expected) / (blur > 0 ? 32 : 12)));
  const int parts = blur > 0 && stride == 1 ? 4 : 1;
  const double at_middle = boost::math::lgamma(middle + 1);
  Term term;
  for (const double direction : {1, -1}) {
    for (int step = direction > 0 ? 1 : 0;; ++step) {
      const double count = middle + direction * step * stride;
      if (count < 0) break;
      const double log_chance =
          (count - middle) * std::log(expected) - boost::math::lgamma(count + 1) + at_middle;
      if (log_chance < shape.least_log_chance) break;
      for (int part = 0; part < parts; ++part) {
        const double seen = std::max(0.0, count + direction * blur * (part + 0.5) / parts);
        const double value =
            deviation(shape.statistic, seen, expected) - shape.slope * (seen - expected);
        term.points.push_back({std::min(value, shape.highest), log_chance});
      }
    }
  }
  return term;
}

// Skew falls with the expected count, so a few dozen groups stand for any number of bins. What
// depends on the count goes as its inverse, and so each group expects the harmonic mean.
std::vector<Term> terms_of(std::vector<double> expected, const Shape& shape) {
  const auto rarest = std::ranges::min_element(expected);
  std::vector<Term> terms{term_of(*rarest, shape, expected.size() < 3 ? 1 : 0.5)};
  expected.erase(rarest);
  struct Group {
    double bins = 0;
    double inverses = 0;
  };
  std::map<std::int64_t, Group> groups;
  for (const double each : expected) {
    Group& group = groups[std::llround(40 / std::sqrt(std::sqrt(each)))];
    ++group.bins;
    group.inverses += 1 / each;
  }
  for (const auto& [key, group] : groups)
    terms.emplace_back(term_of(group.bins / group.inverses, shape, 0)).copies = group.bins;
  return terms;
}

// A term's chances, each multiplied by exp(tilt * value), and scaled to add up to 1.
struct Tilted {
  std::vector<double> chances;
  double log_scale = 0;
  double mean = 0;
};

Tilted tilted(const Term& term, double tilt) {
  const auto log_of = [&](const Term::Point& point) {
    return point.log_chance + tilt * point.value;
  };
  const double peak = log_of(std::ranges::max(term.points, {}, log_of));
  Tilted result;
  double sum = 0;
  for (const Term::Point& point : term.points)
    sum += result.chances.emplace_back(std::exp(log_of(point) - peak));
  for (std::size_t i = 0; i < term.points.size(); ++i)
    result.mean += (result.chances[i] /= sum) * term.points[i].value;
  result.log_scale = peak + std::log(sum);
  return result;
}

// The tilt that moves the mean of the sum to `observed`, or `least` if the mean is there already.
double tilt_for(const std::vector<Term>& terms, double observed, double least) {
  double low = least;
  double high = 1;
  for (int step = 0; step < 14; ++step) {
    const double middle = std::sqrt(low * high);
    double mean = 0;
    for (const Term& term : terms) mean += term.copies * tilted(term, middle).mean;
    (mean < observed ? low : high) = middle;
  }
  return low;
}

// Adds the logarithm of a tilted term's characteristic function at 0, step, 2 step and so on.
void add_spectrum(std::vector<std::complex<double>>& logs, const Term& term, double tilt,
                  double step) {
  const std::vector<double> chances = tilted(term, tilt).chances;
  std::vector<std::complex<double>> waves;
  std::vector<std::complex<double>> turns;
  for (std::size_t i = 0; i < chances.size(); ++i) {
    if (chances[i] < 1e-17) continue;
    waves.emplace_back(chances[i]);
    turns.push_back(std::polar(1.0, step * term.points[i].value));
  }
  for (std::complex<double>& log : logs) {
    std::complex<double> sum = 1e-300;
    for (std::size_t i = 0; i < waves.size(); ++i) {
      sum += waves[i];
      waves[i] *= turns[i];
    }
    log += term.copies * std::log(sum);
  }
}

}  // namespace

double poisson_log_tail(std::vector<double> expected, Statistic statistic, double slope,
                        double observed) {
  const double df = as_double(expected.size());
  const double spread = std::sqrt(2 * df);
  const Shape shape{statistic, slope, std::max(observed - df, 0.0) + 6 * spread + 10,
                    log_chi_square_tail(observed, expected.size()) - 30};
  const std::vector<Term> terms = terms_of(std::move(expected), shape);
  const double tilt = tilt_for(terms, observed, std::min(1 / spread, 0.2));
  double log_bound = -tilt * observed;  // Chernoff's
  for (const Term& term : terms)
    log_bound += term.copies * (tilted(term, tilt).log_scale - tilted(term, 0).log_scale);

  // The trapezoid rule is exact but for tails a whole period away. A little normal noise, added to
  // the statistic, makes the integrand die out.
  const double period = 5 * (10 + std::abs(log_bound)) / tilt;
  const double noise = 0.15 / tilt;
  const double step = 2 * std::numbers::pi / period;
  std::vector<std::complex<double>> logs(static_cast<std::size_t>(6 / noise / step));
  for (const Term& term : terms) add_spectrum(logs, term, tilt, step);
  double integral = 0;
  for (std::size_t k = 0; k < logs.size(); ++k) {
    const std::complex<double> s(tilt, step * as_double(k));
    const auto height = std::exp(logs[k] + noise * noise * s * s / 2.0 - (s - tilt) * observed) / s;
    integral += height.real() * (k == 0 ? 1 : 2) / period;
  }
  constexpr double precision = 1e-7;
  return std::min(0.0, log_bound + std::log(std::clamp(integral, precision, 1.0)));
}

}  // namespace kybos::stats
