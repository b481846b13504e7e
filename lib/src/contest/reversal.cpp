// The win matrices for 1, 2, ... dice each, and the places where a pair's winner changes. Each sum
// is the one before it plus one die, so no power is computed twice.

#include "base/fail.hpp"
#include "contest/win_counts.hpp"
#include "kybos/tournament.hpp"

namespace kybos {

std::vector<WinMatrix> win_matrices(const DiceSet& set, Value max_dice, const Control& control) {
  if (max_dice < 1) fail("{} must be at least 1.", mention("max_dice"));
  Budget budget(control, ", or lower " + mention("max_dice"));
  Sums sums = sums_of(set, 1, budget);
  const Rolls dice = sums.dice;
  // The last sums are the largest. Their duels bound the whole job well enough to refuse it early.
  const double words = words_of_sums(dice, max_dice);
  budget.reserve(
      algebra::bytes_of(2 * as_double(max_dice) * as_double(set.size() * set.size()), 2 + words));
  budget.expect(as_double(max_dice) / 4 * least_duel_steps(dice, max_dice));

  std::vector<WinMatrix> result;
  HeldMemory matrices(budget, algebra::bytes_of(dice));
  HeldMemory latest(budget);
  for (Value count = 1; count <= max_dice; ++count) {
    for (std::size_t i = 0; count > 1 && i < dice.size(); ++i)
      sums.dice[i] = algebra::multiply(sums.dice[i], dice[i], budget);
    latest.set(algebra::bytes_of(sums.dice));
    result.push_back(WinCounts::build(sums, sums, {.dice = count}, budget));
    matrices.add(WinCounts::bytes(result.back()));
    if (control.progress) control.progress({.fraction = as_double(count) / as_double(max_dice)});
  }
  return result;
}

std::vector<Flip> flips(const std::vector<WinMatrix>& by_dice, Rule rule) {
  std::vector<Flip> result;
  const std::size_t size = by_dice.empty() ? 0 : by_dice[0].rows();
  for (std::size_t a = 0; a < size; ++a) {
    for (std::size_t b = a + 1; b < size; ++b) {
      for (std::size_t m = 1; m < by_dice.size(); ++m) {
        const Winner now = winner_of(by_dice[m], a, b, rule);
        const Winner before = winner_of(by_dice[m - 1], a, b, rule);
        if (!now.is_decided || !before.is_decided)
          result.push_back({a, b, static_cast<Value>(m + 1), std::nullopt, false});
        else if (now.die != before.die)
          result.push_back({a, b, static_cast<Value>(m + 1), now.die});
      }
    }
  }
  return result;
}

}  // namespace kybos
