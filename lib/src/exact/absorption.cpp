#include "exact/absorption.hpp"

#include <cmath>
#include <utility>

#include "algebra/polynomial.hpp"
#include "exact/costs.hpp"

namespace kybos::exact {
namespace {

// For each accumulator: 1 if it never falls, -1 if it never rises, and otherwise 0.
std::vector<int> signs_of(const Chain& chain) {
  std::vector<int> signs;
  for (std::size_t accumulator = 0; accumulator < chain.increases.width(); ++accumulator) {
    syntax::Range range{0, 0};
    for (std::size_t i = 0; i < chain.increases.size(); ++i)
      range = hull(range, {chain.increases[i][accumulator], chain.increases[i][accumulator]});
    signs.push_back(range.low == 0 ? 1 : range.high == 0 ? -1 : 0);
  }
  return signs;
}

double roughly(const UnreducedChance& chance) { return rough_ratio(chance.ways, chance.total); }

// What is left falls by a like factor in each turn, and the list grows with the square of the
// turns. These sizes are fixed, so that no limit changes a result.
bool will_be_too_long(double bytes, double left, double tail) {
  constexpr double quick_bytes = 3e7;
  constexpr double most_bytes = 3e8;
  return bytes > quick_bytes &&
         bytes * std::pow(std::log(tail), 2) > most_bytes * std::pow(std::log(left), 2);
}

double bytes_in(const UnreducedChance& chance) {
  return 160 + 16 * as_double(words_in(chance.total));
}

}  // namespace

Absorption::Levels Absorption::levels_for_accumulators(const Chain& chain) {
  return std::ranges::count(signs_of(chain), 0) == 0 ? Levels::accumulators : Levels::turns;
}

Absorption::Absorption(const Chain& chain, Levels levels, std::size_t row_width,
                       const syntax::Place& place, Budget& budget)
    : chain_(chain),
      levels_(levels),
      signs_(signs_of(chain)),
      place_(place),
      budget_(budget),
      held_(budget, 100 * as_double(chain.states.size())),
      rows_(row_width) {
  for (std::size_t i = 0; i < chain.increases.size(); ++i)
    rises_.push_back(levels == Levels::turns ? 1 : level_of(chain.increases[i]));
  components_ = components_of(
      chain, [&](const Chain::Transition& transition) { return rise_of(transition) == 0; });
}

Value Absorption::level_of(Row accumulators) const {
  Wide level = 0;
  for (std::size_t i = 0; i < signs_.size() && levels_ == Levels::accumulators; ++i)
    level += Wide{accumulators[i]} * signs_[i];
  return place_.fit(level);
}

Value Absorption::rise_of(const Chain::Transition& transition) const {
  return rises_[transition.increase];
}

bool Absorption::stays_within(std::size_t component, const Chain::Transition& transition) const {
  return transition.target == Chain::Target::turn && rise_of(transition) == 0 &&
         components_.of_state[transition.to] == component;
}

std::size_t Absorption::increased(std::size_t row, std::size_t increase) {
  if (increase == 0) return row;
  row_.assign(rows_[row].begin(), rows_[row].end());
  for (std::size_t i = 0; i < signs_.size(); ++i)
    row_[i] = place_.fit(Wide{row_[i]} + chain_.increases[increase][i]);
  const auto [number, is_new] = rows_.add(row_);
  if (is_new) held_.add(rows_.bytes_per_row());
  return number;
}

void Absorption::add_to(UnreducedChance& sum, const UnreducedChance& chance,
                        const Integer& factor) {
  const double words = as_double(words_in(chance.total));
  budget_.spend(cost::adding_chances(words));
  if (sum.total == 0) {
    sum = {chance.ways * factor, chance.total};
    held_.add(bytes_in(sum));
  } else if (sum.total == chance.total) {
    add_product(sum.ways, chance.ways, factor);
  } else {
    budget_.spend(cost::common_denominator(words));
    const double before = bytes_in(sum);
    const Integer common = gcd(sum.total, chance.total);
    const Integer scale = chance.total / common;
    sum.ways *= scale;
    add_product(sum.ways, chance.ways, sum.total / common * factor);
    sum.total *= scale;
    held_.add(bytes_in(sum) - before);
  }
}

UnreducedChance Absorption::take(std::map<Position, UnreducedChance>& chances) {
  UnreducedChance chance = std::move(chances.extract(chances.begin()).mapped());
  held_.add(-bytes_in(chance));
  return chance;
}

void Absorption::start_in(std::size_t state, Row row, const UnreducedChance& chance) {
  Level& level = pending_[level_of(row)];
  add_to(level.chances[{components_.of_state[state], rows_.add(row).first, state}], chance, 1);
  level.estimate += std::abs(ratio(chance.ways, chance.total));
}

// There is one if all chances start on one level with one row, and so stay together.
std::optional<Absorption::CommonTurn> Absorption::common_turn() const {
  if (levels_ == Levels::one || pending_.size() != 1 || rows_.size() != 1) return {};
  std::optional<std::size_t> increase;
  Integer total = 1;
  for (const Chain::State& state : chain_.states) {
    if (state.total != 0) total = lcm(total, state.total);
    if (words_in(total) > 1) return {};
    for (const Chain::Transition& transition : state.transitions) {
      if (transition.target != Chain::Target::turn) continue;
      if (rise_of(transition) == 0 || increase.value_or(transition.increase) != transition.increase)
        return {};
      increase = transition.increase;
    }
  }
  return CommonTurn{increase.value_or(0), total};
}

// Takes turn after turn with one total for all the chances, which are then a plain list of ways.
// That is four times as quick for Snakes and Ladders. What is left goes back among the pending.
void Absorption::run_in_step(const CommonTurn& turn, double tail, bool may_stop_early) {
  Value level = pending_.begin()->first;
  std::size_t row = 0;
  UnreducedChance one_way{1, 1};
  std::map<Position, UnreducedChance> entering =
      std::move(pending_.extract(level).mapped().chances);
  for (const auto& entry : entering) one_way.total = lcm(one_way.total, entry.second.total);
  std::vector<Integer> ways(chain_.states.size());
  std::vector<Integer> next_ways(ways.size());
  std::vector<std::size_t> reached;
  for (const auto& [position, chance] : entering)
    ways[reached.emplace_back(std::get<2>(position))] =
        chance.ways * (one_way.total / chance.total);

  HeldMemory held(budget_);
  for (UnreducedChance left = {one_way.total, one_way.total}; roughly(left) >= tail;
       left.total = one_way.total) {
    const double words = as_double(words_in(one_way.total));
    held.set(std::max(held.bytes(),
                      64 * as_double(ways.size()) + 32 * words * as_double(reached.size())));
    has_stopped_early_ = may_stop_early && will_be_too_long(8 * words * as_double(exits_.size()),
                                                            roughly(left), tail);
    if (has_stopped_early_) break;
    const UnreducedChance before = one_way;
    one_way.total *= turn.total;
    left.ways = 0;
    for (const std::size_t state : std::exchange(reached, {})) {
      const Chain::State& from = chain_.states[state];
      budget_.spend(cost::leaving_state(from.transitions.size(), words));
      if (from.total == 0) give_up(state, row, before, ways[state]);
      if (from.total != 0 && from.total != turn.total) ways[state] *= turn.total / from.total;
      for (const Chain::Transition& transition : from.transitions) {
        if (transition.target != Chain::Target::turn) {
          end_with(transition, row, one_way, ways[state] * transition.ways);
          continue;
        }
        if (next_ways[transition.to] == 0) reached.push_back(transition.to);
        add_product(next_ways[transition.to], ways[state], transition.ways);
      }
      ways[state] = 0;
    }
    ways.swap(next_ways);
    for (const std::size_t state : reached) left.ways += ways[state];
    row = increased(row, turn.increase);
    level = place_.fit(Wide{level} + rises_[turn.increase]);
  }
  for (const std::size_t state : reached)
    add_to(pending_[level].chances[{components_.of_state[state], row, state}], one_way,
           ways[state]);
}

// For a transition that ends the loop.
void Absorption::end_with(const Chain::Transition& transition, std::size_t row,
                          const UnreducedChance& chance, const Integer& factor) {
  add_to(transition.target == Chain::Target::exit
             ? exits_[{transition.to, increased(row, transition.increase)}]
             : cut_[row],
         chance, factor);
}

void Absorption::give_up(std::size_t state, std::size_t row, const UnreducedChance& chance,
                         const Integer& factor) {
  add_to(cut_[row], chance, factor);
  unfinished_.emplace_back(state, row);
}

void Absorption::run(double tail, bool may_stop_early) {
  may_stop_early = may_stop_early && levels_ == Levels::accumulators;
  if (const std::optional<CommonTurn> common = common_turn())
    run_in_step(*common, tail, may_stop_early);
  while (!pending_.empty()) {
    double left = 0;
    for (const auto& entry : pending_) left += entry.second.estimate;
    budget_.spend(cost::adding_up_levels(pending_.size()));
    if (may_stop_early && left >= tail && will_be_too_long(held_.bytes() / 2, left, tail))
      has_stopped_early_ = true;
    auto& [level, here] = *pending_.begin();
    if (levels_ != Levels::one && (left < tail || has_stopped_early_)) break;
    while (!here.chances.empty()) {
      const std::size_t component = std::get<0>(here.chances.begin()->first);
      if (components_.members[component].size() == 1)
        leave_state(level, here);
      else
        leave_component(level, here);
    }
    pending_.erase(pending_.begin());
  }
  for (const auto& entry : pending_) {
    for (const auto& [position, chance] : entry.second.chances)
      give_up(std::get<2>(position), std::get<1>(position), chance, 1);
  }
}

// The ways that lead back to the state only put off the others.
void Absorption::leave_state(Value level, Level& here) {
  const auto [component, row, state] = here.chances.begin()->first;
  UnreducedChance chance = take(here.chances);
  Integer leaving = chain_.states[state].total;
  if (leaving == 0) return give_up(state, row, chance, 1);
  for (const Chain::Transition& transition : chain_.states[state].transitions) {
    if (stays_within(component, transition)) leaving -= transition.ways;
  }
  chance.total *= leaving;
  take_transitions(level, state, row, chance);
}

// The unknown of each state is its expected number of visits, over its total of ways.
const algebra::SparseSystem& Absorption::system_of(std::size_t component) {
  if (const auto known = systems_.find(component); known != systems_.end()) return known->second;
  const std::vector<std::size_t>& members = components_.members[component];
  std::vector<algebra::SparseSystem::Row> equations(members.size());
  for (std::size_t from = 0; from < members.size(); ++from) {
    equations[from][from] += chain_.states[members[from]].total;
    for (const Chain::Transition& transition : chain_.states[members[from]].transitions) {
      if (stays_within(component, transition))
        equations[static_cast<std::size_t>(std::ranges::lower_bound(members, transition.to) -
                                           members.begin())][from] -= transition.ways;
    }
    held_.add(100 * as_double(chain_.states[members[from]].transitions.size()));
  }
  return systems_.try_emplace(component, std::move(equations), budget_).first->second;
}

void Absorption::leave_component(Value level, Level& here) {
  const auto [component, row, first] = here.chances.begin()->first;
  const std::vector<std::size_t>& members = components_.members[component];
  std::vector<UnreducedChance> arriving(members.size(), {0, 1});
  Integer common = 1;
  for (std::size_t i = 0; i < members.size() && !here.chances.empty(); ++i) {
    if (here.chances.begin()->first != Position{component, row, members[i]}) continue;
    arriving[i] = take(here.chances);
    common = lcm(common, arriving[i].total);
  }
  std::vector<Integer> right_side;
  for (const UnreducedChance& chance : arriving)
    right_side.emplace_back(chance.ways * (common / chance.total));
  ScaledFractions visits = system_of(component).solve(right_side);
  UnreducedChance per_way{0, common * visits.denominator};
  for (std::size_t i = 0; i < members.size(); ++i) {
    per_way.ways = std::move(visits.numerators[i]);
    take_transitions(level, members[i], row, per_way);
  }
}

void Absorption::take_transitions(Value level, std::size_t state, std::size_t row,
                                  const UnreducedChance& per_way) {
  const double estimate = levels_ == Levels::one ? 0 : roughly(per_way);
  for (const Chain::Transition& transition : chain_.states[state].transitions) {
    if (transition.target != Chain::Target::turn)
      end_with(transition, row, per_way, transition.ways);
    if (transition.target != Chain::Target::turn ||
        stays_within(components_.of_state[state], transition))
      continue;
    Level& next = pending_[place_.fit(Wide{level} + rise_of(transition))];
    add_to(next.chances[{components_.of_state[transition.to], increased(row, transition.increase),
                         transition.to}],
           per_way, transition.ways);
    if (levels_ == Levels::one) continue;
    // The ways may be past the range of a double, where a loop within this one made them.
    next.estimate += words_in(transition.ways) == 1
                         ? estimate * transition.ways.get_d()
                         : roughly({per_way.ways * transition.ways, per_way.total});
  }
}

}  // namespace kybos::exact
