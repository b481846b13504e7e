#include "kybos/pairings.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace kybos {

Pairings::Pairings(std::vector<std::string> names, std::vector<Pair> pairs)
    : names_(std::move(names)), pairs_(std::move(pairs)) {
  if (pairs_.empty()) fail("a tournament needs at least one pair, such as 'A beats B'.");
  std::ranges::sort(pairs_);
  pairs_.erase(std::unique(pairs_.begin(), pairs_.end()), pairs_.end());
  for (const auto& [winner, loser] : pairs_) {
    if (std::max(winner, loser) >= names_.size())
      fail("the pair ({}, {}) is not among {} dice.", winner, loser, names_.size());
    if (winner == loser) fail("{} cannot beat itself.", quote(names_[winner]));
    if (std::ranges::binary_search(pairs_, Pair{loser, winner})) {
      fail("{} and {} cannot beat each other.", quote(names_[winner]), quote(names_[loser]));
    }
  }
}

}  // namespace kybos
