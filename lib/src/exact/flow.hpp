#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "algebra/sparse_system.hpp"
#include "exact/chain.hpp"
#include "notation/tree.hpp"

namespace kybos::exact {

// A fraction that is not reduced. Most sums here are of equal totals, and then cost one addition.
struct Chance {
  Integer ways{};
  Integer total{};  // 0 until something is added
};

// Pours chances through a chain until they have left it.
//
// Each chance carries a row: the counters, and then the slots that the loop does not touch. Moves
// are sorted into levels. Within a level the chain is solved exactly, one component at a time, and
// the levels are taken in rising order until less than the tail is left.
class Flow {
 public:
  enum class Levels {
    one,       // The counters are bounded, so the answer is whole
    counters,  // Each only rises or only falls. A level is their sum, without their signs.
    turns,     // The chain is infinite, or a counter wanders both ways
  };
  // The best that the chain allows, if its counters are unbounded.
  static Levels levels_for_counters(const Chain& chain);

  Flow(const Chain& chain, Levels levels, std::size_t row_width, const syntax::Place& place,
       Budget& budget);

  void pour(std::size_t state, Row row, const Chance& chance);
  // The wait for a rare event has thousands of chances, each with thousands of digits. If that list
  // is on course to be too long, and `may_stop_early` allows it, it ends where it is still quick.
  void run(double tail, bool may_stop_early);
  [[nodiscard]] bool has_stopped_early() const { return has_stopped_early_; }
  // The state and the number of the row of each chance that was not followed into its next turn.
  [[nodiscard]] const auto& unfinished() const { return unfinished_; }

  [[nodiscard]] Row row(std::size_t number) const { return rows_[number]; }
  // By exit, and the number of the row.
  std::map<std::pair<std::size_t, std::size_t>, Chance>& exits() { return exits_; }
  // By the number of the row.
  std::map<std::size_t, Chance>& cut() { return cut_; }

 private:
  // A component, the number of a row, and a state.
  using Position = std::tuple<std::size_t, std::size_t, std::size_t>;
  struct Level {
    std::map<Position, Chance> chances;
    double estimate = 0;  // Of their sum
  };

  // What every move to another turn has in common, where they all rise alike.
  struct Stride {
    std::size_t increase = 0;
    Integer total = 1;  // A multiple of every state's
  };

  [[nodiscard]] Value level_of(Row counters) const;
  void give_up(std::size_t state, std::size_t row, const Chance& chance, const Integer& factor);
  [[nodiscard]] Value rise_of(const Chain::Move& move) const;
  [[nodiscard]] bool stays_within(std::size_t component, const Chain::Move& move) const;
  std::size_t increased(std::size_t row, std::size_t increase);
  void add_to(Chance& sum, const Chance& chance, const Integer& factor);
  Chance take(std::map<Position, Chance>& chances);
  [[nodiscard]] std::optional<Stride> stride() const;
  void march(const Stride& stride, double tail, bool may_stop_early);
  void end_with(const Chain::Move& move, std::size_t row, const Chance& chance,
                const Integer& factor);
  void leave_state(Value level, Level& here);
  void leave_component(Value level, Level& here);
  const algebra::SparseSystem& system_of(std::size_t component);
  void move_on(Value level, std::size_t state, std::size_t row, const Chance& per_way);

  const Chain& chain_;
  Levels levels_;
  bool has_stopped_early_ = false;
  std::vector<int> signs_;    // Of each counter
  std::vector<Value> rises_;  // By increase
  const syntax::Place& place_;
  Budget& budget_;
  HeldMemory held_;
  Components components_;
  std::map<std::size_t, algebra::SparseSystem> systems_;
  RowSet rows_;
  std::vector<Value> row_;
  std::map<Value, Level> pending_;
  std::map<std::pair<std::size_t, std::size_t>, Chance> exits_;
  std::map<std::size_t, Chance> cut_;
  std::vector<std::pair<std::size_t, std::size_t>> unfinished_;
};

}  // namespace kybos::exact
