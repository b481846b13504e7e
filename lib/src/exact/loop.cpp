// Solves an open loop. Its model is built from the states that enter, with the branches that this
// engine finds for each roll, and the endings of the model are the states that leave.

#include "base/fail.hpp"
#include "base/mention.hpp"
#include "exact/costs.hpp"
#include "exact/solver.hpp"
#include "model/growth.hpp"
#include "program/accumulators.hpp"
#include "program/what_grows.hpp"
#include "solve/extent.hpp"

namespace kybos::exact {
namespace {

using solving::Pace;
using solving::Trials;

Values values_in(const Slots& slots, const Values& values) {
  Values row;
  for (const std::size_t slot : slots) row.push_back(values[slot]);
  return row;
}

void put(Row row, const Slots& slots, Values& values) {
  for (std::size_t i = 0; i < slots.size(); ++i) values[slots[i]] = row[i];
}

void copy_inputs(const Statement& roll, const Values& from, Values& to) {
  for (const std::size_t slot : model::inputs_of(roll)) to[slot] = from[slot];
}

// The sizes below are fixed, so that no limit changes a result.

// What is left falls by a like factor in each turn, and a list of fractions grows with the square
// of the turns.
bool will_be_too_long(const Pace& pace, double tail) {
  constexpr double quick_bytes = 3e7;
  constexpr double most_bytes = 3e8;
  const double bytes = 8 * pace.words * pace.outcomes;
  return bytes > quick_bytes &&
         bytes * std::pow(std::log(tail), 2) > most_bytes * std::pow(std::log(pace.left), 2);
}

bool will_be_too_slow(const Pace& pace) {
  constexpr double quick_steps = 2e8;
  constexpr double most_steps = 1e10;
  constexpr double steps_for_outcome = 2500;  // To reach the report
  const double steps = pace.steps + steps_for_outcome * pace.outcomes;
  return steps > quick_steps && steps * (1 + pace.steps_to_come / pace.steps) > most_steps;
}

}  // namespace

class LoopSolver {
 public:
  // The states that leave are to hold `after`.
  LoopSolver(Solver& solver, const Statement& loop, const Slots& after)
      : solver_(solver),
        loop_(loop),
        after_(after),
        truncation_(solver.truncation_),
        values_(solver.values_),
        budget_(solver.budget_),
        held_(budget_) {}

  States solve(const States& entering, States& cut) {
    build(entering, loop_.accumulators);
    // Such counts are bounded, and as a part of the state they take one sweep, not one for each
    // step.
    if (model().is_complete() && solving::has_two_way_reward(model()) &&
        !components_->has_reward_on_cycle())
      build(entering, {});
    const bool by_moments = is_by_moments();
    if (by_moments && solver_.cuts_.error > 0) {
      const double size = solving::size_of_stand_ins(*components_, budget_);
      solver_.cuts_.enlarge_errors(size, std::sqrt(size));
    }
    Trials endings = truncation_.by_moments.empty() ? listed() : for_moments(by_moments, entering);
    auto [left, lost] = tables_of(std::move(endings));
    cut.absorb(start_alike_ ? joined(entering, lost) : std::move(lost));
    return start_alike_ ? joined(entering, left) : std::move(left);
  }

 private:
  [[nodiscard]] const model::Model& model() const { return explorer_->model(); }

  void build(const States& entering, const Slots& accumulators) {
    components_.reset();
    explorer_.emplace(loop_, accumulators, values_.size(),
                      std::bind_front(&LoopSolver::branches_of, this), budget_);
    carried_ = accumulators;
    for (const std::size_t slot : program::without(after_, loop_.live.touched))
      carried_.push_back(slot);
    enter(entering);
    solver_.models_.push_back(accumulators);
    // Fractions are seldom quick for a large model, and it would be built again for floats.
    const double most_transitions = solver_.workspace_.must_be_quick ? 5e5 : HUGE_VAL;
    const auto left = [&] {
      return solving::chance_left(*explorer_, starts_, truncation_.tail, budget_);
    };
    solving::explore_enough(*explorer_, {left, truncation_.tail, most_transitions}, budget_);
    for (const model::Roll& roll : explorer_->cut_rolls()) {
      if (!roll.statement->is_open_loop()) solver_.note_cut(*roll.statement, *roll.branches);
    }
    solver_.models_.pop_back();
    const auto is_negative = [](const model::Ticket& ticket) { return ticket.ways < 0; };
    if (solver_.cuts_.error > 0 && std::ranges::any_of(model().tickets, is_negative))
      solver_.cuts_.error = HUGE_VAL;
    components_.emplace(model(), solving::Deferred{}, budget_);
    solving::check_for_trap(*explorer_, *components_);
  }

