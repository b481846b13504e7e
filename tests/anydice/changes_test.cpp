// What an AnyDice output says of the rules that changed it, and the bounds of rounding.

#include <cmath>

#include "program/expression.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

// Those of the last output.
std::vector<program::Caveat> caveats_in(const std::string& text) {
  return ExpressionAccess::output(parse(text).results().back())->caveats;
}

void check_caveat(const std::string& text, const std::string& rule, double chance) {
  INFO(text);
  const std::vector<program::Caveat> caveats = caveats_in(text);
  REQUIRE(caveats.size() == 1);
  CHECK(caveats[0].rule.find(rule) != std::string::npos);
  CHECK(caveats[0].chance == Approx(chance).epsilon(1e-12));
}

}  // namespace

TEST_CASE("an AnyDice output says how often an explosion was cut", "[anydice]") {
  const double one = 1.0 / 216;
  check_caveat("output [explode d6]", "cut at depth 2", one);
  check_caveat("output 3d[explode d6] + 1", "cut at depth 2", 1 - std::pow(1 - one, 3));
  check_caveat("output 1 @ 2d[explode d6]", "cut at depth 2", 1 - std::pow(1 - one, 2));
  check_caveat(R"(X: [explode d6] set "explode depth" to 3 Y: [explode d2] output X)", "depth 2",
               one);
  check_caveat("function: f N:n { if N = 1 { result: [explode d6] } result: 0 } output [f d4]",
               "cut at depth 2", one / 4);
  check_caveat("output [maximum of [explode d6]]", "cut at depth 2", 1);
  check_caveat("output d{[explode d6]}", "cut at depth 2", 1);
  // Of the rolls above 12, one in six was cut.
  CHECK(
      caveats_in("function: f N:n { if N > 12 { result: N } } output [f [explode d6]]")[0].chance ==
      Approx(1.0 / 6));
}

TEST_CASE("an AnyDice output says how much was dropped or made up", "[anydice]") {
  check_caveat("function: f N:n { if N > 2 { result: N } } output [f d6]", "no result", 1.0 / 3);
  check_caveat("function: f N:n { if N = 1 { result: d{} } result: N } output 2d[f d2]",
               "no result", 0.75);
  check_caveat("function: f {} output 1 + [f]", "no result", 1);
  check_caveat("function: f N:n { if N = 6 { result: 6 + [f d6] } result: N } output [f d6]",
               "maximum function depth", std::pow(6, -10));
  check_caveat("function: f N:n { if N < 4 { result: [f d6] } result: N } output [f d6]",
               "maximum function depth", std::pow(2, -10));
  check_caveat("output d6 / (d4 - 1)", "division by zero", 0.25);
  check_caveat("function: f N:n { result: 6 / N } output [f d3 - 1]", "division by zero", 1.0 / 3);
  check_caveat("X: 1 / 0 output 1 output X", "division by zero", 1);
  check_caveat("T: 0 loop I over {1..2 + 6 / 0} { T: T + d6 } output 1 output T", "by zero", 1);
  check_caveat("C: 0 function: f N:n { C: C + N result: C } output [f d4]", "earlier case", 0.75);
}

TEST_CASE("an AnyDice output that no such rule touched says nothing", "[anydice]") {
  for (const char* text :
       {"X: [explode d6] output X output d6", "X: 1 / 0 output X output 2", "output d{}",
        "function: f N:n { C: 0 C: C + N result: C } output [f d4]",
        "function: f N:n { if N = 0 { result: 0 } result: [f N - 1] } output [f 9]"})
    CHECK(caveats_in(text).empty());
}

TEST_CASE("AnyDice's long weights are rounded within a bound that holds", "[anydice]") {
  // The product of 2^n coins is 1 only if they all are.
  const auto squared = [](int turns) {
    return "D: d{1:9999, 0} loop N over {1.." + std::to_string(turns) + "} { D: D * D } output D";
  };
  const Rational truth = fraction(power(9999, 8192), power(10000, 8192));
  CHECK(solved_in(squared(13), Arithmetic::exact).probability(Value{1}) == truth);
  const Bounded rounded = exact(squared(13)).bounded_probability(Value{1});
  CHECK((!rounded.is_exact() && rounded.low() <= truth && truth <= rounded.high()));
  CHECK(rounded.error < 1e-60);
  CHECK(exact("output 100000d6").mean() == 350000);
  CHECK(exact(squared(60)).bounded_probability(Value{0}).low() > 0.999999);
}

TEST_CASE("AnyDice's rounding keeps rare faces, and their proportions", "[anydice]") {
  // The first rounding leaves nothing of the two highest faces, which are then all that is kept.
  const std::string rare = "D: 400d{0:999, 1} + 0 ";
  CHECK(solved_in(rare + "output #{D}", Arithmetic::floating).min() == 401);
  const Bounded top = solved_in(rare + "function: f N:n { if N > 398 { result: N } } output [f D]",
                                Arithmetic::floating)
                          .bounded_probability(Value{400});
  const Rational truth = fraction(1, 1 + 400 * 999);
  CHECK((top.low() <= truth && truth <= top.high() && top.error < 1e-20));
}

}  // namespace kybos::test
