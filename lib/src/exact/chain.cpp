// The structure of a chain, and the chain that carries its moments.

#include "exact/chain.hpp"

#include <algorithm>
#include <utility>

#include "exact/costs.hpp"

namespace kybos::exact {
namespace {

// What a state of the chain of moments holds the expectation of: 1, an accumulator x, a product x *
// y of two accumulators, or x * (x - 1) / 2.
using Moment = std::vector<std::size_t>;

std::vector<Moment> moments_among(std::size_t accumulators) {
  std::vector<Moment> all{{}};
  for (std::size_t x = 0; x < accumulators; ++x) {
    all.push_back({x});
    for (std::size_t y = 0; y <= x; ++y) all.push_back({y, x});
  }
  return all;
}

// After the accumulators have risen by `increase`, the moment `to` has this much of what `from`
// was.
Integer coefficient(const Moment& from, const Moment& to, Row increase) {
  if (from == to) return 1;
  if (from.size() >= to.size()) return 0;
  Integer first = to_integer(increase[to.front()]);
  Integer last = to_integer(increase[to.back()]);
  if (from.empty() && to.size() == 1) return first;
  if (from.empty())
    return to[0] == to[1] ? Integer(first * (first - 1) / 2) : Integer(first * last);
  return from[0] == to[0] ? last : from[0] == to[1] ? first : 0;
}

// Increases with weights of 1 or -1, which together have 1 for this moment and 0 for all the
// others. They are a finite difference in each of the moment's accumulators.
std::vector<std::pair<std::size_t, int>> stand_ins(const Moment& moment, RowSet& increases) {
  std::vector<std::pair<std::size_t, int>> points;
  for (unsigned subset = 0; subset < 1U << moment.size(); ++subset) {
    std::vector<Value> point(increases.width());
    int sign = 1;
    for (std::size_t i = 0; i < moment.size(); ++i) {
      if ((subset >> i & 1U) != 0)
        ++point[moment[i]];
      else
        sign = -sign;
    }
    points.emplace_back(increases.add(point).first, sign);
  }
  return points;
}

}  // namespace

// Tarjan's algorithm, with a stack of its own, since a chain may be a million states long.
Components components_of(const Chain& chain,
                         const std::function<bool(const Chain::Transition&)>& counts) {
  constexpr std::size_t none = ~std::size_t{0};
  const std::size_t size = chain.states.size();
  Components found{std::vector(size, none), {}};
  std::vector<std::size_t> order(size, none);  // Its place on the stack `open`
  std::vector<std::size_t> lowest(size);
  std::vector<std::size_t> open;
  std::vector<std::pair<std::size_t, std::size_t>> path;  // A state, and its next transition
  const auto enter = [&](std::size_t state) {
    order[state] = lowest[state] = open.size();
    open.push_back(state);
    path.emplace_back(state, 0);
  };
  for (std::size_t root = 0; root < size; ++root) {
    if (order[root] == none) enter(root);
    while (!path.empty()) {
      const auto [state, next] = path.back();
      if (next < chain.states[state].transitions.size()) {
        const Chain::Transition& transition = chain.states[state].transitions[next];
        const bool connects = transition.target == Chain::Target::turn && counts(transition);
        if (connects && order[transition.to] == none) {
          enter(transition.to);  // The transition is looked at again on the way back.
          continue;
        }
        if (connects && found.of_state[transition.to] == none)
          lowest[state] = std::min(lowest[state], lowest[transition.to]);
        ++path.back().second;
        continue;
      }
      path.pop_back();
      if (lowest[state] != order[state]) continue;
      auto& members =
          found.members.emplace_back(open.data() + order[state], open.data() + open.size());
      open.resize(order[state]);
      std::ranges::sort(members);
      for (const std::size_t member : members) found.of_state[member] = found.members.size() - 1;
    }
  }
  std::ranges::reverse(found.members);
  for (std::size_t& component : found.of_state) component = found.members.size() - 1 - component;
  return found;
}

bool has_trap(const Chain& chain, const Components& components) {
  const auto stays = [&](std::size_t state) {
    Integer ways;
    for (const Chain::Transition& transition : chain.states[state].transitions) {
      if (transition.target == Chain::Target::turn &&
          components.of_state[transition.to] == components.of_state[state])
        ways += transition.ways;
    }
    return ways != 0 && ways == chain.states[state].total;
  };
  return std::ranges::any_of(
      components.members, [&](const auto& members) { return std::ranges::all_of(members, stays); });
}

bool has_unbounded_accumulator(const Chain& chain, const Components& components) {
  for (std::size_t state = 0; state < chain.states.size(); ++state) {
    for (const Chain::Transition& transition : chain.states[state].transitions) {
      if (transition.target == Chain::Target::turn && transition.increase != 0 &&
          components.of_state[transition.to] == components.of_state[state])
        return true;
    }
  }
  return false;
}

// The moments after a transition are linear in those before it, so they are carried as chances are,
// by a copy of the states for each. Whatever follows the loop is linear in the accumulators, so it
// cannot tell the stand-ins at an exit from the true increases.
Chain with_same_moments(const Chain& chain, Budget& budget) {
  const std::vector<Moment> moments = moments_among(chain.increases.width());
  const std::size_t size = chain.states.size();
  Chain result(chain.increases.width());
  HeldMemory held(budget);
  for (const Moment& from : moments) {
    for (const Chain::State& state : chain.states) {
      std::vector<Chain::Transition>& transitions =
          result.states.emplace_back(Chain::State{state.total}).transitions;
      budget.spend(cost::transitions_of_moments(state.transitions.size() * moments.size()));
      for (const Chain::Transition& transition : state.transitions) {
        for (std::size_t to = 0; to < moments.size(); ++to) {
          const Integer ways = transition.ways *
                               coefficient(from, moments[to], chain.increases[transition.increase]);
          if (ways == 0) continue;
          if (transition.target != Chain::Target::exit) {
            transitions.push_back({transition.target, to * size + transition.to, 0, ways});
            continue;
          }
          for (const auto& [increase, sign] : stand_ins(moments[to], result.increases))
            transitions.push_back({transition.target, transition.to, increase, ways * sign});
        }
      }
      held.add(80 + 90 * as_double(transitions.size()));
    }
  }
  return result;
}

}  // namespace kybos::exact
