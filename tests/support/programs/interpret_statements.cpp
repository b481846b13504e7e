#include "support/programs/functions.hpp"
#include "support/programs/interpreter.hpp"

namespace kybos::test::programs {
namespace {

constexpr std::size_t most_loop_states = 60;

Datum with_part(const Datum& whole, std::size_t place, const Datum& part) {
  Data parts = whole.parts();
  parts.at(place) = part;
  return {whole.form(), parts};
}

// The value with `part` at the end of a path. A step of the path is a node of a field or an index,
// and `indices` has a value for each.
Datum with_part(const Datum& whole, std::span<const Node* const> path,
                std::span<const Datum> indices, const Datum& part) {
  if (path.empty()) return part;
  const std::size_t place =
      path[0]->kind == Kind::field ? place_of_key(path[0]->word) : place_in(whole, indices[0]);
  return with_part(whole, place,
                   with_part(whole.parts().at(place), path.subspan(1), indices.subspan(1), part));
}

}  // namespace

Interpreter::States Interpreter::execute(const Node& node, const Names& names) {
  const std::span parts(node.parts);
  reached_.insert(&node);
  if (node.kind == Kind::while_loop) return while_loop(node, names);
  if (node.kind == Kind::block) {
    return mapped(execute_all(parts, names), [&](State state) {
      if (state.names.size() > names.size()) state.names.resize(names.size());
      return state;
    });
  }
  if (node.kind == Kind::for_loop) {
    return then(evaluate_all(parts.subspan(1, 2), names), [&](const Data& ends) {
      return for_each(node, names,
                      counted(ends[0].whole(), ends[1].whole(), node.word == ".." ? 1 : -1));
    });
  }
  if (node.kind == Kind::for_each) {
    return then(evaluate(parts[1], names), [&](const Datum& all) {
      const bool is_pool = all.form() == Datum::Form::pool;
      events_.insert(is_pool ? "for over a pool" : "for over a list");
      const Data& members = all.parts();
      return for_each(node, names, is_pool ? Data(members.rbegin(), members.rend()) : members);
    });
  }
  if (node.kind == Kind::assign) {
    return then(evaluate(parts[1], names), [&](const Datum& value) {
      note_contents(value);
      return mapped(assigned(names, parts[0], value),
                    [](const Names& after) { return State{after}; });
    });
  }
  if (node.kind == Kind::branch) {
    return then(evaluate(parts[0], names), [&](const Datum& test) {
      const std::size_t taken = test.is_true() ? 1 : 2;
      return taken < parts.size() ? execute(parts[taken], names) : surely(State{names});
    });
  }
  if (node.kind == Kind::given) {
    return then(evaluate(parts[0], names), [&](const Datum& test) {
      if (!test.is_true()) return States{};
      givens_passed_.insert(&node);
      return surely(State{names});
    });
  }
  if (node.kind != Kind::jump) return surely(State{names});  // A definition or a comment
  if (node.word == "break") return surely(State{names, Jump::out_of_loop});
  if (node.word == "continue") return surely(State{names, Jump::next_turn});
  return mapped(evaluate(parts[0], names), [](const Datum& value) {
    return State{{}, Jump::out_of_definition, {value}};
  });
}

Interpreter::States Interpreter::execute_all(std::span<const Node> nodes, const Names& names) {
  States states = surely(State{names});
  for (const Node& node : nodes) {
    states = then(states, [&](const State& state) {
      return state.jump == Jump::none ? execute(node, state.names) : surely(state);
    });
  }
  return states;
}

// Every index of the target is rolled before anything changes.
Lottery<Interpreter::Names> Interpreter::assigned(const Names& names, const Node& target,
                                                  const Datum& value) {
  if (target.kind == Kind::tuple) {
    Lottery<Names> result = surely(names);
    for (std::size_t i = 0; i < target.parts.size(); ++i) {
      result = then(result, [&](const Names& now) {
        return assigned(now, target.parts[i], value.parts().at(i));
      });
    }
    return result;
  }
  std::vector<const Node*> path;
  Lottery<Data> all_indices = surely(Data{});
  const Node* name = &target;
  for (; name->kind != Kind::name; name = &name->parts.at(0)) {
    path.insert(path.begin(), name);
    const Values indices =
        name->kind == Kind::index ? evaluate(name->parts[1], names) : surely(Datum());
    all_indices = then(all_indices, [&](const Data& later) {
      return mapped(indices, [&](const Datum& index) {
        Data more = later;
        more.insert(more.begin(), index);
        return more;
      });
    });
  }
  return mapped(all_indices, [&](const Data& indices) {
    Names after = names;
    const auto named = std::ranges::find(after, name->word, &Names::value_type::first);
    if (named != after.end()) {
      note_change(named->second, value);
      named->second = with_part(named->second, path, indices, value);
    } else {
      after.emplace_back(name->word, with_part(Datum(), path, indices, value));
    }
    return after;
  });
}

// One turn of a loop. It ends the names that came after the outer ones, and a `continue`.
Interpreter::States Interpreter::turn(const Node& block, const Names& names,
                                      std::size_t outer_names) {
  return mapped(execute(block, names), [&](State state) {
    if (state.names.size() > outer_names) state.names.resize(outer_names);
    if (state.jump == Jump::next_turn) state.jump = Jump::none;
    return state;
  });
}

Interpreter::States Interpreter::for_each(const Node& loop, const Names& names,
                                          const Data& members) {
  States states = surely(State{names});
  for (const Datum& member : members) {
    states = then(states, [&](const State& state) {
      if (state.jump != Jump::none) return surely(state);
      Names inner = state.names;
      inner.emplace_back(loop.parts[0].word, member);
      return turn(loop.parts.back(), inner, names.size());
    });
  }
  return mapped(states, [](State state) {
    if (state.jump == Jump::out_of_loop) state.jump = Jump::none;
    return state;
  });
}

// Solves equations whose last column is the right-hand side, and leaves the solution there. For
// the equations of a loop, a pivot is 0 only if some states can never be left.
void Interpreter::eliminate(std::vector<std::vector<Rational>>& rows) {
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const Rational pivot = rows[k][k];
    if (pivot == 0) throw Rejected();
    for (Rational& entry : rows[k]) entry /= pivot;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const Rational factor = rows[i][k];
      if (i == k || factor == 0) continue;
      for (std::size_t j = k; j <= rows.size(); ++j) {
        step();
        rows[i][j] -= factor * rows[k][j];
      }
    }
  }
}

