#pragma once

#include <cstddef>
#include <cstdint>

#include "sample/kernels.hpp"
#include "sample/streams.hpp"

// The kernels that turn the streams into dice.
namespace kybos::sample {

inline constexpr unsigned most_digits = 8;
inline constexpr std::size_t faces_slack = 16;

// Several dice from one 16-bit draw x: the base-`sides` digits of x * ways / 2^16. The draw is
// rejected if the remainder of that division is below 2^16 mod ways, which leaves every combination
// of faces exactly equally likely (Brackett-Rozinsky and Lemire, 2024).
struct Digits {
  std::uint16_t sides = 0;
  unsigned count = 1;
  // Two draws come from 32 bits by the same rule. That takes longer, and rejects far fewer.
  bool is_paired = false;

  // It is below 2^16.
  [[nodiscard]] unsigned ways() const {
    unsigned power = 1;
    for (unsigned i = 0; i < count; ++i) power *= sides;
    return power;
  }
};

// The dice of each lane, whose faces are from 0 to sides - 1.
struct Throw {
  Digits digits{};
  // If a lane takes only a share of a draw, the other shares go to later lanes. It must then have
  // just one draw, and add to nothing.
  unsigned from_each_draw = 1;
  unsigned draws = 1;
  std::uint16_t hits = 0;  // If it is not 0, a die scores 1 for a face below it, and else nothing
  std::int16_t first = 0;  // Is added to the score
};

struct DrawKernels {
  // Raw output, lane by lane and step by step. `count` is a multiple of 8.
  void (*words)(Streams&, std::uint64_t* out, std::size_t count);
  // out = the upper words of words * sides. False if a lower word may be below `sides`, which is
  // rare. `n` is any number, and is rounded up to a multiple of at most faces_slack.
  bool (*faces)(const std::uint64_t* words, std::uint32_t sides, std::uint32_t* out, std::size_t n);
  // out (+)= the score of a throw.
  void (*roll)(Streams&, const Throw&, bool adds, std::int16_t* out, std::size_t n);
  // out = one die from 1 to the lane's own sides. The two columns may be one.
  void (*roll_with_sides)(Streams&, const std::int16_t* sides, std::int16_t* out, std::size_t n);
};
const DrawKernels& draw_kernels();

}  // namespace kybos::sample
