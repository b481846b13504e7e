#pragma once

#include <cstdint>
#include <vector>

#include "sample/draw_kernels.hpp"

// Plans how a lane gets its dice from draws. The plan decides the counts of a seed, so it is made
// in whole numbers, and is the same on every processor.
namespace kybos::sample {

// The most sides that a die can have to come from a draw, and the highest score of a throw.
inline constexpr std::uint64_t most_short = 32767;

struct RepeatedThrow {
  Throw each;
  std::uint64_t times = 1;
};

// Throws that roll so many dice in all. Only the first may share its draws among lanes.
std::vector<RepeatedThrow> throws_for(std::uint16_t sides, std::uint64_t dice);

}  // namespace kybos::sample
