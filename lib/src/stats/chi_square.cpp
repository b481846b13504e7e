#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"
#include "stats/tail.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::stats {
namespace {

// Each bin is sure of its share of what is listed, and the rest of the rolls may be expected
// anywhere. Both statistics are least if those go to the bins that are furthest above their share,
// until all of these have the same ratio of observed to expected. The true expected counts are
// among the possible ones, so the statistic is then at most the true model's.
void expect_nearest_counts(std::vector<Bin>& bins, double rolls, double shortfall) {
  std::vector<Bin*> by_excess;
  for (Bin& bin : bins) {
    bin.expected *= 1 - shortfall;
    if (bin.observed > 0) by_excess.push_back(&bin);
  }
  const auto coverage = [](const Bin* bin) { return bin->expected / as_double(bin->observed); };
  std::ranges::sort(by_excess, {}, coverage);
  double expected = rolls * shortfall;
  double observed = 0;
  for (const Bin* bin : by_excess) {
    if (observed > 0 && coverage(bin) >= expected / observed) break;
    expected += bin->expected;
    observed += as_double(bin->observed);
  }
  for (Bin* bin : by_excess)
    bin->expected = std::max(bin->expected, as_double(bin->observed) * expected / observed);
}

}  // namespace

Distribution as_distribution(const Tally& tally) {
  std::vector<Outcome> outcomes;
  for (const auto& [value, count] : tally.counts()) outcomes.push_back({value, to_integer(count)});
  const Distribution shares(std::move(outcomes));
  return Coding::type(tally) ? Coding::typed(shares, Coding::type(tally)) : shares;
}

Fit test_against(const Tally& tally, const Distribution& model,
                 const std::function<Fit(const Tally&, const Distribution&)>& test) {
  const auto [counts, listed] = pooled(tally, model);
  Fit fit = test(counts, listed);
  fit.impossible.clear();
  const program::ResultType& own = type_beside(tally, Coding::type(model));
  const bool has_tail = model.tail().weight > 0 && !fit.bins.empty();
  for (const auto& [rolled, count] : tally.counts()) {
    const std::optional<Value> code = Coding::type(model).code_of(rolled, own);
    if (!code || !may_occur(model, *code)) {
      fit.impossible.push_back(rolled);
    } else if (has_tail) {
      fit.bins.front().low = std::min(fit.bins.front().low, *code);
      fit.bins.back().high = std::max(fit.bins.back().high, *code);
    }
  }
  return fit;
}

Chances chances_of(const Distribution& distribution) {
  Chances chances;
  chances.reserve(distribution.size());
  for (const auto& [value, weight] : distribution)
    chances.push_back({value, ratio(weight, distribution.total())});
  return chances;
}

std::vector<Bin> pool(const Chances& model, double rolls, double least) {
  // An expected count of exactly 5 may come out a rounding error short.
  const double enough = least * (1 - 1e-12);
  std::vector<Bin> bins;
  for (const Chance& outcome : model) {
    if (bins.empty() || bins.back().expected >= enough) bins.push_back({.low = outcome.value});
    bins.back().high = outcome.value;
    bins.back().expected += rolls * outcome.share;
  }
  if (bins.size() > 1 && bins.back().expected < enough) {
    const Bin last = bins.back();
    bins.pop_back();
    bins.back().high = last.high;
    bins.back().expected += last.expected;
  }
  return bins;
}

std::vector<double> expected_in(const std::vector<Bin>& bins) {
  std::vector<double> expected;
  for (const Bin& bin : bins) expected.push_back(bin.expected);
  return expected;
}

