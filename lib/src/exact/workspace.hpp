#pragma once

#include "base/budget.hpp"
#include "exact/hand_store.hpp"
#include "program/evaluate.hpp"
#include "program/ranges.hpp"

namespace kybos::exact {

using program::Block;
using program::has;
using program::Program;
using program::Slots;
using program::Statement;
using program::Values;

// What a program shares with the programs within it, while they are solved.
struct Workspace {
  Workspace(const Program& program, Budget& limits)
      : budget(limits), hands(limits), values(program.slots) {}

  // Each of these slots holds its one value.
  [[nodiscard]] program::Ranges ranges_of(const Slots& slots) const {
    program::Ranges ranges;
    for (const std::size_t slot : slots) ranges[slot] = {values[slot], values[slot]};
    return ranges;
  }

  Budget& budget;
  HandStore hands;
  Values values;  // Of the state in hand. A pass that needs more slots adds them at the end.
};

// For an expression without dice.
inline double steps_to_evaluate(const syntax::Node& node) {
  double steps = node.operands.empty() ? 1 : 4;
  for (const syntax::NodePtr& operand : node.operands) steps += steps_to_evaluate(*operand);
  return steps;
}

}  // namespace kybos::exact
