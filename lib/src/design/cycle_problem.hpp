#pragma once

#include <optional>
#include <vector>

#include "design/deadline.hpp"
#include "design/dice_space.hpp"
#include "kybos/search.hpp"

// The three methods behind search_cycle. Strength is the wins at the weakest link, of faces^2.
namespace kybos::design {

// Each die's faces, sorted. Each die beats the next.
using Ring = std::vector<Faces>;

struct CycleProblem {
  CycleSearch search;
  Faces values;  // Those that may be used, in rising order
  const Deadline& deadline;

  [[nodiscard]] Value pairs() const { return static_cast<Value>(search.faces * search.faces); }
};

// How far a die is from beating the next with this strength and under every constraint. 0 if it
// does.
double link_shortfall(const CycleProblem& problem, const Faces& die, const Faces& next,
                      Value strength);
Value strength_of(const Ring& ring);

// What a complete search says. It has no ring if there is none, or if it gave up.
struct Decision {
  std::optional<Ring> ring;
  bool gave_up = false;
};

// Whether any dice reach the strength, by trying the orders in which their faces can stand.
// Values and constraints are ignored, so a "no" holds for all of them.
Decision decide_by_order(const CycleProblem& problem, Value strength);

// The strongest ring on the first `values` values, if it has at least this strength, by trying all
// dice. It gives up if they are too many.
Decision decide_by_values(const CycleProblem& problem, std::size_t values, Value strength);

// Looks for a ring of this strength on the first `values` values.
std::optional<Ring> anneal_ring(const CycleProblem& problem, std::size_t values, Value strength,
                                std::uint64_t steps, sample::Source& random);

}  // namespace kybos::design
