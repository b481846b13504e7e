// The types of new names, and the search for names and for places within them.

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

namespace {

// Lists of different lengths can be chosen among by a roll only on the way to one member.
void fix_indices(Node& place) {
  if (place.kind == Kind::index && place.parts[1].kind != Kind::literal)
    place.parts[1] = literal(1);
  if (place.kind != Kind::name) fix_indices(place.parts[0]);
}

bool is_fixed(const Node& place) {
  return !has(place, [](const Node& part) {
    return part.kind == Kind::index && part.parts[1].kind != Kind::literal;
  });
}

}  // namespace

Grade Maker::any_grade() {
  if (has_.labels && one_in(2)) return one_of({Grade::token, Grade::token, Grade::loose});
  return one_in(3) ? Grade::whole : finest();
}

Type Maker::any_type() {
  if (one_in(has_.lists ? 2 : 6)) return any_compound(1);
  if (one_in(3)) return pool_type(any_grade());
  return one_in(3) ? one_of({Grade::count, Grade::sides, Grade::label}) : any_grade();
}

Type Maker::any_compound(int size) {
  const auto part = [&]() -> Type {
    if (has_.lists && size > 0 && one_in(2)) return any_compound(size - 1);
    return one_in(4) ? one_of({Grade::sides, Grade::count}) : any_grade();
  };
  if (has_.lists && !one_in(3)) {
    if (size > 0 && one_in(5)) return list_type(Grade::sides, 3);  // Its members are its indices.
    if (size > 0 && one_in(8))
      return list_type(one_of({finest(), has_.labels ? Grade::loose : Grade::count}), pick(17, 20));
    Type member = size > 0 && one_in(4) ? list_type(any_grade(), pick(1, 2)) : part();
    member.may_be_longer = member.shape == Shape::list && !one_in(3);
    return list_type(member, one_in(8) ? 1 : pick(2, member.parts.empty() ? 4 : 2));
  }
  const bool is_numeric = one_in(2);
  std::vector<Type> parts(one_in(4) ? 3 : 2);
  for (Type& each : parts) each = is_numeric ? Type(one_of({Grade::whole, finest()})) : part();
  return compound_type(has_.lists && !one_in(5) ? Shape::record : Shape::tuple, parts);
}

// A name is a letter for its type and its place in the scope, so later blocks use it again.
Node Maker::new_name(const Type& type, bool assignable) {
  const char letter = type.shape == Shape::scalar ? "snaxmyw"[static_cast<int>(type.grade)]
                                                  : " pltr"[static_cast<int>(type.shape)];
  const std::string word = (assignable ? letter : 'v') + std::to_string(scope_.names.size() + 1);
  scope_.names.push_back({{Kind::name, word}, type, assignable});
  return scope_.names.back().node;
}

// A name in scope that passes the test, if there is one. Newer names are more likely.
std::optional<Maker::Place> Maker::find_name(const TypeTest& test, bool to_change) {
  std::optional<Place> found;
  for (const Place& name : scope_.names) {
    if ((name.assignable || !to_change) && test(name.type) && (!found || one_in(2))) found = name;
  }
  return found;
}

// The same, or else a member or a field within a name.
std::optional<Maker::Place> Maker::find_place(const TypeTest& test, bool to_change) {
  const std::function<std::vector<int>(const Type&)> ways_in = [&](const Type& type) {
    std::vector<int> ways;
    for (int i = 0; i < std::ssize(type.parts) && type.shape != Shape::tuple; ++i) {
      if (test(type.parts[i]) || !ways_in(type.parts[i]).empty()) ways.push_back(i);
    }
    return ways;
  };
  std::optional<Place> place =
      find_name([&](const Type& type) { return test(type) || !ways_in(type).empty(); }, to_change);
  while (place) {
    std::vector<int> ways = ways_in(place->type);
    if (ways.empty() || (test(place->type) && one_in(3))) break;
    shuffle(ways);
    const Node inner = place->type.shape == Shape::list
                           ? Node{Kind::index, "", {place->node, index_into(*place)}}
                           : Node{Kind::field, record_keys.at(ways[0]), {place->node}};
    place = Place{inner, place->type.parts[ways[0]]};
  }
  if (place && !is_rigid(place->type)) fix_indices(place->node);
  return place;
}

std::optional<Node> Maker::find(const Type& type) {
  const auto place = find_place([&](const Type& other) { return fits(other, type); });
  return place ? std::optional(place->node) : std::nullopt;
}

Node Maker::name_or_literal(Grade grade, int low, int high) {
  const auto name = find_name([&](const Type& type) { return fits(type, grade); });
  if (name && one_in(2)) return name->node;
  if (grade == Grade::decimal && one_in(2))
    return decimal(100 * pick(low, high) + one_of({50, 50, 25, -50}));
  return literal(pick(low, high));
}

Node Maker::index_into(const Place& list) {
  const int length = list.type.length;
  if (depth_ > 3 || one_in(list.type.may_be_longer ? 8 : 4)) return literal(pick(1, length));
  ++depth_;
  Node index = plain_die(length);
  const int form = pick(0, 6);
  if (risks()) {
    index = one_in(2) ? plain_die(length + 1) : expression(one_of({Grade::count, Grade::sides}), 0);
  } else if (list.node.kind != Kind::list && fits(list.type, list_type(Grade::sides, 3)) &&
             form < 4) {
    index = {Kind::index, "", {list.node, index_into(list)}};
  } else if (list.type.may_be_longer && is_fixed(list.node) && form < 5) {
    const Node size{Kind::function, "size", {list.node}};
    index = form == 0 ? size : total({Kind::dice, "", {literal(1), {Kind::sides, "", {size}}}});
  } else if (list.type.may_be_longer && form < 3) {
    index = plain_die(length + 1);  // The row may be long enough.
  } else if (form < 2) {
    index =
        length >= 3 ? expression(Grade::sides, 0) : clamped(expression(Grade::count, 0), 1, length);
  } else if (form < 4) {
    index = infix(infix(value(Grade::whole, 0), "%", length), "+", 1);
  }
  if (has_.decimals && one_in(8)) index = through_halves(index);
  --depth_;
  return index;
}

}  // namespace kybos::test::programs
