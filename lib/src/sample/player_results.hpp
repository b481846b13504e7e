#pragma once

// Hands over the results of a batch.

#include <utility>

#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
void Player<T>::append_codes(const syntax::ResultType& type, const std::vector<Numbers>& parts,
                             const Active& active, std::vector<Value>& codes) {
  std::vector<Value> values(parts.size());
  for (std::size_t lane = 0; lane < active.lanes; ++lane) {
    if (!active.has(lane)) continue;
    for (std::size_t i = 0; i < parts.size(); ++i) values[i] = parts[i][lane];
    codes.push_back(type.encode(values));
  }
}

template <typename T>
void Player<T>::roll(const syntax::Node& root, std::size_t trials, std::vector<Value>& results) {
  Active active = first_lanes(trials);
  const std::vector<Numbers> parts = play(root, active);
  append_codes(result_type(root), parts, active, results);
}

// If the parts have few combinations, each lane finds the number of its own. Those are counted, and
// only then coded.
template <typename T>
bool Player<T>::count_by_cells(const syntax::ResultType& type, const std::vector<Numbers>& parts,
                               const Active& active, Counter& counter) {
  using syntax::Operation;
  constexpr double most_cells = 4 * batch_lanes;
  const std::size_t n = active.lanes;
  std::vector<Range> ranges;
  double cells = 1;
  Numbers cell = constant(0);
  for (const Numbers& part : parts) {
    const Range range = ranges.emplace_back(extent(part, active));
    const double values = as_double(gap(range.low, range.high)) + 1;
    if ((cells *= values) > most_cells) return false;
    const Numbers lowest{{nullptr, static_cast<T>(gap(range.low, 0))}};
    cell = unchecked(Operation::multiply, std::move(cell), constant(Value(values)), {}, n);
    cell = unchecked(Operation::sum, std::move(cell),
                     unchecked(Operation::sum, part.view(), lowest, {}, n), {}, n);
  }
  // Discarded trials go to one further cell.
  cell = chosen({active.mask}, cell, constant(Value(cells)), n);
  std::vector<std::uint16_t> counts(static_cast<std::size_t>(cells) + 1);
  for (const T place : std::span(cell.operand.lanes, n)) ++counts[static_cast<std::size_t>(place)];

  std::vector<CountTable::Entry> found;
  std::vector<Value> values(parts.size());
  for (std::size_t place = 0; place + 1 < counts.size(); ++place) {
    if (counts[place] == 0) continue;
    for (std::size_t i = parts.size(), rest = place; i-- > 0;) {
      const std::size_t size = to_size(gap(ranges[i].low, ranges[i].high) + 1);
      values[i] = advance(ranges[i].low, rest % size);
      rest /= size;
    }
    found.push_back({type.encode(values), counts[place]});
  }
  counter.add(found);
  return true;
}

template <typename T>
void Player<T>::count(const syntax::Node& root, std::size_t trials, Counter& counter) {
  Active active = first_lanes(trials);
  std::vector<Numbers> parts = play(root, active);
  counter.discard(trials - active.count);
  if (active.count == trials && parts.size() == 1)
    return counter.add(owned(std::move(parts[0]), active.lanes).operand.lanes, trials);
  if (active.count == 0 || count_by_cells(result_type(root), parts, active, counter)) return;
  std::vector<Value> codes;
  codes.reserve(active.count);
  append_codes(result_type(root), parts, active, codes);
  counter.add(codes.data(), codes.size());
}

}  // namespace kybos::sample