  // If all start alike, the loop is solved once, and then joined with what each of them carries.
  void enter(const States& entering) {
    const Slots& accumulators = explorer_->accumulators();
    starts_ = Trials(carried_.size());
    starts_.total = entering.total();
    RowSet counts(accumulators.size());
    for (std::size_t i = 0; i < entering.size(); ++i) {
      entering.load(i, values_);
      budget_.spend(cost::entering_loop);
      starts_.add(explorer_->enter(values_), values_in(carried_, values_), entering.weight(i));
      counts.add(values_in(accumulators, values_));
    }
    start_alike_ = model().size() == 1 && counts.size() == 1 && entering.size() > 1;
    counts_before_.assign(accumulators.size(), 0);
    if (!start_alike_) return;
    std::ranges::copy(counts[0], counts_before_.begin());
    starts_ = Trials(carried_.size());
    starts_.add(0, Values(carried_.size()), 1);
  }

  const Branches& branches_of(const Statement& statement, const Values& values) {
    copy_inputs(statement, values, values_);
    if (!statement.is_open_loop())
      return solver_.branches_at(solver_.brancher_->of(statement), statement);
    States entering(model::inputs_of(statement), 1, budget_);
    entering.add(values_);
    States cut(budget_);
    States left = solver_.open_loop(statement, entering, statement.live.outputs, cut);
    const Integer total = lcm(left.total(), cut.total());
    left.expand(total / left.total());
    Branches& branches = inner_loops_.emplace_back(
        Branches{.total = total, .cut = cut.sum() * (total / cut.total())});
    held_.add(200 + algebra::bytes_of(as_double(left.size()),
                                      left.words() + as_double(left.slots().size())));
    for (std::size_t i = 0; i < left.size(); ++i) {
      branches.values.insert(branches.values.end(), left.row(i).begin(), left.row(i).end());
      branches.weights.push_back(std::move(left.weight(i)));
    }
    return branches;
  }

  [[nodiscard]] solving::Question question(bool in_floats) const {
    // The mean of a list that is cut comes from stand-ins, which need this.
    const Slots& accumulators = explorer_->accumulators();
    const bool is_linear =
        in_floats && truncation_.by_moments.empty() && !accumulators.empty() &&
        are_used_linearly(solver_.plan_, {accumulators.begin(), accumulators.end()});
    return {*components_, starts_, loop_.place, in_floats, is_linear};
  }

  Trials follow(bool in_floats, const std::function<bool(const Pace&)>& is_too_much) {
    has_given_up_ = false;
    const auto gives_up = [&](const Pace& pace) {
      has_given_up_ = is_too_much && is_too_much(pace);
      // The guess is rough, so it gets the benefit of the doubt.
      if (!is_too_much && pace.steps > 3e7) budget_.expect(pace.steps_to_come / 3);
      if (solver_.workspace_.must_be_quick)
        budget_.reserve(8 * pace.words * pace.outcomes * pace.steps_to_come / pace.steps);
      return has_given_up_;
    };
    return solving::endings_of(question(in_floats), truncation_.tail, gives_up, budget_);
  }

  // A list that stops early is of use only if its chances are exact.
  Trials listed() {
    const bool may_stop = truncation_.may_stop_early && model().is_complete() &&
                          !solving::has_two_way_reward(model());
    const auto is_too_long = [&](const Pace& pace) {
      return will_be_too_long(pace, truncation_.tail);
    };
    if (!solver_.workspace_.may_round)
      return may_stop ? follow(false, is_too_long) : follow(false, {});
    // What is small stays exact, so that the moments and the ranges around it stay known.
    constexpr std::size_t few_transitions = 2000;
    const bool wants_floats = truncation_.is_rounded_at_end && solver_.models_.empty();
    if (!wants_floats && model().targets.size() < few_transitions) {
      if (auto exact = budget_.within({2e6, HUGE_VAL}, [&] { return follow(false, {}); }))
        return std::move(*exact);
    }
    if (may_stop) {
      if (Trials whole = follow(true, will_be_too_slow); !has_given_up_) return whole;
      constexpr double quick_steps = 2e8;
      const auto is_enough = [&](const Pace& pace) {
        return is_too_long(pace) || (pace.steps > quick_steps && pace.outcomes > 0);
      };
      if (auto start = budget_.within({40 * quick_steps, HUGE_VAL},
                                      [&] { return follow(false, is_enough); }))
        return std::move(*start);
    }
    return follow(true, {});
  }

