#include "kybos/play.hpp"

#include <numeric>

#include "contest/win_counts.hpp"
#include "core/fail.hpp"
#include "core/parallel.hpp"
#include "notation/build.hpp"
#include "sample/sampler.hpp"
#include "validate/checks.hpp"

namespace kybos::validate {
namespace {

using syntax::Kind;
using syntax::NodePtr;

NodePtr summed(const NodePtr& roll, Value dice) {
  return dice == 1 ? roll : syntax::make_dice(dice, syntax::die_of(roll));
}

// The sum of the signs of `count` fresh rolls.
NodePtr signs(const NodePtr& roll, Value count) {
  return syntax::make_dice(
      count, syntax::die_of(roll),
      {{.kind = syntax::Modifier::Kind::clamp, .range = syntax::Range{-1, 1}}});
}

// A match is an expression like any other, so the vector engine rolls it.
NodePtr match_of(const NodePtr& a, const NodePtr& b, Value rounds) {
  const NodePtr score =
      signs(make_operation(Kind::sum, {a, make_operation(Kind::negate, {b})}), rounds);
  return rounds == 1 ? score : signs(score, 1);
}

// A die whose i-th face is choice(i).
template <typename Function>
NodePtr mixed(const std::vector<Rational>& strategy, Function choice) {
  std::vector<syntax::Face> faces;
  for (const Outcome& outcome : distribution_of(strategy))
    faces.push_back({.roll = choice(outcome.value), .weight = outcome.weight});
  return syntax::make_dice(1, syntax::make_die(std::move(faces)));
}

Tally roll_tree(const NodePtr& root, const Sampling& sampling, const Control& control) {
  return sample::simulate_blocks(root, sampling, sample::blocks_of(sampling), control);
}

void check_player(const Player& player) {
  if (player.strategy.size() != player.dice.size())
    fail("a strategy needs one probability for each of the {} dice.", player.dice.size());
}

// Tracks, in each lane, who is alone in the lead.
class Leaders {
 public:
  Leaders(std::size_t lanes, std::size_t nobody)
      : best_(lanes), leader_(lanes, nobody), nobody_(nobody) {}

  void offer(std::size_t player, const Value* scores, bool lowest) {
    for (std::size_t i = 0; i < best_.size(); ++i) {
      const bool ahead = player == 0 || (lowest ? scores[i] < best_[i] : scores[i] > best_[i]);
      leader_[i] = ahead ? player : scores[i] == best_[i] ? nobody_ : leader_[i];
      best_[i] = ahead ? scores[i] : best_[i];
    }
  }
  [[nodiscard]] const std::vector<std::size_t>& leaders() const { return leader_; }

