#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace kybos::sample {

// Names the mapping from seed to counts in saved files. A major release may change what a seed
// rolls, and then gives it a new number. The number goes into every stream, so that a saved run
// goes on with dice that are independent of those it has.
inline constexpr std::uint32_t stream_version = 2;

// Trials are cut into blocks, and each block has streams of its own.
inline constexpr std::uint64_t block_trials = 1U << 16U;

// Eight generators that step together: Chris Doty-Humphrey's SFC64. A step gives 512 bits whatever
// the width of the processor's vectors.
struct Streams {
  static constexpr std::size_t lanes = 8;
  using State = std::array<std::uint64_t, lanes>;

  State a;
  State b;
  State c;
  std::uint64_t counter;
};

// Different (seed, block, lane) give different states. Since the counter is part of the state and
// the step can be undone, no two streams meet within 2^64 steps.
Streams streams_for(std::uint64_t seed, std::uint64_t block);
// A search counts nothing, so its streams have no version. The catalogue cites the seeds that find
// its records.
Streams search_streams_for(std::uint64_t seed, std::uint64_t run);

// A seed for the index-th of several simulations that should be independent.
std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index);

}  // namespace kybos::sample
