#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "kybos/fairness.hpp"

// How likely a true model is to give a statistic at least as large as the one that was observed.
namespace kybos::stats {

// Rolls that fall into two or more bins, and the statistic that judges their counts.
struct Multinomial {
  std::vector<double> expected;
  std::uint64_t rolls;
  Statistic statistic;
};

struct Tail {
  double log_p;
  Method method;
};

// The tail where every bin expects 5 rolls or more. It is that of the chi-square law where the law
// is sound, and otherwise one of the two below.
Tail tail_of_many(const Multinomial& law, double observed);
// The same for a table with fixed margins, given what its free cells expect: those outside the row
// and the column of the commonest class.
Tail tail_of_table(const std::vector<double>& expected, Statistic statistic, double observed);

// Boost.Math's binomial law is slow beyond this many rolls, and later drifts.
inline constexpr std::uint64_t most_rolls_summed = 1'000'000'000;

// The exact tail, summed over all tallies. It is empty if that would take too many steps or rolls.
std::optional<double> summed_tail(const Multinomial& law, double observed,
                                  double most_steps = HUGE_VAL);

// The logarithm of the tail if the counts were independent Poisson variables, and the statistic
// lost `slope` for each roll that they have too many.
double poisson_log_tail(std::vector<double> expected, Statistic statistic, double slope,
                        double observed);

}  // namespace kybos::stats
