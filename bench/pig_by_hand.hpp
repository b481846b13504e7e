#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

// Pig for two as one would solve it by hand: pairs of scores from the end, each iterated until it
// stands still. It proves no bound.
class PigByHand {
 public:
  static constexpr int goal = 100;

  double first_player_wins() {
    for (int sum = 2 * (goal - 1); sum >= 0; --sum) {
      for (int a = std::max(0, sum - goal + 1); 2 * a <= sum; ++a) {
        while (improve(a, sum - a) + improve(sum - a, a) > 1e-14) {
        }
      }
    }
    return wins(0, 0);
  }

  // Once it is solved: for each score of the player, and of the other, and each score that holding
  // would give, 1 if that is best.
  std::vector<std::uint8_t> holds() {
    std::vector<std::uint8_t> table;
    for (int own = 0; own < goal; ++own) {
      for (int other = 0; other < goal; ++other) {
        const ByReach chances = by_reach(own, other);
        for (int n = 0; n < goal; ++n)
          table.push_back(
              n > own && chances[static_cast<std::size_t>(n)] == 1 - wins(other, n) ? 1 : 0);
      }
    }
    return table;
  }

 private:
  using ByReach = std::array<double, goal + 6>;  // The score and the turn's total together

  double& wins(int own, int other) {
    return wins_[static_cast<std::size_t>(own) * goal + static_cast<std::size_t>(other)];
  }

  ByReach by_reach(int own, int other) {
    const double after_a_one = 1 - wins(other, own);
    ByReach chances{};
    std::fill(chances.begin() + goal, chances.end(), 1);
    double* const at = chances.data();
    for (int n = goal - 1; n >= own; --n) {
      at[n] = (after_a_one + at[n + 6] + at[n + 5] + at[n + 4] + at[n + 3] + at[n + 2]) / 6;
      if (n > own) at[n] = std::max(at[n], 1 - wins(other, n));
    }
    return chances;
  }

  // Returns by how much the chance at the start of the turn has moved.
  double improve(int own, int other) {
    const double now = by_reach(own, other)[static_cast<std::size_t>(own)];
    return std::abs(now - std::exchange(wins(own, other), now));
  }

  std::vector<double> wins_ = std::vector<double>(std::size_t{goal} * goal, 0.5);
};
