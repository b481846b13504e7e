#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "exact/row_set.hpp"

namespace kybos::exact {

// A while loop as an absorbing Markov chain. Its states are those at the start of a turn, without
// the loop's accumulators, and each transition says what it adds to them.
struct Chain {
  enum class Target {
    turn,  // Another state
    exit,  // One of the ways in which the loop is left
    cut,   // A loop within this one was not followed further
  };
  struct Transition {
    Target target{};
    std::size_t to = 0;
    std::size_t increase = 0;  // Among the increases
    Integer ways{};
  };
  // The ways of its transitions add up to less than the total if a `given` can fail. A state that
  // has not been explored has no transitions and a total of 0.
  struct State {
    Integer total{};
    std::vector<Transition> transitions{};
  };

  // The first increase is that by nothing.
  explicit Chain(std::size_t accumulators) : increases(accumulators) {
    increases.add(std::vector<Value>(accumulators));
  }

  std::vector<State> states;
  RowSet increases;
};

// The strongly connected components of a chain, numbered so that no transition leads to an earlier
// one.
struct Components {
  std::vector<std::size_t> of_state;
  std::vector<std::vector<std::size_t>> members;  // In rising order
};
// Only the transitions to other turns that `counts` accepts connect states.
Components components_of(const Chain& chain,
                         const std::function<bool(const Chain::Transition&)>& counts);

// Whether some states can be reached and never left.
bool has_trap(const Chain& chain, const Components& components);
// Whether an accumulator changes on a cycle.
bool has_unbounded_accumulator(const Chain& chain, const Components& components);

// A chain whose accumulators are bounded, and that leaves by each exit with the same chance and the
// same first and second moments of the increase. Some of its ways are negative. State i of the
// chain is state i of this one.
Chain with_same_moments(const Chain& chain, Budget& budget);

}  // namespace kybos::exact
