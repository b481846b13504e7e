#include "play/play_orders.hpp"

#include <algorithm>

#include "contest/order_counts.hpp"
#include "play/whole_set.hpp"

namespace kybos {
namespace {

// All that is counted goes into one tally, so that workers can share the blocks: first whether
// there is a tie, then each die's places, then the orders.
struct OrderKeys {
  std::size_t dice;
  std::size_t orders;

  [[nodiscard]] std::size_t of_place(std::size_t die, std::size_t place) const {
    return 2 + die * dice + place;
  }
  [[nodiscard]] std::size_t of_order(std::size_t rank) const { return of_place(dice, rank); }
};

class Ranker {
 public:
  Ranker(OrderKeys keys, std::vector<std::uint64_t>& counts)
      : keys_(keys),
        rolls_(keys.dice * sample::batch_lanes),
        finishers_(keys.dice),
        counts_(counts) {}

  void play_block(const Samplers& dice, const Sampling& sampling, std::uint64_t block) {
    tie_breaker_.start(sample::derive_seed(sampling.seed, keys_.dice), block);
    sample::for_each_batch(block, sampling.trials, [&](std::size_t lanes) {
      for (std::size_t die = 0; die < keys_.dice; ++die)
        dice[die]->roll(std::span(rolls_).subspan(die * lanes, lanes));
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        for (std::size_t die = 0; die < keys_.dice; ++die)
          finishers_[die] = {rolls_[die * lanes + lane], die};
        count_trial();
      }
    });
  }

 private:
  void count_trial() {
    std::ranges::sort(finishers_, std::greater<>());
    bool is_tied = false;
    for (std::size_t place = 1, run = 0; place < keys_.dice; ++place) {
      run = finishers_[place].first == finishers_[place - 1].first ? run + 1 : 0;
      if (run == 0) continue;
      is_tied = true;
      std::swap(finishers_[place], finishers_[place - tie_breaker_.up_to(run)]);
    }
    ++counts_[is_tied ? 1 : 0];
    for (std::size_t place = 0; place < keys_.dice; ++place)
      ++counts_[keys_.of_place(finishers_[place].second, place)];
    if (keys_.orders > 0) ++counts_[keys_.of_order(rank())];
  }

  [[nodiscard]] std::size_t rank() const {
    std::size_t rank = 0;
    for (std::size_t place = 0; place < keys_.dice; ++place) {
      rank *= keys_.dice - place;
      for (std::size_t later = place + 1; later < keys_.dice; ++later)
        rank += finishers_[later].second < finishers_[place].second ? 1 : 0;
    }
    return rank;
  }

  OrderKeys keys_;
  sample::StreamSource tie_breaker_;
  std::vector<Value> rolls_;
  std::vector<std::pair<Value, std::size_t>> finishers_;  // A roll, and its die
  std::vector<std::uint64_t>& counts_;
};

// The counts of `size` keys from `first` on, as a tally from 0.
Tally part_of(const Tally& all, std::size_t first, std::size_t size) {
  std::map<Value, std::uint64_t> counts;
  for (std::size_t i = 0; i < size; ++i)
    counts[static_cast<Value>(i)] = all.count(static_cast<Value>(first + i));
  return Tally(counts);
}

}  // namespace

PlayedOrders play_orders(const DiceSet& set, bool counts_orders, const Sampling& sampling,
                         const Control& control) {
  const OrderKeys keys{set.size(),
                       counts_orders ? static_cast<std::size_t>(number_of_orders(set.size())) : 0};
  const Tally all = play_whole_set(set, {}, keys.of_order(keys.orders), sampling, control,
                                   [&](const Samplers& dice, std::uint64_t block, auto& counts) {
                                     Ranker(keys, counts).play_block(dice, sampling, block);
                                   });
  PlayedOrders played{.orders = part_of(all, keys.of_order(0), keys.orders),
                      .ties = part_of(all, 0, 2)};
  for (std::size_t die = 0; die < set.size(); ++die)
    played.places.push_back(part_of(all, keys.of_place(die, 0), set.size()));
  return played;
}

}  // namespace kybos
