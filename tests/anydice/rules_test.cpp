// AnyDice's rules, each against a figure that was worked out by hand or by listing every roll.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>

#include "base/arithmetic.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

using WaysByValue = std::map<Value, int>;

Chances in_proportion(const WaysByValue& faces) {
  int total = 0;
  for (const auto& face : faces) total += face.second;
  Chances shares;
  for (const auto& [value, ways] : faces) shares[value] = fraction(ways, total);
  return shares;
}

// No faces stand for the empty die.
void check_programs(const std::vector<std::pair<std::string, WaysByValue>>& programs,
                    const std::string& start = "") {
  for (const auto& [text, faces] : programs) {
    const std::string program = start + text;
    INFO(program);
    if (faces.empty())
      require_error([&] { exact(program); }, "the empty die");
    else
      CHECK(chances(exact(program)) == in_proportion(faces));
  }
}

void check_numbers(const std::vector<std::pair<std::string, Value>>& values,
                   const std::string& start = "") {
  for (const auto& [text, value] : values)
    check_programs({{"output " + text, {{value, 1}}}}, start);
}

std::vector<std::string> output_labels(const std::string& text) {
  std::vector<std::string> labels;
  for (const Expression& result : parse(text).results()) labels.push_back(result.title());
  return labels;
}

// Calls take(hand) for every way in which the dice can fall, with the highest first.
template <typename Take>
void for_each_throw(const std::vector<Value>& faces, std::size_t dice, Take take) {
  std::size_t throws = 1;
  for (std::size_t i = 0; i < dice; ++i) throws *= faces.size();
  for (std::size_t number = 0; number < throws; ++number) {
    std::vector<Value> hand;
    for (std::size_t rest = number; hand.size() < dice; rest /= faces.size())
      hand.push_back(faces[rest % faces.size()]);
    std::ranges::sort(hand, std::greater());
    take(hand);
  }
}

}  // namespace

TEST_CASE("AnyDice's operators bind and round as its manual says", "[anydice]") {
  check_numbers({{"2 + 3 * 4", 14},      {"10 - 3 - 2", 5},   {"2 ^ 3 ^ 2", 64},
                 {"-2 ^ 2", 4},          {"2 * 3 ^ 2", 18},   {"-7 / 2", -3},
                 {"7 / -2", -3},         {"5 / 0", 0},        {"0 ^ 0", 1},
                 {"2 ^ -1", 0},          {"-1 ^ -3", -1},     {"0 ^ -1", 0},
                 {"1 | 1 & 0", 0},       {"0 & 0 | 5", 1},    {"3 > 2 > 1", 0},
                 {"1 + 1 = 2", 1},       {"!0 + !7", 1},      {"2 != 3", 1},
                 {"3 <= 3 & 4 >= 5", 0}, {"2 @ 987 ^ 2", 64}, {"#30d1", 2},
                 {"#(30d1)", 30},        {"+-+4", -4},        {R"(1 \ a "note" \ + \\ 2)", 3}});
}

TEST_CASE("an AnyDice sequence is summed, counted or compared by its context", "[anydice]") {
  check_numbers({{"{1, 2, 4} * 2", 14},
                 {"-{1, 2}", -3},
                 {"!{1, -1}", 1},
                 {"{} + 5", 5},
                 {"{1, 5, 6} > 4", 2},
                 {"4 > {1, 5, 6}", 1},
                 {"{2, 9} < {3, 0}", 1},
                 {"{1, 2} < {1, 2, 0}", 1},
                 {"{1, 3} = {2, 2}", 0},
                 {"#{1..3:2, {7, 8}:3, 5..4, 9:0, 9:-1}", 12},
                 {"4 @ {1 . . 3:2}", 1},
                 {"#{3d6}", 16},
                 {"#{1..{1, 2}}", 3},
                 {"{1, 3, 3, 9} @ {10, 20, 30}", 70},
                 {"{1, 2} @ -456", -9},
                 {"#-456 + #0", 4}});
  check_programs({{"output {1, 1, 4}", {{1, 2}, {4, 1}}},
                  {"output {}", {}},
                  {"output d4 <= {1, 2}", {{0, 1}, {1, 3}}},
                  {"output {1, 1}d2", {{2, 1}, {3, 2}, {4, 1}}}});
}

