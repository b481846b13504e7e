#pragma once

#include <span>
#include <utility>
#include <vector>

#include "sample/kernels.hpp"

// The further kernels that programs need. A test or a mask is true where it is not 0. A pool is a
// column for each die, with `absent` where a trial has fewer.
namespace kybos::sample {

// Two places in a sorting network. The higher die goes to the first.
using Exchange = std::pair<std::uint32_t, std::uint32_t>;

template <typename T>
struct Group {
  T value;
  std::vector<const T*> dice;  // Those that may show it, in any order
};

template <typename T>
struct ProgramKernels {
  using Dice = std::span<const T* const>;
  using NewDice = std::span<T* const>;

  void (*select)(T* out, Operand<T> test, Operand<T> yes, Operand<T> no, std::size_t n);

  // out = code * the size of the band + the place in the band of the digit, once clamped to it.
  void (*append_digit)(T* out, Operand<T> code, Operand<T> digit, Band<T>, std::size_t n);

  // out = the die where `key` is from `low` to `high`, and otherwise absent.
  void (*keep_where)(T* out, Operand<T> die, Operand<T> key, Operand<T> low, Operand<T> high,
                     std::size_t n);
  void (*sort)(NewDice out, Dice dice, std::span<const Exchange> network, std::size_t n);
  // Makes both dice absent where they are equal.
  void (*cancel)(T* one, T* other, std::size_t n);
  // It takes sorted dice. The last die of each group of equal ones becomes the size of the group,
  // or stays as it is, and the others become absent.
  void (*collapse_groups)(NewDice out, Dice dice, bool to_sizes, std::size_t n);
  // out = the size of each group, or `absent` for 0. One column alone is given the largest.
  void (*size_groups)(NewDice out, std::span<const Group<T>> groups, std::size_t n);
  void (*longest_straight)(T* out, Dice sorted_dice, std::size_t n);
};
template <typename T>
const ProgramKernels<T>& program_kernels();

}  // namespace kybos::sample
