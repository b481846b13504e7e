#include "random_dice/summed_rolls.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace kybos::drawing {

SummedRolls::SummedRolls(std::size_t dice, Value sides, syntax::Range sums,
                         sample::StreamSource& source)
    : dice_(dice),
      throw_{.digits = {static_cast<std::uint16_t>(sides)}},
      sums_(sums),
      source_(source),
      rows_(std::max(dice, sample::batch_lanes) / sample::lane_multiple + 1) {
  roll();
}

Value SummedRolls::next(std::uint16_t* out) {
  const auto* faces = reinterpret_cast<const std::uint16_t*>(rows_.data());
  while (true) {
    if (used_ + dice_ > rows_.size() * sample::lane_multiple) roll();
    const std::uint16_t* first = faces + std::exchange(used_, used_ + dice_);
    // A sum modulo 2^16 is quicker, and rules out nearly all the tries that fail.
    const std::uint16_t excess =
        std::accumulate(first, first + dice_, static_cast<std::uint16_t>(-sums_.low));
    if (excess > sums_.high - sums_.low) continue;
    const Value sum = std::accumulate(first, first + dice_, std::int32_t{0});
    if (!sums_.contains(sum)) continue;
    std::copy_n(first, dice_, out);
    return sum;
  }
}

void SummedRolls::roll() {
  constexpr std::size_t rows_in_batch = sample::batch_lanes / sample::lane_multiple;
  for (std::size_t first = 0; first < rows_.size(); first += rows_in_batch) {
    sample::draw_kernels().roll(
        source_.streams(), throw_, false, reinterpret_cast<std::int16_t*>(&rows_[first]),
        std::min(rows_in_batch, rows_.size() - first) * sample::lane_multiple);
  }
  used_ = 0;
}

}  // namespace kybos::drawing
