#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sample/roller.hpp"
#include "sample/source.hpp"

namespace kybos::sample {

// Remembers what the Roller made of the dice of earlier trials, as a tree that forks at each die.
// A later trial still rolls every die, but if they fall as they have before, it is spared the
// arithmetic. That suits a roll of a few small dice, which can fall in only a few thousand ways.
class Shortcuts final : private Source {
 public:
  Shortcuts(StreamSource& source, Meter meter)
      : source_(source), meter_(meter), roller_(*this, meter) {}

  // Rolls trials into `results` until one leaves the known ways, and returns how many it rolled.
  // That one has then drawn nothing.
  std::size_t follow(std::span<Value> results);
  // Rolls one trial with the Roller, and remembers its way if there is room.
  Value explore(const syntax::Node& root);
  [[nodiscard]] bool is_full() const { return is_full_; }

 private:
  // A die to roll, a result, or a place that no trial has reached.
  struct Fork {
    Value value = 0;  // The result, or the place of the fork that follows the die's first face
    std::uint32_t sides = 0;
    bool is_result = false;
  };

  // The Roller draws through these, which pass on the source's draws and walk the tree with them.
  void start(std::uint64_t seed, std::uint64_t block) override { source_.start(seed, block); }
  std::uint64_t up_to(std::uint64_t most) override;

  StreamSource& source_;
  Meter meter_;
  Roller roller_;
  std::vector<Fork> forks_ = std::vector<Fork>(1);
  std::size_t explored_ = 0;  // The fork that the Roller has reached
  bool is_full_ = false;
};

}  // namespace kybos::sample
