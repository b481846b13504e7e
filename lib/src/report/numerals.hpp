#pragma once

#include <string>

#include "kybos/report.hpp"

// Numbers as text.
namespace kybos {

// With a double's full precision, also outside a double's range.
std::string decimal(const Ways& ways);
std::string decimal(PValue p);

// For reading: "55.56%", with more digits where the share is close to 0, to 50% or to 1.
std::string percent(double share);
std::string percent(const Ways& ways);
// For reading: "5/9 (55.56%)", or only the percentage if the fraction is long.
std::string chance(const Rational& probability);
// For reading: a few significant digits.
std::string rounded(double number);
std::string rounded(const Ways& ways);
std::string rounded(PValue p);
// For reading: "1,234,567", or a few significant digits if it does not fit 64 bits.
std::string count_text(const Integer& count);

// The fraction in lowest terms if it is short, and otherwise nothing.
std::string short_fraction(const Ways& ways);

inline Ways ways_of(const Rational& number) { return {number.get_num(), number.get_den()}; }

}  // namespace kybos
