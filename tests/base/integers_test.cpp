// On a 64-bit Linux these hold trivially. They are for the platforms with another `long`.

#include "base/integers.hpp"

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("64-bit integers go to GMP and back whole", "[base]") {
  for (const Value value : {lowest_value, Value{-4'294'967'297}, Value{-1}, Value{0},
                            Value{2'147'483'648}, Value{4'294'967'296}, highest_value}) {
    const Integer written(std::to_string(value));
    CHECK(to_integer(value) == written);
    CHECK(fits_value(written));
    CHECK(to_value(written) == value);
  }
  const Integer two_to_64("18446744073709551616");
  CHECK(to_integer(highest_count) == two_to_64 - 1);
  CHECK(to_count(two_to_64 - 1) == highest_count);
  CHECK((fits_count(two_to_64 - 1) && !fits_count(two_to_64) && !fits_count(Integer(-1))));
  CHECK((!fits_value(Integer(two_to_64 / 2)) && !fits_value(Integer(-two_to_64 / 2 - 1))));
  CHECK((words_in(two_to_64 - 1) == 1 && words_in(two_to_64) == 2));
}

TEST_CASE("a product with any 64-bit integer is added", "[base]") {
  for (const Value factor : {lowest_value, Value{-3}, Value{0}, Value{1} << 32U, highest_value}) {
    Integer sum = 5;
    add_product(sum, Integer(-7), factor);
    CHECK(sum == 5 - 7 * Integer(std::to_string(factor)));
  }
}

TEST_CASE("a product of two words keeps both halves", "[base]") {
  // (2^64 - 1)^2 = 2^128 - 2^65 + 1.
  const UnsignedWide square = UnsignedWide{highest_count} * highest_count;
  CHECK(high_word(square) == highest_count - 1);
  CHECK(low_word(square) == 1);
}

TEST_CASE("arguments past 32 bits are not cut", "[base]") {
  constexpr std::uint64_t two_to_32 = std::uint64_t{1} << 32U;
  CHECK(power(0, two_to_32) == 0);
  CHECK(power(-1, two_to_32 + 1) == -1);
  CHECK(binomial(two_to_32 + 1, 2) == Integer("9223372039002259456"));
  CHECK(binomial(two_to_32 + 1, two_to_32) == Integer("4294967297"));
  CHECK(is_prime(4'294'967'311));        // The first prime above 2^32
  CHECK_FALSE(is_prime(4'294'967'299));  // 2^32 + 3 = 7 * 613566757
  CHECK(to_size(two_to_32 + 1) > 1);
  const Control unlimited{.limits = {.memory = 1e30}};
  require_error([&] { Budget(unlimited).reserve(1e20); }, "can address", Error::Kind::limit);
}

TEST_CASE("faces and weights past 32 bits are exact", "[base]") {
  const Distribution die = exact("d{-5000000000:3000000000, 7000000000:9000000000}");
  CHECK(die.mean() == Integer("4000000000"));
  CHECK(die.weight(7'000'000'000) == Integer("9000000000"));
  CHECK(exact("5000000000d1").min() == 5'000'000'000);
}

}  // namespace kybos::test
