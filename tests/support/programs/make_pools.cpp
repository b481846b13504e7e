// Dice terms, pools, and questions about them. The grade of dice is never `sides`, `count` or
// `label`.

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Node Maker::condition(const char* equals, const Node& number) {
  return {Kind::condition, one_of({equals, "<", "<=", ">", ">="}), {number}};
}

// A constant for a modifier. Only `cs` takes a decimal.
Node Maker::threshold() { return literal(has_.decimals && one_in(2) ? 1 : 2); }

// There are at least four cards of constant weight, and the last is the highest, at 3 or more.
Node Maker::deck(Grade grade, bool is_drawn) {
  const bool is_fine = grade != Grade::whole && has_.decimals;
  Node faces = grade == Grade::token ? symbols(Kind::faces, grade) : Node{Kind::faces};
  const auto add = [&](const Node& item, int least) {
    faces.parts.push_back(entry(item, least + pick(0, 1)));
  };
  if (grade != Grade::token) {
    add(grade == Grade::loose ? any_label()
        : is_fine             ? decimal(one_of({-50, 50, 25}))
                              : literal(pick(-1, 1)),
        1);
    add(is_fine && one_in(2) ? decimal(one_of({150, 250})) : range(pick(1, 2), 2), 1);
  }
  if (has_.tables && one_in(2)) {
    const Node item = one_in(3) ? range(0, 1) : literal(pick(0, 2));
    faces.parts.push_back({Kind::entry, "", {item, weight(is_drawn)}});
  }
  add(is_fine && one_in(3) ? decimal(350) : literal(pick(3, 4)), 2);
  return faces;
}

Node Maker::die(Grade grade, int size) {
  const int form = pick(0, 7);
  if (grade == Grade::token || form <= (grade == Grade::whole ? 0 : 3)) return deck(grade, false);
  if (form == 4) return {Kind::sides, "", {expression(Grade::sides, 0)}};
  if (form <= 6 && size > 0) {
    Node faces{Kind::faces, "", {entry(expression(grade, size - 1))}};
    if (!one_in(3)) faces.parts.push_back(entry(constant(grade)));
    if (one_in(2))
      faces.parts[0].parts.push_back(has_.tables && faces.parts.size() > 1 ? weight(false)
                                                                           : literal(2));
    return faces;
  }
  if (form == 5 && has_.tables) {
    const auto face = [&] { return Node{Kind::entry, "", {constant(grade), weight(false)}}; };
    return {Kind::faces, "", {face(), risks() ? face() : entry(constant(grade))}};
  }
  return {Kind::sides, "", {literal(pick(2, 4))}};
}

// A dice term that does not end in cs.
Node Maker::dice(Grade grade, int size) {
  Node term{
      Kind::dice,
      "",
      {one_in(4) ? expression(Grade::count, 0) : literal(pick(1, grade > Grade::decimal ? 2 : 3)),
       die(grade, size)}};
  if (has_.decimals && term.parts[0].kind != Kind::literal && one_in(3))
    term.parts[0] = through_halves(term.parts[0]);
  add_modifiers(term, grade);
  return term;
}

