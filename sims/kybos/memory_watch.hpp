#pragma once

#include <atomic>
#include <future>
#include <stop_token>
#include <thread>

namespace kybos::cli {

// While it lives, the memory that the process really takes is measured. The library refuses jobs by
// their estimates, and this catches whatever those miss. A job that is past the limit is asked to
// stop, and if it still grows, the program ends. It does nothing where the system cannot tell.
class MemoryWatch {
 public:
  MemoryWatch(double limit, std::stop_source stop, int exit_code);

  // Throws the error of the limit, if that is why the job was asked to stop.
  void check() const;

 private:
  double limit_;
  std::atomic<bool> is_past_ = false;
  std::jthread watcher_;
  // It ends first, and that wakes the watcher. With mingw-w64, a wait on a stop_token can hang.
  std::promise<void> closing_;
};

}  // namespace kybos::cli