Fit fit_bins(const Tally& tally, const Distribution& model, std::vector<Bin> bins,
             Statistic statistic, double alpha, double shortfall) {
  check_level(alpha);
  Fit fit{.bins = std::move(bins)};
  fit.df = fit.bins.size() - 1;
  auto bin = fit.bins.begin();
  const Outcome* outcome = model.begin();
  for (const auto& [value, count] : tally.counts()) {
    while (outcome != model.end() && outcome->value < value) ++outcome;
    if (outcome == model.end() || outcome->value != value) {
      fit.impossible.push_back(value);
      continue;
    }
    while (bin->high < value) ++bin;
    bin->observed += count;
  }
  if (!fit.impossible.empty()) {
    fit.statistic = std::numeric_limits<double>::infinity();
    conclude(fit, -fit.statistic, Method::exact, alpha);
  } else if (tally.trials() > 0 && (fit.df > 0 || model.size() == 1)) {
    if (shortfall > 0 && fit.df > 0)
      expect_nearest_counts(fit.bins, as_double(tally.trials()), shortfall);
    for (const Bin& each : fit.bins)
      fit.statistic += deviation(statistic, as_double(each.observed), each.expected);
    conclude(fit, log_chi_square_tail(fit.statistic, fit.df), Method::chi_square, alpha);
  }
  return fit;
}

void conclude(Fit& fit, double log_p, Method method, double alpha) {
  fit.log_p = std::min(log_p, 0.0);
  fit.p_value = std::exp(fit.log_p);
  fit.method = method;
  fit.verdict = fit.log_p <= std::log(alpha) ? Verdict::rejected : Verdict::consistent;
}

std::vector<double> holm_logs(const std::vector<double>& log_p) {
  std::vector<std::size_t> order(log_p.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return log_p[i]; });
  std::vector<double> adjusted(log_p.size());
  double running = -std::numeric_limits<double>::infinity();
  std::size_t left = order.size();
  for (const std::size_t i : order) {
    running = std::max(running, log_p[i] + std::log(as_double(left--)));
    adjusted[i] = std::min(running, 0.0);
  }
  return adjusted;
}

std::vector<double> adjust_by_holm(const std::vector<Fit*>& fits, double alpha) {
  std::vector<double> log_p;
  for (const Fit* fit : fits) log_p.push_back(fit->log_p);
  std::vector<double> adjusted = holm_logs(log_p);
  for (std::size_t i = 0; i < fits.size(); ++i) {
    if (fits[i]->verdict == Verdict::rejected && adjusted[i] > std::log(alpha))
      fits[i]->verdict = Verdict::consistent;
  }
  return adjusted;
}

}  // namespace kybos::stats

namespace kybos {

std::string_view to_string(Verdict verdict) {
  if (verdict == Verdict::too_few_rolls) return "too few rolls";
  return verdict == Verdict::rejected ? "rejected" : "consistent";
}

std::string_view to_string(Method method) {
  constexpr std::array names{"chi-square", "exact", "simulated", "poisson"};
  return names.at(static_cast<std::size_t>(method));
}

Fit chi_square(const Tally& tally, const Distribution& model, double alpha) {
  using namespace stats;
  return test_against(tally, model, [&](const Tally& counts, const Distribution& listed) {
    std::vector<Bin> bins = pool(chances_of(listed), as_double(counts.trials()), 5);
    const Multinomial law{expected_in(bins), counts.trials(), Statistic::pearson};
    Fit fit = fit_bins(counts, listed, std::move(bins), law.statistic, alpha, shortfall(model));
    if (fit.impossible.empty() && fit.df > 0) {
      const Tail tail = tail_of_many(law, fit.statistic);
      conclude(fit, tail.log_p, tail.method, alpha);
    }
    return fit;
  });
}

std::vector<double> holm(const std::vector<double>& p_values) {
  std::vector<double> logs;
  for (const double p : p_values) {
    if (!(p >= 0 && p <= 1)) fail("{} is not a p-value.", p);
    logs.push_back(std::log(p));
  }
  std::vector<double> adjusted = stats::holm_logs(logs);
  for (double& p : adjusted) p = std::exp(p);
  return adjusted;
}

}  // namespace kybos
