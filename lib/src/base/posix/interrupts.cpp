#include "base/interrupts.hpp"

namespace kybos {
namespace {

sigset_t interrupting_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void Interrupts::block() {
  const sigset_t signals = interrupting_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

// A signal handler may not touch a stop_source, so a thread waits for the signals instead.
void Interrupts::start_listening() {
  block();
  std::signal(SIGXFSZ, SIG_IGN);  // So that a write past a quota fails like any other
  listener_ = std::thread([this, signals = interrupting_signals()] {
    int received = 0;
    while (sigwait(&signals, &received) == 0 && !closing_) receive(received);
  });
}

void Interrupts::stop_listening() {
  pthread_kill(listener_.native_handle(), SIGINT);
  listener_.join();
}

}  // namespace kybos
