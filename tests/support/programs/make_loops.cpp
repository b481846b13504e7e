#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Node Maker::for_range(int size) {
  const Scope outside = scope_;
  const auto list = find_name(
      [](const Type& type) {
        return type.shape == Shape::list && type.length > 1 && type.length <= 3;
      },
      true);
  const bool goes_through_list = list && one_in(2);
  Node low = one_in(4) ? expression(Grade::count, 0) : literal(pick(0, 2));
  Node high = one_in(3) ? expression(Grade::count, 0) : literal(pick(2, 4));
  if (goes_through_list) {
    low = literal(1);
    high = literal(list->type.length);
  }
  const bool rises = one_in(2);
  scope_.runs_seldom = scope_.runs_seldom && !scope_.in_loop && low.kind == Kind::literal &&
                       high.kind == Kind::literal;
  scope_.in_loop = true;
  const Node counter = new_name(goes_through_list ? Grade::sides : Grade::count, false);
  Node body = block(size);
  if (goes_through_list && is_rigid(list->type)) {
    // The last turn would look past the end, but for the test.
    const Place member{{Kind::index, "", {list->node, counter}}, list->type.parts[0]};
    const Node shift{
        Kind::assign, "", {member.node, {Kind::index, "", {list->node, infix(counter, "+", 1)}}}};
    body.parts.push_back(one_in(2)
                             ? change_of(member, 0, true)
                             : Node{Kind::branch,
                                    "",
                                    {infix(counter, "<", high.value), {Kind::block, "", {shift}}}});
  } else if (const auto named = find(pool_type(finest())); named && one_in(2)) {
    const Node look{Kind::function, one_of({"count", "count", "nth"}), {*named, counter}};
    body.parts.push_back(
        add_to_counter({Kind::infix, "*", {look, name_or_literal(Grade::count, 1, 2)}}));
  }
  scope_ = outside;
  return {Kind::for_loop,
          rises ? ".." : " downto ",
          {counter, rises ? low : high, rises ? high : low, body}};
}

// The loop often changes what it goes over, and its result depends on the order of the turns.
Node Maker::for_each(int size) {
  const Scope outside = scope_;
  std::optional<Place> source = find_place(
      [](const Type& type) { return type.shape == Shape::list || type.shape == Shape::pool; });
  if (!source || one_in(4)) {
    const Grade grade = any_grade();
    source = one_in(2) ? Place{some_list(grade), list_type(grade, 0), false}
                       : Place{one_in(4) ? dice(grade, 0) : pool(grade, pick(0, 1)),
                               pool_type(grade), false};
  }
  scope_.in_loop = true;
  scope_.runs_seldom = false;
  const Type type =
      source->type.shape == Shape::pool ? Type(source->type.grade) : source->type.parts[0];
  const Node member = new_name(type, false);
  Node body = block(size);
  if (source->node.kind == Kind::name && source->assignable && is_rigid(source->type) &&
      !one_in(3)) {
    const bool is_list = source->type.shape == Shape::list;
    Node change = change_of(*source, 0, true);
    if (is_list && one_in(2))
      change.parts = {{Kind::index, "", {source->node, index_into(*source)}}, member};
    if (!is_list && one_in(2))
      change.parts[1] = {Kind::function, one_of({"without", "pool"}), {source->node, member}};
    body.parts.insert(body.parts.begin(), change);
  }
  Node sum = add_to_counter(digest(member, type));
  if (sum.parts[1].word == "+" && one_in(2))
    sum.parts[1].parts[0] = infix(sum.parts[1].parts[0], "*", -1);
  body.parts.push_back(sum);
  scope_ = outside;
  return {Kind::for_each, "", {member, source->node, body}};
}

// Appends a loop, after the name that steers it. The forms are a countdown, a random walk, a
// pool that is rolled until it passes a test, and a loop that only `break` ends.
void Maker::while_loop(Statements& list, Form form, int size) {
  const Grade grade = any_grade();
  if (form == Form::reroll)
    list.push_back(declare(pool_type(grade), pool(grade, 0)));
  else if (form != Form::until_break)
    list.push_back(
        declare(finest(), one_in(3) ? plain_die(2) : literal(form == Form::walk ? 1 : 2)));
  const Node steering = form == Form::until_break ? Node{} : list.back().parts[0];
  const Scope outside = scope_;
  if (form != Form::until_break) scope_.names.back().assignable = false;
  scope_.in_loop = true;
  scope_.in_cycle = scope_.in_cycle || form != Form::countdown;
  scope_.runs_seldom = false;
  Node goes_on = literal(1);
  Node step{Kind::assign, "", {steering}};
  if (form == Form::countdown) {
    goes_on = infix(steering, ">=", 0);
    const Node fall = has_.decimals && one_in(2)
                          ? Node{Kind::infix, "*", {plain_die(2), decimal(one_of({75, 150}))}}
                          : plain_die(2);
    step.parts.push_back({Kind::infix, "-", {steering, fall}});
  } else if (form == Form::walk) {
    goes_on = infix(steering, "<", 3);
    const Node moved = infix({Kind::infix, "+", {steering, plain_die(pick(3, 4))}}, "-", 2);
    step.parts.push_back({Kind::function, "max", {literal(0), moved}});
  } else if (form == Form::reroll) {
    goes_on = {Kind::infix,
               one_of({"<", "!="}),
               {look_at(steering, grade, finest()), literal(pick(1, 2))}};
    const Node held{
        Kind::modified, "", {steering, {Kind::modifier, one_of({"kh", "kl"}), {literal(1)}}}};
    step.parts.push_back(one_in(2) ? pool(grade, 0)
                                   : Node{Kind::function, "pool", {held, dice(grade, 0)}});
  } else {
    const Node ends{
        Kind::infix, ">=", {plain_die(pick(3, 4)), name_or_literal(Grade::sides, 2, 3)}};
    step = jump_if(ends, {Kind::jump, "break"});
  }
  Node body = block(size);
  body.parts.insert(one_in(2) ? body.parts.begin() : body.parts.end(), step);
  list.push_back({Kind::while_loop, "", {goes_on, body}});
  scope_ = outside;
}

}  // namespace kybos::test::programs