  [[nodiscard]] bool is_by_moments() const {
    const auto is_wanted = [&](std::size_t slot) { return truncation_.by_moments.contains(slot); };
    return model().is_complete() && std::ranges::all_of(explorer_->accumulators(), is_wanted) &&
           model().rewards.size() > 1;
  }

  // For the run that finds the moments. A loop within a model has no way to pass on an error.
  Trials for_moments(bool by_stand_ins, const States& entering) {
    const auto solved = [&](bool in_floats) {
      return by_stand_ins ? solving::stand_ins_for_endings(question(in_floats), budget_)
                          : follow(in_floats, {});
    };
    if (!solver_.workspace_.may_round || !solver_.models_.empty()) return solved(false);
    constexpr Cost quick{1e8, 1e8};
    if (as_double(model().targets.size()) < quick.steps / 1000) {
      if (auto exact = budget_.within(quick, [&] { return solved(false); }))
        return std::move(*exact);
    }
    Trials endings = solved(true);
    if (endings.lacks_places) endings.error = HUGE_VAL;
    const double copies = start_alike_ ? entering.size_of_chances() : 1;
    solver_.cuts_.error_in_means +=
        copies * (by_stand_ins ? endings.error_in_means : endings.error);
    solver_.cuts_.error += copies * std::exchange(endings.error, 0);
    return endings;
  }

  // Makes each weight one that cannot be too high. Returns the most that they can lack together.
  Integer round_down(Trials& endings) {
    solver_.workspace_.has_rounded = solver_.cuts_.is_rounded = true;
    const Integer error =
        endings.error < 1 ? Integer(endings.error * endings.total.get_d()) + 1 : endings.total;
    Integer lacking;
    for (const Integer& ways : starts_.ways) lacking += ways;
    lacking = (lacking * endings.total + starts_.total - 1) / starts_.total;
    for (Integer& ways : endings.ways) {
      if ((ways -= error) < 0) ways = 0;
      lacking -= ways;
    }
    return lacking;
  }

  // Those that leave the loop, and those that are not followed to their end.
  std::pair<States, States> tables_of(Trials endings) {
    Integer lost = endings.error > 0 ? round_down(endings) : 0;
    bool has_lost = endings.error > 0;
    States left(after_, endings.total, budget_);
    left.reserve(endings.places.size());
    // Floats go through all that was explored of an infinite model. An error that is as far out as
    // that must not stop the answer.
    std::optional<Integer> negligible;
    if (has_lost && !model().is_complete()) {
      negligible =
          truncation_.tail / 100 / as_double(endings.places.size()) * endings.total.get_d();
      endings.lacks_places = true;
    }
    std::map<const model::Location*, program::Ranges> unfinished;
    for (std::size_t i = 0; i < endings.places.size(); ++i) {
      const auto [state, row] = endings.places[i];
      const model::Location& location = explorer_->load(state, values_);
      put(endings.rows[row], carried_, values_);
      if (location.role == model::Role::exit && negligible && endings.ways[i] < *negligible) {
        lost += endings.ways[i];
        continue;
      }
      if (location.role == model::Role::exit) left.take(values_, endings.ways[i]);
      if (location.role == model::Role::exit || location.role == model::Role::discarded) continue;
      lost += endings.ways[i];
      has_lost = true;
      if (location.role != model::Role::cut) include_values(location, unfinished[&location]);
    }
    for (auto& [location, ranges] : unfinished) note_unfinished(*location, std::move(ranges));
    if (endings.lacks_places) note_unfinished(explorer_->rules().locations[model::first_head], {});
    States cut({}, endings.total, budget_);
    if (has_lost) cut.take(values_, lost);
    left.reduce();
    cut.reduce();
    return {std::move(left), std::move(cut)};
  }

