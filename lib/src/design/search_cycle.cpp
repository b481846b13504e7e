// Searches for the cycle of dice whose weakest link is strongest.
//
// It holds the best ring of dice so far, and a bound that no ring can pass. Two exhaustive searches
// lower the bound and may reach it: one over the orders of the faces, and one over all dice on a
// few values. Annealing then strengthens the ring, and at last lowers its faces. The result is
// proved best if the ring and the bound meet.

#include <set>

#include "base/mention.hpp"
#include "design/cycle_problem.hpp"
#include "kybos/construct.hpp"

namespace kybos {
namespace {

using design::Faces;
using design::Ring;

// With one value for each face, any order of the faces can be had. Sums need more room than that.
Faces usable_values(const CycleSearch& search) {
  const std::size_t wanted =
      search.dice * search.faces * (search.equal_sums || search.reverses ? 2 : 1);
  Faces values;
  for (Value value = 1; values.size() < wanted && value <= search.max_value.value_or(highest_value);
       ++value) {
    if (!search.primes || is_prime(value)) values.push_back(value);
  }
  return values;
}

// The bound for any dice, and one for few faces: the die with the lowest median loses with its
// lower half to the upper half of the next.
Value bound_from_theory(const design::CycleProblem& problem) {
  const auto faces = static_cast<Value>(problem.search.faces);
  const auto general =
      static_cast<Value>(best_cycle_win(problem.search.dice) * as_double(problem.pairs()) + 1e-6);
  return std::min(general, problem.pairs() - (faces + 1) / 2 * (faces / 2 + 1));
}

class CycleHunt {
 public:
  CycleHunt(const CycleSearch& search, const Control& control)
      : control_(control),
        deadline_(search.time, control),
        problem_{search, usable_values(search), deadline_},
        bound_(bound_from_theory(problem_)) {
    random_.draw_from(sample::search_streams_for(search.seed, 0));
  }

  SearchResult run() {
    try_orders();
    try_all_dice();
    strengthen();
    if (!best_)
      return {.status = bound_ == 0 ? SearchStatus::impossible : SearchStatus::out_of_time};
    shrink();
    return certified();
  }

 private:
  [[nodiscard]] Value strength() const { return best_ ? design::strength_of(*best_) : 0; }

  [[nodiscard]] std::size_t values_used(const Ring& ring) const {
    const Value top =
        std::ranges::max_element(ring, {}, [](const Faces& die) { return die.back(); })->back();
    return std::ranges::upper_bound(problem_.values, top) - problem_.values.begin();
  }

  [[nodiscard]] bool meets(const Ring& ring, Value strength) const {
    std::set<Value> values;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      if (link_shortfall(problem_, ring[i], ring[(i + 1) % ring.size()], strength) > 0)
        return false;
      values.insert(ring[i].begin(), ring[i].end());
    }
    return std::set(ring.begin(), ring.end()).size() == ring.size() &&
           (!problem_.search.distinct || values.size() == ring.size() * ring[0].size());
  }

  bool keep_if_better(std::optional<Ring> ring) {
    if (!ring || !meets(*ring, strength())) return false;
    if (best_ && design::strength_of(*ring) == strength() &&
        values_used(*ring) >= values_used(*best_))
      return false;
    best_ = std::move(ring);
    if (control_.progress)
      control_.progress(
          {deadline_.fraction(), fmt::format("{} of {}", strength(), problem_.pairs())});
    return true;
  }

  void try_orders() {
    design::Decision decision;
    while (!(decision = decide_by_order(problem_, bound_)).ring && !decision.gave_up) --bound_;
    if (!decision.ring || problem_.values.size() < problem_.search.dice * problem_.search.faces)
      return;
    for (Faces& die : *decision.ring) {
      for (Value& face : die) face = problem_.values[face - 1];
    }
    keep_if_better(decision.ring);
  }

