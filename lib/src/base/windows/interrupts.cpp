#include "base/interrupts.hpp"

#include <windows.h>

namespace kybos {
namespace {

std::atomic<int> pending = 0;

// It wakes the listener. With mingw-w64, waiting on the atomic itself can miss a notification.
HANDLE wake_up() {
  static const HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  return event;
}

// Windows calls it in a thread of its own. When the window closes, the program ends as soon as it
// returns.
BOOL WINAPI on_console_event(DWORD event) {
  const bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  pending = is_key ? SIGINT : SIGTERM;
  SetEvent(wake_up());
  if (!is_key) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void Interrupts::block() {}

void Interrupts::start_listening() {
  SetConsoleCtrlHandler(on_console_event, TRUE);
  listener_ = std::thread([this] {
    while (WaitForSingleObject(wake_up(), INFINITE) == WAIT_OBJECT_0 && !closing_) receive(pending);
  });
}

void Interrupts::stop_listening() {
  SetEvent(wake_up());
  listener_.join();
}

}  // namespace kybos
