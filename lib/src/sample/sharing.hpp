#pragma once

#include <functional>

#include "sample/sampler.hpp"

// Lets a front end that has no threads spread a command's simulations over several processes. A
// block's counts do not depend on who rolls it, so the result is the same.
namespace kybos::sample {

// Rolls any stretch of one simulation's blocks.
using RollBlocks = std::function<Tally(Blocks)>;

// While one of these exists, it decides who rolls the simulations that its thread starts.
class Sharing {
 public:
  Sharing();
  virtual ~Sharing();
  Sharing(const Sharing&) = delete;
  Sharing& operator=(const Sharing&) = delete;

  virtual Tally tally(const Sampling& sampling, Blocks blocks, const RollBlocks& roll) = 0;

 private:
  Sharing* outer_;
};

// The tally of the blocks: from the thread's Sharing if it has one, and otherwise from `roll`.
Tally shared_tally(const Sampling& sampling, Blocks blocks, const RollBlocks& roll);

}  // namespace kybos::sample