// Lists the states in which the test can be reached. The expected number of visits to each is
// the sum of the visits that lead to it, plus one for the state in which the loop starts.
Interpreter::States Interpreter::while_loop(const Node& loop, const Names& start) {
  std::vector<Names> heads{start};
  std::vector<States> turns;
  while (turns.size() < heads.size()) {
    const Names head = heads[turns.size()];
    turns.push_back(then(evaluate(loop.parts[0], head), [&](const Datum& test) {
      return test.is_true() ? turn(loop.parts[1], head, head.size())
                            : surely(State{head, Jump::out_of_loop});
    }));
    for (const auto& [state, p] : turns.back().chances) {
      if (state.jump == Jump::none && std::ranges::count(heads, state.names) == 0)
        heads.push_back(state.names);
    }
    if (heads.size() > most_loop_states) throw Rejected();
  }
  std::vector rows(heads.size(), std::vector<Rational>(heads.size() + 1));
  rows[0].back() = 1;
  for (std::size_t from = 0; from < heads.size(); ++from) {
    rows[from][from] += 1;
    for (const auto& [state, p] : turns[from].chances) {
      if (state.jump == Jump::none)
        rows[std::ranges::find(heads, state.names) - heads.begin()][from] -= p;
    }
  }
  eliminate(rows);
  States ends;
  for (std::size_t from = 0; from < heads.size(); ++from) {
    const Rational& visits = rows[from].back();
    ends.failing += visits * turns[from].failing;
    for (const auto& [state, p] : turns[from].chances) {
      if (state.jump == Jump::out_of_loop) ends.chances[State{state.names}] += visits * p;
      if (state.jump == Jump::out_of_definition) ends.chances[state] += visits * p;
    }
  }
  return ends;
}

}  // namespace kybos::test::programs
