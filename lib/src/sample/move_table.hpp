#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "program/choice.hpp"

// Remembers the moves that were made at small keys, which spares the lanes most calls of a policy.
//
// Each number and each die of a key is a digit, and so a key is one code. The digits widen to hold
// what the lanes meet. The choice then gets a fresh stretch of codes, so nothing needs erasing. A
// code has one place in the table, where it replaces any other.
namespace kybos::sample {

// Widens a range. Each end that must move goes a quarter as far again, so that it seldom moves.
syntax::Range with_room(syntax::Range known, syntax::Range needed, syntax::Range limits);

class MoveTable {
 public:
  // The digits for a part of a key: one for a number, and one for each die of a pool.
  struct Digits {
    syntax::Range values{};
    std::size_t count = 0;

    [[nodiscard]] std::uint64_t base() const { return gap(values.low, values.high) + 1; }
  };
  struct Codes {
    std::vector<Digits> parts{};
    std::uint64_t first = 0;
    bool is_too_large = false;
  };

  // Codes for the choice whose digits hold these, or null if there would be too many.
  const Codes* codes_for(const program::Choice& choice, std::span<const Digits> needed);

  static constexpr std::uint32_t no_move = (1U << 20U) - 1;
  // The number of the move at this code, or no_move.
  [[nodiscard]] std::uint32_t find(std::uint64_t code) const {
    const std::uint64_t entry = entries_[place_of(code)];
    return entry >> move_bits == code ? static_cast<std::uint32_t>(entry & no_move) : no_move;
  }
  void note(std::uint64_t code, std::uint32_t move) {
    if (move < no_move) entries_[place_of(code)] = code << move_bits | move;
  }

 private:
  static constexpr unsigned move_bits = 20;
  static constexpr unsigned place_bits = 20;

  // Neighbouring codes stay together, for the sake of the processor's cache.
  [[nodiscard]] std::size_t place_of(std::uint64_t code) const {
    return static_cast<std::size_t>((code + (code >> place_bits) * 0x9e3779b9U) &
                                    (entries_.size() - 1));
  }

  std::map<const program::Choice*, Codes> codes_;
  std::uint64_t next_code_ = 1;         // An empty entry has 0
  std::vector<std::uint64_t> entries_;  // A code, and then its move
};

}  // namespace kybos::sample
