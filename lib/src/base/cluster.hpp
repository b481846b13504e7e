#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

namespace kybos {

// The processes that share a job. By itself it is one process; kybos-mpi makes it many. Every
// process must make the same calls of gather() and run_together(), in the same order.
class Cluster {
 public:
  Cluster() = default;
  virtual ~Cluster() = default;
  Cluster(const Cluster&) = delete;
  Cluster& operator=(const Cluster&) = delete;

  // Whether this is kybos-mpi, even on one rank.
  [[nodiscard]] virtual bool has_ranks() const { return false; }
  [[nodiscard]] virtual unsigned rank() const { return 0; }
  [[nodiscard]] virtual unsigned size() const { return 1; }

  // What each process gives, by rank.
  using Words = std::vector<std::uint64_t>;
  virtual std::vector<Words> gather(const Words& own) { return {own}; }

  // Runs `work` until it has ended in every process, so that none is cut off while it saves. A stop
  // or an error in one stops them all, and so does a `work` that returns true.
  virtual void run_together(const std::function<bool()>& work, std::stop_source& /*stop*/) {
    work();
  }

  // Gives every process the standard input of the first, which alone has one.
  virtual void share_input() {}

  // One process writes the result. It is the first, unless the job chooses another.
  void choose_writer(unsigned writer) { writer_ = writer; }
  [[nodiscard]] bool writes_result() const { return rank() == writer_; }

 private:
  unsigned writer_ = 0;
};

}  // namespace kybos
