#include "kybos/contest.hpp"

#include <map>

#include "contest/win_counts.hpp"

namespace kybos {
namespace {

// The ways in which a die is first, by how many others share the place with it.
using WaysByTies = std::vector<Integer>;

Share share_of(const WaysByTies& ways, const Integer& total) {
  Share share{fraction(ways[0], total)};
  for (std::size_t ties = 0; ties < ways.size(); ++ties) {
    if (ways[ties] != 0) share.shared += fraction(ways[ties], total * (ties + 1));
  }
  return share;
}

// At each value, the product of (behind + level * t) over all dice counts ways by the number that
// show it. Dividing one die's factor out again leaves its rivals.
std::vector<WaysByTies> one_round(const std::vector<exact::Polynomial>& dice, bool lowest,
                                  double product, Budget& budget) {
  std::map<Wide, std::vector<std::pair<std::size_t, Integer>>> showing;
  for (std::size_t i = 0; i < dice.size(); ++i) {
    for (const Outcome& face : dice[i])
      showing[lowest ? -Wide{face.value} : face.value].emplace_back(i, face.weight);
  }
  budget.expect(real(showing.size() * dice.size()) * product);
  std::vector<WaysByTies> ways(dice.size(), WaysByTies(dice.size()));
  std::vector<Integer> behind(dice.size());
  for (const auto& [value, level] : showing) {
    budget.spend(real(dice.size() + 4 * level.size() * level.size()) * product);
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

// table[rounds][ties]: the ways to give that many rounds to the rivals so far, each at most `most`.
using Table = std::vector<WaysByTies>;

Table with_rival(const Table& table, const Integer& weight, std::size_t most) {
  Table next(table.size(), WaysByTies(table[0].size() + 1));
  for (std::size_t used = 0; used < table.size(); ++used) {
    Integer ways = 1;
    for (std::size_t won = 0; won <= most && used + won < table.size(); ++won) {
      for (std::size_t ties = 0; ties < table[used].size(); ++ties) {
        next[used + won][ties + (won == most ? 1 : 0)] += table[used][ties] * ways;
      }
      ways = ways * weight * (used + won + 1) / (won + 1);
    }
  }
  return next;
}

// `weights` are the ways for each die to win a round, and `nobody` those of a tied round.
WaysByTies most_rounds(std::size_t die, const std::vector<Integer>& weights, const Integer& nobody,
                       std::size_t rounds, Budget& budget) {
  WaysByTies ways(weights.size());
  for (std::size_t won = 0; won <= rounds; ++won) {
    budget.spend(0);
    Table table;
    for (std::size_t tied = 0; tied <= rounds - won; ++tied) table.push_back({power(nobody, tied)});
    for (std::size_t rival = 0; rival < weights.size(); ++rival) {
      if (rival != die) table = with_rival(table, weights[rival], won);
    }
    const Integer own = binomial(rounds, won) * power(weights[die], won);
    for (std::size_t ties = 0; ties < ways.size(); ++ties) ways[ties] += own * table.back()[ties];
  }
  return ways;
}

}  // namespace

std::vector<Share> contest(const DiceSet& set, const ContestOptions& options,
                           const Control& control) {
  check_match(options.match);
  Budget budget(control);
  const auto dice = sums_of(set, options.match.dice, budget);
  Integer total = 1;
  for (const exact::Polynomial& die : dice) total *= exact::total(die);
  const double size = real(set.size());
  const double rounds = real(options.match.rounds);
  const double words = log2_of(total) / 64 + 1;
  budget.reserve(exact::bytes_of(size * (size + rounds), words * rounds));
  auto ways =
      one_round(dice, options.lowest, exact::product_steps(words, words / size + 1), budget);

  if (options.match.rounds > 1) {
    const double steps = size * size * size * rounds * rounds * rounds / 12;
    budget.spend(steps * (40 + exact::product_steps(words * rounds / 2, words * rounds / 4)));
    std::vector<Integer> weights;
    Integer nobody = total;
    for (const WaysByTies& die : ways) nobody -= weights.emplace_back(die[0]);
    for (std::size_t i = 0; i < set.size(); ++i)
      ways[i] = most_rounds(i, weights, nobody, options.match.rounds, budget);
    total = power(total, options.match.rounds);
  }
  std::vector<Share> shares;
  for (const WaysByTies& die : ways) shares.push_back(share_of(die, total));
  return shares;
}

}  // namespace kybos
