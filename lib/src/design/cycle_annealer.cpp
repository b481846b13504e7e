// The search for cycles that are too large to settle completely.

#include <cmath>
#include <numeric>

#include "design/cycle_problem.hpp"

namespace kybos::design {
namespace {

// The wins and losses of two rolls of `a` against two of `b`.
std::pair<Value, Value> two_dice_duel(const Faces& a, const Faces& b) {
  const Value top = 2 * std::max(a.back(), b.back());
  std::vector<Value> at_most(top + 1);
  for (const Value x : b) {
    for (const Value y : b) ++at_most[x + y];
  }
  std::partial_sum(at_most.begin(), at_most.end(), at_most.begin());
  Value wins = 0;
  Value losses = 0;
  for (const Value x : a) {
    for (const Value y : a) {
      wins += at_most[x + y - 1];
      losses += at_most[top] - at_most[x + y];
    }
  }
  return {wins, losses};
}

// The wins that are lacking for the rule.
Value lacking(Value wins, Value losses, Value pairs, Rule rule) {
  return std::max<Value>(0, rule == Rule::margin ? (losses - wins + 2) / 2 : pairs / 2 + 1 - wins);
}

class RingAnnealer {
 public:
  RingAnnealer(const CycleProblem& problem, std::size_t values, Value strength,
               sample::Source& random)
      : problem_(problem),
        values_(problem.values.data(), problem.values.data() + values),
        strength_(strength),
        random_(random),
        ring_(problem.search.dice),
        links_(ring_.size()) {
    Faces deck = values_;
    for (std::size_t i = 0; i < ring_.size() * problem.search.faces; ++i) {
      if (problem.search.distinct) std::swap(deck[i], deck[i + below(deck.size() - i)]);
      ring_[i % ring_.size()].push_back(deck[problem.search.distinct ? i : below(deck.size())]);
    }
    for (Faces& die : ring_) std::ranges::sort(die);
    for (std::size_t i = 0; i < ring_.size(); ++i) links_[i] = link(i);
  }

  std::optional<Ring> run(std::uint64_t steps) {
    const double hot = 0.15 * as_double(problem_.search.faces);
    Ring saved = ring_;
    std::vector<double> saved_links = links_;
    double energy = std::accumulate(links_.begin(), links_.end(), 0.0);
    for (std::uint64_t step = 0; step < steps && energy > 0; ++step) {
      if (step % 64 == 0 && problem_.deadline.passed()) break;
      changed_.clear();
      propose();
      for (const std::size_t die : changed_) {
        links_[die] = link(die);
        links_[before(die)] = link(before(die));
      }
      const double next = std::accumulate(links_.begin(), links_.end(), 0.0);
      const double temperature = hot * (1.1 - as_double(step) / as_double(steps));
      const bool accepted = next <= energy || as_double(below(1U << 30U)) <
                                                  std::exp((energy - next) / temperature) * 0x1p30;
      if (accepted) energy = next;
      for (const std::size_t die : changed_)
        (accepted ? saved : ring_)[die] = (accepted ? ring_ : saved)[die];
      (accepted ? saved_links : links_) = accepted ? links_ : saved_links;
    }
    // Two like dice in a ring would really be two shorter rings.
    std::ranges::sort(saved);
    if (energy > 0 || std::ranges::adjacent_find(saved) != saved.end()) return {};
    return ring_;
  }

 private:
  std::size_t below(std::size_t count) { return random_.up_to(count - 1); }
  [[nodiscard]] std::size_t before(std::size_t die) const {
    return (die + ring_.size() - 1) % ring_.size();
  }
  [[nodiscard]] double link(std::size_t die) const {
    return link_shortfall(problem_, ring_[die], ring_[(die + 1) % ring_.size()], strength_);
  }

  void replace(std::size_t die, Value old, Value fresh) {
    *std::ranges::find(ring_[die], old) = fresh;
    std::ranges::sort(ring_[die]);
    changed_.push_back(die);
  }

  // Moves one face along the values. With distinct values, whoever held the new one gets the old.
  void shift(std::size_t die, std::ptrdiff_t by) {
    const Value old = ring_[die][below(problem_.search.faces)];
    const std::ptrdiff_t to = std::ranges::lower_bound(values_, old) - values_.begin() + by;
    if (to < 0 || to >= std::ssize(values_)) return;
    const Value fresh = values_[to];
    for (std::size_t other = 0; problem_.search.distinct && other < ring_.size(); ++other) {
      if (!std::ranges::binary_search(ring_[other], fresh)) continue;
      if (other == die) return;
      replace(other, fresh, old);
      break;
    }
    replace(die, old, fresh);
  }

  void propose() {
    const std::size_t die = below(ring_.size());
    const auto by =
        std::ptrdiff_t(1 + below(below(3) == 0 ? values_.size() : 2)) * (below(2) == 0 ? 1 : -1);
    shift(die, by);
    if (problem_.search.equal_sums && below(2) == 0) shift(die, -by);
  }

  const CycleProblem& problem_;
  Faces values_;
  Value strength_;
  sample::Source& random_;
  Ring ring_;
  std::vector<double> links_;
  std::vector<std::size_t> changed_;
};

}  // namespace

double link_shortfall(const CycleProblem& problem, const Faces& die, const Faces& next,
                      Value strength) {
  const CycleSearch& search = problem.search;
  const Value pairs = problem.pairs();
  const Value wins = wins_of(die, next);
  double shortfall =
      as_double(std::max(strength - wins, lacking(wins, wins_of(next, die), pairs, search.rule)));
  if (search.equal_sums) {
    const Value difference = std::accumulate(die.begin(), die.end(), Value{0}) -
                             std::accumulate(next.begin(), next.end(), Value{0});
    shortfall += std::sqrt(as_double(std::abs(difference))) / 2;
  }
  if (search.reverses) {
    const auto [won, lost] = two_dice_duel(next, die);
    shortfall +=
        std::sqrt(as_double(lacking(won, lost, pairs * pairs, search.rule)) / as_double(pairs));
  }
  return shortfall;
}

Value strength_of(const Ring& ring) {
  Value strength = highest_value;
  for (std::size_t i = 0; i < ring.size(); ++i)
    strength = std::min(strength, wins_of(ring[i], ring[(i + 1) % ring.size()]));
  return strength;
}

std::optional<Ring> anneal_ring(const CycleProblem& problem, std::size_t values, Value strength,
                                std::uint64_t steps, sample::Source& random) {
  if (problem.search.distinct && values < problem.search.dice * problem.search.faces) return {};
  return RingAnnealer(problem, values, strength, random).run(steps);
}

}  // namespace kybos::design
