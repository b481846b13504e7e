#pragma once

#include <memory>

#include "commands/checking.hpp"
#include "report/tables.hpp"

namespace kybos::reports {

// Every pair of a set under one kind of match, and their simulations if there are any.
struct Duels {
  DiceSet set;
  Match match;
  WinMatrix wins;
  Rule rule;
  double alpha = 0;
  std::vector<Check> checks{};  // One for each pair, in order, or none

  // Plays every pair out. `simulations` numbers a report's simulations, to give each its own seed.
  void play(const Checking& checking, std::uint64_t& simulations, const Control& control);
  [[nodiscard]] std::vector<std::string> columns() const;
  // False if the sink wanted no more.
  [[nodiscard]] bool fill(const Cells& prefix, const RowSink& sink) const;
  // Its pairs for a reader.
  static const std::vector<ShownColumn>& picks();
};

Table pairs_table(const std::shared_ptr<const Duels>& duels, const Limits& limits);
Table matrix_table(const std::shared_ptr<const Duels>& duels);

// "A > B > C > A".
std::string describe(const DiceSet& set, const Cycle& cycle);
std::vector<std::string> structure_findings(const DiceSet& set, const Structure& found, Rule rule);
Table cycles_table(const DiceSet& set, const std::function<const Structure&()>& structure);

}  // namespace kybos::reports
