#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

// Counts a batch of values that lie close together, eight kinds at a time.
//
// Each value becomes a byte with one bit set, that of its kind, and these are added up as a circuit
// would add them: each bit of a vector belongs to a binary counter of its own. Eight kinds take
// six instructions for each vector, where comparing with each would take sixteen.
namespace kybos::sample {

struct BitCounters {
  static constexpr std::size_t kinds = 8;
  // Digit d of every counter. Bit k of each byte counts kind k.
  alignas(64) std::array<std::array<std::uint8_t, 64>, 64> digits{};

  [[nodiscard]] std::uint64_t count(unsigned kind) const;
};

// Beyond so many kinds, adding 1 in an array is as quick. A byte can tell them apart.
std::size_t most_bit_kinds();

// `values` is a full column. The first counters take the kinds from `low` on, and so on.
void count_in_bits(const std::int16_t* values, std::int16_t low,
                   std::span<BitCounters* const> counters);

}  // namespace kybos::sample
