#include "sample/faces.hpp"

#include <algorithm>

namespace kybos::sample {
namespace {

Integer below(const Integer& bound, Source& source) {
  const std::size_t bits = mpz_sizeinbase(bound.get_mpz_t(), 2);
  while (true) {
    Integer drawn;
    for (std::size_t have = 0; have < bits; have += 64)
      drawn = (drawn << 64) + gmp_operand(source.up_to(highest_count));
    drawn >>= (64 - bits % 64) % 64;
    if (drawn < bound) return drawn;
  }
}

}  // namespace

std::size_t face_on_mark(const syntax::Die& die, std::uint64_t mark, Source& source) {
  const Integer point = (die.total() * gmp_operand(mark) + below(die.total(), source)) >> 64U;
  return static_cast<std::size_t>(std::ranges::upper_bound(die.ends, point) - die.ends.begin());
}

Value card_at(const syntax::Die& deck, Value place) {
  const auto end = std::upper_bound(deck.ends.begin(), deck.ends.end(), gmp_operand(place));
  const syntax::Face& face = deck.faces[static_cast<std::size_t>(end - deck.ends.begin())];
  const Value first = end == deck.ends.begin() ? 0 : to_value(*(end - 1));
  return face.values.low + (place - first) / to_value(face.weight);
}

}  // namespace kybos::sample
