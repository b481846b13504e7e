// The kybos program on several MPI ranks.

#include <mpi.h>

#include <chrono>
#include <future>
#include <iostream>
#include <sstream>

#include "base/interrupts.hpp"
#include "kybos/error.hpp"
#include "program.hpp"

namespace {

class MpiCluster final : public kybos::Cluster {
 public:
  MpiCluster() {
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  [[nodiscard]] bool has_ranks() const override { return true; }
  [[nodiscard]] unsigned rank() const override { return rank_; }
  [[nodiscard]] unsigned size() const override { return size_; }

  std::vector<Words> gather(const Words& own) override {
    std::vector<Words> all(size_);
    all[rank_] = own;
    for (int sender = 0; sender < size_; ++sender) broadcast(all[sender], MPI_UINT64_T, sender);
    return all;
  }

  void run_together(const std::function<bool()>& work, std::stop_source& stop) override {
    std::future<void> result = std::async(std::launch::async, [&] {
      try {
        if (work()) stop.request_stop();
      } catch (...) {
        stop.request_stop();
        throw;
      }
    });
    for (bool any_running = true; any_running;) {
      const bool ended =
          result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
      any_running = largest(ended ? 0 : 1) != 0;
      if (largest(stop.stop_requested() ? 1 : 0) != 0) stop.request_stop();
      if (ended && any_running) std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    // If any rank has an error, they all leave by one, and can agree on the exit code.
    is_in_step_ = true;
    try {
      result.get();
    } catch (...) {
      largest(1);
      throw;
    }
    if (largest(0) != 0)
      throw kybos::Error(kybos::Error::Kind::stopped, "stopped, because another rank did.");
    is_in_step_ = false;
  }

  void share_input() override {
    std::ostringstream all;
    if (rank_ == 0) all << std::cin.rdbuf();
    std::string text = all.str();
    broadcast(text, MPI_CHAR, 0);
    input_.str(text);
    std::cin.rdbuf(&input_);
  }

  // The exit code of the whole job.
  [[nodiscard]] int finish(int code) const {
    if (is_in_step_) {
      // An error outranks the stops that it caused.
      const int error = largest(code < 128 ? code : 0);
      const int stop = largest(code);
      return error > 1 ? error : stop;
    }
    // After any other error, the other ranks may be waiting for this one.
    if (code > 1 && size_ > 1) MPI_Abort(MPI_COMM_WORLD, code);
    return code;
  }

 private:
  static int largest(int own) {
    MPI_Allreduce(MPI_IN_PLACE, &own, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    return own;
  }

  template <typename Items>
  static void broadcast(Items& items, MPI_Datatype type, int sender) {
    int length = static_cast<int>(items.size());
    MPI_Bcast(&length, 1, MPI_INT, sender, MPI_COMM_WORLD);
    items.resize(length);
    MPI_Bcast(items.data(), length, type, sender, MPI_COMM_WORLD);
  }

  int rank_ = 0;
  int size_ = 1;
  bool is_in_step_ = false;  // Every rank is on its way out, after an error in run_together
  std::stringbuf input_;
};

}  // namespace

int main(int argc, char** argv) {
  // MPI starts threads, and a signal that reached one of those would end the rank unsaved.
  kybos::Interrupts::block();
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  static const auto cluster =
      std::make_shared<MpiCluster>();  // It outlives main, as std::cin does.
  const int code = cluster->finish(kybos::cli::run({argv + 1, argv + argc}, cluster));
  MPI_Finalize();
  return code;
}
