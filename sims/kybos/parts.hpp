#pragma once

#include <optional>
#include <string>
#include <vector>

#include "invocation.hpp"

// How a simulation is shared among the ranks of kybos-mpi, and among their files.
namespace kybos::cli {

// The file of one of several parts or ranks, which are numbered from 1 here.
std::string numbered_file(const std::string& save, std::uint64_t number);

// The run's shard is cut into parts, each with a file of its own. A new run has a part for each
// rank. A resumed one keeps the parts that it was saved in, and deals them out to the ranks that it
// has, so every trial is rolled once whatever their number.
struct Parts {
  Shard whole;
  std::uint64_t count;
  std::optional<Sampling> saved{};  // Of one of the parts, if the run is resumed

  // Parts are numbered from 0.
  [[nodiscard]] Shard shard(std::uint64_t part) const {
    return {(whole.index - 1) * count + part + 1, whole.count * count};
  }
  [[nodiscard]] std::string file(const std::string& save, std::uint64_t part) const {
    return count > 1 ? numbered_file(save, part + 1) : save;
  }
};

// `shard` is the one that was typed. Every rank gets the same parts.
Parts parts_of(Invocation& in, const std::optional<Shard>& shard);

// The sum of every rank's tally.
Tally add_up(Cluster& cluster, Tally own);

}  // namespace kybos::cli
