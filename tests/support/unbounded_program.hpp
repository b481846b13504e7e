#pragma once

#include <cstdint>
#include <string>

namespace kybos::test {

// A random program whose loop has counters with no bound, and a twin that has no such loop.
struct UnboundedProgram {
  std::string text;
  // The twin gives the same result if the loop ends within `turns` turns. It gives a tuple: 1 if it
  // did, and then the result's parts.
  std::string twin;
};

UnboundedProgram unbounded_program(std::uint64_t seed, int turns);

}  // namespace kybos::test
