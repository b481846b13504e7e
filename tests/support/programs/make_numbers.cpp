// Whole numbers, decimals, chances and weights.

#include <fmt/format.h>

#include "support/programs/maker.hpp"

namespace kybos::test::programs {

Node Maker::constant(Grade grade) {
  if (grade == Grade::sides) return literal(pick(1, 3));
  if (grade == Grade::count) return literal(pick(0, 3));
  if (grade == Grade::loose && one_in(2)) return one_in(4) ? literal(-50'000) : any_label();
  if (grade == Grade::whole || !has_.decimals || one_in(3)) return literal(pick(-2, 4));
  return decimal(one_of({50, 50, 150, 150, 250, 25, 175, 10, 120, 200, -50, -25, -150}));
}

// In any of its spellings.
Node Maker::decimal(int hundredths) {
  std::string word = fmt::format("{}{}.{:02}", hundredths < 0 ? "-" : "",
                                 std::abs(hundredths) / 100, std::abs(hundredths) % 100);
  if (word.back() == '0' && !one_in(8)) word.pop_back();
  if (word.front() == '0' && one_in(4)) word.erase(0, 1);
  if (hundredths >= 0 && one_in(10)) word = fmt::format("{}%", hundredths);
  return {Kind::decimal, word, {}, hundredths};
}

// The grade is `whole` or `decimal`.
Node Maker::number(Grade grade, int size) {
  if (size == 0) {
    if (const auto named = find_name([](const Type& type) { return type.shape == Shape::pool; });
        named && one_in(2))
      return look_at(named->node, named->type.grade, grade);
    if (has_.lists && depth_ < 3 && one_in(4)) return look_at_list(grade);
    if (one_in(8)) return count_in(dice(finest(), 0), finest());
    return one_in(4) ? constant(grade) : one_in(2) ? plain_die(pick(2, 3)) : total(dice(grade, 0));
  }
  if (has_.labels && grade == finest() && one_in(4)) return risky_number(size - 1);
  const auto smaller = [&] { return value(one_of({Grade::whole, grade, grade}), size - 1); };
  switch (pick(0, 12)) {
    case 0: {
      const Node truth = test(size - 1);
      return truth.kind == Kind::within || truth.word == "chance"
                 ? truth
                 : Node{Kind::prefix, "not ", {truth}};
    }
    case 1: return {Kind::function, one_of({"min", "max"}), {smaller(), smaller()}};
    case 2:
      return one_in(2) ? Node{Kind::function, "abs", {smaller()}}
                       : Node{Kind::prefix, "-", {infix(smaller(), "-", 2)}};
    case 3:
    case 4: return division(grade, size - 1);
    case 5:
    case 6: return {Kind::infix, one_of({"+", "-"}), {smaller(), smaller()}};
    case 7: return product(grade, size - 1);
    case 8: return bracket(grade, size - 1);
    case 9:
      if (has_.lists) return look_at_list(grade);
    default: break;
  }
  const Grade of_dice = any_grade();
  return look_at(handful(of_dice, size), of_dice, grade);
}

// The same whole number, from decimals. As a risk, it is not doubled again.
Node Maker::through_halves(const Node& whole) {
  if (risks()) return {Kind::infix, "*", {infix(whole, "+", 1), decimal(50)}};
  return infix({Kind::infix, "*", {whole, decimal(50)}}, "*", 2);
}

// A product of two decimals has more places than either, which a loop must not repeat for ever.
Node Maker::product(Grade grade, int size) {
  if (grade == Grade::decimal && scope_.runs_seldom && products_of_decimals_ < 2 && one_in(2)) {
    ++products_of_decimals_;
    return {Kind::infix, "*", {value(grade, size), decimal(one_of({50, 150}))}, 1};
  }
  Node node{Kind::infix, "*", {value(grade, size), value(Grade::whole, size)}};
  shuffle(node.parts);
  return node;
}

Node Maker::division(Grade grade, int size) {
  const bool is_remainder = one_in(2);
  const Grade operands = is_remainder ? grade : finest();
  const Node dividend = value(operands, size);
  Node divisor = name_or_literal(Grade::sides, 2, 3);
  if (one_in(6)) divisor = literal(-pick(2, 3));
  if (operands == Grade::decimal && one_in(2)) divisor = decimal(one_of({50, 150, 75, 40, -150}));
  if (is_remainder || one_in(2))
    return {Kind::infix, is_remainder ? "%" : "/", {dividend, divisor}};
  const Node product{Kind::infix, "*", {dividend, decimal(150)}};
  return {Kind::function,
          one_of({"floor", "ceil"}),
          {has_.decimals && one_in(2) ? product : Node{Kind::ratio, "", {dividend, divisor}}}};
}

// The name is new, or else it hides one from outside until the bracket closes.
Node Maker::bracket(Grade grade, int size) {
  const Scope outside = scope_;
  const auto hidden = find_name(is_rigid, true);
  const Node first =
      hidden && one_in(2) ? change_of(*hidden, size, false) : declare_any(grade, size);
  const Node result{Kind::infix, "+", {expression(grade, size), expression(grade, 0)}};
  scope_ = outside;
  return {Kind::bracket, "", {first, result}};
}

// A part of a chance or a weight. It has no `/` of its own, of which it would be unclear whether it
// rounds.
Node Maker::unrounded(Grade grade) {
  const Node node = expression(grade, 0);
  return has(node, [](const Node& part) { return part.word == "/"; }) ? constant(grade) : node;
}

Node Maker::proportion() {
  const auto over = [&](Grade grade, int divisor) {
    return Node{Kind::ratio, "", {unrounded(grade), literal(divisor)}};
  };
  if (risks()) return over(one_of({Grade::count, Grade::whole, finest()}), 2);
  switch (pick(0, 7)) {
    case 0: return decimal(one_of({0, 25, 50, 70, 100}));
    case 1: return {Kind::ratio, "", {literal(pick(1, 3)), literal(pick(3, 7))}};
    case 2: return over(Grade::count, pick(4, 5));
    case 3:
      return {Kind::ratio, "", {one_in(2) ? literal(1) : decimal(50), unrounded(Grade::sides)}};
    case 4: return {Kind::infix, "-", {literal(1), over(Grade::sides, 3)}};
    case 5:
      return {Kind::infix,
              "*",
              {one_in(2) ? over(Grade::sides, 3) : unrounded(Grade::count), decimal(25)}};
    case 6:
      return {Kind::ratio, "", {unrounded(Grade::sides), infix(unrounded(Grade::count), "+", 3)}};
    default: break;
  }
  const int percent = one_of({5, 35, 50, 80});
  return {Kind::decimal, fmt::format("{}%", percent), {}, percent};
}

// It may well be 0.
Node Maker::weight(bool is_whole) {
  if (risks()) {
    Node node = one_in(2) ? unrounded(Grade::whole) : infix(unrounded(Grade::count), "-", 1);
    if (node.kind == Kind::literal) node.value = std::abs(node.value);  // Or it would not parse.
    return node;
  }
  if (!is_whole && one_in(3)) return proportion();
  if (one_in(4)) return {Kind::infix, "-", {literal(4), unrounded(Grade::count)}};
  return unrounded(Grade::count);
}

}  // namespace kybos::test::programs
