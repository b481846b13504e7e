// Labels, values that are sometimes labels, and ways from those back to numbers.

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Node Maker::any_label() { return {Kind::label, one_of({"win", "loss", "near miss"})}; }

// One that a token can be.
Node Maker::known_label() { return {Kind::label, one_of({"win", "loss"})}; }

// A constant list or die, which has all that must be able to flow to a label or a token.
Node Maker::symbols(Kind kind, Grade grade) {
  Node node{kind, "", {entry({Kind::label, "win"}), entry({Kind::label, "loss"})}};
  if (grade != Grade::label) {
    node.parts.push_back(entry(constant(finest())));
    if (one_in(2)) node.parts.push_back(entry(one_in(2) ? literal(-50'000) : constant(finest())));
  }
  shuffle(node.parts);
  return node;
}

// A token with the same value, since labels flow from faces that have no weight too.
Node Maker::widened(const Node& loose) {
  Node faces = symbols(Kind::faces, Grade::token);
  for (Node& face : faces.parts) face.parts.push_back(literal(0));
  faces.parts.push_back(entry(loose));
  return {Kind::single, "", {{Kind::dice, "", {literal(1), faces}}}};
}

// The grade is `loose`, `token` or `label`.
Node Maker::symbol(Grade grade, int size) {
  if (grade == Grade::loose)
    return one_in(2) ? constant(grade)
                     : expression(one_of({finest(), Grade::token, Grade::label}), size);
  if (size > 0 && one_in(3)) {
    const Node other = grade == Grade::label ? any_label() : expression(Grade::loose, size - 1);
    Node choice{Kind::choice, "", {test(0), other, expression(grade, size - 1)}};
    if (one_in(2)) std::swap(choice.parts[1], choice.parts[2]);
    return choice;
  }
  if (grade == Grade::token && depth_ < 4) {
    if (const auto named = find(pool_type(grade)); named && one_in(2))
      return {Kind::function, "nth", {*named, literal(one_of({1, 2, -1, -1, -2}))}};
    if (size > 0 && one_in(3))
      return {Kind::function, "nth", {handful(grade, size - 1), literal(one_of({1, -1}))}};
    if (const auto loose = find(Grade::loose); loose && one_in(3)) return widened(*loose);
  }
  if (grade == Grade::label && size > 0 && one_in(2)) {
    int rows = 0;
    return match(
        [&] {
          return ++rows > 2 ? any_label() : Node{Kind::label, rows == 1 ? "loss" : "win"};
        },
        0);
  }
  if (has_.lists && one_in(3)) {
    const Node table = symbols(Kind::list, grade);
    return {Kind::index, "", {table, plain_die(std::ssize(table.parts))}};
  }
  Node faces = symbols(Kind::faces, grade);
  if (one_in(3)) faces.parts[0].parts.push_back(has_.tables ? weight(false) : literal(pick(0, 3)));
  return {Kind::single, "", {{Kind::dice, "", {literal(1), faces}}}};
}

// A number that tells the values of a token apart. The token is read more than once, so it must
// roll nothing.
Node Maker::number_from(const Node& token) {
  const Node number{Kind::as_number, "", {token}};
  const Node any_number = range(-999'999, 999'999);
  const auto row = [](const char* label, Value value) {
    return Node{Kind::row, "", {{Kind::label, label}, literal(value)}};
  };
  if (one_in(3)) {
    const Node is_win{Kind::infix, "==", {token, {Kind::label, "win"}}};
    return {
        Kind::choice,
        "",
        {{Kind::within, "in", {token, any_number}}, infix(number, "+", 1), infix(is_win, "*", 5)}};
  }
  Node table{Kind::match, "", {token, row("win", 7), row("loss", -3)}};
  if (one_in(2)) {
    table.parts.push_back({Kind::row, "", {token}});
    return infix({Kind::as_number, "", {table}}, "+", 0);
  }
  table.parts.insert(table.parts.begin() + pick(1, 3), {Kind::row, "", {any_number, token}});
  table.parts.push_back({Kind::row, "", {literal(5)}});
  return table;
}

// Arithmetic on a token. It is guarded, unless this is a risk.
Node Maker::risky_number(int size) {
  if (risks()) {
    const Node token{Kind::as_number, "", {value(Grade::token, size)}};
    switch (pick(0, 4)) {
      case 0: return {Kind::function, one_of({"min", "max"}), {token, literal(1)}};
      case 1: return infix({Kind::as_number, "", {total(handful(Grade::token, size))}}, "+", 1);
      case 2:
        return {Kind::as_number,
                "",
                {{Kind::function, one_of({"sum", "min", "max"}), {some_list(Grade::token)}}}};
      default: break;
    }
    return infix(token, one_of({"+", "*", "%"}), 2);
  }
  if (const auto named = find_name([](const Type& type) { return fits(type, Grade::token); }))
    return number_from(named->node);
  const Scope outside = scope_;
  const Node naming = declare_any(Grade::token, size);
  scope_ = outside;
  return {Kind::bracket, "", {naming, infix(number_from(naming.parts[0]), "-", 1)}};
}

}  // namespace kybos::test::programs