  // Tries all dice on the lowest value, then on the lowest two, and so on until they are too many.
  void try_all_dice() {
    for (; values_exhausted_ < problem_.values.size(); ++values_exhausted_) {
      if (strength() == bound_ && values_used(*best_) <= values_exhausted_ + 1) return;
      const Value wanted =
          strength() + (best_ && values_used(*best_) > values_exhausted_ + 1 ? 0 : 1);
      const design::Decision decision = decide_by_values(problem_, values_exhausted_ + 1, wanted);
      keep_if_better(decision.ring);
      if (decision.gave_up) return;
    }
    // The list of values may have ended before the request's did.
    Value next = problem_.values.empty() ? 1 : problem_.values.back() + 1;
    while (problem_.search.primes && !is_prime(next)) ++next;
    if (next > problem_.search.max_value.value_or(highest_value)) bound_ = strength();
  }

  // Anneals in longer and longer runs. It gives up after a few if there is a ring to fall back on,
  // and otherwise when time is up.
  bool improve(std::size_t values, Value strength) {
    constexpr int tries = 9;
    std::uint64_t steps = 200 * problem_.search.dice * problem_.search.faces;
    for (int attempt = 0; (attempt < tries || !best_) && !deadline_.passed(); ++attempt) {
      if (keep_if_better(anneal_ring(problem_, values, strength, steps, random_))) return true;
      if (attempt < 2 * tries) steps += steps * 2 / 3;
    }
    return false;
  }

  void strengthen() {
    while (strength() < bound_) {
      const Value leap = best_ ? std::max<Value>((bound_ - strength()) / 2, 1) : 1;
      if (improve(problem_.values.size(), strength() + leap)) continue;
      if (leap == 1 || !improve(problem_.values.size(), strength() + 1)) return;
    }
  }

  // Lowers single faces for as long as the ring stays as strong.
  void lower_faces() {
    for (bool lowered = true; lowered && !deadline_.passed();) {
      lowered = false;
      for (std::size_t i = 0;
           i < problem_.search.dice * problem_.search.faces && !deadline_.passed(); ++i) {
        Ring ring = *best_;
        Faces& die = ring[i % ring.size()];
        Value& face = die[i / ring.size()];
        if (face == problem_.values.front()) continue;
        face = *(std::ranges::lower_bound(problem_.values, face) - 1);
        std::ranges::sort(die);
        if (!meets(ring, strength())) continue;
        best_ = std::move(ring);
        lowered = true;
      }
    }
  }

  void shrink() {
    do {
      lower_faces();
    } while (values_used(*best_) > values_exhausted_ + 1 &&
             improve(values_used(*best_) - 1, strength()));
  }

  SearchResult certified() {
    const CycleSearch& search = problem_.search;
    const Control control = design::unstoppable(control_);
    std::rotate(best_->begin(), std::ranges::min_element(*best_), best_->end());
    DiceSet set = design::set_of("cycle", design::letter_names(search.dice), *best_);
    const auto chance_of = [&](Value wins) {
      return fraction(to_integer(wins), to_integer(problem_.pairs()));
    };
    const auto checked = design::certify_cycle(set, 1, false, search.rule, control);
    design::require(checked.wrong_pairs == 0 && checked.least_win == chance_of(strength()));
    design::require(!search.reverses ||
                    design::certify_cycle(set, 2, true, search.rule, control).wrong_pairs == 0);
    return {.status = strength() == bound_ ? SearchStatus::proved_best : SearchStatus::best_found,
            .dice = std::move(set),
            .least_win = checked.least_win,
            .bound = chance_of(bound_),
            .smallest_values = values_used(*best_) <= values_exhausted_ + 1};
  }

  const Control& control_;
  design::Deadline deadline_;
  design::CycleProblem problem_;
  Value bound_;                       // No ring that meets the request is stronger.
  std::size_t values_exhausted_ = 0;  // All dice on this many values have been tried.
  std::optional<Ring> best_;
  sample::StreamSource random_;
};

}  // namespace

SearchResult search_cycle(const CycleSearch& search, const Control& control) {
  constexpr std::size_t most = 200;
  if (search.dice < 1 || search.dice > most)
    fail("{} must be from 1 to {}.", mention("dice"), most);
  if (search.faces < 1 || search.faces > most)
    fail("{} must be from 1 to {}.", mention("faces"), most);
  if (search.max_value && *search.max_value < 1)
    fail("{} must be at least 1.", mention("max_value"));
  // Two dice cannot beat each other. Of two dice with two faces, the winner is as high on both.
  if (search.dice < 3 || search.faces < 3) return {.status = SearchStatus::impossible};
  return CycleHunt(search, control).run();
}

}  // namespace kybos