TEST_CASE("AnyDice's dice are distributions", "[anydice]") {
  check_programs({{"X: d2 output X - X", {{-1, 1}, {0, 2}, {1, 1}}},
                  {"output d0", {{0, 1}}},
                  {"output 0d6", {{0, 1}}},
                  {"output d-2", {{-2, 1}, {-1, 1}}},
                  {"output 1 @ -2d2", {{-1, 3}, {-2, 1}}},
                  {"output 1 @ -(2d2)", {{-1, 3}, {-2, 1}}},
                  {"output 1 @ d(2d2)", {{1, 1}, {2, 3}}},
                  {"output 1 @ 2d(2d2)", {{2, 1}, {3, 8}, {4, 7}}},
                  {"output 1 @ (2d2 + 0)", {{2, 1}, {3, 2}, {4, 1}}},
                  {"output d2d2", {{1, 2}, {2, 3}, {3, 2}, {4, 1}}},
                  {"output d{-1, 0}d2", {{-2, 1}, {-1, 1}, {0, 2}}},
                  {"output !(2d{0, 1})", {{0, 3}, {1, 1}}},
                  {"output d{-3, 3} / d{0, 2}", {{-1, 1}, {0, 2}, {1, 1}}},
                  {"output d2 ^ d2", {{1, 2}, {2, 1}, {4, 1}}},
                  {"output d2 * d2", {{1, 1}, {2, 2}, {4, 1}}},
                  {"output d{0, 3} | d{0, 5}", {{0, 1}, {1, 3}}},
                  {"output 3 @ 2d6", {{0, 1}}}});
}

TEST_CASE("AnyDice's empty die is 0 only in a sum with something else", "[anydice]") {
  check_numbers({{"d{} + 4", 4},
                 {"d{} - 3d1", -3},
                 {"d{} + {1, 2}", 3},
                 {"d{} | 2", 1},
                 {"#(4d{})", 0},
                 {"#(d2d{})", 1},
                 {"[maximum of d{}]", 0}});
  for (const char* text : {"d{} + d{}", "d{} * 2", "2 / d{}", "d{} = 1", "1 & d{}", "-d{}", "0d{}",
                           "1 @ d{}", "[explode d{}]", "[highest 1 of d{}]", "[count 1 in d{}]"})
    check_programs({{text, {}}}, "output ");
}

TEST_CASE("AnyDice's library", "[anydice]") {
  check_numbers({{"[absolute -3]", 3},
                 {"[{1, 2} contains 2] + [{1, 2} contains 3]", 1},
                 {"[count {1, 1, 2} in {1, 2, 2, 3}]", 4},
                 {"[highest of 2 and 7] * [lowest of 2 and 7]", 14},
                 {"[maximum of 3d{-1, 4}]", 12},
                 {"1 @ [reverse {1, 2, 3}]", 3},
                 {"[reverse {}]", 0},
                 {"1 @ [sort {2, 9, 4}]", 9},
                 {"[highest 0 of 2d6]", 0},
                 {"[lowest 2 of 5 and 1 and 2d{3}]", 4}});
  check_numbers({{"1 @ [sort {2, 9, 4}]", 2}, {"1 @ 246", 6}, {"1 @ {5, 1}", 5}},
                R"(set "position order" to "lowest first" )");
  check_programs({{"output [absolute d3 - 2]", {{0, 1}, {1, 2}}},
                  {"output [2d3 contains d2]", {{0, 4}, {1, 5}}},
                  {"output [count {2, 3, 3} in 2d3]", {{0, 1}, {1, 2}, {2, 3}, {3, 2}, {4, 1}}},
                  {"output [count 2d2 in {1, 1}]", {{0, 1}, {2, 2}, {4, 1}}},
                  {"output [highest of d3 and d2]", {{1, 1}, {2, 3}, {3, 2}}},
                  {"output [highest 1 of d3 and d2]", {{1, 1}, {2, 3}, {3, 2}}},
                  {"output [highest 9 of 2d2]", {{2, 1}, {3, 2}, {4, 1}}},
                  {"output [lowest d2 of 2d2]", {{1, 3}, {2, 2}, {3, 2}, {4, 1}}},
                  {"output [middle 1 of 2d2]", {{1, 1}, {2, 3}}},
                  {"output 1 @ [sort 2d2]", {{2, 1}, {3, 2}, {4, 1}}},
                  {"output [explode d2]", {{1, 4}, {3, 2}, {5, 1}, {6, 1}}},
                  {R"(set "explode depth" to 1 output [explode 2d2])",
                   {{2, 4}, {3, 8}, {6, 1}, {7, 2}, {8, 1}}},
                  {"function: absolute N { result: 9 } output [absolute 1]", {{9, 1}}}});
}

