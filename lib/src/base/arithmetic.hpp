#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "kybos/number.hpp"

// The arithmetic that several modules need: on 64-bit values without overflow, on big integers and
// fractions, and from the text of a number.
namespace kybos {

// high - low, which may not fit a Value.
constexpr std::uint64_t gap(Value low, Value high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

// low + steps, where the result is known to fit.
constexpr Value advance(Value low, std::uint64_t steps) {
  return static_cast<Value>(static_cast<std::uint64_t>(low) + steps);
}

// Estimates of size and time are made in doubles, which cannot wrap.
template <typename Number>
constexpr double as_double(Number number) {
  return static_cast<double>(number);
}

// The first number from `low` on of which `holds` is true, or `end` if there is none before that.
// It must stay true from there on.
template <typename Predicate>
std::uint64_t first_where(std::uint64_t low, std::uint64_t end, Predicate holds) {
  while (low < end) {
    const std::uint64_t middle = low + (end - low) / 2;
    if (holds(middle))
      end = middle;
    else
      low = middle + 1;
  }
  return low;
}

// How many of some rising numbers are below this one. Unlike std::lower_bound it does not branch on
// them, since for a random number the processor would guess half of those branches wrongly.
inline std::size_t count_below(std::span<const std::uint64_t> rising, std::uint64_t number) {
  std::size_t below = 0;
  for (std::size_t left = rising.size(); left > 0; left /= 2)
    below += (left - left / 2) & (0 - std::size_t{rising[below + (left - 1) / 2] < number});
  return below;
}

// sum += a * b, without the temporary that GMP's operators would make.
inline void add_product(Integer& sum, const Integer& a, const Integer& b) {
  mpz_addmul(sum.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t());
}

inline void add_product(Integer& sum, const Integer& a, Value b) {
  const std::uint64_t size = b < 0 ? gap(b, 0) : gap(0, b);
  if (!std::in_range<unsigned long>(size)) return add_product(sum, a, to_integer(b));
  (b < 0 ? mpz_submul_ui : mpz_addmul_ui)(sum.get_mpz_t(), a.get_mpz_t(),
                                          static_cast<unsigned long>(size));
}

inline bool divides(const Integer& divisor, const Integer& number) {
  return mpz_divisible_p(number.get_mpz_t(), divisor.get_mpz_t()) != 0;
}

// number /= divisor, where that is known to leave no remainder. It is quicker than the operator.
inline void divide_exactly(Integer& number, std::uint32_t divisor) {
  mpz_divexact_ui(number.get_mpz_t(), number.get_mpz_t(), divisor);
}

inline Integer floor_of(const Rational& number) {
  Integer whole;
  mpz_fdiv_q(whole.get_mpz_t(), number.get_num_mpz_t(), number.get_den_mpz_t());
  return whole;
}
inline Integer ceiling_of(const Rational& number) { return -floor_of(-number); }

Integer power(const Integer& base, std::uint64_t exponent);
// The ways to choose k of n.
Integer binomial(const Integer& n, std::uint64_t k);
Integer binomial(std::uint64_t n, std::uint64_t k);
// Of its size, which is not 0.
double log2_of(const Integer& number);
bool is_prime(Value number);

// The double nearest to numerator / denominator, with no gcd taken. The denominator is positive.
double ratio(const Integer& numerator, const Integer& denominator);
// The same but for its last digits, and far quicker for long numbers.
double rough_ratio(const Integer& numerator, const Integer& denominator);

// Fractions as whole numbers over one positive denominator.
struct ScaledFractions {
  std::vector<Integer> numerators;
  Integer denominator;
};
// Uses the least common denominator. That can be as long as all the others together, so
// `check_size` sees it whenever it grows, and may throw.
ScaledFractions scale_to_whole(std::span<const Rational> fractions,
                               const std::function<void(const Integer&)>& check_size = {});

// As parse_number, but empty where that throws.
std::optional<Rational> try_number(std::string_view text);
// The number that `read` finds in the text, or a hundredth of it if a percent sign follows.
template <typename Read>
std::optional<Rational> with_percent(std::string_view text, Read read) {
  if (!text.ends_with('%')) return read(text);
  const std::optional<Rational> number = read(trim(text.substr(0, text.size() - 1)));
  return number ? std::optional<Rational>(*number / 100) : std::nullopt;
}

// The number with all its decimal places, such as "-0.25" or "7", or as a fraction if they never
// end.
std::string decimal_text(const Rational& number);

// The number as a Value, if it is whole and fits.
std::optional<Value> whole_value(const std::optional<Rational>& number);

}  // namespace kybos
