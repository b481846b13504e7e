#include "base/count_table.hpp"

#include <algorithm>
#include <array>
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

// Each round tries one place for every entry that is left. No branch waits for what a place holds,
// so many are fetched from memory at once.
void CountTable::add(std::span<const Entry> entries) {
  struct Attempt {
    const Entry* entry;
    std::size_t at;
  };
  std::array<Attempt, 512> left;
  for (std::size_t first = 0; first < entries.size(); first += left.size()) {
    if (2 * size_ >= places_.size()) grow();
    std::size_t waiting = std::min(left.size(), entries.size() - first);
    for (std::size_t i = 0; i < waiting; ++i) {
      left[i] = {&entries[first + i], home_of(entries[first + i].value)};
      __builtin_prefetch(&places_[left[i].at]);
    }
    const std::size_t last_place = places_.size() - 1;
    std::size_t added = 0;
    while (waiting > 0) {
      for (const auto [entry, at] : std::span(left).first(std::exchange(waiting, 0))) {
        Entry& place = places_[at];
        const Value is_free = place.count == 0 ? 1 : 0;
        place.value ^= (place.value ^ entry->value) & -is_free;
        const std::size_t is_taken = place.value != entry->value ? 1 : 0;
        place.count += entry->count & (std::uint64_t{is_taken} - 1);
        added += static_cast<std::size_t>(is_free);
        left[waiting] = {entry, (at + 1) & last_place};
        waiting += is_taken;
      }
    }
    size_ += added;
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