TEST_CASE("positions and hands of AnyDice's pools agree with listing every throw", "[anydice]") {
  std::mt19937 random(36);
  for (int round = 0; round < 60; ++round) {
    std::vector<Value> faces(1 + random() % 5);
    for (Value& face : faces) face = static_cast<Value>(random() % 5) - 1;
    const std::size_t dice = 1 + random() % 5;
    std::vector<std::size_t> positions(1 + random() % 3);
    for (std::size_t& position : positions) position = 1 + random() % (dice + 1);
    const bool is_lowest_first = random() % 2 == 0;
    WaysByValue sums;
    WaysByValue hands;
    for_each_throw(faces, dice, [&](std::vector<Value> hand) {
      if (is_lowest_first) std::ranges::reverse(hand);
      Value sum = 0;
      for (const std::size_t position : positions) sum += position <= dice ? hand[position - 1] : 0;
      Value digits = 0;
      for (const Value face : hand) digits = 10 * digits + face;
      ++sums[sum];
      ++hands[digits];
    });
    const std::string start =
        fmt::format(R"(set "position order" to "{} first" P: {}d{{{}}} AT: {{{}}} )",
                    is_lowest_first ? "lowest" : "highest", dice, fmt::join(faces, ","),
                    fmt::join(positions, ","));
    check_programs(
        {{"output AT @ P", sums},
         {"function: S:s { N: 0 loop F over S { N: 10 * N + F } result: N } output [P]", hands}},
        start);
  }
}

TEST_CASE("an AnyDice parameter converts its argument, or runs for each case", "[anydice]") {
  check_programs(
      {{"function: f X:n { result: X + X } output [f d2]", {{2, 1}, {4, 1}}},
       {"function: f X { result: X + X } output [f d2]", {{2, 1}, {3, 2}, {4, 1}}},
       {"function: f X:? { result: #X } output [f 3d6]", {{3, 1}}},
       {"function: f X:d { result: X } output [f {1, 2}]", {{3, 1}}},
       {"function: f X:s { result: #X } output [f 123]", {{1, 1}}},
       {"function: f X:n { result: {X, X} } output [f 2]", {{2, 1}}},
       {"function: f X:n { result: {X, X} } output [f {2}]", {{4, 1}}},
       {"function: f X:n { result: {X, X} } output [f d2]", {{2, 1}, {4, 1}}},
       {"function: f X:n { result: dX } output [f d3]", {{1, 11}, {2, 5}, {3, 2}}},
       {"function: f X:n { if X > 1 { result: d2 } result: 5 } output [f d3]",
        {{1, 1}, {2, 1}, {5, 1}}},
       {"function: f X:n { if X > 2 { result: X } } output [f 2d2]", {{3, 2}, {4, 1}}},
       {"function: f X:n { result: 1 } output [f d{}]", {}},
       {"function: X and X { result: X } output [1 and 2]", {{1, 1}}},
       {"function: f X:s { result: 1 } function: f Y:n { result: 2 } output [f 0]", {{2, 1}}},
       {"function: if A else B { result: A - B } output [if 5 else 3]", {{2, 1}}},
       {"function: { loop N over {4..9} { if N > 5 { result: N } } } loop K over {1, 2} { X: [] + "
        "K } "
        "output X",
        {{8, 1}}},
       {"if 0 { X: 1 } else if 0 { X: 2 } else if 3 { X: 3 } else { X: 4 } output X", {{3, 1}}}});
}

