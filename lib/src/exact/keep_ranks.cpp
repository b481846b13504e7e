// Keeping dice by rank, for the pools that keep.cpp cannot do: those that drop from both ends, and
// those whose number of dice is random because they explode.
//
// Dice are dealt out value by value, from the end at which ranks are counted. A state is how many
// dice of each group have a value so far, and holds the distribution of the kept ones among them.
// Once the last kept rank is filled, only the number of ways to finish the pool matters.

#include <algorithm>
#include <map>
#include <numeric>

#include "exact/costs.hpp"
#include "exact/keep.hpp"

namespace kybos::exact {
namespace {

using State = std::vector<Value>;
// The ways to finish the pool from a state.
using Finish = std::function<Integer(const State&)>;
// The Finish that holds when each group's faces not yet dealt have these weights.
using FinishWith = std::function<Finish(const std::vector<Integer>&)>;

struct Deal {
  Value value;
  std::size_t group;
  Integer weight;
};

std::vector<Deal> deals_of(const std::vector<Group>& groups, bool from_top) {
  std::vector<Deal> deals;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    for (const Outcome& face : groups[g].die) deals.push_back({face.value, g, face.weight});
  }
  std::ranges::stable_sort(deals, {}, &Deal::value);
  if (from_top) std::ranges::reverse(deals);
  return deals;
}

// How many scores the dice of ranks `from` to `to` add.
std::size_t times_kept(const Ranks& ranks, Value from, Value to) {
  from = std::max<Value>(from - ranks.skipped, 0);
  to = std::max(to - ranks.skipped, from);
  if (ranks.times.empty()) return to_size(to - from);
  return to_size(std::accumulate(ranks.times.begin() + from, ranks.times.begin() + to, Value{0}));
}

// A group's count is the most dice that it can have.
Polynomial deal_out(const std::vector<Group>& groups, const Ranks& ranks,
                    const FinishWith& finish_with, const Score& score, Budget& budget) {
  const Value end = ranks.skipped + ranks.kept;
  std::vector<Integer> undealt;
  for (const Group& group : groups) undealt.push_back(total(group.die));
  std::map<State, Polynomial> states{{State(groups.size()), {{0, 1}}}};
  Finish before = finish_with(undealt);
  Collector result(budget);
  const auto deals = deals_of(groups, ranks.from_top);
  const double since = budget.spent();
  double done = 0;
  HeldMemory old_states(budget);
  for (const Deal& deal : deals) {
    undealt[deal.group] -= deal.weight;
    Finish after = finish_with(undealt);
    std::vector<Polynomial> scores{{{0, 1}}, score(deal.value)};
    // The sum so far, once the dice of ranks `from` to `to` show this value.
    const auto extended = [&](const Polynomial& sum, Value from, Value to) {
      const std::size_t kept = times_kept(ranks, from, to);
      while (scores.size() <= kept) scores.push_back(multiply(scores.back(), scores[1], budget));
      return multiply(sum, scores[kept], budget);
    };
    std::map<State, Polynomial> next;
    HeldMemory new_states(budget);
    for (const auto& [state, sum] : states) {
      const Value placed = std::accumulate(state.begin(), state.end(), Value{0});
      Integer filling = before(state);  // Ways in which this value fills the last kept rank
      Integer ways = 1;
      State grown = state;
      Value& dealt = grown[deal.group];
      for (Value more = 0; placed + more < end && dealt <= groups[deal.group].count; ++more) {
        if (const Integer rest = after(grown); rest != 0) {
          filling -= ways * rest;
          Polynomial& into = next[grown];
          const std::size_t terms = into.size();
          add_scaled(into, extended(sum, placed, placed + more), ways, budget);
          new_states.add(
              bytes_of(as_double(into.size() - terms), words(into) + as_double(groups.size())));
        }
        ways = ways * deal.weight * gmp_operand(++dealt) / gmp_operand(more + 1);
        budget.spend(cost::placing_a_die);
      }
      if (filling != 0) result.add(extended(sum, placed, end), filling);
    }
    states = std::move(next);
    const double kept_bytes = new_states.bytes();
    new_states.set(0);
    old_states.set(kept_bytes);
    before = std::move(after);
    budget.forecast(since, ++done, as_double(deals.size()));
  }
  for (const auto& [state, sum] : states) result.add(sum, before(state));
  return result.finish();
}

// Turns the coefficients of p(x) into the first `terms` of p(x + at).
void shift(std::vector<Integer>& p, const Integer& at, std::size_t terms, Budget& budget) {
  for (std::size_t i = 0; at != 0 && i < std::min(terms, p.size()); ++i) {
    budget.spend(cost::shifting(p.size(), p[i]));
    for (std::size_t j = p.size() - 1; j > i; --j) p[j - 1] += at * p[j];
  }
  p.resize(terms);
}

}  // namespace

