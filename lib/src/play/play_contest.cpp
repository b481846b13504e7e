#include "play/play_contest.hpp"

#include "base/parallel.hpp"
#include "contest/win_counts.hpp"
#include "notation/build.hpp"
#include "play/choices.hpp"
#include "sample/sharing.hpp"

namespace kybos {
namespace {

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

Tally play_blocks(const std::vector<syntax::NodePtr>& dice, const ContestOptions& options,
                  const Sampling& sampling, sample::Blocks blocks, const Control& control) {
  std::vector<Samplers> samplers(worker_count(control, blocks.end - blocks.first));
  std::vector counts(samplers.size(), std::vector<std::uint64_t>(dice.size() + 1));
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

}  // namespace

Tally play_contest(const DiceSet& set, const ContestOptions& options, const Sampling& sampling,
                   const Control& control) {
  check_match(options.match);
  std::vector<syntax::NodePtr> dice;
  for (const Die& die : set)
    dice.push_back(syntax::sum_of_rolls(tree(die.roll()), options.match.dice));
  sample::check_rolls(*make_operation(syntax::Operation::maximum, dice),
                      as_double(sampling.trials) * as_double(options.match.rounds), control.limits);
  return sample::shared_tally(sampling, sample::blocks_of(sampling), [&](sample::Blocks some) {
    return play_blocks(dice, options, sampling, some, control);
  });
}

Rational chance_of_tie(const std::vector<Share>& shares) {
  Rational tied = 1;
  for (const Share& share : shares) tied -= share.outright;
  return tied;
}

stats::Check check_contest(const DiceSet& set, const ContestOptions& options,
                           const std::vector<Share>& shares, Confirmation& confirmation,
                           const Control& control) {
  std::vector<Rational> chances;
  for (const Share& share : shares) chances.push_back(share.outright);
  chances.push_back(chance_of_tie(shares));
  return stats::make_check(play_contest(set, options, confirmation.next_sampling(), control),
                           distribution_of(chances), confirmation.alpha());
}

}  // namespace kybos
