#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "kybos/simulate.hpp"
#include "sample/meter.hpp"
#include "sample/source.hpp"
#include "sample/tallier.hpp"

namespace kybos::sample {

// Plays one program on one thread, a batch of at most batch_lanes trials at a time.
class Sampler {
 public:
  Sampler() = default;
  virtual ~Sampler() = default;
  Sampler(const Sampler&) = delete;
  Sampler& operator=(const Sampler&) = delete;

  virtual void start(std::uint64_t seed, std::uint64_t block) = 0;
  // A trial that a `given` discards is made again here, and is only counted as discarded below.
  virtual void roll(std::span<Value> results) = 0;
  virtual void count(std::size_t trials, Tallier& tallier) = 0;
};

// One die at a time, on Boost.Random.
std::unique_ptr<Sampler> reference_sampler(const program::ProgramPtr& program, Meter meter);
// Thousands of trials at a time. Wider lanes give the same results, more slowly.
std::unique_ptr<Sampler> lane_sampler(const program::ProgramPtr& program, Meter meter,
                                      int least_bits = 16);
std::unique_ptr<Sampler> make_sampler(const program::ProgramPtr& program, Engine engine,
                                      Meter meter);

// The blocks from `first` up to but not including `end`.
struct Blocks {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};
// The blocks of the sampling's shard. Fails if the sampling makes no sense.
Blocks blocks_of(const Sampling& sampling);
// The trials in some blocks of a simulation of `trials` in all.
std::uint64_t trials_in(Blocks blocks, std::uint64_t trials);

// Calls batch(size) for each batch of a block, in a simulation of `trials` in all.
template <typename Function>
void for_each_batch(std::uint64_t block, std::uint64_t trials, Function batch) {
  for (std::uint64_t left = trials_in({block, block + 1}, trials); left > 0;) {
    const std::size_t size = std::min<std::uint64_t>(left, batch_lanes);
    batch(size);
    left -= size;
  }
}

Tally simulate_blocks(const program::ProgramPtr& program, const Sampling& sampling, Blocks blocks,
                      const Control& control);

// The memory that a tally takes.
double bytes_of(const Tally& tally);

}  // namespace kybos::sample
