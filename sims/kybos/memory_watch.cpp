#include "memory_watch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <system_error>

#include "base/system.hpp"
#include "kybos/error.hpp"

namespace kybos::cli {
namespace {

std::string refusal(double limit) {
  return fmt::format(
      "this took more memory than its estimate, and the limit is {:g} bytes. Raise it with "
      "--max-memory.",
      limit);
}

}  // namespace

MemoryWatch::MemoryWatch(double limit, std::stop_source stop, int exit_code) : limit_(limit) {
  constexpr double least_watched = 8e6;  // Buffers and the stacks of threads take a few megabytes.
  const double idle = resident_bytes();
  const double stop_at = idle + 1.3 * std::max(limit, least_watched);
  const double end_at = idle + 1.42 * std::max(limit, least_watched);
  const auto watch = [=, this, stop = std::move(stop)](const std::future<void>& closed) mutable {
    while (true) {
      const double taken = resident_bytes();
      if (taken > stop_at && !is_past_.exchange(true)) stop.request_stop();
      if (taken > end_at) {
        fmt::print(stderr, "kybos: {}\n", refusal(limit));
        std::_Exit(exit_code);
      }
      // No job fills more than a few bytes in a nanosecond.
      const std::chrono::duration<double, std::nano> pause(
          std::clamp((stop_at - taken) / 4, 5e5, 1e8));
      if (closed.wait_for(pause) == std::future_status::ready) return;
    }
  };
  try {
    if (idle > 0) watcher_ = std::jthread(watch, closing_.get_future());
  } catch (const std::system_error&) {
    return;  // With no thread to spare, the estimates must do.
  }
}

void MemoryWatch::check() const {
  if (is_past_) throw Error(Error::Kind::limit, refusal(limit_));
}

}  // namespace kybos::cli
