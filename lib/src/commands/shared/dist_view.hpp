#pragma once

#include "commands/shared/sweep.hpp"

// The readable view and the charts of exact distributions.
namespace kybos::reports {

struct Distributions {
  Sweep sweep;
  std::vector<std::optional<Distribution>> exact;  // AnyDice's empty die has none
  Limits limits;

  // One for each part of a tuple, and otherwise none.
  [[nodiscard]] std::vector<Distribution> marginals(std::size_t roll) const;
};

View dist_view(const Distributions& data);
Charts dist_charts(const Distributions& data);

}  // namespace kybos::reports
