#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <tuple>

#include "notation/operators.hpp"

// The vector kernels, compiled once for each instruction set and chosen at run time. They work on
// columns: arrays with one lane for each trial. Every target gives the same results.
namespace kybos::sample {

inline constexpr std::size_t batch_lanes = 4096;
// Every `n` below is a multiple of this, and at most batch_lanes.
inline constexpr std::size_t lane_multiple = 64;
// Columns have this much more, so that they do not all compete for the same places in the cache.
inline constexpr std::size_t lane_slack = 256;

// A table with so many entries is read by whole vectors.
inline constexpr std::size_t most_shuffled = 48;

// A table of kernels for each width of lane.
template <template <typename> typename Kernels>
using ForEachLane = std::tuple<Kernels<std::int16_t>, Kernels<std::int32_t>, Kernels<std::int64_t>>;

// Marks a lane in which a die was not rolled.
template <typename T>
inline constexpr T absent = std::numeric_limits<T>::min();

// A range that never holds `absent`.
template <typename T>
struct Band {
  T low;
  T high;
};

// Holds every die that is not absent.
template <typename T>
inline constexpr Band<T> any_die{absent<T> + 1, std::numeric_limits<T>::max()};

// Only `find` may take this one.
template <typename T>
inline constexpr Band<T> no_die{absent<T>, absent<T>};

// The part of a range that dice in these lanes can show.
template <typename T>
Band<T> band_of(syntax::Range range) {
  if (range.low > any_die<T>.high || range.high < any_die<T>.low) return {1, 0};
  return {static_cast<T>(std::max<Value>(range.low, any_die<T>.low)),
          static_cast<T>(std::min<Value>(range.high, any_die<T>.high))};
}

// A column or, if there is none, the same number in every lane.
template <typename T>
struct Operand {
  const T* lanes = nullptr;
  T constant = 0;
};

template <typename T>
struct LaneKernels {
  // out = op(a, b), which wraps if it does not fit. An operator with one operand ignores b.
  void (*apply)(syntax::Operation, T* out, Operand<T> a, Operand<T> b, std::size_t n);
  // These two take a test or a sum. The first leaves `out` as it is where the mask is 0.
  void (*apply_where)(syntax::Operation, T* out, Operand<T> a, Operand<T> b, const T* mask,
                      std::size_t n);
  // Adds 1 where the mask is 1 and the test holds.
  void (*add_test)(syntax::Operation, T* out, Operand<T> a, Operand<T> b, Operand<T> mask,
                   std::size_t n);
  // out = 1 where the mask is 1 and the test is as wanted, and otherwise 0. Returns how many are 1.
  std::size_t (*narrow)(syntax::Operation, T* out, Operand<T> a, Operand<T> b, Operand<T> mask,
                        bool wanted, std::size_t n);
  void (*subtract)(T* a, const T* b, std::size_t n);
  void (*fill)(T* a, T value, std::size_t n);
  void (*clamp)(T* a, Band<T>, std::size_t n);
  // out = table[key - first], or any entry if the table does not reach so far.
  void (*look_up)(T* out, const T* keys, T first, std::span<const T> table, std::size_t n);
  std::size_t (*count)(const T* a, Band<T>, std::size_t n);
  // The lowest and the highest value where the mask is not 0, which it must be somewhere.
  Band<T> (*extent)(const T* a, Operand<T> mask, std::size_t n);
  // Lists the lanes in the band, and returns how many there are. It writes up to 8 more.
  std::size_t (*find)(const T* a, Band<T>, std::uint16_t* lanes, std::size_t n);
};
template <typename T>
const LaneKernels<T>& lane_kernels();

}  // namespace kybos::sample
