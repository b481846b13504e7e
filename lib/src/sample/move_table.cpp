#include "sample/move_table.hpp"

#include <bit>
#include <cmath>

namespace kybos::sample {

using syntax::Range;

Range with_room(Range known, Range needed, Range limits) {
  const Range both = hull(known, needed);
  const Wide room = gap(both.low, both.high) / 4;
  const auto within = [&](Wide end) {
    return static_cast<Value>(std::clamp<Wide>(end, limits.low, limits.high));
  };
  return {both.low < known.low ? within(both.low - room) : both.low,
          both.high > known.high ? within(both.high + room) : both.high};
}

const MoveTable::Codes* MoveTable::codes_for(const program::Choice& choice,
                                             std::span<const Digits> needed) {
  const auto [entry, is_new] = codes_.try_emplace(&choice);
  Codes& codes = entry->second;
  if (codes.is_too_large) return nullptr;
  if (is_new) codes.parts.assign(needed.begin(), needed.end());
  bool has_grown = is_new;
  double size = 1;
  for (std::size_t i = 0; i < needed.size(); ++i) {
    Digits& part = codes.parts[i];
    const Range limits = choice.key[i].is_pool ? hull(part.values, needed[i].values)  // Few faces
                                               : choice.key[i].within;
    const Digits wider{with_room(part.values, needed[i].values, limits),
                       std::max(part.count, needed[i].count)};
    has_grown = has_grown || wider.values != part.values || wider.count != part.count;
    part = wider;
    const double base = as_double(gap(part.values.low, part.values.high)) + 1;
    for (std::size_t digit = 0; digit < part.count; ++digit) size *= base;
  }
  if (!has_grown) return &codes;

  // One choice leaves room for the others.
  const double all_codes = std::ldexp(1, 64 - move_bits);
  codes.is_too_large = size > (all_codes - as_double(next_code_)) / 16;
  if (codes.is_too_large) return nullptr;
  codes.first = next_code_;
  next_code_ += static_cast<std::uint64_t>(size);
  entries_.resize(to_size(std::min(std::bit_ceil(next_code_), std::uint64_t{1} << place_bits)));
  return &codes;
}

}  // namespace kybos::sample
