#pragma once

#include <atomic>
#include <stop_token>
#include <thread>

namespace kybos::cli {

// While it lives, the memory that the process really takes is measured. The library refuses jobs by
// their estimates, and this catches whatever those miss. A job that is past the limit is asked to
// stop, and if it still grows, the program ends. It needs Linux's /proc, and does nothing without.
class MemoryWatch {
 public:
  MemoryWatch(double limit, std::stop_source stop, int exit_code);

  // Throws the error of the limit, if that is why the job was asked to stop.
  void check() const;

 private:
  double limit_;
  std::atomic<bool> is_past_ = false;
  std::jthread watcher_;
};

}  // namespace kybos::cli
