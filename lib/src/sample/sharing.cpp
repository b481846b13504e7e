#include "sample/sharing.hpp"

#include <utility>

namespace kybos::sample {
namespace {

thread_local Sharing* current_sharing = nullptr;

}  // namespace

Sharing::Sharing() : outer_(std::exchange(current_sharing, this)) {}

Sharing::~Sharing() { current_sharing = outer_; }

Tally shared_tally(const Sampling& sampling, Blocks blocks, const RollBlocks& roll) {
  return current_sharing != nullptr ? current_sharing->tally(sampling, blocks, roll) : roll(blocks);
}

}  // namespace kybos::sample
