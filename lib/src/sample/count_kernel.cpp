// Highway includes this file once for each target.

#include "sample/count_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "sample/kernels.hpp"
#include "sample/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sample/count_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "sample/lane_helpers.hpp"

HWY_BEFORE_NAMESPACE();
namespace kybos::sample::HWY_NAMESPACE {
namespace {

constexpr std::size_t width = lanes_in_vector<std::uint8_t>;
// A batch carries once out of so many digits.
constexpr std::size_t batch_digits = std::countr_zero(batch_lanes / width);
constexpr std::size_t low_digits = 3;  // These take nearly all the work.

// Adds 2^Digit vectors to the digits below that one, and returns what is carried out of them.
template <std::size_t Digit, typename ToBits>
HWY_INLINE Bytes add_vectors(const std::uint8_t* from, const ToBits& to_bits, Bytes* digits) {
  if constexpr (Digit == 0) {
    return to_bits(hn::Load(bytes, from));
  } else {
    const Bytes a = add_vectors<Digit - 1>(from, to_bits, digits);
    const Bytes b = add_vectors<Digit - 1>(from + (width << (Digit - 1)), to_bits, digits);
    const Bytes before = digits[Digit - 1];
    const Bytes differ = hn::Xor(a, b);
    digits[Digit - 1] = hn::Xor(before, differ);
    return hn::OrAnd(hn::And(a, b), differ, before);
  }
}

// Adds so many bytes to Digits digits from `first` on, and writes what is carried out of them.
template <std::size_t Digits, typename ToBits>
HWY_INLINE void add_all(const std::uint8_t* from, std::size_t n, const ToBits& to_bits,
                        BitCounters& counters, std::size_t first, std::uint8_t* carries) {
  std::array<Bytes, Digits> digits;
  for (std::size_t d = 0; d < Digits; ++d)
    digits[d] = hn::Load(bytes, counters.digits[first + d].data());
#pragma GCC unroll 1
  for (std::size_t i = 0; i < n; i += width << Digits)
    hn::Store(add_vectors<Digits>(from + i, to_bits, digits.data()), bytes,
              carries + (i >> Digits));
  for (std::size_t d = 0; d < Digits; ++d)
    hn::Store(digits[d], bytes, counters.digits[first + d].data());
}

// Takes what a batch carries out of the low digits.
HWY_NOINLINE void add_carries(std::uint8_t* carries, BitCounters& counters) {
  add_all<batch_digits - low_digits>(
      carries, batch_lanes >> low_digits, [](Bytes bits) HWY_ATTR { return bits; }, counters,
      low_digits, carries);
  Bytes carry = hn::Load(bytes, carries);
  // A carry nearly always ends within one turn of this loop, so its end can be predicted.
  constexpr std::size_t together = 12;
  for (std::size_t d = batch_digits; !hn::AllTrue(bytes, hn::Eq(carry, hn::Zero(bytes)));) {
    for (const std::size_t end = std::min(d + together, counters.digits.size()); d < end; ++d) {
      const Bytes digit = hn::Load(bytes, counters.digits[d].data());
      hn::Store(hn::Xor(digit, carry), bytes, counters.digits[d].data());
      carry = hn::And(digit, carry);
    }
  }
}

template <typename ToBits>
HWY_INLINE void add_batch(const std::uint8_t* kinds, const ToBits& to_bits, BitCounters& counters) {
  alignas(64) std::array<std::uint8_t, (batch_lanes >> low_digits)> carries;
  add_all<low_digits>(kinds, batch_lanes, to_bits, counters, 0, carries.data());
  add_carries(carries.data(), counters);
}

}  // namespace

std::size_t target_most_kinds() { return 7 * width / 2; }

void target_count(const std::int16_t* values, std::int16_t low,
                  std::span<BitCounters* const> counters) {
  // Order does not matter, so two vectors of values share one vector of bytes.
  constexpr Tag<std::int16_t> shorts;
  const auto lows = hn::Set(shorts, static_cast<std::int16_t>(low * 257));
  alignas(64) std::array<std::uint8_t, batch_lanes> kinds;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < batch_lanes; i += width) {
    const auto both = hn::Add(hn::Load(shorts, values + i),
                              hn::ShiftLeft<8>(hn::Load(shorts, values + i + width / 2)));
    hn::Store(hn::BitCast(bytes, hn::Sub(both, lows)), bytes, &kinds[i]);
  }

  alignas(16) static constexpr std::array<std::array<std::uint8_t, 16>, 2> bit_tables{
      {{1, 2, 4, 8, 16, 32, 64, 128}, {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128}}};
  const auto table = [](std::size_t i)
                         HWY_ATTR { return hn::LoadDup128(bytes, bit_tables[i].data()); };
  for (std::size_t i = 0; i < counters.size(); ++i) {
    if (counters.size() <= bit_tables.size()) {
      const auto to_bits = [bits = table(i)](Bytes kind) HWY_ATTR { return shuffled(bits, kind); };
      add_batch(kinds.data(), to_bits, *counters[i]);
    } else {
      const Bytes first = hn::Set(bytes, static_cast<std::uint8_t>(i * BitCounters::kinds));
      const auto to_bits = [first, bits = table(0)](Bytes kind) HWY_ATTR {
        return shuffled(bits, hn::Min(hn::Sub(kind, first), hn::Set(bytes, BitCounters::kinds)));
      };
      add_batch(kinds.data(), to_bits, *counters[i]);
    }
  }
}

}  // namespace kybos::sample::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kybos::sample {

HWY_EXPORT(target_most_kinds);
HWY_EXPORT(target_count);

std::size_t most_bit_kinds() { return HWY_DYNAMIC_DISPATCH(target_most_kinds)(); }

void count_in_bits(const std::int16_t* values, std::int16_t low,
                   std::span<BitCounters* const> counters) {
  HWY_DYNAMIC_DISPATCH(target_count)(values, low, counters);
}

std::uint64_t BitCounters::count(unsigned kind) const {
  std::uint64_t sum = 0;
  for (std::size_t d = 0; d < digits.size(); ++d) {
    for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 8>>(digits[d])) {
      if (word != 0)
        sum += static_cast<std::uint64_t>(std::popcount(word & (0x0101010101010101U << kind))) << d;
    }
  }
  return sum;
}

}  // namespace kybos::sample
#endif
