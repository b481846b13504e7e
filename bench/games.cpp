// Win matrices and games.

#include <random>

#include "bench.hpp"
#include "kybos/game.hpp"
#include "kybos/win_matrix.hpp"

namespace {

// compare.py makes the same payoffs for the peers, from the same generator.
void random_game(benchmark::State& state) {
  std::minstd_rand random(1);
  kybos::RationalMatrix payoff(200, 200);
  for (kybos::Rational& entry : payoff.reshaped<Eigen::RowMajor>())
    entry = static_cast<long>(random() % 201) - 100;
  for ([[maybe_unused]] auto pass : state)
    state.counters["answer"] = kybos::to_double(kybos::solve(payoff).value);
}

void large_matrix(benchmark::State& state) {
  std::minstd_rand random(1);
  std::vector<kybos::Die> dice;
  for (int die = 0; die < 1000; ++die) {
    std::vector<kybos::Value> faces(20);
    for (kybos::Value& face : faces) face = static_cast<kybos::Value>(random() % 100);
    dice.emplace_back(std::to_string(die), faces);
  }
  const kybos::DiceSet set("random", dice);
  for ([[maybe_unused]] auto pass : state) benchmark::DoNotOptimize(win_matrix(set).win());
}

const bool games_registered = [] {
  measure("200 by 200 game", "kybos", random_game);
  measure("matrix of 1000 20-sided dice", "kybos", large_matrix);
  return true;
}();

}  // namespace
