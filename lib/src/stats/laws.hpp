#pragma once

#include <cstddef>
#include <cstdint>

// Probability laws from Boost.Math, guarded where its releases throw or go wrong.
namespace kybos::stats {

// The natural logarithm of the chance that a chi-square variable is at least x.
double log_chi_square_tail(double x, std::size_t df);
// The x that a chi-square variable exceeds with this chance.
double chi_square_point(double tail, std::size_t df);
// The chance that a chi-square test at this level rejects, given its non-centrality.
double rejection_chance(double non_centrality, std::size_t df, double alpha);
// The z that a standard normal variable exceeds with this chance.
double normal_point(double tail);
// The chance of at least k hits in n trials.
double binomial_tail(std::uint64_t k, std::uint64_t n, double p);

// Fails unless 0 < level < 1.
void check_level(double level, const char* parameter = "alpha");

}  // namespace kybos::stats
