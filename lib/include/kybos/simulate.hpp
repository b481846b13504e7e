#pragma once

#include <cstdint>
#include <vector>

#include "kybos/control.hpp"
#include "kybos/expression.hpp"
#include "kybos/tally.hpp"

namespace kybos {

/// What rolls the dice. The two give different counts for one seed.
enum class Engine {
  vector,  ///< SFC64 in vector registers
  boost,   ///< The plain reference: one die at a time, on Boost.Random's mt19937
};

/// One of `count` equal parts of a simulation, from 1. The tallies of all parts add up to the
/// tally of the whole.
struct Shard {
  std::uint64_t index = 1;
  std::uint64_t count = 1;

  bool operator==(const Shard&) const = default;
};

/// These fields and the expression decide the counts. Threads and processors do not.
struct Sampling {
  std::uint64_t trials = 10'000'000;
  std::uint64_t seed = 0;
  Engine engine = Engine::vector;
  Shard shard{};
};

/// Rolls every die of the expression, once for each trial, and counts the results.
Tally simulate(const Expression& roll, const Sampling& sampling = {}, const Control& control = {});

/// The same results as simulate() counts, one by one. With a `given`, it goes on until as many
/// trials are kept. Anything but a whole number comes as its code, which Expression::outcome()
/// reads.
std::vector<Value> roll(const Expression& roll, const Sampling& sampling,
                        const Control& control = {});

/// A seed from the operating system. It has at most 15 digits, which a spreadsheet keeps.
std::uint64_t random_seed();

}  // namespace kybos
