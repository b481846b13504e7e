#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "algebra/sparse_system.hpp"
#include "exact/chain.hpp"
#include "notation/tree.hpp"

namespace kybos::exact {

// A fraction that is not reduced. Most sums here are of equal totals, and then cost one addition.
struct UnreducedChance {
  Integer ways{};
  Integer total{};  // 0 until something is added
};

// Carries chances through a chain until they have left it.
//
// Each chance carries a row: the accumulators, and then the slots that the loop does not touch.
// Transitions are sorted into levels. Within a level the chain is solved exactly, one component at
// a time, and the levels are taken in rising order until less than the tail is left.
class Absorption {
 public:
  enum class Levels {
    one,           // The accumulators are bounded, so the answer is whole
    accumulators,  // Each only rises or only falls. A level is their sum, without their signs.
    turns,         // The chain is infinite, or an accumulator wanders both ways
  };
  // The best that the chain allows, if its accumulators are unbounded.
  static Levels levels_for_accumulators(const Chain& chain);

  Absorption(const Chain& chain, Levels levels, std::size_t row_width, const syntax::Place& place,
             Budget& budget);

  void start_in(std::size_t state, Row row, const UnreducedChance& chance);
  // The wait for a rare event has thousands of chances, each with thousands of digits. If that list
  // is on course to be too long, and `may_stop_early` allows it, it ends where it is still quick.
  void run(double tail, bool may_stop_early);
  [[nodiscard]] bool has_stopped_early() const { return has_stopped_early_; }
  // The state and the number of the row of each chance that was not followed into its next turn.
  [[nodiscard]] const auto& unfinished() const { return unfinished_; }

  [[nodiscard]] Row row(std::size_t number) const { return rows_[number]; }
  // By exit, and the number of the row.
  std::map<std::pair<std::size_t, std::size_t>, UnreducedChance>& exits() { return exits_; }
  // By the number of the row.
  std::map<std::size_t, UnreducedChance>& cut() { return cut_; }

 private:
  // A component, the number of a row, and a state.
  using Position = std::tuple<std::size_t, std::size_t, std::size_t>;
  struct Level {
    std::map<Position, UnreducedChance> chances;
    double estimate = 0;  // Of their sum
  };

  // What every transition to another turn has in common, where they all rise alike.
  struct CommonTurn {
    std::size_t increase = 0;
    Integer total = 1;  // A multiple of every state's
  };

  [[nodiscard]] Value level_of(Row accumulators) const;
  void give_up(std::size_t state, std::size_t row, const UnreducedChance& chance,
               const Integer& factor);
  [[nodiscard]] Value rise_of(const Chain::Transition& transition) const;
  [[nodiscard]] bool stays_within(std::size_t component, const Chain::Transition& transition) const;
  std::size_t increased(std::size_t row, std::size_t increase);
  void add_to(UnreducedChance& sum, const UnreducedChance& chance, const Integer& factor);
  UnreducedChance take(std::map<Position, UnreducedChance>& chances);
  [[nodiscard]] std::optional<CommonTurn> common_turn() const;
  void run_in_step(const CommonTurn& turn, double tail, bool may_stop_early);
  void end_with(const Chain::Transition& transition, std::size_t row, const UnreducedChance& chance,
                const Integer& factor);
  void leave_state(Value level, Level& here);
  void leave_component(Value level, Level& here);
  const algebra::SparseSystem& system_of(std::size_t component);
  void take_transitions(Value level, std::size_t state, std::size_t row,
                        const UnreducedChance& per_way);

  const Chain& chain_;
  Levels levels_;
  bool has_stopped_early_ = false;
  std::vector<int> signs_;    // Of each accumulator
  std::vector<Value> rises_;  // By increase
  const syntax::Place& place_;
  Budget& budget_;
  HeldMemory held_;
  Components components_;
  std::map<std::size_t, algebra::SparseSystem> systems_;
  RowSet rows_;
  std::vector<Value> row_;
  std::map<Value, Level> pending_;
  std::map<std::pair<std::size_t, std::size_t>, UnreducedChance> exits_;
  std::map<std::size_t, UnreducedChance> cut_;
  std::vector<std::pair<std::size_t, std::size_t>> unfinished_;
};

}  // namespace kybos::exact
