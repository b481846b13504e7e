#pragma once

#include "kybos/long_run.hpp"
#include "sample/sampler.hpp"

namespace kybos {

// A simulation runs its blocks in order, so its counts say how far it has come.
sample::Blocks remaining_blocks(const Simulation& simulation);
bool is_finished(const Simulation& simulation);

// Writes the file that load_simulations reads.
void save_simulations(const std::filesystem::path& file,
                      const std::vector<Simulation>& simulations);

// What tells two saved simulations apart, other than the number of the shard. Empty if nothing
// does.
std::string difference(const std::vector<Simulation>& a, const std::vector<Simulation>& b);

}  // namespace kybos
