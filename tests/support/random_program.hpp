#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "kybos/number.hpp"

namespace kybos::test {

namespace programs {
struct Node;
}

inline constexpr int random_program_depth = 2;

// A random program, and its distribution by brute force. The brute force lists every way in which
// the dice can fall, and shares no code with the parser or the engines.
struct RandomProgram {
  std::string text;
  // The chance of each outcome, such as "7", "win" or "1 0", among the trials that are kept.
  std::map<std::string, Rational> chances;
  // The chance that every `given` holds. It is never 0.
  Rational kept;
  std::shared_ptr<const programs::Node> tree;
};

RandomProgram random_program(std::uint64_t seed);

}  // namespace kybos::test
