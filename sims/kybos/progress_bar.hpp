#pragma once

#include <chrono>

#include "kybos/control.hpp"

namespace kybos::cli {

// A progress bar on standard error, if that is a terminal and the job is not quick.
class ProgressBar {
 public:
  void show(const Progress& progress);
  // Takes the bar away for good, since output is about to follow.
  void close();

 private:
  std::chrono::steady_clock::time_point next_ =
      std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
  bool shown_ = false;
};

}  // namespace kybos::cli
