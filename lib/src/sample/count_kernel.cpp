// Counts a few kinds of value by comparing bytes. Highway includes this file once for each target.

#include <array>

#include "sample/kernels.hpp"
#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/count_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void target_count(const std::int16_t* values, std::size_t n, std::int16_t low,
                  std::span<std::uint64_t> counts) {
  constexpr hn::CappedTag<std::uint8_t, 64> bytes;
  constexpr hn::Repartition<std::int16_t, decltype(bytes)> shorts;
  constexpr hn::Repartition<std::uint64_t, decltype(bytes)> words;
  constexpr std::size_t width = hn::MaxLanes(bytes);
  static_assert(batch_lanes / width < 256, "a byte must hold the count of its lane");

  // Order does not matter, so two vectors of values share one vector of bytes.
  alignas(64) std::array<std::uint8_t, batch_lanes> packed;
  for (std::size_t i = 0; i < n; i += width) {
    const auto even = hn::Sub(hn::Load(shorts, values + i), hn::Set(shorts, low));
    const auto odd = hn::Sub(hn::Load(shorts, values + i + width / 2), hn::Set(shorts, low));
    hn::Store(hn::BitCast(bytes, hn::Or(even, hn::ShiftLeft<8>(odd))), bytes, &packed[i]);
  }

  // The last kind is whatever remains.
  constexpr std::size_t together = 5;
  std::uint64_t remaining = n;
  for (std::size_t kind = 0; kind + 1 < counts.size(); kind += together) {
    std::array<hn::Vec<decltype(bytes)>, together> matches;
    matches.fill(hn::Zero(bytes));
    for (std::size_t i = 0; i < n; i += width) {
      const auto loaded = hn::Load(bytes, &packed[i]);
      for (std::size_t k = 0; k < together; ++k) {
        const auto equal = hn::Eq(loaded, hn::Set(bytes, static_cast<std::uint8_t>(kind + k)));
        matches[k] = hn::Sub(matches[k], hn::VecFromMask(bytes, equal));
      }
    }
    for (std::size_t k = 0; k < together; ++k) {
      const std::uint64_t count = hn::GetLane(hn::SumOfLanes(words, hn::SumsOf8(matches[k])));
      if (kind + k < counts.size()) counts[kind + k] += count;
      remaining -= count;
    }
  }
  counts.back() += remaining;
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_count);

void count_by_comparing(const std::int16_t* values, std::size_t n, std::int16_t low,
                        std::span<std::uint64_t> counts) {
  HWY_DYNAMIC_DISPATCH(target_count)(values, n, low, counts);
}

}  // namespace kybos::sample
#endif
