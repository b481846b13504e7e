#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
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
  // The chance of each outcome, such as "7", "3.5", "win" or "1 0", among the trials that are kept.
  std::map<std::string, Rational> chances;
  // The chance that every `given` holds, and that nothing fails.
  Rational kept;
  // The chance that a trial meets an error.
  Rational failing;
  // The forms that some trial reaches, and the causes of errors, as programs/events.cpp names them.
  std::set<std::string> events;
  std::shared_ptr<const programs::Node> tree;
};

// No trial fails, and there are at least two outcomes.
RandomProgram random_program(std::uint64_t seed);

// Some trials fail, and others do not.
RandomProgram failing_program(std::uint64_t seed);

}  // namespace kybos::test
