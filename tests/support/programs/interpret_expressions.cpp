#include "support/programs/functions.hpp"
#include "support/programs/interpreter.hpp"

namespace kybos::test::programs {

std::optional<Interpretation> interpret(const Node& program) {
  try {
    return Interpreter(program).run();
  } catch (const Rejected&) {
    return std::nullopt;
  }
}

Interpretation Interpreter::run() {
  Values results = evaluate(program_, {});
  for (const Node* node : reached_) {
    if (node->kind == Kind::given && !givens_passed_.contains(node)) throw Rejected();
  }
  note_forms(program_, 0);
  const bool skips_a_loop = has(program_, [&](const Node& node) {
    return is_loop(node) && !reached_.contains(&node.parts.back());
  });
  return {std::move(results), events_, skips_a_loop};
}

Interpreter::Values Interpreter::evaluate(const Node& node, const Names& names) {
  const std::span parts(node.parts);
  const int value = static_cast<int>(node.value);
  reached_.insert(&node);
  if (node.kind == Kind::literal) return surely(Datum(value));
  if (node.kind == Kind::decimal) return surely(Datum(Rational(value) / 100));
  if (node.kind == Kind::label) return surely(Datum::label(node.word, text_.find(text_of(node))));
  if (node.kind == Kind::name) {
    const auto named = std::ranges::find(names, node.word, &Names::value_type::first);
    if (named == names.end()) throw Rejected();
    return surely(named->second);
  }
  if (node.kind == Kind::dice) return roll(node, names);
  if (node.kind == Kind::modified) return selected(evaluate(parts[0], names), parts[1], names);
  if (node.kind == Kind::list) return list(node, names);
  if (node.kind == Kind::body || node.kind == Kind::bracket) return body(node, names);
  if (node.kind == Kind::call) return call(node, names);
  if (node.word == "and" || node.word == "or") return logic(node, names);
  if (node.word == "draw") return draw(node, names);
  if (node.word == "chance")
    return then(evaluate(parts[0], names), [&](const Datum& p) { return chance(p); });
  if (node.kind == Kind::choice) {
    return then(evaluate(parts[0], names),
                [&](const Datum& test) { return evaluate(parts[test.is_true() ? 1 : 2], names); });
  }
  if (node.kind == Kind::match) {
    return then(evaluate(parts[0], names), [&](const Datum& subject) {
      if (!subject.is_number()) events_.insert("match on a label");
      return first_match(subject, parts.subspan(1), names);
    });
  }
  return mapped(evaluate_all(parts, names), [&](const Data& all) { return combined(node, all); });
}

// Rolls each of the nodes once.
Lottery<Data> Interpreter::evaluate_all(std::span<const Node> nodes, const Names& names) {
  Lottery<Data> rolled = surely(Data{});
  for (const Node& node : nodes) {
    if (rolled.chances.empty()) break;
    const Values values = evaluate(node, names);
    rolled = then(rolled, [&](const Data& earlier) {
      return mapped(values, [&](const Datum& value) {
        Data more = earlier;
        more.push_back(value);
        return more;
      });
    });
  }
  return rolled;
}

// The value of a node that rolls all of its parts and nothing else.
Datum Interpreter::combined(const Node& node, const Data& parts) {
  const Datum& first = parts.at(0);
  if (node.kind == Kind::total) return sum_of(first);
  if (node.kind == Kind::single) return first.parts().empty() ? Datum(0) : first.parts()[0];
  if (node.kind == Kind::as_number) return first.number();
  if (node.kind == Kind::prefix)
    return node.word == "-" ? Datum(-first.number()) : !first.is_true();
  if (node.kind == Kind::infix) return operated(node.word, first, parts[1]);
  if (node.kind == Kind::ratio) return quotient(first, parts[1]);
  if (node.kind == Kind::within) return is_among(first, parts[1]) == (node.word == "in");
  if (node.kind == Kind::range) return {Datum::Form::range, parts};
  if (node.kind == Kind::keyed) return first;
  if (node.kind == Kind::field) return first.parts().at(place_of_key(node.word));
  if (node.kind == Kind::index) return first.parts()[place_in(first, parts[1])];
  if (node.kind == Kind::function) {
    note_contents(first);
    return built_in(node.word, parts);
  }
  if (node.kind != Kind::tuple) throw Rejected();
  Data in_order = parts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (node.parts[i].kind == Kind::keyed) in_order.at(place_of_key(node.parts[i].word)) = parts[i];
  }
  return {Datum::Form::tuple, in_order};
}