// They come in an order that the notation supports.
void Maker::add_modifiers(Node& term, Grade grade) {
  const Node count = term.parts[0];
  const Node die = term.parts[1];
  const bool is_numeric = grade <= Grade::decimal;
  // The highest face, if it is known and surely has a weight
  std::optional<Node> top;
  if (die.kind == Kind::sides && die.parts[0].kind == Kind::literal && die.parts[0].value > 1)
    top = die.parts[0];
  if (die.kind == Kind::faces && die.parts.size() > 2) top = die.parts.back().parts[0];
  const int rarity = grade == Grade::whole ? 10 : 4;
  const auto add = [&](const Node& modifier) { term.parts.push_back(modifier); };
  if (top && one_in(rarity)) {
    const bool is_strict = die.kind == Kind::faces && one_in(2);
    add({Kind::modifier,
         "r",
         {{Kind::condition,
           is_strict ? one_of({"<", "<="}) : "",
           {is_strict ? threshold() : literal(pick(1, 2))}}}});
  } else if (one_in(rarity)) {
    add({Kind::modifier, "ro", {condition("", threshold())}});
  }
  // A clamp on a die with labels is refused even where no trial gets.
  if ((is_numeric || (grade == Grade::token && has_.risks == Risks::many && risks())) &&
      one_in(rarity))
    add({Kind::modifier,
         one_of({"min", "max"}),
         {grade == Grade::whole ? literal(pick(2, 3)) : threshold()}});
  const bool explodes = one_in(is_numeric ? 7 : 15);
  if (explodes) {
    add({Kind::modifier,
         is_numeric ? one_of({"!", "!!"}) : "!",
         {top && is_numeric && !one_in(3) ? Node{Kind::condition, "top", {*top}}
                                          : condition("", threshold())}});
  }
  if (one_in(4)) {
    const bool drops = count.kind == Kind::literal && count.value > 1 && one_in(2);
    add({Kind::modifier,
         drops ? one_of({"dh", "dl"}) : one_of({"kh", "kl"}),
         {literal(drops ? 1 : pick(1, 2))}});
    if (explodes && one_in(3)) std::swap(term.parts.back(), term.parts[term.parts.size() - 2]);
  }
}

// A pool or a dice term.
Node Maker::handful(Grade grade, int size) {
  return one_in(4) ? dice(grade, size) : expression(pool_type(grade), size);
}

// Members for a pool. A dice term here brings its dice, so it must not be totalled.
Node Maker::members(Grade grade, int size) {
  if (has_.lists && one_in(4)) return some_list(grade);
  if (!one_in(3)) return one_in(2) ? dice(grade, size) : expression(pool_type(grade), size);
  const Node one = expression(grade, size);
  return one.kind == Kind::total ? one.parts[0] : one;
}

Node Maker::draw(Grade grade) {
  const auto named = find(pool_type(grade));
  if (!named || one_in(2))
    return {Kind::function, "draw", {name_or_literal(Grade::count, 1, 2), deck(grade, true)}};
  const Node all{Kind::function, "size", {*named}};
  return {
      Kind::function,
      "draw",
      {risks() ? plain_die(2) : Node{Kind::function, "min", {all, literal(pick(1, 2))}}, *named}};
}

