#include "base/interrupts.hpp"

#include <chrono>
#include <cstdlib>
#include <utility>

namespace kybos {

Interrupts::Interrupts(std::stop_source stop) : stop_(std::move(stop)) { start_listening(); }

Interrupts::~Interrupts() {
  closing_ = true;
  stop_listening();
}

void Interrupts::receive(int signal) {
  // Under a scheduler, SIGTERM may come both directly and through mpirun.
  if (signal_.exchange(signal) != 0 && signal == SIGINT) std::_Exit(128 + signal);
  stop_.request_stop();
  // Work that cannot look at the stop, such as waiting for input, is not waited for.
  for (int tenths = 0; tenths < 20 && !closing_; ++tenths)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  if (!closing_ && !patient_) std::_Exit(128 + signal);
}

}  // namespace kybos
