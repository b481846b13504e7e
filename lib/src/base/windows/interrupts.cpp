#include "base/interrupts.hpp"

#include <windows.h>

namespace kybos {
namespace {

constexpr int closed = -1;
std::atomic<int> pending = 0;

// Windows calls it in a thread of its own. When the window closes, the program ends as soon as it
// returns.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  pending = is_key ? SIGINT : SIGTERM;
  pending.notify_one();
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void Interrupts::block() {}

void Interrupts::start_listening() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  listener_ = std::thread([this] {
    while (true) {
      pending.wait(0);
      const int received = pending.exchange(0);
      if (closing_) return;
      receive(received);
    }
  });
}

void Interrupts::stop_listening() {
  pending = closed;
  pending.notify_one();
  listener_.join();
}

}  // namespace kybos
