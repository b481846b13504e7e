// Assignments, blocks, branches and jumps.

#include <span>
#include <utility>

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Maker::Form Maker::any_form() { return forms.at(random_() % forms.size()); }

// Appends a statement, and any that it needs before it.
void Maker::statement(Statements& list, Form form, int size) {
  if (one_in(15)) list.push_back({Kind::comment, R"(given 0; } "break)"});
  if (size == 0 && form >= Form::branch)
    form = one_of({Form::change, Form::change, Form::declare, Form::given});
  if (form == Form::given && scope_.returns) form = Form::declare;
  if (form == Form::call && definitions_.empty()) form = Form::branch;
  switch (form) {
    case Form::given: return list.push_back({Kind::given, "", {test(pick(0, 1))}});
    case Form::change:
      if (const auto place = find_place(is_tuple); place && one_in(3))
        return list.push_back(unpack(expression(place->type, 1), place->type));
      return list.push_back(change(1));
    case Form::declare: return list.push_back(declare_any(any_type(), std::max(size, 1)));
    case Form::copy: return copy(list);
    case Form::branch: return list.push_back(branch(size - 1));
    case Form::for_range: return list.push_back(for_range(size - 1));
    case Form::for_each: return list.push_back(for_each(size - 1));
    case Form::countdown:
    case Form::walk:
    case Form::reroll:
    case Form::until_break: return while_loop(list, form, size - 1);
    case Form::gain: return gain(list, size);
    case Form::call: return list.push_back(use(definitions_.back()));
  }
}

Node Maker::declare(const Type& type, const Node& value) {
  return {Kind::assign, "", {new_name(type), value}};
}

Node Maker::declare_any(const Type& type, int size) {
  return declare(type, expression(type, size));
}

// Gives a new value to a name, or to a place within one.
Node Maker::change(int size, bool may_reorder) {
  const auto holder = find_name([](const Type& type) { return !type.parts.empty(); }, true);
  const auto place = find_place(is_rigid, true);
  if (!place) return declare_any(Grade::whole, size);
  if (holder && place->node.kind == Kind::name && one_in(2)) return change(size, may_reorder);
  return change_of(*place, size, may_reorder || place->node.kind != Kind::name);
}

// In a cycle, numbers are clamped so that the states stay few.
Node Maker::change_of(const Place& place, int size, bool may_reorder) {
  const Type& type = place.type;
  if ((type.shape == Shape::list || type.shape == Shape::record) &&
      one_in(type.shape == Shape::list ? 2 : 3))
    return {Kind::assign, "", {place.node, rearranged(place)}};
  Node value = may_reorder ? follower(type, size) : expression(type, size);
  if (type.shape == Shape::scalar && can_be_added(type)) {
    if (place.node.kind != Kind::name && one_in(3)) value = {Kind::infix, "+", {place.node, value}};
    if (scope_.in_cycle) value = clamped(value, 0, 2);
  }
  return {Kind::assign, "", {place.node, value}};
}

// The amount is of the finest grade.
Node Maker::add_to_counter(const Node& amount) {
  const auto counter = find_place(
      [&](const Type& type) { return type.shape == Shape::scalar && type.grade == finest(); },
      true);
  if (!counter) return declare(finest(), infix(amount, "+", 0));
  Node sum{Kind::infix, "+", {counter->node, amount}};
  if (scope_.in_cycle) sum = clamped(sum, 0, 2);
  return {Kind::assign, "", {counter->node, sum}};
}

// Assigns the parts of a tuple to new names, or the first part to an old one.
Node Maker::unpack(const Node& value, const Type& type) {
  const auto old = find_name(
      [&](const Type& other) { return is_rigid(other) && fits(type.parts[0], other); }, true);
  Node targets{Kind::tuple};
  for (const Type& part : type.parts)
    targets.parts.push_back(targets.parts.empty() && old && one_in(2) ? old->node : new_name(part));
  return {Kind::assign, "", {targets, value}};
}

// Names a copy, and then changes the copy or the original, which must leave the other as it was.
void Maker::copy(Statements& list) {
  const auto is_compound = [](const Type& type) { return !type.parts.empty(); };
  if (!find_name(is_compound)) list.push_back(declare_any(any_compound(1), 0));
  const Place original = find_place(is_compound).value();
  list.push_back(declare(original.type, original.node));
  list.push_back(change(0));
}

// A name starts with whole numbers, and gains decimal places or labels in a branch or a loop.
void Maker::gain(Statements& list, int size) {
  const bool gains_labels = has_.labels && (!has_.decimals || one_in(2));
  const Shape shape =
      one_of({Shape::scalar, Shape::scalar, Shape::pool, has_.lists ? Shape::list : Shape::scalar});
  const auto of = [&](Grade grade) {
    return shape == Shape::list ? list_type(grade, 2) : Type(grade, shape);
  };
  const Grade wide = gains_labels ? Grade::loose : finest();
  list.push_back(declare(of(wide), expression(of(Grade::whole), 0)));
  const std::size_t place = scope_.names.size() - 1;
  const Place name = scope_.names.back();

  const Form form = one_of({Form::branch, Form::branch, Form::for_range, Form::for_range,
                            Form::for_each, Form::countdown, Form::until_break});
  const Scope outside = scope_;
  scope_.runs_seldom = false;
  const Node target =
      shape == Shape::list ? Node{Kind::index, "", {name.node, index_into(name)}} : name.node;
  const Grade gained = gains_labels ? Grade::token : finest();
  Node value = fresh(Type(gained, shape == Shape::pool ? shape : Shape::scalar), 0);
  scope_ = outside;
  // Any other change might leave no way for the labels to flow out of a loop.
  scope_.names[place].assignable = !gains_labels;
  statement(list, form, size);
  scope_.names[place].assignable = true;
  Node& holder = list.back();
  const bool is_seldom =
      scope_.runs_seldom &&
      (form == Form::branch || (form == Form::for_range && holder.parts[1].kind == Kind::literal &&
                                holder.parts[2].kind == Kind::literal));
  if (gained == Grade::decimal && shape != Shape::pool && form != Form::until_break)
    value = is_seldom ? Node{Kind::infix, "*", {target, decimal(150)}, 1}
                      : Node{Kind::infix, "+", {target, decimal(25)}};
  (form == Form::branch ? holder.parts[1] : holder.parts.back())
      .parts.push_back({Kind::assign, "", {target, value}});
  if (gains_labels && shape != Shape::list) scope_.names[place].type = of(Grade::token);
}

// A block ends by changing a name from outside, so that it matters to the result.
Node Maker::block(int size) {
  const Scope outside = scope_;
  Node node{Kind::block, "", {}, one_in(4)};
  while (node.parts.size() < 2 && one_in(size > 0 ? 2 : 3)) statement(node.parts, any_form(), size);
  for (Place& inner : std::span(scope_.names).subspan(outside.names.size()))
    inner.assignable = false;
  if (!scope_.returns && one_in(12)) node.parts.push_back({Kind::given, "", {test(0)}});
  if (one_in(2))
    node.parts.push_back(add_to_counter(one_in(4) ? literal(1) : expression(finest(), pick(0, 1))));
  else
    node.parts.push_back(change(1, true));
  scope_ = outside;
  // A jump reads only outer names, so it is valid in any place.
  while ((scope_.in_loop || scope_.returns) && one_in(3)) {
    const Node condition = test(0);
    const Node exit = jump_if(condition, jump());
    node.parts.insert(node.parts.begin() + pick(0, static_cast<int>(node.parts.size())), exit);
  }
  return node;
}

Node Maker::jump() {
  if (scope_.returns && (!scope_.in_loop || one_in(2)))
    return {Kind::jump, "return", {expression(*scope_.returns, 0)}};
  return {Kind::jump, one_of({"break", "continue"})};
}

Node Maker::jump_if(const Node& test, const Node& jump) {
  const auto changes = [&] {
    const Scope outside = scope_;
    Node node{Kind::block, "", {change(0)}, one_in(4)};
    scope_ = outside;
    return node;
  };
  Node exit = one_in(3) ? changes() : Node{Kind::block};
  exit.parts.push_back(jump);
  if (!one_in(5)) return {Kind::branch, "", {test, exit}};
  return one_in(2) ? Node{Kind::branch, "", {test, exit, changes()}}
                   : Node{Kind::branch, "", {test, changes(), exit}};
}

Node Maker::branch(int size) {
  Node node{Kind::branch, "", {test(pick(0, 1)), block(size)}};
  if (!one_in(3)) node.parts.push_back(one_in(3) ? branch(0) : block(size));
  return node;
}

}  // namespace kybos::test::programs
