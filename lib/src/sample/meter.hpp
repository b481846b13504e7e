#pragma once

#include <atomic>
#include <cstdint>

#include "kybos/control.hpp"
#include "program/program.hpp"

namespace kybos::sample {

// Counts the dice that one thread rolls towards the limit, and obeys a stop in mid-trial.
class Meter {
 public:
  Meter(const Control& control, std::atomic<std::uint64_t>& shared)
      : control_(&control), shared_(&shared) {}

  void rolled(std::uint64_t dice) {
    unreported_ += dice;
    if (unreported_ > report_every) report();
  }
  // Before each turn of a loop, from 1, in so many lanes. It fails past the limit on turns.
  void take_turn(const program::Statement& loop, std::uint64_t turn, std::size_t lanes) {
    const double most = control_->limits.turns;
    if (std::max(as_double(turn), loop.fixed_turns()) > most)
      program::refuse_turns(loop.place, most);
    rolled(lanes);
  }
  [[nodiscard]] const Control& control() const { return *control_; }

 private:
  static constexpr std::uint64_t report_every = 1U << 20U;
  void report();

  const Control* control_;
  std::atomic<std::uint64_t>* shared_;
  std::uint64_t unreported_ = 0;
};

// Refuses a simulation that is expected to roll more dice than the limit.
void check_rolls(const program::Program& program, double trials, const Limits& limits);

// The samplers cannot tell an endless reroll from a long one, so they give up after this many.
inline constexpr Value most_rerolls = 10'000'000;
[[noreturn]] void give_up_rerolling(const syntax::Modifier& reroll);
// Nor an endless explosion. See Modifier::negligible.
[[noreturn]] void give_up_exploding(const syntax::Place& place, Value extra_rolls);

// Where single results are wanted, a program with a `given` is tried this often for one at most.
inline constexpr std::uint64_t most_attempts = 10'000'000;
[[noreturn]] void give_up_on_given(const program::Program& program);

}  // namespace kybos::sample
