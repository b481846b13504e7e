#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/budget.hpp"
#include "kybos/tally.hpp"
#include "notation/tree.hpp"

namespace kybos::sample {

// Counts one thread's results. Its memory depends on the values that occur, not on the trials.
class Counter {
 public:
  // `share` is how many counters divide the memory limit between them.
  Counter(syntax::Range range, const Control& control, unsigned share);

  // `values` is an aligned column.
  template <typename T>
  void add(const T* values, std::size_t n);

  // Adds its counts to those of the other threads, whose memory is `held`.
  void add_to(std::map<Value, std::uint64_t>& counts, HeldMemory& held) const;

 private:
  void add_sparse(Value value);

  // Neighbouring trials count in different copies, so that equal values do not wait on each other.
  static constexpr std::size_t copies = 4;

  Value low_;
  std::size_t size_ = 0;  // Of one copy; 0 if the range is too wide for an array
  std::size_t stride_ = 0;
  std::vector<std::uint64_t> dense_;
  std::unordered_map<Value, std::uint64_t> sparse_;
  Budget budget_;
  unsigned share_;
};

}  // namespace kybos::sample
