#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <vector>

#include "kybos/simulate.hpp"

// Simulations that outlast one process.
namespace kybos {

/// A simulation and its counts.
struct Simulation {
  Expression roll;
  Sampling sampling{};
  Tally tally{};
  /// For one that is saved: the versions of the random streams that its trials were rolled on.
  std::set<std::uint32_t> streams{};
};

/// Simulates each roll, and saves the counts so far about once a second, whole or not at all.
/// With `resume` it continues from the file if there is one, and the counts are those of an
/// unbroken run. A roll that has no depth then takes the file's. Without, it refuses to replace
/// another simulation or an unfinished one, unless it has `force`.
std::vector<Simulation> simulate_saving(const std::vector<Expression>& rolls,
                                        const Sampling& sampling, const std::filesystem::path& file,
                                        bool resume, const Control& control = {},
                                        bool force = false);

/// What a file holds, finished or not.
std::vector<Simulation> load_simulations(const std::filesystem::path& file,
                                         const Limits& limits = {});

/// Adds up saved shards. It refuses any that are repeated, damaged or from another simulation and,
/// unless `partial`, any that are missing or unfinished.
std::vector<Simulation> merge(const std::vector<std::filesystem::path>& files, bool partial = false,
                              const Limits& limits = {});

/// The trials that make every outcome's interval at level `alpha` at most `width` wide. A short
/// pilot run with other streams decides it, so the intervals of the main run keep their coverage.
std::uint64_t trials_for_precision(const Expression& roll, double width, double alpha,
                                   const Sampling& sampling, const Control& control = {});

}  // namespace kybos
