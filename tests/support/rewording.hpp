#pragma once

#include <cstdint>
#include <string>

#include "support/random_program.hpp"

namespace kybos::test {

// Ways to say the same thing in other words.
enum class Rewording { names, definitions, while_loops, brackets };

// The program with about half of the places reworded that can be. The seed chooses them.
std::string reworded(const RandomProgram& program, Rewording how, std::uint64_t seed);

}  // namespace kybos::test
