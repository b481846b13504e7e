#include "game/replies.hpp"

#include <algorithm>
#include <optional>

namespace kybos::game {

Reply best_reply(const RationalMatrix& payoff, std::size_t row, bool row_is_taken) {
  const auto gains = payoff.row(Eigen::Index(row));
  std::optional<Eigen::Index> best;
  for (Eigen::Index column = 0; column < gains.size(); ++column) {
    if (row_is_taken && column == Eigen::Index(row)) continue;
    if (!best || gains(column) < gains(*best)) best = column;
  }
  return {std::size_t(best.value_or(0)), gains(best.value_or(0))};
}

Reply best_reply(const RationalMatrix& payoff, const Strategy& strategy) {
  const std::vector<Rational> gains = payoffs(payoff, strategy);
  const auto worst = std::ranges::min_element(gains);
  return {std::size_t(worst - gains.begin()), *worst};
}

}  // namespace kybos::game
