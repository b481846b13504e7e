#pragma once

#include <cstddef>
#include <cstdint>

#include "sample/streams.hpp"

// Counts the dice of a pool that hit, sixteen to a lane at a time, without finding their faces.
//
// A die is a point from 0 to 1, whose binary digits are random bits, and it hits if the point is
// below the share of its faces that hit. A plane is one digit of many dice. Each plane settles
// half of the dice that are still in doubt, so that only those few need further digits.
namespace kybos::sample {

// Some binary digits of the share, as a number.
struct Planes {
  static constexpr unsigned most = 4;

  unsigned digits = 0;
  unsigned count = 0;
  bool are_last = false;  // Only zeros follow, so a die that matches them all is a miss
};

// Rolls that many digits of the dice that are in doubt, of which every lane has at least `fewest`.
// It adds to the hits, and returns whether any die is still in doubt.
bool roll_planes(Streams& streams, Planes planes, std::int16_t fewest, std::int16_t* in_doubt,
                 std::int16_t* hits, std::size_t n);

}  // namespace kybos::sample
