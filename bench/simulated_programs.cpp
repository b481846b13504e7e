// Whole games, played out beside plain loops.

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "pig_by_hand.hpp"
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

template <int Bonus, int Dice, int Sides, int Plus, int Armour>
int damage_of(auto& dice) {
  const int roll = dice.d(20);
  if (roll == 20) return sum_of(dice, 2 * Dice, Sides) + Plus;
  return roll > 1 && roll + Bonus >= Armour ? sum_of(dice, Dice, Sides) + Plus : 0;
}

constexpr auto owlbear_duel = [](auto& dice) {
  const auto beak_and_claws = [&] {
    return damage_of<7, 1, 10, 5, 18>(dice) + damage_of<7, 2, 8, 5, 18>(dice);
  };
  int fighter = 44;
  int owlbear = 59;
  if (dice.d(2) == 1) fighter -= beak_and_claws();
  while (fighter > 0 && owlbear > 0) {
    owlbear -= damage_of<7, 1, 8, 4, 13>(dice) + damage_of<7, 1, 8, 4, 13>(dice);
    if (owlbear > 0) fighter -= beak_and_claws();
  }
  return int{fighter > 0};
};

int after_chance_card(int square, int card) {
  const int railway = square == 7 ? 15 : square == 22 ? 25 : 5;
  const std::array moves{0,         10, 11, 24, 39, 5, railway, railway, square == 22 ? 28 : 12,
                         square - 3};
  return card <= 10 ? moves[card - 1] : square;
}

constexpr auto monopoly = [](auto& dice) {
  int square = 0;
  int doubles = 0;
  for (int turn = 0; turn < 12; ++turn) {
    const int a = dice.d(6);
    const int b = dice.d(6);
    doubles = a == b ? doubles + 1 : 0;
    if (doubles == 3) {
      square = 10;
      doubles = 0;
      continue;
    }
    square = (square + a + b) % 40;
    if (square == 7 || square == 22 || square == 36) square = after_chance_card(square, dice.d(16));
    if (square == 2 || square == 17 || square == 33) {
      const int card = dice.d(16);
      square = card == 1 ? 0 : card == 2 ? 10 : square;
    }
    if (square == 30) square = 10;
  }
  return int{square == 10};
};

// The order comes from a shuffle, and the moves have no branch.
constexpr auto camels = [](auto& dice) {
  std::array space{1, 1, 2, 3, 3};
  std::array height{0, 1, 0, 0, 1};
  std::array waiting{0, 1, 2, 3, 4};
  for (int left = 5; left > 0; --left) {
    const int camel = std::exchange(waiting[dice.d(left) - 1], waiting[left - 1]);
    const int from = space[camel];
    const int low = height[camel];
    const int to = from + dice.d(3);
    const int under = static_cast<int>(std::ranges::count(space, to));
    for (std::size_t each = 0; each < space.size(); ++each) {
      const int moves = int{space[each] == from} & int{height[each] >= low};
      space[each] += moves * (to - from);
      height[each] += moves * (under - low);
    }
  }
  return int{space[0] == std::ranges::max(space) &&
             height[0] == std::ranges::count(space, space[0]) - 1};
};

const std::vector<std::uint8_t> pig_holds = [] {
  PigByHand pig;
  pig.first_player_wins();
  return pig.holds();
}();

constexpr auto pig_for_two = [](auto& dice) {
  constexpr std::ptrdiff_t goal = PigByHand::goal;
  const std::uint8_t* const table = pig_holds.data();
  int own = 0;
  int other = 0;
  for (int first = 1;; first = 1 - first) {
    const std::uint8_t* const holds = table + (own * goal + other) * goal;
    for (int reach = own, roll = dice.d(6); roll != 1; roll = dice.d(6)) {
      reach += roll;
      if (reach >= goal) return first;
      if (holds[reach] == 0) continue;
      own = reach;
      break;
    }
    std::swap(own, other);
  }
};

// `bits` is about the entropy of the dice of one game.
void measure_language_game(const std::string& id, double bits, auto trial) {
  measure_simulation(simulation_of(id, reference_game("language.csv", id), bits));
  measure_loops(id, trial);
}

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
  measure_language_game("stat-blocks", 96, owlbear_duel);
  measure_language_game("monopoly", 69, monopoly);
  measure_language_game("camels", std::log2(120 * 243), camels);
  measure_simulation(simulation_of("duel", reference_game("games.csv", "duel"), 96));
  measure_loops("duel", owlbear_duel);
  Simulation pig = simulation_of("Pig for two", reference_game("decisions.csv", "pig"), 170);
  pig.trials = 4'000'000;
  measure_simulation(pig);
  measure_loops("Pig for two", pig_for_two);
  return true;
}();

}  // namespace
