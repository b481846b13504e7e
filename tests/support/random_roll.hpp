#pragma once

#include <cstdint>
#include <string>

#include "support/support.hpp"

namespace kybos::test {

inline constexpr int random_roll_depth = 2;

// A random expression, and its distribution by brute force. The brute force lists every way in
// which the dice can fall, and shares no code with the parser or the engines.
struct RandomRoll {
  std::string text;
  Chances chances;
};

RandomRoll random_roll(std::uint64_t seed);

}  // namespace kybos::test
