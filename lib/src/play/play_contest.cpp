#include "play/play_contest.hpp"

#include "play/choices.hpp"
#include "play/whole_set.hpp"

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

Tally play_contest(const DiceSet& set, const ContestOptions& options, const Sampling& sampling,
                   const Control& control) {
  return play_whole_set(set, options.match, set.size() + 1, sampling, control,
                        [&](const Samplers& dice, std::uint64_t block, auto& counts) {
                          sample::for_each_batch(block, sampling.trials, [&](std::size_t lanes) {
                            play_batch(dice, options, lanes, counts);
                          });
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
                           distribution_within(chances, shares[0].error), confirmation.alpha());
}

}  // namespace kybos
