#include "base/interrupts.hpp"

#include <chrono>
#include <cstdlib>
#include <utility>

namespace kybos {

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
  std::signal(SIGXFSZ, SIG_IGN);  // So that a write past a quota fails like any other
  waiter_ = std::thread([this, stop = std::move(stop)]() mutable {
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

}  // namespace kybos
