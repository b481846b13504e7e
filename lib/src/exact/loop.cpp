// Solves a while loop as an absorbing Markov chain.
//
// The chain is found turn by turn: the body is run once on all the states that the last turn first
// reached, each marked with its own number. Meanwhile the chances are followed in doubles, to learn
// when nearly every trial has left. A chain that still grows long after that is taken to be
// infinite.

#include <bit>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "exact/endless.hpp"
#include "exact/estimate.hpp"
#include "exact/flow.hpp"
#include "exact/solver.hpp"

namespace kybos::exact {
namespace {

Slots except(Slots slots, const Slots& others) {
  std::erase_if(slots, [&](std::size_t slot) { return syntax::has(others, slot); });
  return slots;
}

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
  LoopSolver(Solver& solver, const Step& loop)
      : solver_(solver),
        loop_(loop),
        place_(loop.statement->place),
        values_(solver.values_),
        budget_(solver.budget_),
        held_(budget_),
        turn_slots_(except(except(loop.live_in_body, loop.counters), {loop.origin})),
        exit_slots_(except(except(loop.live_otherwise, loop.counters), {loop.origin})),
        carried_slots_(loop.counters),
        turns_(turn_slots_.size()),
        exits_(exit_slots_.size()),
        chain_(loop.counters.size()) {
    for (const std::size_t slot : except(loop.live_after, loop.live_otherwise))
      carried_slots_.push_back(slot);
  }

  States solve(const States& entering, Solver::Elsewhere& elsewhere) {
    std::vector<std::size_t> starts;
    RowSet counts(loop_.counters.size());
    for (std::size_t i = 0; i < entering.size(); ++i) {
      entering.load(i, values_);
      starts.push_back(state_number());
      counts.add(values_in(loop_.counters, values_));
      estimate_.add(starts.back(), std::abs(ratio(entering.weight(i), entering.total())));
    }
    // If all start alike, the loop is solved once, and then joined with what each of them carries.
    const bool start_alike = chain_.states.size() == 1 && counts.size() == 1 && entering.size() > 1;
    if (start_alike) estimate_.start_in(0);
    const Flow::Levels levels = prepare(explore());

    Flow flow(chain_, levels, carried_slots_.size(), place_, budget_);
    const Values zeros(carried_slots_.size());
    if (start_alike) flow.pour(0, zeros, {1, 1});
    for (std::size_t i = 0; i < entering.size() && !start_alike; ++i) {
      entering.load(i, values_);
      flow.pour(starts[i], values_in(carried_slots_, values_),
                {entering.weight(i), entering.total()});
    }
    flow.run(solver_.following_.tail, solver_.following_.may_stop_early);
    if (!flow.unfinished().empty()) note_cut(flow, levels, start_alike ? counts[0] : Row(zeros));

    States cut = table_of(flow.cut(), solver_.origin_,
                          [&](std::size_t row) { put(flow.row(row), carried_slots_, values_); });
    States left = table_of(flow.exits(), loop_.live_after, [&](const auto& exit) {
      put(exits_[exit.first], exit_slots_, values_);
      put(flow.row(exit.second), carried_slots_, values_);
    });
    elsewhere.cut.absorb(start_alike ? joined(entering, cut) : std::move(cut));
    return start_alike ? joined(entering, left) : std::move(left);
  }

