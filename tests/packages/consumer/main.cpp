#include <iostream>
#include <kybos/kybos.hpp>

int main() {
  const auto roll = kybos::parse("4d6kh3");
  const auto exact = kybos::distribution(roll);
  const auto tally = kybos::simulate(roll, {.trials = 1'000'000, .seed = 7});
  const auto fit = kybos::chi_square(tally, exact);
  const auto wins = kybos::win_matrix(kybos::catalog("efron"), {.dice = 2});
  const auto game = kybos::solve(wins.payoff());
  std::cout << exact.mean() << ' ' << to_string(fit.verdict) << ' ' << game.value << '\n';
}
