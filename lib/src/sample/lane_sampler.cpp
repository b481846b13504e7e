// Plays a program in the narrowest lanes that its values have needed so far. A vector takes twice
// as many lanes of half the width.

#include <variant>

#include "sample/player_choices.hpp"
#include "sample/player_dice.hpp"
#include "sample/player_die.hpp"
#include "sample/player_keeping.hpp"
#include "sample/player_loops.hpp"
#include "sample/player_numbers.hpp"
#include "sample/player_owed.hpp"
#include "sample/player_pools.hpp"
#include "sample/player_results.hpp"
#include "sample/player_statements.hpp"
#include "sample/player_tables.hpp"
#include "sample/player_totals.hpp"
#include "sample/sampler.hpp"

namespace kybos::sample {
namespace {

class LaneSampler final : public Sampler {
 public:
  LaneSampler(program::ProgramPtr program, Meter meter, int bits)
      : program_(std::move(program)),
        meter_(meter),
        player_(std::in_place_index<0>, meter, program_->slots) {
    for (int now = 16; now < bits; now *= 2) widen();
  }

  void start(std::uint64_t seed, std::uint64_t block) override {
    seed_ = seed;
    block_ = block;
    batches_.clear();
    std::visit([&](auto& player) { player.source().start(seed, block); }, player_);
  }

  void roll(std::span<Value> results) override {
    play({results.size(), true}, [&](auto& player) { player.roll(*program_, results); });
  }

  void count(std::size_t trials, Tallier& tallier) override {
    play({trials, false}, [&](auto& player) { player.count(*program_, trials, tallier); });
  }

 private:
  struct Batch {
    std::size_t trials;
    bool are_all_kept;
  };

  template <typename Function>
  void play(Batch batch, Function with_player) {
    while (true) {
      try {
        std::visit(with_player, player_);
        batches_.push_back(batch);
        return;
      } catch (const TooNarrow&) {
        widen();
      }
      std::visit([&](auto& player) { catch_up(player); }, player_);
    }
  }

  void widen() {
    if (player_.index() == 0)
      player_.emplace<1>(meter_, program_->slots);
    else
      player_.emplace<2>(meter_, program_->slots);
  }

  // A wider player finds its place in the streams by playing the block's earlier batches again.
  template <typename T>
  void catch_up(LanePlayer<T>& player) {
    player.source().start(seed_, block_);
    for (const auto [trials, are_all_kept] : batches_) {
      std::vector<Value> ignored(trials);
      if (are_all_kept)
        player.roll(*program_, ignored);
      else
        player.skip(*program_, trials);
    }
  }

  program::ProgramPtr program_;
  Meter meter_;
  std::variant<LanePlayer<std::int16_t>, LanePlayer<std::int32_t>, LanePlayer<std::int64_t>>
      player_;
  std::uint64_t seed_ = 0;
  std::uint64_t block_ = 0;
  std::vector<Batch> batches_;  // Those that the block has had
};

}  // namespace

std::unique_ptr<Sampler> lane_sampler(const program::ProgramPtr& program, Meter meter,
                                      int least_bits) {
  return std::make_unique<LaneSampler>(program, meter, least_bits);
}

}  // namespace kybos::sample
