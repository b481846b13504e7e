// The kybos program on several MPI ranks.

#include <mpi.h>

#include <chrono>
#include <future>
#include <iostream>
#include <map>

#include "program.hpp"

namespace {

class MpiCluster final : public kybos::cli::Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override { return size_; }

  std::uint64_t agree(std::uint64_t number) override {
    MPI_Bcast(&number, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    return number;
  }

  // Each rank in turn sends its values and counts to all.
  kybos::Tally add_up(const kybos::Tally& own) override {
    std::map<kybos::Value, std::uint64_t> sums;
    for (int sender = 0; sender < size_; ++sender) {
      std::vector<std::uint64_t> words;
      for (const auto& [value, count] : own.counts())
        words.insert(words.end(), {static_cast<std::uint64_t>(value), count});
      int length = static_cast<int>(words.size());
      MPI_Bcast(&length, 1, MPI_INT, sender, MPI_COMM_WORLD);
      words.resize(length);
      MPI_Bcast(words.data(), length, MPI_UINT64_T, sender, MPI_COMM_WORLD);
      for (std::size_t i = 0; i < words.size(); i += 2)
        sums[static_cast<kybos::Value>(words[i])] += words[i + 1];
    }
    return kybos::Tally(std::move(sums));
  }

  bool race(const std::function<std::uint64_t()>& search, std::stop_source& stop) override {
    const std::shared_future<std::uint64_t> result = std::async(std::launch::async, search);
    for (int running = 1; running != 0;) {
      const bool ended =
          result.wait_for(std::chrono::milliseconds(100)) == std::future_status::ready;
      running = largest(ended ? 0 : 1);
      if (largest(ended && result.get() == 0 ? 1 : 0) != 0) stop.request_stop();
      if (ended) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    struct {
      long distance;
      int rank;
    } best{static_cast<long>(result.get()), rank_};
    MPI_Allreduce(MPI_IN_PLACE, &best, 1, MPI_LONG_INT, MPI_MINLOC, MPI_COMM_WORLD);
    return best.rank == rank_;
  }

 private:
  static int largest(int own) {
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    return own;
  }

  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MpiCluster cluster;
  const int code = kybos::cli::run({argv + 1, argv + argc}, cluster);
  // After an error the other ranks may be waiting for this one.
  if (code > 1 && cluster.size() > 1) MPI_Abort(MPI_COMM_WORLD, code);
  MPI_Finalize();
  return code;
}
