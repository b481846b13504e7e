// Solves an open loop as an absorbing Markov chain.
//
// The chain is found turn by turn: the body is run once on all the states that the last turn first
// reached, each marked with its own number. Meanwhile the chances are followed in doubles, to learn
// when nearly every trial has left. A chain that still grows long after that is taken to be
// infinite.

#include <bit>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "exact/absorption.hpp"
#include "exact/costs.hpp"
#include "exact/endless.hpp"
#include "exact/estimate.hpp"
#include "exact/solver.hpp"

namespace kybos::exact {
namespace {

Values values_in(const Slots& slots, const Values& values) {
  Values row;
  for (const std::size_t slot : slots) row.push_back(values[slot]);
  return row;
}

void put(Row row, const Slots& slots, Values& values) {
  for (std::size_t i = 0; i < slots.size(); ++i) values[slots[i]] = row[i];
}

}  // namespace

class LoopSolver {
 public:
  LoopSolver(Solver& solver, const Statement& loop)
      : solver_(solver),
        loop_(loop),
        place_(loop.place),
        values_(solver.values_),
        budget_(solver.budget_),
        held_(budget_),
        turn_slots_(program::without(program::without(loop.live.in_body, loop.accumulators),
                                     {loop.origin})),
        exit_slots_(program::without(program::without(loop.live.otherwise, loop.accumulators),
                                     {loop.origin})),
        carried_slots_(loop.accumulators),
        turns_(turn_slots_.size()),
        exits_(exit_slots_.size()),
        chain_(loop.accumulators.size()) {
    for (const std::size_t slot : program::without(loop.live.after, loop.live.otherwise))
      carried_slots_.push_back(slot);
  }

  States solve(const States& entering, Solver::Departures& departures) {
    std::vector<std::size_t> starts;
    RowSet counts(loop_.accumulators.size());
    for (std::size_t i = 0; i < entering.size(); ++i) {
      entering.load(i, values_);
      starts.push_back(state_number());
      counts.add(values_in(loop_.accumulators, values_));
      estimate_.add(starts.back(), std::abs(ratio(entering.weight(i), entering.total())));
    }
    // If all start alike, the loop is solved once, and then joined with what each of them carries.
    const bool start_alike = chain_.states.size() == 1 && counts.size() == 1 && entering.size() > 1;
    if (start_alike) estimate_.start_in(0);
    const Absorption::Levels levels = prepare(explore());

    Absorption absorption(chain_, levels, carried_slots_.size(), place_, budget_);
    const Values zeros(carried_slots_.size());
    if (start_alike) absorption.start_in(0, zeros, {1, 1});
    for (std::size_t i = 0; i < entering.size() && !start_alike; ++i) {
      entering.load(i, values_);
      absorption.start_in(starts[i], values_in(carried_slots_, values_),
                          {entering.weight(i), entering.total()});
    }
    absorption.run(solver_.truncation_.tail, solver_.truncation_.may_stop_early);
    if (!absorption.unfinished().empty())
      note_cut(absorption, levels, start_alike ? counts[0] : Row(zeros));

    States cut = table_of(absorption.cut(), solver_.origin_, [&](std::size_t row) {
      put(absorption.row(row), carried_slots_, values_);
    });
    States left = table_of(absorption.exits(), loop_.live.after, [&](const auto& exit) {
      put(exits_[exit.first], exit_slots_, values_);
      put(absorption.row(exit.second), carried_slots_, values_);
    });
    departures.cut.absorb(start_alike ? joined(entering, cut) : std::move(cut));
    return start_alike ? joined(entering, left) : std::move(left);
  }

 private:
  // Each state that entered with each that one trial can reach, whose carried slots started at 0.
  States joined(const States& entering, const States& reached) {
    States all(reached.slots(), entering.total() * reached.total(), budget_);
    all.price_rows(0, std::min(entering.words(), reached.words()));
    all.expect(as_double(entering.size()) * as_double(reached.size()));
    for (std::size_t i = 0; i < entering.size(); ++i) {
      entering.load(i, values_);
      const Values carried = values_in(carried_slots_, values_);

      for (std::size_t j = 0; j < reached.size(); ++j) {
        for (const std::size_t slot : carried_slots_) values_[slot] = 0;
        reached.load(j, values_);
        for (std::size_t k = 0; k < carried.size(); ++k)
          values_[carried_slots_[k]] = place_.fit(Wide{values_[carried_slots_[k]]} + carried[k]);
        all.add(values_, entering.weight(i), reached.weight(j));
      }
    }
    return all;
  }

