#pragma once

#include <span>

#include "sample/kernels.hpp"

// The kernels that keep some of a pool's dice. A pool is a column for each die.
namespace kybos::sample {

// So many of the highest dice, or of the lowest.
struct Best {
  std::size_t count;
  bool from_top;
};

template <typename T>
struct KeepKernels {
  // `held` is in order from the best. The die takes its place there, and is left with the one that
  // falls off the end. Any die displaces `absent`.
  void (*sift)(std::span<T* const> held, T* die, bool from_top, std::size_t n);
  // T must be able to count the dice. Each must be within `values`, unless only one is wanted.
  void (*sum_of_best)(T* out, std::span<const T* const> dice, Best, Band<T> values, std::size_t n);
};
template <typename T>
const KeepKernels<T>& keep_kernels();

}  // namespace kybos::sample