// The second operand is rolled only if it matters.
Interpreter::Values Interpreter::logic(const Node& node, const Names& names) {
  const auto truth_of = [&](const Node& operand) {
    return mapped(evaluate(operand, names), [](const Datum& x) { return Datum(x.is_true()); });
  };
  return then(truth_of(node.parts[0]), [&](const Datum& first) {
    return first.is_true() == (node.word == "or") ? surely(first) : truth_of(node.parts[1]);
  });
}

Interpreter::Values Interpreter::first_match(const Datum& subject, std::span<const Node> rows,
                                             const Names& names) {
  if (rows.empty()) throw Failure("no row");
  const std::vector<Node>& row = rows[0].parts;
  if (row.size() == 1) return evaluate(row[0], names);
  const Values patterns = evaluate(row[0], names);
  if (patterns.failing != 0) throw Rejected();  // Nothing says when a pattern is looked at.
  const Lottery<bool> fits =
      mapped(patterns, [&](const Datum& pattern) { return is_among(subject, pattern); });
  return then(fits, [&](bool is_taken) {
    return is_taken ? evaluate(row[1], names) : first_match(subject, rows.subspan(1), names);
  });
}

Interpreter::Values Interpreter::list(const Node& node, const Names& names) {
  Values lists = surely(Datum(Datum::Form::list, {}));
  for (const Node& entry : node.parts) {
    const Values items = evaluate(entry.parts[0], names);
    const auto append = [&](const Datum& list) {
      return mapped(items, [&](const Datum& item) {
        Data members = list.parts();
        const Data& ends = item.parts();
        const bool is_range = item.form() == Datum::Form::range;
        for (const Datum& member :
             is_range ? counted(ends[0].whole(), ends[1].whole()) : Data{item})
          members.push_back(member);
        return Datum(Datum::Form::list, members);
      });
    };
    for (Value copies = entry.parts.size() == 1 ? 1 : entry.parts[1].value; copies > 0; --copies)
      lists = then(lists, append);
  }
  return lists;
}

Interpreter::Values Interpreter::body(const Node& node, const Names& names) {
  const Node& last = node.parts.back();
  const bool ends_in_result = last.kind != Kind::jump && last.kind != Kind::branch;
  const std::span statements(node.parts.data(), node.parts.size() - (ends_in_result ? 1 : 0));
  return then(execute_all(statements, names), [&](const State& state) {
    return state.returned.empty() ? evaluate(last, state.names) : surely(state.returned[0]);
  });
}

Interpreter::Values Interpreter::call(const Node& node, const Names& names) {
  const auto definition = std::ranges::find_if(program_.parts, [&](const Node& statement) {
    return statement.kind == Kind::define && statement.word == node.word;
  });
  if (definition == program_.parts.end()) throw Rejected();
  return then(evaluate_all(node.parts, names), [&](const Data& arguments) {
    Names parameters;
    for (const Node& parameter : definition->parts[0].parts) {
      parameters.emplace_back(parameter.word, arguments.at(parameters.size()));
      if (parameters.back().second.form() == Datum::Form::tuple) events_.insert("tuple argument");
      if (parameters.back().second.form() == Datum::Form::list) events_.insert("list argument");
    }
    Values results = evaluate(definition->parts[1], parameters);
    for (const auto& result : results.chances) {
      if (result.first.form() == Datum::Form::tuple) events_.insert("tuple from a def");
    }
    return results;
  });
}

}  // namespace kybos::test::programs
