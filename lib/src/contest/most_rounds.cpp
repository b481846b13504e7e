// Who wins the most rounds, when several dice play them all at once.
//
// A die that wins m rounds is first if no rival wins more than m of the others. For each m, a table
// counts the ways to share out those other rounds, and takes in one rival at a time. Every die
// needs the table of all the dice but itself. Halving gives those with k log k rivals taken in, not
// k^2.

#include "contest/most_rounds.hpp"

#include <algorithm>
#include <cmath>

#include "algebra/polynomial.hpp"
#include "base/arithmetic.hpp"

namespace kybos {
namespace {

// table[ties][rounds]: the ways to give that many rounds to nobody and to the rivals so far, when
// `ties` of them win exactly m, and the others fewer.
using TiesByRounds = std::vector<std::vector<Integer>>;

class RoundSharer {
 public:
  RoundSharer(const std::vector<Integer>& weights, std::size_t rounds, std::size_t won,
              std::vector<WaysByTies>& ways, Budget& budget)
      : weights_(weights), won_(won), others_(rounds - won), ways_(ways), budget_(budget) {}

  // Adds the ways for each of the dice from `first` up to `end`, given the table of all the rest.
  void credit(const TiesByRounds& table, std::size_t first, std::size_t end) {
    if (end - first == 1) {
      const Integer own = binomial(won_ + others_, won_) * power(weights_[first], won_);
      for (std::size_t ties = 0; ties < table.size(); ++ties)
        ways_[first][ties] += own * table[ties].back();
      return;
    }
    const std::size_t middle = (first + end) / 2;
    credit(with_rivals(table, middle, end, middle - first == 1), first, middle);
    credit(with_rivals(table, first, middle, end - middle == 1), middle, end);
  }

 private:
  [[nodiscard]] TiesByRounds with_rivals(TiesByRounds table, std::size_t first, std::size_t end,
                                         bool completes) const {
    for (std::size_t rival = first; rival < end; ++rival) {
      const bool is_last = completes && rival + 1 == end;
      table =
          is_last ? with_last_rival(table, weights_[rival]) : with_rival(table, weights_[rival]);
    }
    return table;
  }

  // Room for one more tie, if the rounds allow it.
  [[nodiscard]] TiesByRounds after(const TiesByRounds& table) const {
    const bool grows = table.size() * won_ <= others_;
    return {table.size() + (grows ? 1 : 0), std::vector<Integer>(others_ + 1)};
  }

  // Each term follows from the one before by a short product and a short division.
  [[nodiscard]] TiesByRounds with_rival(const TiesByRounds& table, const Integer& weight) const {
    TiesByRounds next = after(table);
    Integer term;
    for (std::size_t ties = 0; ties < table.size(); ++ties) {
      for (std::size_t used = 0; used <= others_; ++used) {
        budget_.spend(0);
        term = table[ties][used];
        for (std::size_t wins = 0; term != 0 && wins <= won_ && used + wins <= others_; ++wins) {
          next[ties + (wins == won_ ? 1 : 0)][used + wins] += term;
          term *= weight;
          term *= gmp_operand(used + wins + 1);
          divide_exactly(term, wins + 1);
        }
      }
    }
    return next;
  }

  // The last rival must take exactly the rounds that are left.
  [[nodiscard]] TiesByRounds with_last_rival(const TiesByRounds& table,
                                             const Integer& weight) const {
    TiesByRounds next = after(table);
    Integer choices = 1;
    for (std::size_t wins = 0; wins <= std::min(won_, others_); ++wins) {
      for (std::size_t ties = 0; ties < table.size(); ++ties) {
        if (const Integer& before = table[ties][others_ - wins]; before != 0)
          next[ties + (wins == won_ ? 1 : 0)].back() += before * choices;
      }
      choices = choices * weight * gmp_operand(others_ - wins) / gmp_operand(wins + 1);
    }
    return next;
  }

  const std::vector<Integer>& weights_;
  std::size_t won_;
  std::size_t others_;  // The rounds that the leader does not win
  std::vector<WaysByTies>& ways_;
  Budget& budget_;
};

}  // namespace

std::vector<WaysByTies> most_rounds(const std::vector<Integer>& weights, const Integer& nobody,
                                    std::size_t rounds, Budget& budget) {
  const double dice = as_double(weights.size());
  const double each_round =
      log2_of(std::max(std::ranges::max(weights), nobody) * gmp_operand(weights.size())) / 64;
  const double words = as_double(rounds) * each_round + 1;
  const double tables = std::max(dice * (std::log2(dice) - 1), 0.0);
  const double entries = as_double(rounds) * as_double(rounds) / 2;
  budget.reserve(algebra::bytes_of(dice * as_double(rounds) * (std::log2(dice) + 3), words / 2));
  budget.spend(tables * entries * as_double(rounds) / 5 * (40 + words * (2 + each_round / 2)) +
               dice * entries * (150 + algebra::product_steps(words / 3, words / 3)));

  std::vector<Integer> unclaimed{1};
  while (unclaimed.size() <= rounds) unclaimed.emplace_back(unclaimed.back() * nobody);
  std::vector ways(weights.size(), WaysByTies(weights.size()));
  for (std::size_t won = 0; won <= rounds; ++won, unclaimed.pop_back()) {
    budget.spend(0);
    RoundSharer(weights, rounds, won, ways, budget).credit({unclaimed}, 0, weights.size());
  }
  return ways;
}

}  // namespace kybos
