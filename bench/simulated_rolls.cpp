// Simulated rolls and matches, beside plain loops.

#include <algorithm>
#include <array>
#include <cmath>

#include "kybos/exact.hpp"
#include "kybos/play.hpp"
#include "plain_loops.hpp"
#include "program/expression.hpp"
#include "simulation.hpp"

namespace {

using Faces = std::array<int, 6>;
constexpr Faces efron_a{0, 0, 4, 4, 4, 4};
constexpr Faces efron_b{3, 3, 3, 3, 3, 3};
constexpr Faces green{2, 2, 2, 5, 5, 5};
constexpr Faces red{1, 4, 4, 4, 4, 4};

int face_of(auto& dice, const Faces& faces) { return faces[dice.d(6) - 1]; }

constexpr auto efron_duel = [](auto& dice) {
  return int{face_of(dice, efron_a) > face_of(dice, efron_b)};
};

constexpr auto keep_three = [](auto& dice) {
  const std::array rolls{dice.d(6), dice.d(6), dice.d(6), dice.d(6)};
  return rolls[0] + rolls[1] + rolls[2] + rolls[3] -
         std::min(std::min(rolls[0], rolls[1]), std::min(rolls[2], rolls[3]));
};

// It counts the faces, and takes them from the top.
template <int Dice, int Sides>
constexpr auto keep_half = [](auto& dice) {
  std::array<int, Sides + 1> counts{};
  for (int die = 0; die < Dice; ++die) ++counts[dice.d(Sides)];
  int sum = 0;
  for (int face = Sides, wanted = Dice / 2; wanted > 0; --face) {
    const int taken = std::min(wanted, counts[face]);
    sum += taken * face;
    wanted -= taken;
  }
  return sum;
};

constexpr auto explode_three = [](auto& dice) {
  int sum = 0;
  for (int die = 0; die < 3; ++die) {
    for (int roll = 6; roll == 6;) sum += roll = dice.d(6);
  }
  return sum;
};

constexpr auto rolled_sides = [](auto& dice) { return sum_of(dice, 2, dice.d(6)); };

constexpr auto guarded_division = [](auto& dice) {
  const int x = dice.d(20);
  return x > 1 ? 100 / (x - 1) : 0;
};

constexpr auto attack = [](auto& dice) {
  const int x = dice.d(20);
  if (x == 20) return sum_of(dice, 4, 6) + 3;
  return x + 5 >= 15 ? sum_of(dice, 2, 6) + 3 : 0;
};

constexpr auto ten_rounds = [](auto& dice) {
  int score = 0;
  for (int round = 0; round < 10; ++round)
    score += std::clamp(face_of(dice, green) - face_of(dice, red), -1, 1);
  return std::clamp(score, -1, 1);
};

// 231d4cs==1. A bit of each of two words is a d4, so four words twice over hold a trial's dice.
// They come from four generators in one vector.
class OnesByBits {
 public:
#ifdef __x86_64__
  [[gnu::target("avx2,popcnt")]]
#endif
  void
  count(int trials, std::vector<std::uint64_t>& counts) {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    constexpr Words dice{all, all, all, all >> (256 - 231)};
    std::array<Words, 4> state = state_;
    for (int trial = 0; trial < trials; ++trial) {
      Words ones = dice;
      for (int half = 0; half < 2; ++half) {
        auto& [a, b, c, d] = state;
        ones &= ((a + d) << 23 | (a + d) >> 41) + a;
        const Words shifted = b << 17;
        c ^= a;
        d ^= b;
        b ^= c;
        a ^= d;
        c ^= shifted;
        d = d << 45 | d >> 19;
      }
      ++counts[1 + std::popcount(ones[0]) + std::popcount(ones[1]) + std::popcount(ones[2]) +
               std::popcount(ones[3])];
    }
    state_ = state;
  }

 private:
  using Words [[gnu::vector_size(32)]] = std::uint64_t;

  static std::array<Words, 4> seeded() {
    std::mt19937_64 random(1);
    std::array<std::uint64_t, 16> words{};
    std::ranges::generate(words, std::ref(random));
    return std::bit_cast<std::array<Words, 4>>(words);
  }

  std::array<Words, 4> state_ = seeded();
};

void measure_successes() {
  const std::string ones = "231d4cs==1";
  measure_simulation(simulation_of(ones, ones, 2 * 231));
  measure_counting(
      ones, "a vector loop on bits", 231,
      [bits = OnesByBits()](int trials, auto& counts) mutable { bits.count(trials, counts); });
}

template <int Dice, int Sides, int Least>
constexpr auto successes = [](auto& dice) {
  int hits = 0;
  for (int die = 0; die < Dice; ++die) hits += int{dice.d(Sides) >= Least};
  return hits;
};

void measure_roll(const std::string& text, double entropy, auto trial,
                  std::uint64_t trials = 10'000'000) {
  Simulation simulation = simulation_of(text, text, entropy);
  simulation.trials = trials;
  measure_simulation(simulation);
  measure_loops(text, trial, static_cast<int>(tree(kybos::parse(text))->range.high));
}

void measure_match() {
  const kybos::Expression a = kybos::parse("rowett.Green");
  const kybos::Expression b = kybos::parse("rowett.Red");
  measure_simulation({"ten-round match", [=] { return distribution(duel(a, b, {.rounds = 10})); },
                      20 * std::log2(6),
                      [=](const kybos::Sampling& sampling, const kybos::Control& control) {
                        return play(a, b, {.rounds = 10}, sampling, control);
                      }});
  measure_loops("ten-round match", ten_rounds);
}

const bool simulated_rolls_registered = [] {
  const double d6 = std::log2(6);
  const double d20 = std::log2(20);
  measure_roll("2d6", 2 * d6, [](auto& dice) { return sum_of(dice, 2, 6); });
  measure_roll("10d6", 10 * d6, [](auto& dice) { return sum_of(dice, 10, 6); });
  measure_roll("100d6", 100 * d6, [](auto& dice) { return sum_of(dice, 100, 6); });
  measure_roll("4d6kh3", 4 * d6, keep_three);
  measure_roll("3d6!", 3.6 * d6, explode_three);
  measure_roll("100d20kh50", 100 * d20, keep_half<100, 20>, 1'000'000);
  measure_roll("2d(d6)", d6 + std::log2(720) / 3, rolled_sides);
  measure_roll("x = d20; if x > 1 then 100/(x-1) else 0", d20, guarded_division);
  measure_roll("300d6kh150", 300 * d6, keep_half<300, 6>, 200'000);
  measure_roll("8d10cs>=8", 8 * std::log2(10), successes<8, 10, 8>);
  measure_roll("1000d6cs>=5", 1000 * d6, successes<1000, 6, 5>, 1'000'000);
  measure_successes();
  measure_roll("efron.A > efron.B", 2 * d6, efron_duel);
  measure_roll(
      "d1000000", std::log2(1e6), [](auto& dice) { return dice.d(1'000'000); }, 100'000'000);
  measure_simulation(simulation_of(
      "attack roll", "x = d20; if x == 20 then 4d6+3 else if x+5 >= 15 then 2d6+3 else 0",
      d20 + 1.2 * d6));
  measure_loops("attack roll", attack);
  measure_match();

  Simulation long_run = simulation_of("10d6", "10d6", 10 * d6);
  long_run.trials = 300'000'000;
  measure_two_threads(long_run);
  return true;
}();

}  // namespace
