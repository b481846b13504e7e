#include "exact/solver.hpp"

#include <utility>

namespace kybos::exact {
namespace {

// Takes the weight where it can, so that nothing is allocated.
void move_into(Integer& sum, Integer& weight) {
  if (sum == 0)
    sum.swap(weight);
  else
    sum += weight;
}

}  // namespace

Solver::Result Solver::solve(const Values& outside, Following following) {
  following_ = std::move(following);
  if (!brancher_ || !brancher_->serves(following_.explosion_tail))
    brancher_.emplace(hands_, following_.explosion_tail, budget_);
  cuts_ = {};
  origin_.clear();
  for (const std::size_t slot : program_.names) values_[slot] = outside[slot];
  States start(program_.names, 1, budget_);
  start.weight_at(values_) = 1;
  Elsewhere elsewhere{States(budget_), States(budget_)};
  States ended = run(plan_.steps, std::move(start), elsewhere);
  return {std::move(ended), std::move(elsewhere.cut), cuts_};
}

States Solver::run(const Steps& steps, States states, Elsewhere& elsewhere) {
  for (auto step = steps.begin(); step != steps.end() && !states.empty();) {
    budget_.spend(300);
    auto next = step + 1;
    switch (step->kind) {
      case Step::Kind::assign:
      case Step::Kind::share:
      case Step::Kind::hide:
      case Step::Kind::look:
        // The arithmetic that follows a step is done with it, so the states in between are never
        // held.
        next = std::find_if_not(next, steps.end(), std::mem_fn(&Step::is_arithmetic));
        states = step->is_arithmetic() ? compute(std::move(states), {step, next})
                                       : advance(std::move(states), {step, next}, elsewhere);
        break;
      case Step::Kind::branch: {
        auto [yes, no] = split(std::move(states), *step, step->live_in_body);
        states = run(step->body, std::move(yes), elsewhere);
        states.absorb(run(step->otherwise, std::move(no), elsewhere));
        break;
      }
      case Step::Kind::leave_unless:
      case Step::Kind::given:
      case Step::Kind::require: {
        auto [yes, no] = split(std::move(states), *step, step->live_after);
        if (step->kind == Step::Kind::require && !no.empty())
          step->statement->place.fail(step->statement->text);
        if (step->kind == Step::Kind::leave_unless) elsewhere.left.absorb(std::move(no));
        states = std::move(yes);
        break;
      }
      case Step::Kind::loop:
        states = step->is_while_loop() ? while_loop(*step, states, elsewhere)
                                       : counted_loop(*step, std::move(states), elsewhere);
        break;
    }
    step = next;
  }
  return states;
}

const Arithmetic& Solver::arithmetic_of(std::span<const Step> steps) {
  return arithmetic_.try_emplace(steps.empty() ? nullptr : steps.data(), steps, values_)
      .first->second;
}

States Solver::compute(States states, std::span<const Step> steps) {
  const Arithmetic& arithmetic = arithmetic_of(steps);
  States after(steps.back().live_after, states.total(), budget_);
  after.reserve(states.size());
  const double steps_each = arithmetic.steps() + states.steps_to_add();
  for (std::size_t i = 0; i < states.size(); ++i) {
    budget_.spend(steps_each);
    states.load(i, values_);
    arithmetic.run(values_);
    move_into(after.weight_at(values_), states.weight(i));
  }
  return after;
}

// The least common multiple of the branches' totals. It also makes every state's weight a multiple
// of what its branches take as known, which it is already unless a loop has reduced it.
Integer Solver::common_total(States& states, std::span<const Branches* const> branches) {
  Integer common = 1;
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Integer& total = branches[i]->total;
    const Integer& known = branches[i]->known;
    if (total != common && !divides(total, common)) {
      common = lcm(common, total);
      budget_.spend(100 * as_double(words_in(common)));
    }
    if (known != 1 && !divides(known, states.weight(i)))
      states.expand(known / gcd(known, states.weight(i)));
  }
  return common;
}

// Whether the arithmetic after a roll gives the same state for all its values in a range, as it
// does for the blows that are sure to end a fight. If so, the slots then have that state.
bool Solver::is_settled_by(std::span<const Step> steps, Range beyond) {
  if (steps[0].kind != Step::Kind::assign) return false;
  Ranges ranges{{steps[0].slot, beyond}};
  for (const Step& step : steps.subspan(1)) {
    budget_.spend(500);
    for (const std::size_t name : step.value->names)
      ranges.try_emplace(name, Range{values_[name], values_[name]});
    ranges[step.slot] = range_of(*step.value, ranges);
  }
  for (const auto& [slot, range] : ranges) {
    if (!is_point(range) && syntax::has(steps.back().live_after, slot)) return false;
  }
  for (const auto& [slot, range] : ranges) values_[slot] = range.low;
  return true;
}