Node Maker::pool(Grade grade, int size) {
  if (size == 0) {
    if (one_in(5)) return draw(grade);
    if (has_.lists && one_in(4)) return {Kind::function, "pool", {some_list(grade)}};
    return {Kind::function, "pool", {dice(grade, one_in(3) ? 1 : 0)}};
  }
  const auto source = [&](Grade of) {
    return has_.lists && one_in(5) ? some_list(of) : handful(of, size - 1);
  };
  switch (pick(0, 7)) {
    case 0:
    case 1: {
      Node node{Kind::function, "pool", {members(grade, size - 1)}};
      const Grade others = grade == Grade::token ? Grade::loose : grade;
      while (node.parts.size() < 3 && !one_in(3))
        node.parts.push_back(members(one_of({others, Grade::whole}), 0));
      shuffle(node.parts);
      return node;
    }
    case 2:
      if (grade == Grade::token || one_in(2)) return {Kind::function, "unique", {source(grade)}};
      if (one_in(2)) return {Kind::function, "sets", {source(any_grade())}};
      return {Kind::function, "sets", {members(any_grade(), 0), members(finest(), 0)}};
    case 3:
      return {
          Kind::function,
          "without",
          {source(grade),
           members(grade == Grade::loose || (grade == Grade::token && one_in(3)) ? finest() : grade,
                   size - 1)}};
    case 4:
      if (grade == Grade::loose)
        return {Kind::function, "only", {source(Grade::token), sought(Grade::token)}};
      if (grade == Grade::token) break;
      return {Kind::function,
              "only",
              {source(grade == finest() ? any_grade() : grade),
               one_in(3) ? (one_in(2) ? sought(grade) : constants_sought(grade))
                         : Node{Kind::range,
                                "",
                                {one_in(4) ? literal(-60'000) : name_or_literal(finest(), -1, 2),
                                 name_or_literal(finest(), 2, 4)}}}};
    default: break;
  }
  return {
      Kind::modified,
      "",
      {expression(pool_type(grade), size - 1),
       {Kind::modifier, one_of({"kh", "kl", "dh", "dl"}), {name_or_literal(Grade::count, 1, 2)}}}};
}

// A pool of at most one die, as a value.
Node Maker::one_die(Grade grade) {
  const Node all = expression(pool_type(grade), 0);
  if (one_in(2))
    return {Kind::single,
            "",
            {{Kind::modified, "", {all, {Kind::modifier, one_of({"kh", "kl"}), {literal(1)}}}}}};
  return {Kind::single,
          "",
          {{Kind::function, "draw", {literal(1), {Kind::function, "pool", {all, literal(1)}}}}}};
}

// A value to look for among dice or members of this grade.
Node Maker::sought(Grade grade) {
  if (grade == Grade::loose) {  // They may all be labels of one kind, so it must be able to be any.
    Node any = widened(constant(grade));
    any.parts[0].parts[1].parts.push_back(entry({Kind::label, "near miss"}, 0));
    return any;
  }
  if (grade != Grade::token || one_in(3)) return name_or_literal(finest(), 1, 3);
  return one_in(3) ? expression(Grade::token, 0) : known_label();
}

// A range or a list of constants, any of which is looked for.
Node Maker::constants_sought(Grade grade) {
  if (one_in(2)) return range(one_of({-60'000, 0, 2}), pick(2, 3));
  return {Kind::list,
          "",
          {entry(grade == Grade::token ? known_label() : literal(1)), entry(constant(finest()))}};
}

// A whole number that tells something about a pool or a dice term.
Node Maker::count_in(Node pool, Grade grade) {
  const bool is_whole = grade == Grade::whole || !has_.decimals;
  if (one_in(4)) return {Kind::function, is_whole && !one_in(3) ? "straight" : "size", {pool}};
  const bool is_term = pool.kind == Kind::dice;
  if (is_term ? one_in(3) : !one_in(3))
    return {Kind::function,
            "count",
            {pool, grade != Grade::loose && one_in(5) ? constants_sought(grade) : sought(grade)}};
  // Such a die cannot be compared with a decimal.
  const bool has_rolled_sides =
      is_term && pool.parts[1].kind == Kind::sides && pool.parts[1].parts[0].kind != Kind::literal;
  const Node modifier{Kind::modifier,
                      "cs",
                      {condition(grade == Grade::loose ? ">=" : "=",
                                 is_term ? constant(has_rolled_sides ? Grade::whole : finest())
                                         : name_or_literal(finest(), 1, 3))}};
  if (!is_term) return {Kind::modified, "", {pool, modifier}};
  pool.parts.push_back(modifier);
  return pool;
}

// A number of the same grade as the dice.
Node Maker::measure_of(const Node& pool) {
  switch (pick(0, 5)) {
    case 0: return {Kind::function, "nth", {pool, name_or_literal(Grade::whole, -3, 4)}};
    case 1:
    case 2:
      return {
          Kind::function, "nth", {pool, one_in(5) ? plain_die(2) : literal(one_of({1, 2, -1}))}};
    case 3: return {Kind::function, "sum", {pool}};
    case 4:
      return {Kind::function,
              one_of({"min", "max"}),
              {{Kind::function, "pool", {pool, literal(pick(0, 3))}}}};
    default: break;
  }
  return infix(total(pool), "-", pick(0, 3));
}

Node Maker::look_at(const Node& pool, Grade grade, Grade wanted) {
  if (fits(grade, wanted) && one_in(2)) return measure_of(pool);
  if (grade > Grade::decimal && wanted == finest() && one_in(4))
    return measure_of({Kind::function, "only", {pool, range(one_of({-60'000, -5}), 9)}});
  return count_in(pool, grade);
}

}  // namespace kybos::test::programs
