// Chooses where a p-value comes from when rolls are many.
//
// The chi-square law is what textbooks and other programs use, and near the middle it is good. Far
// out it can be too small by a factor of 100,000, because a bin that expects 5 rolls gets 20 far
// more often than a normal variable would. So the law is checked against a truer tail, and stands
// only where the two are close.

#include "stats/tail.hpp"

#include <algorithm>

#include "base/arithmetic.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"

namespace kybos::stats {
namespace {

Tail chi_square_tail(double observed, std::size_t df) {
  return {log_chi_square_tail(observed, df), Method::chi_square};
}

// Whether the truer tail is below 1e-40. The likeliest way to get so far is that the rarest bin
// makes all of the excess, and its chance of that is at most exp(-G / 2).
bool is_beyond_doubt(double observed, std::size_t df, double rarest) {
  const double excess = observed - as_double(df) - 20 * std::sqrt(as_double(df));
  return excess > 0 && deviation(Statistic::g, rarest + std::sqrt(rarest * excess), rarest) > 220;
}

// There is nothing to check if p is above every usual level or far below, or if the counts are so
// large that their skew cannot matter.
bool needs_check(const Tail& law, double observed, std::size_t df, double rarest) {
  return law.log_p < std::log(0.1) && !is_beyond_doubt(observed, df, rarest) &&
         rarest < 10 * observed * observed * observed;
}

// A level is promised to within a factor of 1.5, and this leaves room for the truer tail's error.
bool is_sound(const Tail& law, const Tail& truer) {
  return truer.log_p <= law.log_p + std::log(1.4);
}

std::optional<Tail> exact_tail(const Multinomial& law, double observed, double most_steps) {
  const auto p = summed_tail(law, observed, most_steps);
  if (!p || *p == 0) return {};
  return Tail{std::log(*p), Method::exact};
}

// The commonest bin takes whatever rolls the others leave, so only those others are free. The fixed
// total also makes Pearson's statistic vary less than independent counts would, and the slope is
// the one that takes this part of the variance away.
Tail poisson_tail(const Multinomial& law, double observed) {
  std::vector<double> free = law.expected;
  const auto commonest = std::ranges::max_element(free);
  const double its_share = *commonest / as_double(law.rolls);
  free.erase(commonest);
  const double slope =
      law.statistic == Statistic::pearson
          ? as_double(free.size()) / as_double(law.rolls) / (1 + std::sqrt(its_share))
          : 0;
  return {poisson_log_tail(std::move(free), law.statistic, slope, observed), Method::poisson};
}

}  // namespace

Tail tail_of_many(const Multinomial& law, double observed) {
  const std::size_t df = law.expected.size() - 1;
  const Tail textbook = chi_square_tail(observed, df);
  if (!needs_check(textbook, observed, df, std::ranges::min(law.expected))) return textbook;

  // A short sum covers the smallest models, which are too coarse to approximate. A long one is
  // tried only once the chi-square law is in doubt.
  constexpr double short_sum = 1e5;
  constexpr double long_sum = 4e6;
  std::optional<Tail> truer = exact_tail(law, observed, short_sum);
  if (!truer) {
    truer = poisson_tail(law, observed);
    if (!is_sound(textbook, *truer)) truer = exact_tail(law, observed, long_sum).value_or(*truer);
  }
  return is_sound(textbook, *truer) ? textbook : *truer;
}

Tail tail_of_table(const std::vector<double>& expected, Statistic statistic, double observed) {
  const Tail textbook = chi_square_tail(observed, expected.size());
  if (!needs_check(textbook, observed, expected.size(), std::ranges::min(expected)))
    return textbook;
  Tail truer{poisson_log_tail(expected, statistic, 0, observed), Method::poisson};
  // A lone cell that stays empty gives a larger G than a Poisson count of 0 does, and there is no
  // lower count to blur that into. Chernoff's bound on both tails covers it.
  if (statistic == Statistic::g && expected.size() == 1 && observed >= 2 * expected[0])
    truer.log_p = std::max(truer.log_p, std::log(2) - observed / 2);
  return is_sound(textbook, truer) ? textbook : truer;
}

}  // namespace kybos::stats
