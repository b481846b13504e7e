#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sample/move_table.hpp"

// Remembers a byte for every key of one choice, so that whole columns can read their options. It is
// for a lone picker of small numbers, with a key of a few numbers that have few values.
//
// Each number of the key is a digit. Beyond either end of the values that have been met is one more
// value, which stands for all others, and for which nothing is ever noted. The digits make two
// codes, since each must fit the narrowest lanes.
namespace kybos::sample {

class OptionTable {
 public:
  explicit OptionTable(const program::Choice& choice);

  [[nodiscard]] bool is_ready() const { return !entries_.empty(); }
  // What the digits can tell apart. Those before `minor_start` make the major code.
  [[nodiscard]] const std::vector<syntax::Range>& digits() const { return digits_; }
  [[nodiscard]] std::size_t minor_start() const { return minor_start_; }

  // Makes room for keys with these values. If it must, it forgets all, and returns false.
  bool holds(std::span<const MoveTable::Digits> met);

  // The option at each pair of codes, or -1 if it is not known.
  template <typename T>
  void read(const T* major, const T* minor, T* options, std::size_t n) const {
    const std::uint8_t* const entries = entries_.data();
    const std::size_t minor_codes = minor_codes_;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < n; ++i)
      options[i] = static_cast<T>(entries[to_size(major[i]) * minor_codes + to_size(minor[i])] - 1);
  }
  void note(Value major, Value minor, Value option) {
    if (option < 0 || option >= 255) return;
    entries_[to_size(major) * minor_codes_ + to_size(minor)] =
        static_cast<std::uint8_t>(option + 1);
    highest_ = std::max(highest_, option);
  }
  // Of the options that were noted.
  [[nodiscard]] Value highest() const { return highest_; }

 private:
  void lay_out();

  const program::Choice& choice_;
  bool is_possible_;
  std::vector<syntax::Range> values_;
  std::vector<syntax::Range> digits_;
  std::size_t minor_start_ = 0;
  std::size_t minor_codes_ = 0;
  Value highest_ = 0;
  std::vector<std::uint8_t> entries_;
};

}  // namespace kybos::sample
