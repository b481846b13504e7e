#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace kybos {

/// Who should beat whom. Pairs that are not listed may go either way.
class Pairings {
 public:
  /// Places in the names: the winner, then the loser.
  using Pair = std::pair<std::size_t, std::size_t>;

  /// Fails if a die beats itself, or two dice beat each other.
  Pairings(std::vector<std::string> names, std::vector<Pair> pairs);

  /// Of all the dice, whether or not they are in a pair.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// In rising order, each once.
  [[nodiscard]] const std::vector<Pair>& pairs() const { return pairs_; }

 private:
  std::vector<std::string> names_;
  std::vector<Pair> pairs_;
};

}  // namespace kybos