void Solver::note_cut(const Step& step, const Branches& branches) {
  Ranges& place = cuts_.places[&step];
  if (step.kind == Step::Kind::assign) include(place, step.slot, branches.beyond);
  cuts_.counters.insert(step.slot);
  cuts_.has_stand_ins = cuts_.has_stand_ins && branches.stand_in;
  cuts_.is_by_roll = true;
}

// A step that has branches, and the arithmetic after it.
States Solver::advance(States states, std::span<const Step> steps, Elsewhere& elsewhere) {
  Brancher::OfStep& first = brancher_->of(steps[0]);
  const bool is_by_moments = following_.by_moments.contains(steps[0].slot);
  const Arithmetic& arithmetic = arithmetic_of(steps.subspan(1));
  const double steps_each = arithmetic.steps();
  std::vector<const Branches*> branches;
  branches.reserve(states.size());
  double all_branches = 0;
  for (std::size_t i = 0; i < states.size(); ++i) {
    budget_.spend(40);
    states.load(i, values_);
    const Branches& own = first.at(values_);
    branches.push_back(is_by_moments && own.stand_in ? own.stand_in.get() : &own);
    all_branches += as_double(branches.back()->weights.size());
  }
  budget_.expect(all_branches * (steps_each + states.steps_to_add()));

  const Integer common = common_total(states, branches);
  States after(steps.back().live_after, states.total() * common, budget_);
  after.reserve(states.size());
  std::optional<States> cut;
  std::size_t taken = 0;
  const double product = algebra::product_steps(states.words(), as_double(words_in(common)));
  for (std::size_t i = 0; i < states.size(); ++i) {
    const Branches& own = *branches[i];
    budget_.spend(as_double(own.weights.size()) * (steps_each + after.steps_to_add() + product));
    Integer& weight = states.weight(i);
    if (own.known != 1) mpz_divexact(weight.get_mpz_t(), weight.get_mpz_t(), own.known.get_mpz_t());
    if (own.total != common) weight *= common / own.total;
    const Value* value = own.values.data();
    for (const Integer& ways : own.weights) {
      states.load(i, values_);
      for (const std::size_t slot : first.fills()) values_[slot] = *value++;
      arithmetic.run(values_);
      add_product(after.weight_at(values_), weight, ways);
    }
    if (own.cut != 0) {
      states.load(i, values_);
      const bool is_settled = is_settled_by(steps, own.beyond);
      if (!is_settled) note_cut(steps[0], own);
      if (!is_settled && !cut) cut.emplace(origin_, after.total(), budget_);
      add_product((is_settled ? after : *cut).weight_at(values_), weight, own.cut);
    }
    taken += own.weights.size();
    // If the table is already large and no two branches have met, those to come will hardly merge.
    if (after.size() == taken && after.bytes() > budget_.control().limits.memory / 16)
      budget_.reserve(after.bytes() * all_branches / as_double(taken) / 4);
  }
  if (cut) elsewhere.cut.absorb(std::move(*cut));
  return after;
}

// The states in which the step's test holds, and the others.
std::pair<States, States> Solver::split(States states, const Step& step,
                                        const Slots& live_if_true) {
  std::pair sides{States(live_if_true, states.total(), budget_),
                  States(step.live_otherwise, states.total(), budget_)};
  const Arithmetic& test = arithmetic_of({&step, 1});
  const double steps_each = test.steps() + states.steps_to_add();
  for (std::size_t i = 0; i < states.size(); ++i) {
    budget_.spend(steps_each);
    states.load(i, values_);
    test.run(values_);
    States& side = values_[test.result()] != 0 ? sides.first : sides.second;
    move_into(side.weight_at(values_), states.weight(i));
  }
  return sides;
}

States Solver::counted_loop(const Step& loop, States states, Elsewhere& elsewhere) {
  const double most_turns = budget_.control().limits.turns;
  const double turns = loop.statement->fixed_turns;
  if (turns > most_turns) syntax::refuse_turns(loop.statement->place, most_turns);
  States left_outer_loop = std::exchange(elsewhere.left, States(budget_));
  double since = 0;
  for (double turn = 0; !states.empty(); ++turn) {
    if (turn > most_turns) syntax::refuse_turns(loop.statement->place, most_turns);
    states = run(loop.body, std::move(states), elsewhere);
    if (turn == 0) since = budget_.spent();  // The first turn pays for the branches.
    if (turn < turns) budget_.forecast(since, turn, turns);
  }
  return std::exchange(elsewhere.left, std::move(left_outer_loop));
}

}  // namespace kybos::exact