 private:
  // Each state that entered with each that one trial can reach, whose carried slots started at 0.
  States joined(const States& entering, const States& reached) {
    States all(reached.slots(), entering.total() * reached.total(), budget_);
    const double product = algebra::product_steps(entering.words(), reached.words());
    budget_.expect(as_double(entering.size()) * as_double(reached.size()) *
                   (all.steps_to_add() + product));
    for (std::size_t i = 0; i < entering.size(); ++i) {
      entering.load(i, values_);
      const Values carried = values_in(carried_slots_, values_);
      budget_.spend(as_double(reached.size()) * (all.steps_to_add() + product));
      for (std::size_t j = 0; j < reached.size(); ++j) {
        for (const std::size_t slot : carried_slots_) values_[slot] = 0;
        reached.load(j, values_);
        for (std::size_t k = 0; k < carried.size(); ++k)
          values_[carried_slots_[k]] = place_.fit(Wide{values_[carried_slots_[k]]} + carried[k]);
        add_product(all.weight_at(values_), entering.weight(i), reached.weight(j));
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
      if (!most_states && as_double(turn) > most_turns) syntax::refuse_turns(place_, most_turns);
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
      if (estimate_.take_turn(chain_, budget_) >= solver_.following_.tail / 2) continue;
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
    States states(loop_.live_in_body, 1, budget_);
    for (std::size_t state = explored_; state < end; ++state) {
      put(turns_[state], turn_slots_, values_);
      for (const std::size_t counter : loop_.counters) values_[counter] = 0;
      values_[loop_.origin] = static_cast<Value>(state);
      states.weight_at(values_) = 1;
    }
    Solver::Elsewhere elsewhere{States(budget_), States(budget_)};
    const Restorer outer_origin(solver_.origin_, Slots{loop_.origin});
    const States again = solver_.run(loop_.body, std::move(states), elsewhere);

    const Integer total = lcm(again.total(), lcm(elsewhere.left.total(), elsewhere.cut.total()));
    add_moves(again, Chain::Goal::turn, total);
    add_moves(elsewhere.left, Chain::Goal::exit, total);
    add_moves(elsewhere.cut, Chain::Goal::cut, total);
    for (; explored_ < end; ++explored_) set_total(chain_.states[explored_], total);
  }

  void add_moves(const States& reached, Chain::Goal goal, const Integer& total) {
    const Integer factor = total / reached.total();
    const double words = as_double(words_in(total));
    for (std::size_t i = 0; i < reached.size(); ++i) {
      budget_.spend(250 + algebra::product_steps(words, words));
      held_.add(130 + 8 * words);
      reached.load(i, values_);
      Chain::Move move{.goal = goal, .ways = reached.weight(i) * factor};
      if (goal == Chain::Goal::turn) move.to = state_number();
      if (goal == Chain::Goal::exit) move.to = exits_.add(values_in(exit_slots_, values_)).first;
      if (goal != Chain::Goal::cut)
        move.increase = chain_.increases.add(values_in(loop_.counters, values_)).first;
      chain_.states[static_cast<std::size_t>(values_[loop_.origin])].moves.push_back(
          std::move(move));
    }
  }

  // States with the same total make the quickest sums, so only a long one is reduced.
  static void set_total(Chain::State& state, const Integer& total) {
    Integer common = total > 1U << 16U ? total : 1;
    for (const Chain::Move& move : state.moves) common = gcd(common, move.ways);
    for (Chain::Move& move : state.moves) move.ways /= common;
    state.total = total / common;
  }

  // Checks the chain, and chooses how to follow it.
  Flow::Levels prepare(bool is_finite) {
    const Components components =
        components_of(chain_, [](const Chain::Move& /*move*/) { return true; });
    if (has_trap(chain_, components)) {
      fail_as_endless();
    }
    if (!is_finite) return Flow::Levels::turns;
    if (!has_unbounded_counter(chain_, components)) return Flow::Levels::one;
    const auto is_by_moments = [&](std::size_t slot) {
      return solver_.following_.by_moments.contains(slot);
    };
    if (!std::ranges::all_of(loop_.counters, is_by_moments))
      return Flow::levels_for_counters(chain_);
    chain_ = with_same_moments(chain_, budget_);
    for (const Chain::State& state : chain_.states)
      held_.add(80 + 90 * as_double(state.moves.size()));
    return Flow::Levels::one;
  }

  // `start` is what the counters had before those of the flow.
  void note_cut(const Flow& flow, Flow::Levels levels, Row start) {
    Cuts& cuts = solver_.cuts_;
    cuts.counters.insert(loop_.counters.begin(), loop_.counters.end());
    cuts.is_by_turns = cuts.is_by_turns || levels == Flow::Levels::turns;
    cuts.is_early = cuts.is_early || flow.has_stopped_early();
    Ranges& place = cuts.places[&loop_];
    for (const auto& [state, row] : flow.unfinished()) {
      for (std::size_t i = 0; i < turn_slots_.size(); ++i)
        include(place, turn_slots_[i], {turns_[state][i], turns_[state][i]});
      for (std::size_t i = 0; i < loop_.counters.size(); ++i) {
        const Value count = place_.fit(Wide{flow.row(row)[i]} + start[i]);
        include(place, loop_.counters[i], {count, count});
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
      budget_.spend(100 + 2 * algebra::product_steps(
                                  std::max(as_double(words_in(total)) - words, 1.0), words));
      if (!divides_last(i)) total = lcm(total, entries[i]->second.total);
    }
    States states(slots, total, budget_);
    Integer factor;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      const auto& [key, chance] = *entries[i];
      budget_.spend(states.steps_to_add() + 4 * states.words());
      if (divides_last(i))
        factor *= entries[i - 1]->second.total / chance.total;
      else
        factor = total / chance.total;
      load(key);
      add_product(states.weight_at(values_), chance.ways, factor);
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
  const Step& loop_;
  const syntax::Place& place_;
  Values& values_;
  Budget& budget_;
  HeldMemory held_;

  Slots turn_slots_;     // Those of a state of the chain
  Slots exit_slots_;     // Those of an exit
  Slots carried_slots_;  // The counters, and then the slots that the loop does not touch
  RowSet turns_;
  RowSet exits_;
  Chain chain_;
  std::size_t explored_ = 0;
  Estimate estimate_;
};

States Solver::while_loop(const Step& loop, const States& states, Elsewhere& elsewhere) {
  try {
    return LoopSolver(*this, loop).solve(states, elsewhere);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit || error.position()) throw;
    loop.statement->place.fail(
        fmt::format("this loop has too many states or turns, or may never end: {} If its games can "
                    "be very long, a larger {} helps.",
                    message_of(error), mention("tail")),
        Error::Kind::limit);
  }
}

}  // namespace kybos::exact
