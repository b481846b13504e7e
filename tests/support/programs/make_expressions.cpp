// The forms that can give a value of any type, and tests.

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Node Maker::expression(const Type& type, int size) {
  const bool is_deep = ++depth_ > 4;
  const auto made = [&]() -> Node {
    if (is_deep && type.shape == Shape::scalar && type.grade <= Grade::loose)
      return constant(type.grade);
    for (const Definition& definition : definitions_) {
      if (!is_deep && fits(definition.result, type) && one_in(size > 0 ? 3 : 8))
        return call(definition);
    }
    if (!one_in(type.shape == Shape::scalar ? 2 : 4) && (size == 0 || one_in(4))) {
      if (const std::optional<Node> place = find(type)) return *place;
    }
    if (size == 0 || !is_rigid(type)) return fresh(type, size);
    if (one_in(7))
      return {
          Kind::choice, "", {test(size - 1), expression(type, size - 1), follower(type, size - 1)}};
    if (has_.tables && one_in(5)) {
      const bool is_table = type.shape == Shape::scalar && type.grade <= Grade::loose && one_in(2);
      return match([&] { return is_table ? constant(type.grade) : expression(type, 0); }, size - 1);
    }
    if (has_.lists && type.shape != Shape::pool && one_in(10)) {
      const Type table = list_type(type, pick(2, 3));
      const Place rows{list(table, 0), table};
      return {Kind::index, "", {rows.node, index_into(rows)}};
    }
    return fresh(type, size);
  };
  Node node = made();
  --depth_;
  return node;
}

// A value in one of the forms that only its type has.
Node Maker::fresh(const Type& type, int size) {
  if (type.shape == Shape::pool) return pool(type.grade, size);
  if (type.shape == Shape::list) return list(type, size);
  if (is_tuple(type)) return tuple(type, size);
  if (type.grade == Grade::sides)
    return size > 0 ? clamped(number(Grade::whole, size - 1), 1, 3) : plain_die(pick(2, 3));
  if (type.grade == Grade::count) {
    if (size > 0) return clamped(number(Grade::whole, size - 1), 0, 3);
    return one_in(2) ? plain_die(2) : infix(plain_die(3), "-", 1);
  }
  return type.grade <= Grade::decimal ? number(type.grade, size) : symbol(type.grade, size);
}

// An expression for a place where a pool is no pool, but its total or its one die.
Node Maker::value(const Type& type, int size) {
  if (type.shape != Shape::scalar || type.grade < Grade::whole || type.grade == Grade::label ||
      depth_ > 3 || !one_in(6))
    return expression(type, size);
  if (type.grade <= Grade::decimal && one_in(2)) return total(expression(pool_type(type.grade), 0));
  return one_die(type.grade);
}

// The same before `in` or after `match`, where the dice of a pool could be meant.
Node Maker::subject(Grade grade, int size) {
  const Node node = value(grade, size);
  const bool is_pool = node.kind == Kind::total && node.parts[0].kind != Kind::dice;
  return is_pool ? Node{Kind::function, "sum", node.parts} : node;
}

Node Maker::call(const Definition& definition) {
  Node node{Kind::call, definition.name};
  for (const Type& type : definition.parameters) node.parts.push_back(expression(type, 0));
  return node;
}

// It has at least two rows, which may overlap.
Node Maker::match(const std::function<Node()>& result, int size) {
  const bool is_long = one_in(6);
  const Grade grade = has_.labels && one_in(2) ? Grade::token : one_of({Grade::whole, finest()});
  Node node{Kind::match, "", {subject(grade, size)}};
  const auto add = [&](const Node& row) { node.parts.push_back({Kind::row, "", {row, result()}}); };
  if (is_long && grade != Grade::token)
    node.parts[0] = {
        Kind::infix, "+", {node.parts[0], one_in(2) ? plain_die(20) : literal(pick(0, 20))}};
  for (int rows = is_long ? pick(17, 21) : pick(1, 3); rows > 0; --rows) {
    const int low = pick(1, 24);
    add(!is_long || one_in(6) ? pattern(grade) : one_in(3) ? range(low, low + 2) : literal(low));
  }
  if (risks()) {
    add(range(pick(-2, 2), pick(2, 30)));
  } else if (one_in(5)) {
    add(range(-99'999, 99'999));
    if (grade == Grade::token) add(symbols(Kind::list, Grade::label));
  } else {
    node.parts.push_back({Kind::row, "", {result()}});
  }
  return node;
}

// A row of a match, or what follows `in`. The first form is neither a range, a list nor a pool.
Node Maker::pattern(Grade of_subject) {
  const Grade grade = of_subject == Grade::token && one_in(2) ? Grade::token : finest();
  switch (pick(0, 6)) {
    case 0:
    case 1: return grade == Grade::token ? known_label() : name_or_literal(grade, -1, 4);
    case 2: return range(one_of({-60'000, -5, 0, 1, 2}), pick(2, 3));
    case 3:
      return {Kind::range, "", {name_or_literal(finest(), -1, 1), name_or_literal(finest(), 2, 4)}};
    case 4:
      if (const auto named = find(pool_type(grade))) return *named;
      break;
    case 5: return some_list(grade);
    default: break;
  }
  return {
      Kind::list,
      "",
      {entry(grade == Grade::token ? known_label() : constant(grade)), entry(constant(finest()))}};
}

Node Maker::membership(int size) {
  const Grade grade = has_.labels && one_in(2) ? Grade::token : one_of({Grade::whole, finest()});
  Node among = pattern(grade);
  const auto is_scalar = [&](const Type& type) { return type.shape == Shape::scalar; };
  const auto is_scalar_name = [&](const Place& name) {
    return name.node.word == among.word && is_scalar(name.type);
  };
  if (among.kind <= Kind::label || std::ranges::any_of(scope_.names, is_scalar_name))
    among = {Kind::list, "", {entry(among)}};
  return {Kind::within, one_of({"in", "in", "not in"}), {subject(grade, size), among}};
}

Node Maker::test(int size) {
  if (size > 0 && one_in(3)) return {Kind::infix, one_of({"and", "or"}), {test(size - 1), test(0)}};
  if (one_in(10)) return {Kind::prefix, "not ", {test(size)}};
  if (has_.tables && one_in(3))
    return one_in(2) ? membership(size) : Node{Kind::function, "chance", {proportion()}};
  const auto equality = [&](const Node& a, const Node& b) {
    return Node{Kind::infix, one_of({"==", "!="}), {a, b}};
  };
  if (const auto named = find(one_of({Grade::label, Grade::token})); named && one_in(2))
    return equality(*named, one_in(4) ? value(Grade::token, 0) : known_label());
  if (one_in(6)) {
    const auto place =
        find_place([](const Type& type) { return !type.parts.empty() && can_be_compared(type); });
    if (place && is_tuple(place->type) && has_.lists && one_in(3))
      return {Kind::within, "in", {place->node, list(list_type(place->type, 2), 0)}};
    if (place) return equality(place->node, follower(place->type, 0));
  }
  const Grade grade = one_of({Grade::whole, finest()});
  Node left = number(grade, size);
  if (left.kind <= Kind::decimal) left = plain_die(3);
  if (has_.labels && risks()) left = {Kind::as_number, "", {expression(Grade::token, 0)}};
  if (one_in(10)) return left;
  const char* word =
      left.kind == Kind::as_number ? "<" : one_of({"<", "<=", "==", "!=", ">=", ">"});
  return {Kind::infix, word, {left, name_or_literal(finest(), 1, 2)}};
}

}  // namespace kybos::test::programs
