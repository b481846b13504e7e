#include "sample/streams.hpp"

#include <random>

#include "kybos/simulate.hpp"
#include "sample/draw_kernels.hpp"

namespace kybos::sample {
namespace {

// One step of Steele, Lea and Flood's SplitMix64, which is a bijection.
std::uint64_t mix(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15U;
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

Streams streams_of(std::uint64_t key, std::uint64_t block) {
  Streams streams{.counter = 1};
  const std::uint64_t block_key = mix(key + mix(block));
  for (std::size_t lane = 0; lane < Streams::lanes; ++lane) {
    // The three words give back the lane, the block and the seed, in that order.
    streams.c[lane] = mix(block_key + lane);
    streams.b[lane] = block_key ^ mix(streams.c[lane]);
    streams.a[lane] = key ^ mix(streams.b[lane]);
  }
  std::array<std::uint64_t, 12 * Streams::lanes> warm_up{};  // As SFC64's author prescribes
  draw_kernels().words(streams, warm_up.data(), warm_up.size());
  return streams;
}

}  // namespace

Streams streams_for(std::uint64_t seed, std::uint64_t block) {
  return streams_of(mix(mix(seed) + stream_version), block);
}

Streams search_streams_for(std::uint64_t seed, std::uint64_t run) {
  return streams_of(mix(seed), run);
}

std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t index) {
  return mix(mix(~seed) + index);
}

}  // namespace kybos::sample

namespace kybos {

std::uint64_t random_seed() {
  std::random_device entropy;
  return (std::uint64_t{entropy()} << 16U) ^ entropy();
}

}  // namespace kybos
