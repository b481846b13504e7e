#include "base/count_table.hpp"

#include <algorithm>
#include <boost/sort/spreadsort/integer_sort.hpp>
#include <utility>

#include "base/arithmetic.hpp"

namespace kybos {

// It mixes twice, so that evenly spaced values do not gather in a few places.
std::size_t CountTable::home_of(Value value) const {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15U;
  const std::uint64_t mixed = static_cast<std::uint64_t>(value) * golden;
  return static_cast<std::size_t>(((mixed ^ (mixed >> 32U)) * golden) >> (64 - bits_));
}

CountTable::Entry& CountTable::place_of(Value value) {
  std::size_t at = home_of(value);
  while (places_[at].value != value && places_[at].count != 0) at = (at + 1) & (places_.size() - 1);
  return places_[at];
}

// A small table starts nearly empty, since two values with one home cost a mispredicted branch.
void CountTable::grow() {
  constexpr unsigned first_bits = 12;
  bits_ = std::max(bits_ + 1, first_bits);
  for (const Entry& entry : std::exchange(places_, std::vector<Entry>(std::size_t{1} << bits_))) {
    if (entry.count != 0) place_of(entry.value) = entry;
  }
}

void CountTable::add(std::span<const Entry> entries) {
  constexpr std::size_t ahead = 16;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (2 * size_ >= places_.size()) grow();
    if (i + ahead < entries.size()) __builtin_prefetch(&places_[home_of(entries[i + ahead].value)]);
    Entry& place = place_of(entries[i].value);
    size_ += place.count == 0 ? 1 : 0;
    place = {entries[i].value, place.count + entries[i].count};
  }
}

std::vector<CountTable::Entry> CountTable::take_sorted() {
  std::vector<Entry> entries = std::exchange(*this, {}).places_;
  std::erase_if(entries, [](const Entry& entry) { return entry.count == 0; });
  boost::sort::spreadsort::integer_sort(
      entries.begin(), entries.end(),
      [](const Entry& entry, unsigned shift) { return gap(lowest_value, entry.value) >> shift; },
      [](const Entry& a, const Entry& b) { return a.value < b.value; });
  return entries;
}

}  // namespace kybos
