#pragma once

// Looks values up in the tables of a program.
//
// A list of constants or a `match` is a tree of tests on one slot, and a vector would take every
// branch of it. So a tree that reads one slot is worked out once for each value of that slot, and
// each lane then reads its own.

#include "sample/player.hpp"

namespace kybos::sample {

// About how many passes over the lanes a tree of operations takes. It is 0 for any other tree.
inline std::size_t passes_of(const syntax::Node& node) {
  constexpr std::size_t passes_to_divide = 8;
  if (node.kind != syntax::Kind::operation && node.kind != syntax::Kind::conditional) return 0;
  std::size_t passes = node.op != nullptr && node.op->divides
                           ? passes_to_divide
                           : std::max<std::size_t>(node.operands.size() - 1, 1);
  for (const syntax::NodePtr& operand : node.operands) {
    if (operand->kind == syntax::Kind::name || operand->is_fixed()) continue;
    const std::size_t more = passes_of(*operand);
    if (more == 0) return 0;
    passes += more;
  }
  return passes;
}

// Makes the table hold these keys, and returns whether the tree has a value for each.
template <typename T>
bool LanePlayer<T>::extend(Table& table, const syntax::Node& node, Range keys) {
  const std::size_t slot = node.names[0];
  program::Values slots(slot + 1);
  std::vector<T> values;
  for (std::uint64_t step = 0; step <= gap(keys.low, keys.high); ++step) {
    const Value key = slots[slot] = advance(keys.low, step);
    if (!table.values.empty() && table.keys.contains(key)) {
      values.push_back(table.values[to_size(gap(table.keys.low, key))]);
      continue;
    }
    try {
      const Value value = program::evaluate(node, slots);
      if (!fits(Range{value, value})) return false;
      table.range = hull(table.range, {value, value});
      values.push_back(static_cast<T>(value));
    } catch (const Error&) {
      return false;  // Perhaps no lane has this key.
    }
  }
  table.keys = keys;
  table.values = std::move(values);
  return true;
}

// For a node that reads one slot and rolls nothing. It gives nothing where the tree is quicker.
template <typename T>
std::optional<typename LanePlayer<T>::Numbers> LanePlayer<T>::looked_up(const syntax::Node& node,
                                                                        const Active& active) {
  constexpr std::size_t fewest_passes = 4;
  constexpr std::size_t passes_to_read_singly = 20;
  const auto [entry, is_new] = tables_.try_emplace(&node);
  Table& table = entry->second;
  if (is_new) table.passes = passes_of(node);
  const Numbers& keys = slots_[node.names[0]].numbers;
  if (table.passes < fewest_passes || keys.operand.lanes == nullptr) return {};

  if (table.values.empty() || hull(table.keys, keys.range) != table.keys) {
    const std::uint64_t most_keys =
        table.passes >= passes_to_read_singly ? 32'000 : std::min(4 * table.passes, most_shuffled);
    const Range wanted = extent(keys, active);
    const Range both = table.values.empty() ? wanted : hull(table.keys, wanted);
    const bool is_enough = !table.values.empty() && both == table.keys;
    if (!is_enough && (gap(both.low, both.high) >= most_keys || !extend(table, node, both))) {
      table = {};
      return {};
    }
  }
  Numbers found = new_numbers(table.range);
  lanes_.look_up(found.own.get(), keys.operand.lanes, static_cast<T>(table.keys.low), table.values,
                 active.lanes);
  return found;
}

}  // namespace kybos::sample
