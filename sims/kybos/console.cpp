#include "console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <utility>

#include "base/text.hpp"

namespace kybos::cli {

sigset_t Interrupts::block() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// A signal handler may not touch a stop_source, so a thread waits for the signals instead.
Interrupts::Interrupts(std::stop_source stop) : signals_(block()) {
  waiter_ = std::thread([this, stop = std::move(stop)] {
    int received = 0;
    while (sigwait(&signals_, &received) == 0 && !closing_) {
      // Under a scheduler, SIGTERM may come both directly and through mpirun.
      if (signal_.exchange(received) != 0 && received == SIGINT) std::_Exit(128 + received);
      stop.request_stop();
      // Work that cannot look at the stop, such as waiting for input, is not waited for.
      for (int tenths = 0; tenths < 20 && !closing_; ++tenths)
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
      if (!closing_ && !patient_) std::_Exit(128 + received);
    }
  });
}

Interrupts::~Interrupts() {
  closing_ = true;
  pthread_kill(waiter_.native_handle(), SIGINT);
  waiter_.join();
}

void ProgressBar::show(const Progress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_ || isatty(STDERR_FILENO) == 0) return;
  next_ = now + std::chrono::milliseconds(100);
  constexpr std::size_t length = 30;
  const double fraction = std::clamp(progress.fraction, 0.0, 1.0);
  std::cerr << fmt::format("\r[{:<{}}] {:3.0f}% {}\033[K",
                           std::string(std::size_t(fraction * length), '#'), length, 100 * fraction,
                           shortened(progress.detail, 36));
  shown_ = true;
}

void ProgressBar::close() {
  next_ = std::chrono::steady_clock::time_point::max();
  if (std::exchange(shown_, false)) std::cerr << "\r\033[K";
}

}  // namespace kybos::cli
