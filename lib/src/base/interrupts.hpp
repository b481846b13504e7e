#pragma once

#include <atomic>
#include <csignal>
#include <stop_token>
#include <thread>

// Signals belong to the whole process, so this is for programs. The library never calls it.
namespace kybos {

// While it lives, Ctrl-C or SIGTERM asks for a stop. A second Ctrl-C ends the program at once.
class Interrupts {
 public:
  explicit Interrupts(std::stop_source stop);
  ~Interrupts();
  Interrupts(const Interrupts&) = delete;
  Interrupts& operator=(const Interrupts&) = delete;

  // Holds both signals back from this thread, and from those that it starts.
  static void block();
  // Lets the program take as long as it needs to wind up after a stop.
  void be_patient() { patient_ = true; }
  // The signal that came, or 0.
  [[nodiscard]] int signal() const { return signal_; }

 private:
  void receive(int signal);
  // The folders posix and windows have these two, and block().
  void start_listening();
  void stop_listening();

  std::stop_source stop_;
  std::atomic<int> signal_ = 0;
  std::atomic<bool> closing_ = false;
  std::atomic<bool> patient_ = false;
  std::thread listener_;
};

}  // namespace kybos
