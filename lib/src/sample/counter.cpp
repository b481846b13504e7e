#include "sample/counter.hpp"

#include <map>
#include <utility>

#include "base/mention.hpp"
#include "sample/kernels.hpp"

namespace kybos::sample {

Counter::Counter(syntax::Range range, const Control& control, unsigned share)
    : low_(range.low), budget_(control, ", or lower " + mention("trials")), share_(share) {
  constexpr std::uint64_t most_dense = 1U << 20U;
  constexpr std::uint64_t most_copied = 1U << 12U;
  if (gap(range.low, range.high) >= most_dense) return;
  const double bytes = as_double(gap(range.low, range.high)) * sizeof(std::uint64_t) * share;
  if (gap(range.low, range.high) >= most_copied && bytes > control.limits.memory / 4) return;
  size_ = gap(range.low, range.high) + 1;
  stride_ = size_ <= most_copied ? size_ : 0;
  dense_.resize(size_ + (copies - 1) * stride_);
}

template <typename T>
void Counter::add(const T* values, std::size_t n) {
  std::size_t i = 0;
  if (size_ == 0) {
    for (; i < n; ++i) add_sparse(values[i]);
    return;
  }
  if constexpr (sizeof(T) == 2) {
    if (size_ <= most_compared) {
      i = n - n % lane_multiple;
      count_by_comparing(values, i, static_cast<T>(low_), {dense_.data(), size_});
    }
  }
  std::uint64_t* const counts = dense_.data();
  const std::size_t stride = stride_;
  const Value low = low_;
  for (; i + copies <= n; i += copies) {
    for (std::size_t copy = 0; copy < copies; ++copy)
      ++counts[copy * stride + gap(low, values[i + copy])];
  }
  for (; i < n; ++i) ++counts[gap(low, values[i])];
}

template void Counter::add(const std::int16_t*, std::size_t);
template void Counter::add(const std::int32_t*, std::size_t);
template void Counter::add(const std::int64_t*, std::size_t);

void Counter::add_sparse(Value value) {
  constexpr double bytes_per_value = 200;  // Here, and in the tallies that it is merged into
  if (sparse_[value]++ == 0) budget_.reserve(as_double(sparse_.size()) * bytes_per_value * share_);
}

void Counter::add_to(std::map<Value, std::uint64_t>& counts, HeldMemory& held) const {
  constexpr double bytes_per_value = 120;  // In the tally, and in the one copy that a report makes
  const auto add = [&](Value value, std::uint64_t count) {
    const auto [entry, is_new] = counts.try_emplace(value);
    if (is_new) held.add(bytes_per_value);
    entry->second += count;
  };
  for (const auto& [value, count] : sparse_) add(value, count);
  for (std::size_t i = 0; i < dense_.size(); ++i) {
    if (dense_[i] != 0) add(advance(low_, i % size_), dense_[i]);
  }
}

}  // namespace kybos::sample
