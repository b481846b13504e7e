// Plays a program in the narrowest lanes that its values have needed so far.

#include <utility>
#include <variant>

#include "sample/player_dice.hpp"
#include "sample/player_loops.hpp"
#include "sample/player_numbers.hpp"
#include "sample/player_pools.hpp"
#include "sample/player_results.hpp"
#include "sample/player_statements.hpp"
#include "sample/player_totals.hpp"
#include "sample/sampler.hpp"

namespace kybos::sample {
namespace {

class ProgramSampler final : public Sampler {
 public:
  ProgramSampler(syntax::NodePtr root, Meter meter, int bits)
      : root_(std::move(root)),
        meter_(meter),
        slots_(count_slots(*root_)),
        player_(std::in_place_index<0>, meter, slots_) {
    for (int now = 16; now < bits; now *= 2) widen();
  }

  void start(std::uint64_t seed, std::uint64_t block) override {
    seed_ = seed;
    block_ = block;
    batches_.clear();
    std::visit([&](auto& player) { player.source().start(seed, block); }, player_);
  }

  void roll(std::span<Value> results) override {
    std::vector<Value> kept;
    for (std::uint64_t in_vain = 0; kept.size() < results.size();) {
      if (in_vain >= most_attempts) give_up_on_given(*root_->program);
      const std::size_t before = kept.size();
      const std::size_t trials = before == 0 && in_vain == 0 ? results.size() : batch_lanes;
      play(trials, [&](auto& player) { player.roll(*root_, trials, kept); });
      in_vain = kept.size() == before ? in_vain + trials : 0;
    }
    std::copy_n(kept.begin(), results.size(), results.begin());
  }

  void count(std::size_t trials, Counter& counter) override {
    play(trials, [&](auto& player) { player.count(*root_, trials, counter); });
  }

 private:
  // A wider player finds its place in the streams by playing the block's earlier batches again.
  template <typename Function>
  void play(std::size_t trials, Function batch) {
    while (true) {
      try {
        std::visit(batch, player_);
        batches_.push_back(trials);
        return;
      } catch (const TooNarrow&) {
        widen();
      }
      const std::vector<std::size_t> earlier = batches_;
      start(seed_, block_);
      for (const std::size_t size : earlier) {
        std::vector<Value> ignored;
        std::visit([&](auto& player) { player.roll(*root_, size, ignored); }, player_);
      }
      batches_ = earlier;
    }
  }

  void widen() {
    if (player_.index() == 0)
      player_.emplace<1>(meter_, slots_);
    else
      player_.emplace<2>(meter_, slots_);
  }

  syntax::NodePtr root_;
  Meter meter_;
  std::size_t slots_;
  std::variant<Player<std::int16_t>, Player<std::int32_t>, Player<std::int64_t>> player_;
  std::uint64_t seed_ = 0;
  std::uint64_t block_ = 0;
  std::vector<std::size_t> batches_;  // The sizes of those that the block has had
};

}  // namespace

std::unique_ptr<Sampler> program_sampler(const syntax::NodePtr& root, Meter meter, int least_bits) {
  return std::make_unique<ProgramSampler>(root, meter, least_bits);
}

}  // namespace kybos::sample
