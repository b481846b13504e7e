#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#ifndef __SIZEOF_INT128__
#include <boost/multiprecision/cpp_int.hpp>
#endif

#include "kybos/number.hpp"

// Every conversion between 64-bit integers and GMP's.
//
// GMP takes and gives `long`. That has 32 bits in the browser and on Windows, where get_si() would
// silently lose the top of a Value. On macOS it has 64, but is not the type of a Value, which GMP's
// operators therefore refuse. Where `long` will do, these functions cost nothing.
namespace kybos {

// Wide holds any sum or product of two Values, so that overflow can be seen.
#ifdef __SIZEOF_INT128__
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;
#else
using Wide = boost::multiprecision::int128_t;
using UnsignedWide = boost::multiprecision::uint128_t;
#endif

inline constexpr Value lowest_value = std::numeric_limits<Value>::min();
inline constexpr Value highest_value = std::numeric_limits<Value>::max();
inline constexpr std::uint64_t highest_count = std::numeric_limits<std::uint64_t>::max();

// The two halves of an UnsignedWide.
inline std::uint64_t low_word(const UnsignedWide& number) {
  return static_cast<std::uint64_t>(number & highest_count);
}
inline std::uint64_t high_word(const UnsignedWide& number) {
  return static_cast<std::uint64_t>(number >> 64U);
}

// The number in a type that GMP's operators take. It is an Integer only where it has to be, so an
// inner loop allocates nothing.
template <std::integral T>
auto gmp_operand(T number) {
  using Long = std::conditional_t<std::is_signed_v<T>, long, unsigned long>;
  if constexpr (sizeof(T) <= sizeof(Long)) {
    return static_cast<Long>(number);
  } else {
    return Integer((Integer(static_cast<Long>(number >> 32U)) << 32U) +
                   static_cast<std::uint32_t>(number));
  }
}

template <std::integral T>
Integer to_integer(T number) {
  return gmp_operand(number);
}

inline bool fits_value(const Wide& number) {
  return number >= lowest_value && number <= highest_value;
}
inline bool fits_value(const Integer& number) {
  return number >= gmp_operand(lowest_value) && number <= gmp_operand(highest_value);
}
// Whether it is from 0 to 2^64 - 1.
inline bool fits_count(const Integer& number) {
  return number >= 0 && number <= gmp_operand(highest_count);
}

// The number modulo 2^64, which is the number itself if it fits.
inline std::uint64_t to_count(const Integer& number) {
  std::uint64_t size = mpz_getlimbn(number.get_mpz_t(), 0);
  if constexpr (GMP_NUMB_BITS < 64)
    size |= std::uint64_t{mpz_getlimbn(number.get_mpz_t(), 1)} << 32U;
  return number < 0 ? 0 - size : size;
}
inline Value to_value(const Integer& number) { return static_cast<Value>(to_count(number)); }

// A count as a size. One that no memory could hold stays too large, and does not wrap to a small
// one.
constexpr std::size_t to_size(std::uint64_t count) {
  return std::in_range<std::size_t>(count) ? static_cast<std::size_t>(count)
                                           : std::numeric_limits<std::size_t>::max();
}

// The 64-bit words that hold the number. Estimates count these, so that the limits refuse the same
// jobs on every platform.
inline std::size_t words_in(const Integer& number) {
  return (mpz_size(number.get_mpz_t()) * GMP_NUMB_BITS + 63) / 64;
}

}  // namespace kybos