PoolSizes pool_sizes(Value count, const Integer& faces, Value depth, Budget& budget) {
  const double most = as_double(count) * as_double(depth + 1);
  budget.reserve(bytes_of(2 * as_double(count + 1) * most, cost::words_of_dice(most, faces)));
  Polynomial chain;  // Exploding dice before a calm one, weighted by the rolls that were not needed
  for (Value e = 0; e <= depth; ++e) chain.push_back({e, kybos::power(faces, depth - e)});
  PoolSizes sizes;
  Polynomial chains{{0, 1}};
  for (Value calm = 0; calm <= count; ++calm) {
    auto& row = sizes.emplace_back(count * (depth + 1) + 1);
    const Integer choices = binomial(count, calm);
    for (const Outcome& term : chains)
      row[term.value + (count - calm) * (depth + 1)] = term.weight * choices;
    chains = multiply(chains, chain, budget);
  }
  return sizes;
}

Polynomial keep_ranks(const std::vector<Group>& groups, const Ranks& ranks, const Score& score,
                      Budget& budget) {
  double words_out = 1;
  for (const Group& group : groups)
    words_out += as_double(group.count) * log2_of(total(group.die)) / 64;
  const double end = as_double(ranks.skipped + ranks.kept);
  budget.expect(cost::placing_ranks(end, words_out));
  if (groups.size() == 1) {
    const double kept = as_double(ranks.kept);
    budget.expect(
        cost::sums_of_ranks(widths_of_better(groups[0].die, ranks.from_top, score), kept));
  }
  const FinishWith finish_with = [&](const std::vector<Integer>& undealt) {
    return [&, undealt](const State& state) {
      budget.spend(cost::finishing_ranks(groups.size(), words_out));
      Integer ways = 1;
      for (std::size_t g = 0; g < groups.size(); ++g) {
        ways *= binomial(groups[g].count, state[g]) *
                kybos::power(undealt[g], groups[g].count - state[g]);
      }
      return ways;
    };
  };
  return deal_out(groups, ranks, finish_with, score, budget);
}

Polynomial keep_exploded(const Polynomial& die, const PoolSizes& sizes, syntax::Range exploding,
                         const syntax::Modifier& selection, const Score& score, Budget& budget) {
  std::vector<Group> groups{{{}, std::ssize(sizes) - 1}, {{}, std::ssize(sizes.back()) - 1}};
  // No pool is larger than the largest in which every die ends on a calm face.
  const auto last = std::ranges::find_if(sizes.back().rbegin(), sizes.back().rend(),
                                         [](const Integer& ways) { return ways != 0; });
  const Value most = groups[0].count + (sizes.back().rend() - last - 1);
  for (const Outcome& face : die)
    groups[exploding.contains(face.value) ? 1 : 0].die.push_back(face);
  const Ranks ranks = selection.keeps()
                          ? Ranks{selection.from_top(), 0, std::min(selection.amount, most)}
                          : Ranks{selection.from_top(), selection.amount, most - selection.amount};
  const auto end = static_cast<std::size_t>(ranks.skipped + ranks.kept);

  const HeldMemory held(budget, cost::bytes_of_shifted(sizes.back()));

  // Finishing is a shift of the two-variable polynomial `sizes` by the undealt weights.
  const FinishWith finish_with = [&](const std::vector<Integer>& undealt) {
    std::vector<std::vector<Integer>> table(end);
    for (auto row : sizes) {
      shift(row, undealt[1], end, budget);
      for (std::size_t e = 0; e < end; ++e) table[e].push_back(std::move(row[e]));
    }
    for (auto& column : table) shift(column, undealt[0], std::min(end, sizes.size()), budget);
    return [table = std::move(table)](const State& state) { return table[state[1]][state[0]]; };
  };
  return deal_out(groups, ranks, finish_with, score, budget);
}

}  // namespace kybos::exact
