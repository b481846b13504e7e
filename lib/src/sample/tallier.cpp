#include "sample/tallier.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "base/mention.hpp"
#include "sample/kernels.hpp"
#include "values/coding.hpp"

namespace kybos::sample {

namespace {

// The largest step from the first value that reaches all the others, or 0 if they are equal.
template <typename T>
std::uint64_t common_step(std::span<const T> values) {
  std::uint64_t step = 0;
  for (const T value : values)
    step = std::gcd(step, gap(std::min(value, values[0]), std::max(value, values[0])));
  return step;
}

// The number whose product with an odd one is 1, modulo 2^64. Each round doubles its right bits.
std::uint64_t inverse_of(std::uint64_t odd) {
  std::uint64_t inverse = odd;
  while (odd * inverse != 1) inverse *= 2 - odd * inverse;
  return inverse;
}

}  // namespace

Tallier::Tallier(syntax::Range range, std::uint64_t trials, const Control& control, unsigned share)
    : range_(range),
      trials_(trials),
      budget_(control, ", or lower " + mention("trials")),
      share_(share) {}

bool Tallier::can_reach(std::uint64_t steps) const {
  constexpr std::uint64_t most_dense = 1U << 24U;
  const double bytes = as_double(steps) * (1 + sizeof(std::uint64_t)) * share_;
  return steps < most_copied || (steps < most_dense && steps / 16 < trials_ &&
                                 bytes <= budget_.control().limits.memory / 3);
}

// The array reaches the whole range if it can, or else those values that lie as far apart as the
// first ones do, or else a few around 0.
template <typename T>
void Tallier::lay_out(std::span<const T> first_values) {
  const std::uint64_t width = gap(range_.low, range_.high);
  step_ = can_reach(width) ? 1 : std::max<std::uint64_t>(common_step(first_values), 1);
  if (can_reach(width / step_)) {
    first_ = advance(range_.low, gap(range_.low, first_values[0]) % step_);
    size_ = to_size(gap(first_, range_.high) / step_ + 1);
  } else {
    step_ = 1;
    first_ = -1024;
    size_ = most_copied;
  }
  stride_ = size_ <= most_copied ? size_ : 0;
  bytes_.resize(size_ + (copies - 1) * stride_);
}

void Tallier::add_in_bits(const std::int16_t* values, syntax::Range seen) {
  constexpr Value kinds = BitCounters::kinds;
  std::array<BitCounters*, 256 / kinds> counters;
  std::size_t used = 0;
  for (Value first = seen.low; first <= seen.high; first += kinds) counters[used++] = &bits_[first];
  count_in_bits(values, static_cast<std::int16_t>(seen.low), std::span(counters).first(used));
}

template <bool MayStray, typename T>
void Tallier::add_in_bytes(const T* values, std::size_t n) {
  // This divides by the step, and gives a huge number for anything that is no multiple of it.
  const int twos = std::countr_zero(step_);
  const auto in_steps = [twos, inverse = inverse_of(step_ >> twos)](std::uint64_t distance) {
    return MayStray ? std::rotr(distance * inverse, twos) : distance;
  };
  // A write to a byte could change any member, for all that the compiler knows.
  const auto add_one = [=, this, first = first_, size = size_](std::uint8_t* bytes, Value value) {
    const std::uint64_t place = in_steps(gap(first, value));
    if (MayStray && place >= size) [[unlikely]]
      strays_.push_back({value, 1});
    else if (++bytes[place] == 0) [[unlikely]]
      carry(place);
  };
  std::array<std::uint8_t*, copies> bytes{};
  for (std::size_t copy = 0; copy < copies; ++copy) bytes[copy] = &bytes_[copy * stride_];
  std::size_t i = 0;
#pragma GCC unroll 2
  for (; i + copies <= n; i += copies) {
#pragma GCC unroll 4
    for (std::size_t copy = 0; copy < copies; ++copy) add_one(bytes[copy], values[i + copy]);
  }
  for (; i < n; ++i) add_one(bytes[0], values[i]);
}

template <typename T>
void Tallier::add(const T* values, std::size_t n) {
  if (n == 0) return;
  if (bytes_.empty()) lay_out(std::span(values, n));
  if constexpr (sizeof(T) == 2) {
    if (n == batch_lanes) {
      syntax::Range seen = range_;
      if (gap(seen.low, seen.high) >= 2 * BitCounters::kinds) {
        const Band<T> band = lane_kernels<T>().extent(values, {}, n);
        seen = {band.low, band.high};
      }
      if (gap(seen.low, seen.high) < most_bit_kinds()) return add_in_bits(values, seen);
      if (step_ == 1 && gap(first_, seen.low) < size_ && gap(first_, seen.high) < size_)
        return add_in_bytes<false>(values, n);
    }
  }
  add_in_bytes<true>(values, n);
  if (strays_.empty()) return;
  add(strays_);
  strays_.clear();
}

template void Tallier::add(const std::int16_t*, std::size_t);
template void Tallier::add(const std::int32_t*, std::size_t);
template void Tallier::add(const std::int64_t*, std::size_t);

void Tallier::carry(std::size_t place) {
  if (carried_.empty()) carried_.resize(size_);
  carried_[place] += 256;
}

void Tallier::add(std::span<const CountTable::Entry> counts) {
  constexpr double bytes_per_value = 200;  // Here, and in the tallies that it is merged into
  table_.add(counts);
  budget_.reserve(as_double(table_.size()) * bytes_per_value * share_);
}

Tally Tallier::take(Budget& budget) {
  HeldMemory held(budget);
  std::vector<Tally::Count> rising;
  // Each source gives its counts in rising order.
  const auto merge = [&](auto append) {
    const auto before = std::ssize(rising);
    append([&](Value value, std::uint64_t count) {
      if (count == 0) return;
      held.add(bytes_per_outcome);
      rising.emplace_back(value, count);
    });
    std::inplace_merge(rising.begin(), rising.begin() + before, rising.end());
  };
  for (const auto& entry : bits_) {
    merge([&](auto add) {
      for (unsigned kind = 0; kind < BitCounters::kinds; ++kind)
        add(entry.first + kind, entry.second.count(kind));
    });
  }
  merge([&](auto add) {
    for (std::size_t place = 0; place < size_; ++place) {
      std::uint64_t count = carried_.empty() ? 0 : carried_[place];
      for (std::size_t copy = place; copy < bytes_.size(); copy += size_) count += bytes_[copy];
      add(advance(first_, place * step_), count);
    }
  });
  merge([&](auto add) {
    for (const auto& [value, count] : table_.take_sorted()) add(value, count);
  });
  return Coding::tally(std::move(rising), discarded_);
}

}  // namespace kybos::sample