  std::size_t state_number() {
    const auto [number, is_new] = turns_.add(values_in(turn_slots_, values_));
    if (is_new) {
      held_.add(turns_.bytes_per_row() + 200);
      chain_.states.emplace_back();
    }
    return number;
  }

  // Returns whether every state was found.
  bool explore() {
    const double most_turns = budget_.control().limits.turns;
    std::optional<std::size_t> most_states;  // Once less than the tail is left
    for (std::uint64_t turn = 0; explored_ < chain_.states.size(); ++turn) {
      if (most_states && explored_ >= *most_states) return false;
      if (!most_states && as_double(turn / loop_.stages) > most_turns)
        program::refuse_turns(place_, most_turns);
      if (turn >= 16 && std::has_single_bit(turn)) check_newest_states();
      try {
        explore_turn();
      } catch (const Error& error) {
        // A stake that doubles each turn overflows, but only in trials that would be cut anyway.
        if (!most_states || error.kind() != Error::Kind::input) throw;
        return false;
      }
      // If the turns so far are already too many to follow, only a finite chain can be solved.
      if (most_states || !budget_.affords(estimate_.exact_steps())) continue;
      if (estimate_.take_turn(chain_, budget_) >= solver_.truncation_.tail / 2) continue;
      // Once some loop has been cut by its turns, no finite chain would make the answer exact.
      constexpr std::size_t further_states = 20'000;
      most_states = solver_.cuts_.is_by_turns ? explored_ : 2 * explored_ + further_states;
    }
    return true;
  }

  void check_newest_states() {
    for (std::size_t state = explored_; state < chain_.states.size();
         state += 1 + (chain_.states.size() - explored_) / 50) {
      put(turns_[state], turn_slots_, values_);
      if (is_past_every_exit(loop_, values_)) fail_as_endless();
    }
  }

  [[noreturn]] void fail_as_endless() const {
    place_.fail(
        "this loop may never end: it can reach a point from which no roll leads out. Let its "
        "condition fail there too, or add a break.");
  }

  void explore_turn() {
    const std::size_t end = chain_.states.size();
    States states(loop_.live.in_body, 1, budget_);
    for (std::size_t state = explored_; state < end; ++state) {
      put(turns_[state], turn_slots_, values_);
      for (const std::size_t accumulator : loop_.accumulators) values_[accumulator] = 0;
      values_[loop_.origin] = static_cast<Value>(state);
      states.add(values_);
    }
    Solver::Departures departures{States(budget_), States(budget_)};
    const Restorer outer_origin(solver_.origin_, Slots{loop_.origin});
    const States again = solver_.run(loop_.body, std::move(states), departures);

    const Integer total = lcm(again.total(), lcm(departures.left.total(), departures.cut.total()));
    add_transitions(again, Chain::Target::turn, total);
    add_transitions(departures.left, Chain::Target::exit, total);
    add_transitions(departures.cut, Chain::Target::cut, total);
    for (; explored_ < end; ++explored_) set_total(chain_.states[explored_], total);
  }

  void add_transitions(const States& reached, Chain::Target target, const Integer& total) {
    const Integer factor = total / reached.total();
    const double words = as_double(words_in(total));
    for (std::size_t i = 0; i < reached.size(); ++i) {
      budget_.spend(cost::making_transition(words));
      held_.add(cost::bytes_of_transition(words));
      reached.load(i, values_);
      Chain::Transition transition{.target = target, .ways = reached.weight(i) * factor};
      if (target == Chain::Target::turn) transition.to = state_number();
      if (target == Chain::Target::exit)
        transition.to = exits_.add(values_in(exit_slots_, values_)).first;
      if (target != Chain::Target::cut)
        transition.increase = chain_.increases.add(values_in(loop_.accumulators, values_)).first;
      chain_.states[static_cast<std::size_t>(values_[loop_.origin])].transitions.push_back(
          std::move(transition));
    }
  }

  // States with the same total make the quickest sums, so only a long one is reduced.
  static void set_total(Chain::State& state, const Integer& total) {
    Integer common = total > 1U << 16U ? total : 1;
    for (const Chain::Transition& transition : state.transitions)
      common = gcd(common, transition.ways);
    for (Chain::Transition& transition : state.transitions) transition.ways /= common;
    state.total = total / common;
  }