 private:
  std::vector<Value> best_;
  std::vector<std::size_t> leader_;
  std::size_t nobody_;
};

using Samplers = std::vector<std::unique_ptr<sample::Sampler>>;

void play_batch(const Samplers& dice, const ContestOptions& options, std::size_t lanes,
                std::vector<std::uint64_t>& counts) {
  std::vector<Value> rolls(lanes);
  std::vector<Value> rounds_won((dice.size() + 1) * lanes);
  Leaders leaders(lanes, dice.size());
  for (Value round = 0; round < options.match.rounds; ++round) {
    for (std::size_t die = 0; die < dice.size(); ++die) {
      dice[die]->roll(rolls);
      leaders.offer(die, rolls.data(), options.lowest);
    }
    for (std::size_t i = 0; i < lanes; ++i) ++rounds_won[leaders.leaders()[i] * lanes + i];
  }
  for (std::size_t die = 0; die < dice.size(); ++die)
    leaders.offer(die, &rounds_won[die * lanes], false);
  for (const std::size_t winner : leaders.leaders()) ++counts[winner];
}

}  // namespace

Distribution distribution_of(const std::vector<Rational>& probabilities, Value first) {
  if (std::accumulate(probabilities.begin(), probabilities.end(), Rational()) != 1)
    fail("probabilities must sum to 1.");
  Integer common = 1;
  for (const Rational& p : probabilities) common = lcm(common, p.get_den());
  std::vector<Outcome> outcomes;
  for (const Rational& p : probabilities)
    outcomes.push_back({first++, common / p.get_den() * p.get_num()});
  return Distribution(std::move(outcomes));
}

Check check_duel(Tally tally, const Duel& exact, double alpha) {
  Fit fit = chi_square(tally, distribution(exact), alpha);
  return {std::move(tally), std::move(fit)};
}

Tally play_contest(const DiceSet& set, const ContestOptions& options, const Sampling& sampling,
                   const Control& control) {
  check_match(options.match);
  std::vector<NodePtr> dice;
  for (const Die& die : set) dice.push_back(summed(tree(die.roll()), options.match.dice));
  sample::check_rolls(*make_operation(Kind::maximum, dice),
                      real(sampling.trials) * real(options.match.rounds), control.limits);
  const sample::Blocks blocks = sample::blocks_of(sampling);
  std::vector<Samplers> samplers(worker_count(control, blocks.end - blocks.first));
  std::vector counts(samplers.size(), std::vector<std::uint64_t>(set.size() + 1));
  std::atomic<std::uint64_t> rolled = 0;
  run_tasks(blocks.end - blocks.first, control, [&](unsigned worker, std::uint64_t task) {
    const std::uint64_t block = blocks.first + task;
    for (std::size_t die = 0; die < dice.size(); ++die) {
      if (samplers[worker].size() == die)
        samplers[worker].push_back(
            sample::make_sampler(dice[die], sampling.engine, {control, rolled}));
      samplers[worker][die]->start(sample::derive_seed(sampling.seed, die), block);
    }
    sample::for_each_batch(block, sampling.trials, [&](std::size_t lanes) {
      play_batch(samplers[worker], options, lanes, counts[worker]);
    });
  });
  std::map<Value, std::uint64_t> sums;
  for (const auto& each : counts) {
    for (std::size_t i = 0; i < each.size(); ++i) sums[static_cast<Value>(i)] += each[i];
  }
  return Tally(std::move(sums));
}

Tally play_choices(const std::vector<Rational>& row, const std::vector<Rational>& column,
                   const Sampling& sampling, const Control& control) {
  const NodePtr first =
      mixed(row, [&](Value i) { return syntax::make_constant(i * std::ssize(column)); });
  const NodePtr second = mixed(column, [](Value j) { return syntax::make_constant(j); });
  return roll_tree(make_operation(Kind::sum, {first, second}), sampling, control);
}

}  // namespace kybos::validate

namespace kybos {

Tally play(const Expression& a, const Expression& b, const Match& match, const Sampling& sampling,
           const Control& control) {
  using namespace validate;
  check_match(match);
  return roll_tree(match_of(summed(tree(a), match.dice), summed(tree(b), match.dice), match.rounds),
                   sampling, control);
}

Tally play(const Player& a, const Player& b, const Match& match, const Sampling& sampling,
           const Control& control) {
  using namespace validate;
  check_match(match);
  check_player(a);
  check_player(b);
  const auto die_of = [&](const Player& player) {
    return [&](Value i) { return summed(tree(player.dice[i].roll()), match.dice); };
  };
  if (match.rounds == 1)
    return roll_tree(match_of(mixed(a.strategy, die_of(a)), mixed(b.strategy, die_of(b)), 1),
                     sampling, control);
  // The choices must outlast the rounds, so each pair of them is a face of its own.
  Budget(control).reserve(
      real(distribution_of(a.strategy).size() * distribution_of(b.strategy).size()) * 2e4);
  const auto against_b = [&](Value i) {
    return mixed(b.strategy,
                 [&](Value j) { return match_of(die_of(a)(i), die_of(b)(j), match.rounds); });
  };
  return roll_tree(mixed(a.strategy, against_b), sampling, control);
}

Distribution distribution(const Duel& duel) {
  return validate::distribution_of({duel.loss, duel.tie, duel.win}, -1);
}

Duel duel(const Player& a, const Player& b, const Match& match, const Control& control) {
  validate::check_player(a);
  validate::check_player(b);
  const WinMatrix wins = win_matrix(a.dice, b.dice, match, control);
  const Distribution rows = validate::distribution_of(a.strategy);
  const Distribution columns = validate::distribution_of(b.strategy);
  Duel sum;
  for (const auto& [i, row_weight] : rows) {
    Duel inner;
    for (const auto& [j, column_weight] : columns) {
      const Duel pair = wins.duel(i, j);
      inner.win += pair.win * column_weight;
      inner.loss += pair.loss * column_weight;
    }
    sum.win += inner.win * row_weight;
    sum.loss += inner.loss * row_weight;
  }
  const Integer total = rows.total() * columns.total();
  return {sum.win / total, 1 - (sum.win + sum.loss) / total, sum.loss / total};
}

}  // namespace kybos
