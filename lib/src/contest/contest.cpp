// Each die's chance of winning when all roll at once.
//
// The values are visited from the worst to the best. At each, a die that shows it wins if no other
// is ahead, and the ways are counted by how many others tie with it. A match of several rounds goes
// on in most_rounds.cpp.

#include "kybos/contest.hpp"

#include <map>

#include "contest/most_rounds.hpp"
#include "contest/order_counts.hpp"
#include "contest/win_counts.hpp"

namespace kybos {
namespace {

// A tie among n is split n ways, so every number of dice divides `parts`.
Share share_of(const WaysByTies& ways, const Integer& total, const Integer& parts,
               const Rational& error) {
  Integer shared;
  for (std::size_t ties = 0; ties < ways.size(); ++ties) {
    if (ways[ties] != 0) add_product(shared, ways[ties], parts / gmp_operand(ties + 1));
  }
  return {fraction(ways[0], total), fraction(shared, total * parts), error};
}

// At each value, the product of (behind + level * t) over all dice counts ways by the number that
// show it. Dividing one die's factor out again leaves its rivals.
std::vector<WaysByTies> one_round(const std::vector<algebra::Polynomial>& dice, bool lowest,
                                  double product, Budget& budget) {
  std::map<Wide, std::vector<std::pair<std::size_t, Integer>>> showing;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    for (const Outcome& face : dice[i])
      showing[lowest ? -Wide{face.value} : face.value].emplace_back(i, face.weight);
  }
  budget.expect(as_double(showing.size() * dice.size()) * product);
  std::vector<WaysByTies> ways(dice.size(), WaysByTies(dice.size()));
  std::vector<Integer> behind(dice.size());
  for (const auto& [value, level] : showing) {
    budget.spend(as_double(dice.size() + 8 * level.size() * level.size()) * (40 + product));
    WaysByTies all{1};
    auto next = level.begin();
    for (std::size_t i = 0; i < dice.size(); ++i) {
      if (next != level.end() && next->first == i)
        ++next;
      else
        all[0] *= behind[i];
    }
    for (const auto& [i, weight] : level) {
      all.emplace_back();
      for (std::size_t k = all.size(); k-- > 0;)
        all[k] = all[k] * behind[i] + (k > 0 ? all[k - 1] * weight : Integer());
    }
    for (const auto& [i, weight] : level) {
      Integer rivals;
      for (std::size_t k = level.size(); k-- > 0;) {
        const Integer with_die = all[k + 1] - behind[i] * rivals;
        ways[i][k] += with_die;
        rivals = with_die / weight;
      }
      behind[i] += weight;
    }
  }
  return ways;
}

}  // namespace

std::vector<Share> contest(const DiceSet& set, const ContestOptions& options,
                           const Control& control) {
  check_match(options.match);
  Budget budget(control);
  const Sums sums = sums_of(set, options.match.dice, budget);
  const Rational error = sums.error(options.match);
  const Rolls& dice = sums.dice;
  const HeldMemory held(budget, algebra::bytes_of(dice));
  Integer total = total_of(dice);
  const double size = as_double(set.size());
  const double rounds = as_double(options.match.rounds);
  const double words = log2_of(total) / 64 + 1;
  budget.reserve(algebra::bytes_of(size * size, words * rounds) + 3 * held.bytes());
  auto ways =
      one_round(dice, options.lowest, algebra::product_steps(words, words / size + 1), budget);

  if (options.match.rounds > 1) {
    std::vector<Integer> weights;
    Integer nobody = total;
    for (const WaysByTies& die : ways) nobody -= weights.emplace_back(die[0]);
    ways = most_rounds(weights, nobody, to_size(options.match.rounds), budget);
    total = power(total, options.match.rounds);
  }
  const Integer parts = parts_for_ties(set.size());
  std::vector<Share> shares;
  for (const WaysByTies& die : ways) shares.push_back(share_of(die, total, parts, error));
  return shares;
}

}  // namespace kybos