TEST_CASE("AnyDice's variables are dynamic, and last from case to case", "[anydice]") {
  check_numbers({{"[outer]", 2}, {"[inner] + [outer] + X", 4}},
                "X: 1 function: inner { result: X } function: outer { X: 2 result: [inner] } ");
  check_programs(
      {{"function: A:n B:n { I: I + 1 result: 100 * I + 10 * A + B } output [d2 (d2)]",
        {{111, 1}, {221, 1}, {312, 1}, {422, 1}}},
       {"function: S:s { I: I + 1 result: 10 * I + S } output [2d2]", {{14, 1}, {23, 2}, {32, 1}}},
       {R"(set "position order" to "lowest first" function: S:s { I: I + 1 result: 10 * I + S })"
        " output [2d2]",
        {{12, 1}, {23, 2}, {34, 1}}},
       {"function: S:s { I: I + 1 result: 10 * I + S } output [d2]", {{11, 1}, {22, 1}}},
       // AnyDice itself lets a parameter leak into the next case.
       {"function: A:n B:n { B: B + A result: B } output [d2 10]", {{11, 1}, {12, 1}}}},
      "I: 0 ");
}

TEST_CASE("an AnyDice sequence that grows is not changed for its other holders", "[anydice]") {
  check_numbers({{"T + 0", 3}, {"S + 0", 12}},
                "S: {1, 2} T: S S: {S, 3} loop N over S { S: {S, N} } ");
  check_numbers({{"[grow] + S", 7}, {"#{S, S} + #S", 3}},
                "S: {1} function: grow { S: {S, 5} result: S } ");
}

TEST_CASE("an AnyDice call past the maximum depth gives the empty die", "[anydice]") {
  const std::string down = "function: down { result: 1 + [down] } ";
  check_numbers({{"[down]", 10}}, down);
  check_numbers({{"[down]", 5000}}, down + R"(set "maximum function depth" to 5000 )");
  check_programs(
      {{"function: f N:n { if N = 2 { result: 2 + [f d2] } result: N } output [f d2]",
        {{1, 2}, {3, 1}, {4, 1}}},
       {"function: f N:n { if N = 2 { result: [f d2] } result: N } output [f d2]", {{1, 1}}}},
      R"(set "maximum function depth" to 2 )");
}

TEST_CASE("a long AnyDice call is known again only while all that it read is the same",
          "[anydice]") {
  const std::string slow =
      "function: slow D:d { loop I over {1..2000} {} result: [part] + 1 @ 12 + [maximum of D] } "
      "function: part { result: X } X: 100 A: [slow d6] ";
  check_numbers({{"[slow d6]", 107}, {"[slow d8]", 109}, {"[slow 2d6]", 113}}, slow);
  check_numbers({{"[slow d6]", 207}}, slow + "X: 200 ");
  check_numbers({{"[slow d6]", 7}}, slow + "function: part { result: 0 } ");
  check_numbers({{"[slow d6]", 108}}, slow + R"(set "position order" to "lowest first" )");
  check_programs({{"output [each d2]", {{8, 1}, {9, 1}}}},
                 slow + "function: each X:n { result: [slow d6] } ");
  check_numbers({{"[wrap]", 307}}, slow +
                                       "function: wrap { result: [slow d6] } function: also { "
                                       "result: [slow d6] } B: [also] B: [wrap] X: 300 ");

  // There are 5^40 paths. Each roll adds 3.5, and goes on with chance 5/6.
  const Distribution found = exact(R"(set "maximum function depth" to 40
      function: f N:n { if N > 1 { result: N + [f d6] } result: N } output [f d6])");
  CHECK(found.mean() == 21 * (1 - fraction(power(5, 40), power(6, 40))));
}

TEST_CASE("AnyDice's outputs have their labels", "[anydice]") {
  CHECK(output_labels(
            R"(loop N over {1, 2} { output N named "[N] of [[N]]" } output 0 output 0 named "")") ==
        std::vector<std::string>{"1 of [1]", "2 of [2]", "output 3", ""});
  CHECK(output_labels(
            R"(A: d4 B: 2d4 C: 2d{1, 3} S: {1} output 0 named "[A] [B] [C] [S] [Z] [a] [A")") ==
        std::vector<std::string>{"d4 2d4 2d{?} {?} [Z] [a] [A"});
}

TEST_CASE("options give an AnyDice program its depth and its variables", "[anydice]") {
  CHECK(exact("output [explode d6]", 4).max() == 30);
  CHECK(exact(R"(set "explode depth" to 1 output [explode d6])", 4).max() == 12);
  CHECK(distribution(parse("output Nd6", {.values = {{"n", 3}}})).max() == 18);
  require_error(
      [] {
        distribution(parse("N: 2 output Nd6", {.values = {{"n", 3}}}));
      },
      "'N' already has a value");
}

}  // namespace kybos::test
