#pragma once

// Looks values up in the tables of a program.
//
// A list of constants or a `match` is a tree of tests on one slot, and a vector would take every
// branch of it. So a large one is worked out once for each value of that slot, and each lane then
// reads its own.

#include "sample/player.hpp"

namespace kybos::sample {

// The nodes of a tree that only tests and chooses, which no value can make fail. It is 0 for any
// other.
inline std::size_t size_of_table(const syntax::Node& node) {
  using syntax::Operation;
  if (node.op != nullptr && !node.is_test() && !node.is(Operation::minimum) &&
      !node.is(Operation::maximum))
    return 0;
  std::size_t nodes = 1;
  for (const syntax::NodePtr& operand : node.operands) {
    const std::size_t more = size_of_table(*operand);
    if (more == 0) return 0;
    nodes += more;
  }
  return nodes;
}

// For a node that reads one slot and rolls nothing. It gives nothing where the tree is quicker.
template <typename T>
std::optional<typename LanePlayer<T>::Numbers> LanePlayer<T>::looked_up(const syntax::Node& node,
                                                                        const Active& active) {
  constexpr std::size_t least_nodes = 50;
  constexpr std::uint64_t most_values = 32'000;
  const auto [entry, is_new] = tables_.try_emplace(&node);
  Table& table = entry->second;
  if (is_new) table.is_large = size_of_table(node) >= least_nodes;
  const std::size_t slot = node.names[0];
  const Numbers& keys = slots_[slot].numbers;
  if (!table.is_large || keys.operand.lanes == nullptr) return {};

  const Range wanted = extent(keys, active);
  if (table.values.empty() || hull(table.keys, wanted) != table.keys) {
    const Range both = table.values.empty() ? wanted : hull(table.keys, wanted);
    if (gap(both.low, both.high) >= most_values) return {};
    program::Values slots(slot + 1);
    std::vector<T> values;
    for (std::uint64_t step = 0; step <= gap(both.low, both.high); ++step) {
      const Value key = slots[slot] = advance(both.low, step);
      const bool is_known = !table.values.empty() && table.keys.contains(key);
      const Value value = is_known ? table.values[to_size(gap(table.keys.low, key))]
                                   : program::evaluate(node, slots);
      check_fits(value);
      table.range = hull(table.range, {value, value});
      values.push_back(static_cast<T>(value));
    }
    table.keys = both;
    table.values = std::move(values);
  }

  Numbers found = owned(keys.view(), active.lanes);
  T* const out = found.own.get();
  const T first = static_cast<T>(table.keys.low);
  lanes_.clamp(out, {first, static_cast<T>(table.keys.high)}, active.lanes);
  const T* const values = table.values.data();
  for (std::size_t lane = 0; lane < active.lanes; ++lane) out[lane] = values[out[lane] - first];
  found.range = table.range;
  return found;
}

}  // namespace kybos::sample
