#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "design/word.hpp"

namespace kybos::design {

// One slow lowering of the temperature, from a random word.
struct Cooling {
  Word segment;
  double fraction = 0;  // Of the way from hot to cold
};

// All that an annealing search needs in order to go on.
struct Checkpoint {
  std::string problem;  // Its name
  std::uint64_t seed = 0;
  std::uint64_t started = 0;                    // Coolings so far
  std::map<std::uint64_t, Cooling> unfinished;  // By their number
  Word best;
  std::int64_t best_energy = 0;
};

void save_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint);

// Fails unless it is a checkpoint of this problem, whose segments hold each die `copies` times.
Checkpoint load_checkpoint(const std::filesystem::path& path, const std::string& problem,
                           std::size_t dice, std::size_t copies);

// For a search that is about to start: whether the file already has its success, with its seed.
// It fails if the file holds any other search, unless that is to be replaced by `force`.
bool is_same_success(const std::filesystem::path& path, const Checkpoint& start, bool force);

}  // namespace kybos::design
