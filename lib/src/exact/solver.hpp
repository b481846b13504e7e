#pragma once

#include <optional>
#include <set>
#include <span>
#include <unordered_map>

#include "exact/arithmetic.hpp"
#include "exact/branches.hpp"
#include "exact/plan.hpp"
#include "exact/result_ranges.hpp"

namespace kybos::exact {

// How a program is followed where it has no longest length.
struct Following {
  double tail = 0;            // Each such loop is followed until less than this is left
  double explosion_tail = 0;  // And each explosion that has no depth
  // Loops with these counters, and rolls into these slots, give stand-ins with the right moments
  // instead: see chain.hpp.
  std::set<std::size_t> by_moments{};
  bool may_stop_early = false;  // Where the list of chances would be too long: see Flow::run
};

// Why some trials were not followed to their end.
struct Cuts {
  CutPlaces places{};
  std::set<std::size_t> counters{};  // Of the loops that were cut, and the slots of such rolls
  bool has_stand_ins = true;         // For every roll that was cut
  bool is_by_turns = false;          // Some loop was cut after a number of turns
  bool is_by_roll = false;
  bool is_early = false;  // Some loop left more than the tail
};

// Carries a table of states through the steps of a program, and merges equal states after each.
class Solver {
 public:
  // The trials that do not reach the end of a block.
  struct Elsewhere {
    States left;  // They left the loop around it
    States cut;   // They hold only the origin of the while loop around it
  };

  struct Result {
    States ended;
    States cut;
    Cuts cuts;
  };

  Solver(const syntax::Node& program, HandStore& hands, Budget& budget)
      : program_(program),
        plan_(make_plan(program, budget)),
        budget_(budget),
        hands_(hands),
        values_(plan_.slots) {}

  [[nodiscard]] const Plan& plan() const { return plan_; }
  // `outside` has the slots that the program reads from around it.
  Result solve(const Values& outside, Following following);

 private:
  friend class LoopSolver;

  States run(const Steps& steps, States states, Elsewhere& elsewhere);
  States advance(States states, std::span<const Step> steps, Elsewhere& elsewhere);
  bool is_settled_by(std::span<const Step> steps, Range beyond);
  void note_cut(const Step& step, const Branches& branches);
  Integer common_total(States& states, std::span<const Branches* const> branches);
  const Arithmetic& arithmetic_of(std::span<const Step> steps);
  States compute(States states, std::span<const Step> steps);
  std::pair<States, States> split(States states, const Step& step, const Slots& live_if_true);
  States counted_loop(const Step& loop, States states, Elsewhere& elsewhere);
  // In loop.cpp.
  States while_loop(const Step& loop, const States& states, Elsewhere& elsewhere);

  const syntax::Node& program_;
  Plan plan_;
  Budget& budget_;
  HandStore& hands_;
  std::optional<Brancher> brancher_;
  Values values_;
  std::unordered_map<const Step*, Arithmetic> arithmetic_;  // By its first step
  Following following_;
  Cuts cuts_;
  Slots origin_;  // That of the innermost while loop that is being explored, if any
};

}  // namespace kybos::exact
