#pragma once

#include <optional>
#include <span>

#include "sample/kernels.hpp"

// The kernels that apply a die's own rules: its faces, its score, its rerolls and its explosions.
namespace kybos::sample {

// From `at` on, a die's faces are higher by `rise`.
template <typename T>
struct Jump {
  T at;
  T rise;
};

// What a die does for its lane.
template <typename T>
struct Scoring {
  std::optional<Band<T>> success;  // If there is none, it adds its value
  Band<T> explodes{1, 0};
};

template <typename T>
struct DieKernels {
  // Turns an index into a face.
  void (*faces_at)(T* index, T first, std::span<const Jump<T>>, std::size_t n);
  // Every lane scores its die, and is owed one more if that explodes.
  void (*take)(T* score, T* owed, const T* dice, const Scoring<T>&, std::size_t n);
  // The same in the lanes that are owed a die, which this one pays. Returns how many still are.
  std::size_t (*take_owed)(T* score, T* owed, const T* dice, const Scoring<T>&, std::size_t n);
  // Adds each die that is there, clamped; or 1 if, clamped, it is in `success`.
  void (*score)(T* sum, const T* dice, Band<T> clamp, std::optional<Band<T>> success,
                std::size_t n);
  // Makes dice absent where count <= index.
  void (*omit)(T* dice, const T* count, T index, std::size_t n);
  // Where `last` is in the band, `fresh` is added to `out` or replaces it. Elsewhere `fresh`
  // becomes absent. Returns the number of lanes in which `fresh` is in the band.
  std::size_t (*retry)(T* out, const T* last, T* fresh, Band<T>, bool adds, std::size_t n);
  // The same where the fresh dice stay apart from the others.
  std::size_t (*explode)(const T* last, T* fresh, Band<T>, std::size_t n);
};
template <typename T>
const DieKernels<T>& die_kernels();

}  // namespace kybos::sample