  void include_values(const model::Location& location, program::Ranges& ranges) {
    budget_.spend(cost::unfinished_trial);
    for (const std::size_t slot : location.slots)
      program::include(ranges, slot, {values_[slot], values_[slot]});
    for (std::size_t i = 0; i < counts_before_.size(); ++i) {
      const Value count = loop_.place.fit(Wide{values_[carried_[i]]} + counts_before_[i]);
      program::include(ranges, carried_[i], {count, count});
    }
  }

  void note_unfinished(const model::Location& location, program::Ranges ranges) {
    const Statement& statement = *location.statement;
    // The ranges at a roll are those after it.
    if (statement.kind != Statement::Kind::loop) {
      for (const std::size_t slot : location.fills) ranges.erase(slot);
    }
    solver_.note_place(statement, std::move(ranges));
    solver_.cuts_.accumulators.insert(loop_.accumulators.begin(), loop_.accumulators.end());
    solver_.cuts_.has_stand_ins = solver_.cuts_.has_stand_ins && model().is_complete();
    solver_.cuts_.is_early = solver_.cuts_.is_early || has_given_up_;
  }

  // Each state that entered with each that one trial can reach, whose carried slots started at 0.
  States joined(const States& entering, const States& reached) {
    States all(reached.slots(), entering.total() * reached.total(), budget_);
    all.price_rows(0, std::min(entering.words(), reached.words()));
    all.expect(as_double(entering.size()) * as_double(reached.size()));
    for (std::size_t i = 0; i < entering.size(); ++i) {
      entering.load(i, values_);
      const Values carried = values_in(carried_, values_);
      for (std::size_t j = 0; j < reached.size(); ++j) {
        for (const std::size_t slot : carried_) values_[slot] = 0;
        reached.load(j, values_);
        for (std::size_t k = 0; k < carried.size(); ++k)
          values_[carried_[k]] = loop_.place.fit(Wide{values_[carried_[k]]} + carried[k]);
        all.add(values_, entering.weight(i), reached.weight(j));
      }
    }
    return all;
  }

  Solver& solver_;
  const Statement& loop_;
  const Slots& after_;
  const Truncation& truncation_;
  Values& values_;
  Budget& budget_;
  HeldMemory held_;

  std::deque<Branches> inner_loops_;
  std::optional<model::Explorer> explorer_;
  std::optional<solving::Components> components_;
  Slots carried_;  // The accumulators, and then the slots that the loop does not touch
  Trials starts_{0};
  bool start_alike_ = false;
  Values counts_before_;  // What the accumulators had before those of the starts
  bool has_given_up_ = false;
};

// A table takes longer to grow than anyone should wait for a refusal. So the start of a model is
// built from one of its states, only to guess at the size of the rest.
void Solver::expect_turns(const Statement& counted_loop, const States& states) {
  constexpr double transitions = 5e4;
  constexpr double steps_for_transition = 100;
  if (any_statement(counted_loop.body, std::mem_fn(&Statement::is_open_loop))) return;
  const auto branches_of = [&](const Statement& roll, const Values& values) -> const Branches& {
    copy_inputs(roll, values, values_);
    return branches_at(brancher_->of(roll), roll);
  };
  model::Explorer explorer(counted_loop, {}, values_.size(), branches_of, budget_);
  states.load(states.size() / 2, values_);
  explorer.enter(values_);
  explorer.explore(transitions);
  const model::Model& model = explorer.model();
  if (model.is_complete()) return;
  model::Growth growth(explorer, budget_);
  growth.update();
  const double each = as_double(model.targets.size()) / as_double(model.explored());
  const double steps = growth.states_by_recapture() * each * steps_for_transition;
  try {
    budget_.expect(steps);
  } catch (const Error& error) {
    counted_loop.place.fail(fmt::format("this loop has too many states: {}{}", message_of(error),
                                        program::what_grows({&counted_loop, 1}, growth.furthest())),
                            Error::Kind::limit);
  }
}

States Solver::open_loop(const Statement& loop, const States& states, const Slots& after,
                         States& cut) {
  try {
    return LoopSolver(*this, loop, after).solve(states, cut);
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
