// The test of a real die's counts, which must also hold when rolls are few.

#include <algorithm>
#include <boost/random/binomial_distribution.hpp>
#include <cmath>
#include <span>

#include "core/budget.hpp"
#include "core/fail.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"
#include "stats/resample.hpp"

namespace kybos::stats {
namespace {

// Two bins: the statistic falls towards the expected count and rises past it, so each tail is found
// by bisection.
double binomial_p(const Fit& fit, std::uint64_t rolls, Statistic statistic) {
  const auto tail = [&](double own, double other) {
    auto low = static_cast<std::uint64_t>(std::ceil(own * (1 - 1e-14)));
    for (std::uint64_t high = rolls + 1; low < high;) {
      const std::uint64_t k = low + (high - low) / 2;
      if (as_extreme(
              deviation(statistic, real(k), own) + deviation(statistic, real(rolls - k), other),
              fit.statistic))
        high = k;
      else
        low = k + 1;
    }
    return binomial_tail(low, rolls, own / (own + other));
  };
  return tail(fit.bins[0].expected, fit.bins[1].expected) +
         tail(fit.bins[1].expected, fit.bins[0].expected);
}

// Adds up the chance of every tally that is as extreme as the observed one.
class Enumeration {
 public:
  Enumeration(const Fit& fit, std::uint64_t rolls, Statistic statistic) : observed_(fit.statistic) {
    for (const Bin& bin : fit.bins) {
      auto& terms = terms_.emplace_back();
      double log_weight = 0;  // Of share^k / k!
      for (std::uint64_t k = 0; k <= rolls; ++k) {
        terms.push_back({deviation(statistic, real(k), bin.expected), log_weight});
        log_weight += std::log(bin.expected / real(rolls) / real(k + 1));
      }
    }
    Term start;
    for (std::uint64_t k = 2; k <= rolls; ++k) start.log_weight += std::log(real(k));
    visit(0, rolls, start);
  }

  [[nodiscard]] double p_value() const { return all_extreme_ ? 1 : p_value_; }

 private:
  struct Term {
    double deviation = 0;
    double log_weight = 0;
  };

  void visit(std::size_t bin, std::uint64_t left, Term sum) {
    const bool last = bin + 1 == terms_.size();
    for (std::uint64_t k = last ? left : 0; k <= left; ++k) {
      const Term next{sum.deviation + terms_[bin][k].deviation,
                      sum.log_weight + terms_[bin][k].log_weight};
      if (!last)
        visit(bin + 1, left - k, next);
      else if (as_extreme(next.deviation, observed_))
        p_value_ += std::exp(next.log_weight);
      else
        all_extreme_ = false;
    }
  }

  std::vector<std::vector<Term>> terms_;
  double observed_;
  double p_value_ = 0;
  bool all_extreme_ = true;  // Their chances add up to 1, whatever the rounding
};

double multinomial_log_p(const Fit& fit, std::uint64_t rolls, const TestOptions& options,
                         Budget& budget) {
  const double cost = 60 * real(fit.bins.size());
  budget.expect(cost * real(options.trials));
  return simulated_log_p(fit.statistic, options.trials, options.seed, [&](auto& generator) {
    budget.spend(cost);
    auto left = static_cast<std::int64_t>(rolls);
    double expected_left = real(rolls);
    double statistic = 0;
    for (const Bin& bin : fit.bins) {
      std::int64_t count = left;
      if (&bin != &fit.bins.back() && left > 0 && bin.expected < expected_left) {
        count = boost::random::binomial_distribution<std::int64_t>(
            left, bin.expected / expected_left)(generator);
      }
      statistic += deviation(options.statistic, real(count), bin.expected);
      left -= count;
      expected_left -= bin.expected;
    }
    return statistic;
  });
}

// The p-value of the most extreme tally: every roll in one of the least likely bins.
double smallest_p(const std::vector<Bin>& bins, double rolls) {
  const double least = std::ranges::min(bins, {}, &Bin::expected).expected;
  const auto ties =
      std::ranges::count_if(bins, [&](const Bin& bin) { return as_extreme(least, bin.expected); });
  return real(ties) * std::pow(least / rolls, rolls);
}

}  // namespace

Binning binning_for(const Distribution& model, double rolls) {
  constexpr double many = 150;
  constexpr double most_bins = 200;
  double thin = 0;  // The rolls expected in outcomes that would have to be pooled
  for (const Outcome& outcome : model) {
    const double expected = rolls * ratio(outcome.weight, model.total());
    if (expected < 5 * (1 - 1e-12)) thin += expected;
  }
  const double size = real(model.size());
  std::vector<Bin> bins = pool(model, rolls, 5);
  if (rolls >= many && (bins.size() > 1 || rolls > 1e9) &&
      (thin <= rolls / 5 || rolls / 5 >= most_bins))
    return {bins, true};
  // An exact or simulated p-value needs no pooling. Far tails are pooled only for the sake of
  // power.
  const double least = size > most_bins ? rolls / most_bins : std::min(1.0, rolls / size / 2);
  bins = pool(model, rolls, least);
  return {bins.size() > 1 ? bins : pool(model, rolls, 1e-200), false};
}

}  // namespace kybos::stats

namespace kybos {

Fit test_counts(const Tally& tally, const Distribution& model, const TestOptions& options,
                const Control& control) {
  using namespace stats;
  if (options.trials == 0) fail("--trials must be at least 1.");
  const std::uint64_t rolls = tally.trials();
  const Binning binning = binning_for(model, real(rolls));
  Fit fit = fit_bins(tally, model, binning.bins, options.statistic, options.alpha);
  if (!fit.impossible.empty() || fit.df == 0 || rolls == 0) return fit;

  constexpr double most_steps = 2e7;
  double tallies = 1;  // A bound on the steps of the enumeration: C(rolls + bins, bins - 1)
  for (std::size_t i = 1; i <= fit.df && tallies <= most_steps; ++i)
    tallies *= real(rolls + 1 + i) / real(i);
  const auto take_exact = [&](double p) {
    if (p > 0) conclude(fit, std::log(p), Method::exact, options.alpha);  // Else it underflowed.
  };
  if (fit.df == 1 && rolls <= 1'000'000'000) {
    take_exact(binomial_p(fit, rolls, options.statistic));
  } else if (!binning.many_rolls && tallies <= most_steps) {
    take_exact(Enumeration(fit, rolls, options.statistic).p_value());
  } else if (!binning.many_rolls) {
    Budget budget(control, ", or lower --trials");
    conclude(fit, multinomial_log_p(fit, rolls, options, budget), Method::simulated, options.alpha);
  }
  if (smallest_p(fit.bins, real(rolls)) > options.alpha) fit.verdict = Verdict::too_few_rolls;
  return fit;
}

}  // namespace kybos
