#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "base/budget.hpp"
#include "base/count_table.hpp"
#include "kybos/tally.hpp"
#include "notation/tree.hpp"
#include "sample/count_kernel.hpp"

namespace kybos::sample {

// Counts one thread's results. Its memory depends on the values that occur, not on the trials.
//
// A batch of values that lie close together is counted in vectors. Any other value adds 1 to a byte
// in an array, or goes to a hash table if the array does not reach it. With bytes, the counts of a
// million values fit the cache.
class Tallier {
 public:
  // `share` is how many talliers divide the memory limit between them.
  Tallier(syntax::Range range, std::uint64_t trials, const Control& control, unsigned share);

  // `values` is an aligned column.
  template <typename T>
  void add(const T* values, std::size_t n);
  // Values that were counted elsewhere.
  void add(std::span<const CountTable::Entry> counts);

  void discard(std::uint64_t trials) { discarded_ += trials; }

  // As measured, with the copies that a report makes.
  static constexpr double bytes_per_outcome = 110;
  // It can be called once.
  Tally take(Budget& budget);

 private:
  [[nodiscard]] bool can_reach(std::uint64_t steps) const;
  template <typename T>
  void lay_out(std::span<const T> first_values);
  void add_in_bits(const std::int16_t* values, syntax::Range seen);
  template <bool MayStray, typename T>
  void add_in_bytes(const T* values, std::size_t n);
  void carry(std::size_t place);

  // Neighbouring trials count in different copies, so that equal values do not wait on each other.
  static constexpr std::size_t copies = 4;
  static constexpr std::size_t most_copied = 1U << 12U;

  syntax::Range range_;
  std::uint64_t trials_;
  std::map<Value, BitCounters> bits_;  // By their first value

  Value first_ = 0;         // Of the array
  std::uint64_t step_ = 1;  // Between its values
  std::size_t size_ = 0;
  std::size_t stride_ = 0;  // Between its copies, or 0 if it is too large to have any
  std::vector<std::uint8_t> bytes_;
  std::vector<std::uint64_t> carried_;  // From the bytes. It is empty until one overflows.

  std::vector<CountTable::Entry> strays_;  // Those of a batch that the array does not reach
  CountTable table_;

  Budget budget_;
  unsigned share_;
  std::uint64_t discarded_ = 0;
};

}  // namespace kybos::sample