  // Checks the chain, and chooses how to follow it.
  Absorption::Levels prepare(bool is_finite) {
    const Components components =
        components_of(chain_, [](const Chain::Transition& /*transition*/) { return true; });
    if (has_trap(chain_, components)) {
      fail_as_endless();
    }
    if (!is_finite) return Absorption::Levels::turns;
    if (!has_unbounded_accumulator(chain_, components)) return Absorption::Levels::one;
    const auto is_by_moments = [&](std::size_t slot) {
      return solver_.truncation_.by_moments.contains(slot);
    };
    if (!std::ranges::all_of(loop_.accumulators, is_by_moments))
      return Absorption::levels_for_accumulators(chain_);
    chain_ = with_same_moments(chain_, budget_);
    for (const Chain::State& state : chain_.states)
      held_.add(80 + 90 * as_double(state.transitions.size()));
    return Absorption::Levels::one;
  }

  // `start` is what the accumulators had before those of the absorption.
  void note_cut(const Absorption& absorption, Absorption::Levels levels, Row start) {
    Cuts& cuts = solver_.cuts_;
    cuts.accumulators.insert(loop_.accumulators.begin(), loop_.accumulators.end());
    cuts.is_by_turns = cuts.is_by_turns || levels == Absorption::Levels::turns;
    cuts.is_early = cuts.is_early || absorption.has_stopped_early();
    program::Ranges& place = cuts.places[&loop_];
    for (const auto& [state, row] : absorption.unfinished()) {
      for (std::size_t i = 0; i < turn_slots_.size(); ++i)
        program::include(place, turn_slots_[i], {turns_[state][i], turns_[state][i]});
      for (std::size_t i = 0; i < loop_.accumulators.size(); ++i) {
        const Value count = place_.fit(Wide{absorption.row(row)[i]} + start[i]);
        program::include(place, loop_.accumulators[i], {count, count});
      }
    }
  }

  // load(key) puts the state of each chance into the slots.
  template <typename Chances, typename Load>
  States table_of(const Chances& chances, const Slots& slots, Load load) {
    // Each total is mostly a small multiple of the next shorter one. Its factor then follows from
    // that one's, which spares a long division.
    std::vector<const typename Chances::value_type*> entries;
    for (const auto& entry : chances) entries.push_back(&entry);
    std::ranges::sort(
        entries, [](const auto* a, const auto* b) { return a->second.total > b->second.total; });
    const auto divides_last = [&](std::size_t i) {
      return i > 0 && divides(entries[i]->second.total, entries[i - 1]->second.total);
    };
    Integer total = 1;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const double words = as_double(words_in(entries[i]->second.total));
      budget_.spend(cost::common_multiple(as_double(words_in(total)), words));
      if (!divides_last(i)) total = lcm(total, entries[i]->second.total);
    }
    States states(slots, total, budget_);
    states.price_rows(4 * states.words());
    Integer factor;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto& [key, chance] = *entries[i];

      if (divides_last(i))
        factor *= entries[i - 1]->second.total / chance.total;
      else
        factor = total / chance.total;
      load(key);
      states.add(values_, chance.ways, factor);
    }
    states.reduce();
    return states;
  }

  // Gives a variable another value while it lives.
  class Restorer {
   public:
    Restorer(Slots& variable, Slots value)
        : variable_(variable), before_(std::exchange(variable, std::move(value))) {}
    ~Restorer() { variable_ = std::move(before_); }
    Restorer(const Restorer&) = delete;
    Restorer& operator=(const Restorer&) = delete;

   private:
    Slots& variable_;
    Slots before_;
  };

  Solver& solver_;
  const Statement& loop_;
  const syntax::Place& place_;
  Values& values_;
  Budget& budget_;
  HeldMemory held_;

  Slots turn_slots_;     // Those of a state of the chain
  Slots exit_slots_;     // Those of an exit
  Slots carried_slots_;  // The accumulators, and then the slots that the loop does not touch
  RowSet turns_;
  RowSet exits_;
  Chain chain_;
  std::size_t explored_ = 0;
  Estimate estimate_;
};

States Solver::open_loop(const Statement& loop, const States& states, Departures& departures) {
  try {
    return LoopSolver(*this, loop).solve(states, departures);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit || error.position()) throw;
    loop.place.fail(
        fmt::format("this loop has too many states or turns, or may never end: {} If its games can "
                    "be very long, a larger {} helps.",
                    message_of(error), mention("tail")),
        Error::Kind::limit);
  }
}

}  // namespace kybos::exact
