#pragma once

// Hands over the results of a batch.

#include <utility>

#include "sample/player.hpp"

namespace kybos::sample {

template <typename T>
void LanePlayer<T>::append_codes(const program::ResultType& type, const std::vector<Numbers>& parts,
                                 const Active& active, std::vector<Value>& codes) {
  std::vector<Value> values(parts.size());
  for (std::size_t lane = 0; lane < active.lanes; ++lane) {
    if (!active.has(lane)) continue;
    for (std::size_t i = 0; i < parts.size(); ++i) values[i] = parts[i][lane];
    codes.push_back(type.encode(values));
  }
}

template <typename T>
std::vector<typename LanePlayer<T>::Numbers> LanePlayer<T>::results_of(
    const program::Program& program, const Active& active) {
  std::vector<Numbers> parts;
  for (const syntax::NodePtr& part : program.results) {
    if (active.count > 0) parts.push_back(evaluate(*part, active));
  }
  return parts;
}

template <typename T>
void LanePlayer<T>::roll(const program::Program& program, std::span<Value> results) {
  if (!program.given && program.results.size() == 1) {
    const Active active = play(program, results.size());
    std::copy_n(in_column(evaluate(*program.results[0], active), active.lanes).operand.lanes,
                results.size(), results.begin());
    return;
  }
  std::vector<Value> kept;
  for (std::uint64_t in_vain = 0; kept.size() < results.size();) {
    if (in_vain >= most_attempts) give_up_on_given(program);
    const std::size_t before = kept.size();
    const std::size_t trials = before == 0 && in_vain == 0 ? results.size() : batch_lanes;
    const Active active = play(program, trials);
    append_codes(program.type, results_of(program, active), active, kept);
    in_vain = kept.size() == before ? in_vain + trials : 0;
  }
  std::copy_n(kept.begin(), results.size(), results.begin());
}

// For a program within another. One that has a `given` reads no name, so any lanes may play it.
template <typename T>
typename LanePlayer<T>::Numbers LanePlayer<T>::result_within(const program::Program& program,
                                                             const Active& active) {
  if (program.given) {
    std::vector<Value> results(active.count);
    roll(program, results);
    return lane_by_lane(active,
                        [next = results.begin()](std::size_t /*lane*/) mutable { return *next++; });
  }
  Active playing = active.view();
  run(program.statements, playing);
  return owned(evaluate(*program.results[0], active), active.lanes);
}

// If the parts have few combinations, each lane finds the number of its own. Those are counted, and
// only then coded.
template <typename T>
bool LanePlayer<T>::count_by_cells(const program::ResultType& type,
                                   const std::vector<Numbers>& parts, const Active& active,
                                   Tallier& tallier) {
  constexpr double most_cells = 4 * batch_lanes;
  const std::size_t n = active.lanes;
  std::vector<Range> ranges;
  double cells = 1;
  Numbers cell = owned(constant(0), n);
  for (const Numbers& part : parts) {
    const Range range = ranges.emplace_back(extent(part, active));
    if ((cells *= as_double(gap(range.low, range.high)) + 1) > most_cells) return false;
    kernels_.append_digit(cell.own.get(), cell.operand, part.operand,
                          {static_cast<T>(range.low), static_cast<T>(range.high)}, n);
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
  tallier.add(found);
  return true;
}

template <typename T>
void LanePlayer<T>::count(const program::Program& program, std::size_t trials, Tallier& tallier) {
  const Active active = play(program, trials);
  if (active.count == trials && program.results.size() == 1)
    return tallier.add(in_column(evaluate(*program.results[0], active), active.lanes).operand.lanes,
                       trials);
  const std::vector<Numbers> parts = results_of(program, active);
  std::vector<Value> codes;
  if (active.count > 0 && !count_by_cells(program.type, parts, active, tallier))
    append_codes(program.type, parts, active, codes);
  tallier.add(codes.data(), codes.size());
  tallier.discard(trials - active.count);
}

template <typename T>
void LanePlayer<T>::skip(const program::Program& program, std::size_t trials) {
  results_of(program, play(program, trials));
}

}  // namespace kybos::sample
