#pragma once

#include "design/word_annealer.hpp"
#include "kybos/search.hpp"

namespace kybos::design {

// Runs coolings on every thread until one reaches energy 0 or the time is up. Returns the best
// segment, in which each die stands `copies` times.
Word cool(const Pairings& pairings, const Symmetry& symmetry, std::size_t copies,
          const TournamentSearch& search, const Control& control);

}  // namespace kybos::design
