#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <type_traits>

#include "support/programs/datum.hpp"
#include "support/programs/tree.hpp"

// The brute force behind random programs. It follows every fall of every die, and its only economy
// is to merge trials in which all the names have the same values.
namespace kybos::test::programs {

// What the chances lack of 1 is lost to a `given`.
template <typename Outcome>
struct Lottery {
  std::map<Outcome, Rational> chances;
  Rational failing = 0;  // The chance of an error
};

template <typename Outcome>
Lottery<Outcome> surely(const Outcome& outcome) {
  return {{{outcome, 1}}};
}

struct Interpretation {
  Lottery<Datum> results;
  std::set<std::string> events;  // What some trial meets: forms of the language, and errors
  bool skips_a_loop;             // No trial takes a turn of it
};

// There is no answer if the work is too great, a loop may never end, or some `given` never holds.
std::optional<Interpretation> interpret(const Node& program);

class Interpreter {
 public:
  explicit Interpreter(const Node& program) : program_(program), text_(text_of(program)) {}
  Interpretation run();

 private:
  // Work is counted in steps and not in time, so that every machine rejects the same programs.
  static constexpr int most_steps = 10'000;

  using Names = std::vector<std::pair<std::string_view, Datum>>;  // The oldest is first.
  enum class Jump { none, next_turn, out_of_loop, out_of_definition };
  struct State {
    Names names;
    Jump jump = Jump::none;
    Data returned = {};  // The value of a `return`, if there was one
    bool operator<(const State& other) const {
      return std::tie(jump, names, returned) < std::tie(other.jump, other.names, other.returned);
    }
  };
  using Values = Lottery<Datum>;
  using States = Lottery<State>;
  using Weights = std::map<Datum, Rational>;

  void step() {
    if (++steps_ > most_steps) throw Rejected();
  }

  // Follows each outcome of `first` with the outcomes of `next`, which may throw a Failure.
  template <typename From, typename Function>
  std::invoke_result_t<Function, From> then(const Lottery<From>& first, const Function& next) {
    std::invoke_result_t<Function, From> result{{}, first.failing};
    for (const auto& [value, p] : first.chances) {
      try {
        const auto following = next(value);
        if (following.failing != 0) result.failing += p * following.failing;
        for (const auto& [outcome, q] : following.chances) {
          step();
          result.chances[outcome] += p * q;
        }
      } catch (const Failure& failure) {
        events_.insert(failure.cause);
        result.failing += p;
      }
    }
    return result;
  }

  template <typename From, typename Function>
  auto mapped(const Lottery<From>& first, const Function& change) {
    return then(first, [&](const From& value) { return surely(change(value)); });
  }

  // interpret_expressions.cpp
  Values evaluate(const Node& node, const Names& names);
  Lottery<Data> evaluate_all(std::span<const Node> nodes, const Names& names);
  Datum combined(const Node& node, const Data& parts);
  Values logic(const Node& node, const Names& names);
  Values first_match(const Datum& subject, std::span<const Node> rows, const Names& names);
  Values list(const Node& node, const Names& names);
  Values body(const Node& node, const Names& names);
  Values call(const Node& node, const Names& names);

  // interpret_dice.cpp
  Values roll(const Node& term, const Names& names);
  Values draw(const Node& node, const Names& names);
  static Values chance(const Datum& probability);
  Lottery<Data> weights_of(const Node& faces, const Names& names);
  Values die_of(const Node& faces, const Data& weights, const Names& names);
  Values dealt(const Node& term, int count, Values die);
  Values drawn(int count, const Weights& deck);
  Values replaced(const Datum& face, const Values& die, const Node& modifier);
  Values exploded(const Datum& face, const Values& die, const Node& condition, int depth);
  Values together(const Values& a, const Values& b);
  Values selected(const Values& pools, const Node& modifier, const Names& names);
  Datum constant(const Node& node) { return evaluate(node, {}).chances.begin()->first; }

  // interpret_statements.cpp
  States execute(const Node& node, const Names& names);
  States execute_all(std::span<const Node> nodes, const Names& names);
  Lottery<Names> assigned(const Names& names, const Node& target, const Datum& value);
  States turn(const Node& block, const Names& names, std::size_t outer_names);
  States for_each(const Node& loop, const Names& names, const Data& members);
  States while_loop(const Node& loop, const Names& start);
  void eliminate(std::vector<std::vector<Rational>>& rows);

  // events.cpp
  void note_forms(const Node& node, int loops);
  void note_contents(const Datum& value);
  void note_change(const Datum& before, const Datum& after);

  const Node& program_;
  std::string text_;
  std::set<const Node*> reached_;
  std::set<const Node*> givens_passed_;
  std::set<std::string> events_;
  int steps_ = 0;
};

// The place of a record's part.
inline std::size_t place_of_key(const std::string& key) {
  return std::ranges::find(record_keys, key) - record_keys.begin();
}

// The whole numbers from one to the other, or none if that is against the stride.
inline Data counted(int first, int last, int stride = 1) {
  Data numbers;
  for (int v = first; v * stride <= last * stride; v += stride) numbers.emplace_back(v);
  return numbers;
}

}  // namespace kybos::test::programs
