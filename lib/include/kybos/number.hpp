#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <string_view>

namespace kybos {

/// A face or a total. Overflow is an error, never a wrap.
using Value = std::int64_t;
/// An integer of any size.
using Integer = mpz_class;
/// An exact fraction. Every one that kybos returns is in lowest terms.
using Rational = mpq_class;

/// numerator / denominator in lowest terms, which GMP's own constructor does not ensure.
Rational fraction(const Integer& numerator, const Integer& denominator);

/// The nearest double. GMP's get_d truncates instead.
double to_double(const Rational& number);

/// Reads "3", "-0.25", "1e9", "1_000_000" or "5/9" exactly.
Rational parse_number(std::string_view text);

}  // namespace kybos
