// Lists, tuples and records.

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

// Most members are constants, so that the states stay few.
Node Maker::list(const Type& type, int size) {
  const Type& member = type.parts[0];
  const bool has_constants = member.shape == Shape::scalar && member.grade <= Grade::loose;
  Node node{Kind::list};
  for (int left = type.length + (type.may_be_longer ? pick(0, 2) : 0); left > 0;) {
    const int many = left > 1 && one_in(3) ? pick(2, std::min(left, 3)) : 1;
    left -= many;
    if (has_constants && many > 1 && one_in(2)) {
      const int low = member.grade == Grade::sides ? 1 : pick(0, 1);
      node.parts.push_back(entry(range(low, low + many - 1)));
    } else if (has_constants && !one_in(std::max(type.length, 3))) {
      node.parts.push_back(entry(constant(member.grade), many));
    } else {
      const bool follows = !node.parts.empty() && member.shape == Shape::record;
      node.parts.push_back(
          entry(follows ? follower(member, 0) : value(member, one_in(4) ? size : 0), many));
    }
  }
  return node;
}

// A list of numbers or labels, of any length.
Node Maker::some_list(Grade grade) {
  const auto place = find_place(
      [&](const Type& type) { return type.shape == Shape::list && fits(type.parts[0], grade); });
  if (place && !one_in(4)) return place->node;
  if (grade == Grade::token) return symbols(Kind::list, grade);
  return list(list_type(grade, pick(1, 3)), 0);
}

// The members of a list, or the parts of a record, in each other's places where they fit.
Node Maker::rearranged(const Place& place) {
  const Type& type = place.type;
  if (type.shape == Shape::list) {
    Node node{Kind::list};
    for (int i = 1; i <= type.length; ++i)
      node.parts.push_back(entry({Kind::index, "", {place.node, literal(i % type.length + 1)}}));
    if (one_in(3)) node.parts.back().parts[0].parts[1] = index_into(place);
    return node;
  }
  Node node{Kind::tuple};
  for (std::size_t i = 0; i < type.parts.size(); ++i) {
    const std::size_t next = (i + 1) % type.parts.size();
    const Node part{Kind::field,
                    record_keys.at(fits(type.parts[next], type.parts[i]) ? next : i),
                    {place.node}};
    node.parts.push_back({Kind::keyed, record_keys.at(i), {part}});
  }
  return node;
}

// A number that tells something about a list.
Node Maker::look_at_list(Grade wanted) {
  const auto named = find_name(
      [&](const Type& type) { return type.shape == Shape::list && fits(type.parts[0], wanted); });
  if (named && one_in(4)) {  // An index that would be outside, if it were not tested first
    const Node index = name_or_literal(Grade::whole, 0, 4);
    const Node inside{Kind::range, "", {literal(1), {Kind::function, "size", {named->node}}}};
    if (index.kind == Kind::name)
      return {Kind::choice,
              "",
              {{Kind::within, "in", {index, inside}},
               {Kind::index, "", {named->node, index}},
               literal(0)}};
  }
  if (const auto any = find_place([](const Type& type) { return type.shape == Shape::list; });
      any && one_in(4)) {
    if (any->type.parts[0].shape != Shape::list) return {Kind::function, "size", {any->node}};
    return {Kind::function, "size", {{Kind::index, "", {any->node, index_into(*any)}}}};
  }
  switch (pick(0, 4)) {
    case 0:
    case 1: return {Kind::function, one_of({"sum", "sum", "min", "max"}), {some_list(wanted)}};
    case 2:
      if (one_in(3)) return {Kind::function, "straight", {some_list(Grade::whole)}};
      return {Kind::function, "nth", {some_list(wanted), literal(one_of({1, 2, -1}))}};
    default: break;
  }
  const Grade grade = any_grade();
  return {Kind::function, "count", {some_list(grade), sought(grade)}};
}

Node Maker::written_out(const Type& type, const std::function<Node(const Type&)>& part) {
  Node node{Kind::tuple};
  for (const Type& each : type.parts) {
    const Node made = part(each);
    node.parts.push_back(type.shape == Shape::record
                             ? Node{Kind::keyed, record_keys.at(node.parts.size()), {made}}
                             : made);
  }
  return node;
}

Node Maker::tuple(const Type& type, int size) {
  if (can_be_added(type) && size > 0 && one_in(2)) {
    if (one_in(3))
      return {Kind::infix, "*", {expression(type, size - 1), name_or_literal(Grade::count, -1, 2)}};
    return {Kind::infix, one_of({"+", "-"}), {expression(type, size - 1), follower(type, 0)}};
  }
  if (can_be_added(type) && width_of(type) == std::ssize(type.parts) && one_in(3)) {
    const auto face = [&] {
      const Node parts =
          written_out(type, [&](const Type& part) { return name_or_literal(part.grade, -1, 2); });
      return entry(parts, pick(1, 2));
    };
    return {Kind::dice,
            "",
            {name_or_literal(Grade::count, 1, 2), {Kind::faces, "", {face(), face()}}},
            1};
  }
  return written_out(type, [&](const Type& part) {
    const bool is_constant = part.shape == Shape::scalar && part.grade <= Grade::loose && one_in(2);
    return is_constant ? constant(part.grade) : value(part, 0);
  });
}

// A value that is aligned with an earlier one, so a record may have its parts in any order.
Node Maker::follower(const Type& type, int size) {
  Node node = expression(type, size);
  if (node.kind == Kind::tuple && type.shape == Shape::record) shuffle(node.parts);
  return node;
}

}  // namespace kybos::test::programs
