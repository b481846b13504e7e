// Plays every pair of a set out, and tests the wins, ties and losses against the exact matrix.

#include "play/duels.hpp"

#include "base/parallel.hpp"
#include "contest/win_counts.hpp"
#include "kybos/play.hpp"
#include "program/expression.hpp"
#include "sample/meter.hpp"

namespace kybos {

double Duels::pairs() const { return as_double(set.size()) * as_double(set.size() - 1) / 2; }

void Duels::play(Confirmation& confirmation, const Control& control) {
  if (!confirmation.is_wanted()) return;
  const double rolls = 2 * pairs() * as_double(confirmation.trials()) * as_double(match.dice) *
                       as_double(match.rounds);
  for (const Die& die : set) sample::check_rolls(*program_of(die.roll()), rolls, control.limits);
  for (std::size_t a = 0; a < set.size(); ++a) {
    for (std::size_t b = a + 1; b < set.size(); ++b) {
      samplings.push_back(confirmation.next_sampling());
      Tally tally = kybos::play(set[a].roll(), set[b].roll(), match, samplings.back(),
                                without_progress(control));
      checks.push_back(
          stats::make_check(std::move(tally), distribution(wins.duel(a, b)), confirmation.alpha()));
      if (control.progress) control.progress({.fraction = as_double(checks.size()) / pairs()});
    }
  }
}

std::size_t Duels::place_of_pair(std::size_t a, std::size_t b) const {
  const std::size_t pairs_of_earlier_dice = a * (2 * set.size() - a - 1) / 2;
  return pairs_of_earlier_dice + (b - a - 1);
}

std::vector<Duels> duels_by_dice(const DiceSet& set, const std::vector<WinMatrix>& by_dice,
                                 Rule rule, Confirmation& confirmation, const Control& control) {
  // Each number of dice gets a copy of its matrix and of the set, and a look at every pair.
  double bytes = as_double(by_dice.size()) * as_double(set.size()) * 300;
  for (const WinMatrix& wins : by_dice) bytes += 2 * WinCounts::bytes(wins);
  Budget budget(control);
  budget.reserve(bytes);
  budget.spend(2 * bytes);

  std::vector<Duels> all;
  for (const WinMatrix& wins : by_dice) {
    all.push_back({set, {.dice = std::ssize(all) + 1}, wins, rule});
    all.back().play(confirmation, control);
  }
  return all;
}

}  // namespace kybos
