// Whole games, played out beside plain loops.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "plain_loops.hpp"
#include "reference.hpp"
#include "simulation.hpp"

namespace {

constexpr auto craps = [](auto& dice) {
  const int point = sum_of(dice, 2, 6);
  if (point == 7 || point == 11) return 1;
  if (point < 4 || point == 12) return 0;
  int roll = 0;
  while (roll != point && roll != 7) roll = sum_of(dice, 2, 6);
  return int{roll == point};
};

// Which face is held does not matter, so it is always the first.
constexpr auto yahtzee = [](auto& dice) {
  int held = 0;
  for (int turn = 0; turn < 3; ++turn) {
    std::array<int, 6> counts{held};
    for (int left = 5 - held; left > 0; --left) held = std::max(held, ++counts[dice.d(6) - 1]);
  }
  return int{held == 5};
};

constexpr auto coupons = [](auto& dice) {
  int rolls = 0;
  for (int seen = 0; seen < 6; ++rolls) seen += int{dice.d(6) > seen};
  return rolls;
};

// `rolls` is the expected number of d6 in one game.
void measure_game(const std::string& work, int id, double rolls, auto trial) {
  for (const ReferenceProgram& program : reference_programs()) {
    if (program.id == id)
      measure_simulation(simulation_of(work, program.text, rolls * std::log2(6)));
  }
  measure_loops(work, trial);
}

const bool simulated_programs_registered = [] {
  measure_game("craps", 32, 2 * 557.0 / 165, craps);
  // Three throws of five, less the dice held after the first and after the second.
  measure_game("Yahtzee", 31, 15 - 925.0 / 432 - 62465.0 / 23328, yahtzee);
  measure_game("coupons", 38, 14.7, coupons);
  return true;
}();

}  // namespace
