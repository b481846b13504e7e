#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kybos/number.hpp"

namespace kybos {

// Adds up counts by value, in one array. A std::unordered_map would allocate each entry, and
// follow a pointer to it.
class CountTable {
 public:
  struct Entry {
    Value value = 0;
    std::uint64_t count = 0;  // 0 marks a free place
  };
  // The most that it takes for each value, while it grows.
  static constexpr double bytes_per_value = 6 * sizeof(Entry);

  // Many at once, so that their places can be fetched from memory together.
  void add(std::span<const Entry> entries);
  [[nodiscard]] std::size_t size() const { return size_; }
  // In rising order of value. It leaves the table empty.
  std::vector<Entry> take_sorted();

 private:
  [[nodiscard]] std::size_t home_of(Value value) const;
  Entry& place_of(Value value);
  void grow();

  unsigned bits_ = 0;
  std::vector<Entry> places_;
  std::size_t size_ = 0;
};

}  // namespace kybos
