#include "base/bit_matrix.hpp"

#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("rows of bits are counted and compared across the ends of limbs", "[base]") {
  constexpr std::size_t size = 200;
  BitMatrix multiples(size);
  for (std::size_t column = 0; column < size; ++column) {
    multiples.set_if(column % 2 == 0, 2, column);
    multiples.set_if(column % 3 == 0, 3, column);
  }
  CHECK((multiples.at(3, 99) && !multiples.at(2, 99)));
  CHECK(count_bits(multiples.row(1)) == 0);
  CHECK(count_bits(multiples.row(3)) == 67);
  for (std::size_t first = 0; first < size; ++first) {
    // There are 34 multiples of 6 in a row, and the tail leaves out those below `first`.
    CHECK(RowTail(multiples.row(2), first).count_common(multiples.row(3)) == 34 - (first + 5) / 6);
  }
}

}  // namespace kybos::test
