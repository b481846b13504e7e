#pragma once

#include <chrono>

#include "base/fail.hpp"
#include "kybos/control.hpp"

namespace kybos::design {

// The time that a search has left. A stop ends it at once.
class Deadline {
 public:
  Deadline(double seconds, const Control& control) : seconds_(seconds), stop_(control.stop) {
    if (!(seconds > 0)) fail("{} must be above 0.", mention("time"));
  }

  [[nodiscard]] double elapsed() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  [[nodiscard]] double left() const { return seconds_ - elapsed(); }
  [[nodiscard]] double fraction() const { return elapsed() / seconds_; }
  [[nodiscard]] bool passed() const { return stop_.stop_requested() || left() <= 0; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double seconds_;
  std::stop_token stop_;
};

// A stopped search still certifies what it has.
inline Control unstoppable(const Control& control) {
  return {.limits = control.limits, .threads = control.threads};
}

}  // namespace kybos::design
