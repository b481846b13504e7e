#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "kybos/tally.hpp"

namespace kybos::cli {

// The processes that share a job. By itself it is one process; kybos-mpi makes it many.
class Cluster {
 public:
  Cluster() = default;
  virtual ~Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  [[nodiscard]] virtual unsigned rank() const { return 0; }
  [[nodiscard]] virtual unsigned size() const { return 1; }
  // The first process's number.
  virtual std::uint64_t agree(std::uint64_t number) { return number; }
  // The sum of every process's tally.
  virtual Tally add_up(const Tally& own) { return own; }
  // Runs `search`, which returns how far it is from success, and stops it once any process returns
  // 0. Returns whether this process came closest.
  virtual bool race(const std::function<std::uint64_t()>& search, std::stop_source& /*stop*/) {
    search();
    return true;
  }
};

// Runs a command line, and returns its exit code.
int run(std::vector<std::string> arguments, Cluster& cluster);

}  // namespace kybos::cli
