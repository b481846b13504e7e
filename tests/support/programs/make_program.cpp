// Whole programs, their definitions and their results.

#include <utility>

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Node Maker::program(Form theme) {
  Node body{Kind::body};
  Statements& list = body.parts;
  if (one_in(2)) list.push_back(declare_any(one_of({Grade::sides, Grade::count}), 0));
  if (!one_in(has_.lists ? 2 : 4)) {
    const Type type = pool_type(any_grade());
    list.push_back(declare_any(type, pick(0, 1)));
  }
  if (has_.lists) list.push_back(declare_any(any_compound(1), 0));
  while (definitions_.size() < 2 && one_in(6)) {
    list.push_back(define(false));
    list.push_back(use(definitions_.back()));
  }
  if (theme == Form::call) list.push_back(define(true));
  if (one_in(3)) list.push_back(declare_any(any_type(), 1));
  list.push_back(declare(finest(), literal(pick(0, 1))));
  statement(list, theme, 2);
  while (one_in(3)) statement(list, any_form(), 1);
  list.push_back(result());
  return body;
}

Node Maker::define(bool has_loops) {
  Definition definition{
      "g" + std::to_string(definitions_.size() + 1), {}, one_in(3) ? Type(finest()) : any_type()};
  Node parameters{Kind::tuple};
  const std::optional<Place> held = find_name([](const Type& type) { return !type.parts.empty(); });
  const Scope outside = std::exchange(scope_, {.names = {}, .runs_seldom = false});
  for (int left = pick(1, 2); left > 0; --left) {
    definition.parameters.push_back(held && one_in(2) ? held->type
                                    : one_in(3)       ? Grade::count
                                                      : any_type());
    parameters.parts.push_back(new_name(definition.parameters.back()));
  }
  if (one_in(3)) definition.result = definition.parameters[0];
  if (!is_rigid(definition.result)) definition.result = finest();
  const Type& type = definition.result;
  scope_.returns = type;

  Node body{Kind::body};
  Statements& list = body.parts;
  if (has_loops) {
    list.push_back(declare(finest(), literal(0)));
    statement(
        list,
        one_of({Form::for_range, Form::for_each, Form::countdown, Form::until_break, Form::branch}),
        2);
    if (list.back().kind != Kind::branch) {
      const Node condition = test(0);
      Statements& turn = list.back().parts.back().parts;
      turn.push_back(jump_if(condition, {Kind::jump, "return", {expression(type, 0)}}));
    }
  } else if (one_in(2)) {
    statement(list, any_form(), 1);
  }
  const auto last_value = [&] {
    if (type.shape == Shape::scalar && can_be_added(type)) return digest_of_names(type.grade);
    return expression(type, pick(0, 1));
  };
  const auto returning = [&] {
    return Node{Kind::block, "", {{Kind::jump, "return", {last_value()}}}};
  };
  if (one_in(4))
    list.push_back({Kind::branch, "", {test(0), returning(), returning()}});
  else
    list.push_back(one_in(3) ? returning().parts[0] : last_value());
  scope_ = outside;
  definitions_.push_back(definition);
  return {Kind::define, definition.name, {parameters, body}};
}

// Names the result of a call, or a pool of dice that have the call for a face.
Node Maker::use(const Definition& definition) {
  const Node value = call(definition);
  const Type& type = definition.result;
  if (type.shape != Shape::scalar || type.grade < Grade::whole || type.grade == Grade::label ||
      !one_in(3))
    return declare(type, value);
  const Node die{Kind::faces, "", {entry(value, 2), entry(literal(1))}};
  return declare(pool_type(type.grade),
                 {Kind::function, "pool", {{Kind::dice, "", {literal(2), die}}}});
}

// A number of the finest grade that depends on most of a value. The place must roll nothing.
Node Maker::digest(const Node& place, const Type& type) {
  if (type.shape == Shape::pool) return look_at(place, type.grade, finest());
  if (type.shape == Shape::scalar && type.grade <= Grade::decimal) return place;
  if (type.grade == Grade::label) return {Kind::infix, "==", {place, known_label()}};
  if (type.grade == Grade::token) return number_from(place);
  const Scope outside = scope_;
  std::optional<Node> naming;
  std::vector<Node> parts;
  if (type.grade == Grade::loose) {
    naming = declare(Grade::token, widened(place));
    parts.push_back(number_from(naming->parts[0]));
  }
  if (type.length > 4) parts.push_back({Kind::function, "count", {place, constant(finest())}});
  if (type.shape == Shape::tuple) naming = Node{Kind::assign, "", {{Kind::tuple}, place}};
  for (int i = 1; i <= type.length; i += type.length > 4 ? pick(1, 6) : 1)

    parts.push_back(digest({Kind::index, "", {place, literal(i)}}, type.parts[0]));
  for (std::size_t i = 0; is_tuple(type) && i < type.parts.size(); ++i) {
    const Node part =
        naming ? new_name(type.parts[i]) : Node{Kind::field, record_keys.at(i), {place}};
    if (naming) naming->parts[0].parts.push_back(part);
  }
  for (std::size_t i = 0; is_tuple(type) && i < type.parts.size(); ++i) {
    const Node part =
        naming ? naming->parts[0].parts[i] : Node{Kind::field, record_keys.at(i), {place}};
    parts.push_back(digest(part, type.parts[i]));
  }
  scope_ = outside;
  Node sum = parts[0];
  for (int i = 1; i < std::ssize(parts); ++i)
    sum = {Kind::infix, "+", {sum, infix(parts[i], "*", i + 1)}};
  return naming ? Node{Kind::bracket, "", {*naming, infix(sum, "+", 0)}} : sum;
}

// It reads most of the names, so that a mistake in any of them is likely to show.
Node Maker::digest_of_names(Grade grade) {
  Node sum = one_in(5) ? number(finest(), 1) : literal(0);
  for (const Place& name : std::vector(scope_.names)) {
    if (!one_in(8))
      sum = {Kind::infix, one_of({"+", "+", "-"}), {sum, digest(name.node, name.type)}};
  }
  return grade == finest() ? sum : infix(infix(sum, "*", 4), "/", 1);
}

// The parts of a tuple share 62 bits, so it has few of them.
Node Maker::result() {
  const auto shown = [&](int widest) {
    return find_name([&](const Type& type) {
      return type.shape != Shape::pool && is_rigid(type) && width_of(type) <= widest &&
             (!type.parts.empty() || type.grade > Grade::decimal || one_in(3));
    });
  };
  if (const auto whole = shown(4); whole && !whole->type.parts.empty() && one_in(3))
    return whole->node;
  Node sum = digest_of_names(finest());
  if (const auto part = shown(2); part && one_in(2)) {
    if (part->type.parts.empty() && !has_.lists) return {Kind::tuple, "", {sum, part->node}};
    return {Kind::tuple,
            "",
            {{Kind::keyed, record_keys[0], {sum}}, {Kind::keyed, record_keys[1], {part->node}}}};
  }
  if (!one_in(4)) return sum;
  return {Kind::choice,
          "",
          {infix(sum, ">", pick(0, 4)), any_label(),
           expression(has_.labels ? Grade::loose : Grade::label, pick(0, 1))}};
}

}  // namespace kybos::test::programs
