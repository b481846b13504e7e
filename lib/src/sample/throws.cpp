#include "sample/throws.hpp"

#include <algorithm>
#include <limits>

namespace kybos::sample {
namespace {

// A cost is in 65536ths of an instruction, for each vector of lanes.
using Cost = std::uint64_t;
constexpr Cost instruction = 65536;

// More dice in a draw mean more rejections. One of those costs a mispredicted branch, and then
// fresh draws for a whole row until none is left.
Cost cost_of_draw(Digits digits) {
  const std::uint64_t ways = digits.ways();
  const std::uint64_t rejected =  // In 65536
      digits.is_paired ? ((std::uint64_t{1} << 32U) % (ways * ways)) >> 16U : 65536 % ways;
  const std::uint64_t in_row = rejected * (digits.is_paired ? lane_multiple / 2 : lane_multiple);
  const std::uint64_t retries = std::min(in_row, 65536 + 9 * rejected);
  const std::uint64_t instructions = digits.is_paired ? 17 : 12;
  return instructions * instruction + (instructions + 6) * retries +
         20 * std::min<std::uint64_t>(in_row, 65536);
}

struct PricedThrow {
  Throw dice{};
  Cost cost = std::numeric_limits<Cost>::max();
};

// The cheapest of price(digits), over the ways to take from `fewest` to `most` dice from a draw.
template <typename Price>
PricedThrow cheapest(std::uint16_t sides, unsigned fewest, unsigned most, Price price) {
  PricedThrow best;
  std::uint64_t ways = sides;
  for (unsigned count = 1; count <= most && ways < 65536; ++count, ways *= sides) {
    for (const bool is_paired : {false, true}) {
      const PricedThrow priced = count < fewest ? best : price(Digits{sides, count, is_paired});
      if (priced.cost < best.cost) best = priced;
    }
  }
  return best;
}

// For dice that one draw can give. It has the highest cost if none can.
PricedThrow from_one_draw(std::uint16_t sides, std::uint64_t dice) {
  if (dice > most_digits) return {};
  const auto count = static_cast<unsigned>(dice);
  return cheapest(sides, count, 16, [&](Digits digits) {
    return PricedThrow{{digits, count}, cost_of_draw(digits) / (digits.count / count)};
  });
}

// Whole draws. The cost includes a throw for the dice that they leave.
PricedThrow from_whole_draws(std::uint16_t sides, std::uint64_t dice) {
  const auto most = static_cast<unsigned>(std::min<std::uint64_t>(dice, most_digits));
  return cheapest(sides, 1, most, [&](Digits digits) {
    const std::uint64_t draws = dice / digits.count;
    const std::uint64_t left = dice % digits.count;
    return PricedThrow{{digits, digits.count, static_cast<unsigned>(draws)},
                       draws * (cost_of_draw(digits) + instruction) +
                           (left == 0 ? 0 : from_one_draw(sides, left).cost + 3 * instruction)};
  });
}

}  // namespace

std::vector<RepeatedThrow> throws_for(std::uint16_t sides, std::uint64_t dice) {
  std::vector<RepeatedThrow> throws;
  while (dice > 0) {
    const PricedThrow whole = from_whole_draws(sides, std::min(dice, most_short / (sides - 1)));
    const PricedThrow shared = from_one_draw(sides, dice);
    const bool shares = shared.cost <= whole.cost && dice * (sides - 1) <= most_short;
    const Throw& next = shares ? shared.dice : whole.dice;
    const std::uint64_t each = std::uint64_t{next.draws} * next.from_each_draw;
    throws.insert(throws.begin(), {next, dice / each});
    dice %= each;
  }
  return throws;
}

}  // namespace kybos::sample
