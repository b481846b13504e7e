// The wording of a question changes neither its answer nor, by much, the work that it takes.

#include <fmt/format.h>

#include <random>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "kybos/simulate.hpp"
#include "support/rewording.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

constexpr double most_times_the_work = 5;

struct Solved {
  std::map<std::string, Rational> chances;
  double work = 0;  // As it is counted, and not by the clock
};

Solved solved(const std::string& text) {
  const OneJob job;
  const Control control{.threads = 1};
  const Budget budget(control);
  const Expression program = parse(text, {random_program_depth});
  Solved found;
  for (const auto& [outcome, chance] : chances(distribution(program, control)))
    found.chances[program.outcome_text(outcome)] = chance;
  found.work = budget.spent();
  return found;
}

void check_alike(const Solved& first, const std::string& text) {
  INFO("reworded: " << text);
  const Solved second = solved(text);
  CHECK(second.chances == first.chances);
  CHECK(second.work <= most_times_the_work * first.work);
  CHECK(first.work <= most_times_the_work * second.work);
}

void check_rewordings(std::uint64_t first_seed, std::uint64_t programs) {
  std::map<Rewording, std::uint64_t> changed;
  for (std::uint64_t seed = first_seed; seed < first_seed + programs; ++seed) {
    const RandomProgram oracle = random_program(seed);
    INFO(seed << ": " << oracle.text);
    const Solved first = solved(oracle.text);
    CHECK(first.chances == oracle.chances);
    for (const Rewording how :
         {Rewording::names, Rewording::definitions, Rewording::while_loops, Rewording::brackets}) {
      const std::string text = reworded(oracle, how, seed);
      if (text == oracle.text) continue;
      ++changed[how];
      check_alike(first, text);
    }
  }
  REQUIRE(changed.size() == 4);
  for (const auto& entry : changed) CHECK(entry.second > programs / 5);
}

struct Weapon {
  int to_hit;
  int sides;
  int plus;
};

// Ways to let one side strike twice. The arguments are the target, and the parts of a Weapon.
constexpr std::array<const char*, 9> two_strikes{
    "{0} = {0} - strike({1}, {2}, {3}) - strike({1}, {2}, {3});",
    "{0} = {0} - (strike({1}, {2}, {3}) + strike({1}, {2}, {3}));",
    "{0} = {0} - strike({1}, {2}, {3}); {0} = {0} - strike({1}, {2}, {3});",
    "a = strike({1}, {2}, {3}); b = strike({1}, {2}, {3}); left = {0} - a; {0} = left - b;",
    "for i in 1..2 {{ {0} = {0} - strike({1}, {2}, {3}) }}",
    "i = 0; while i < 2 {{ {0} = {0} - strike({1}, {2}, {3}); i = i + 1 }}",
    "for i in 1..2 {{ r = d20; if r == 20 {{ {0} = {0} - 2d{2} - {3} }} else if r >= {1} {{ {0} = "
    "{0} - d{2} - {3} }} }}",
    "r = d20; s = d20; harm = d{2} + {3}; if r >= {1} {{ {0} = {0} - harm }} if r == 20 {{ {0} = "
    "{0} - d{2} }}"
    " if s >= {1} {{ {0} = {0} - d{2} - {3} }} if s == 20 {{ {0} = {0} - d{2} }}",
    "harm = 0; for i in 2 downto 1 {{ r = d20; if r >= {1} {{ harm = harm + {3} + (1 + (r == "
    "20))d{2} }} }} {0} = {0} - harm;"};

std::string fight(const char* strikes, const Weapon& first, const Weapon& second, int points) {
  const auto turn = [&](const char* target, const Weapon& weapon) {
    return fmt::format(fmt::runtime(strikes), target, weapon.to_hit, weapon.sides, weapon.plus);
  };
  return fmt::format(
      "def strike(least, sides, plus) {{ r = d20; if r == 20 then 2d(sides) + plus else if r >= "
      "least then d(sides) + plus else 0 }}"
      "f = {0}; o = {0}; while f > 0 and o > 0 {{ {1} if o > 0 {{ {2} }} }} f > 0",
      points, turn("o", first), turn("f", second));
}

}  // namespace

TEST_CASE("reworded programs have the same answer, for about the same work", "[exact]") {
  check_rewordings(2000, 150);
}

TEST_CASE("so have many more", "[exact][slow]") { check_rewordings(3000, 600); }

TEST_CASE("a fight takes about the same work however its strikes are written", "[exact]") {
  std::mt19937_64 random(1);
  const auto pick = [&](int low, int high) {
    return low + static_cast<int>(random() % (high - low + 1));
  };
  for (int game = 0; game < 3; ++game) {
    const Weapon first{pick(5, 14), pick(4, 10), pick(0, 5)};
    const Weapon second{pick(5, 14), pick(4, 10), pick(0, 5)};
    const int points = pick(15, 25);
    const Solved plain = solved(fight(two_strikes[0], first, second, points));
    for (const char* strikes : two_strikes)
      check_alike(plain, fight(strikes, first, second, points));
  }
}

// The value comes from a recursion on the hit points, outside kybos.
TEST_CASE("a fighter meets an owlbear", "[exact]") {
  const Solved duel = solved(R"(
    def attack(bonus, ac, n, sides, plus) {
      r = d20;
      if r == 20 then (2*n)d(sides) + plus
      else if r > 1 and r + bonus >= ac then (n)d(sides) + plus else 0
    }
    f = 44; o = 59;
    if d2 == 1 { f = f - attack(7,18,1,10,5) - attack(7,18,2,8,5) }
    while f > 0 and o > 0 {
      o = o - attack(7,13,1,8,4) - attack(7,13,1,8,4);
      if o > 0 { f = f - attack(7,18,1,10,5) - attack(7,18,2,8,5) }
    }
    f > 0)");
  CHECK(to_double(duel.chances.at("1")) == Approx(0.29835933784).margin(1e-9));
  CHECK(duel.work < 1e9);
}

TEST_CASE("what only a branch reads may be rolled before it", "[exact]") {
  // Each leaves x as the higher of two d2, which is 2 in three rolls of four.
  for (const std::string roll :
       {"p = pool(2d2); x = nth(p, 1);", "p = pool(2d2); y = nth(p, 2); x = max(y, nth(p, 1));",
        "p = pool(2d2); if d2 == 1 { p = unique(p) } x = nth(p, 1);",
        "p = pool(2d2); y = count(p, 2); x = 1 + (y > 0);", "y = d2; z = y; x = max(z, d2);",
        "x = 1; for i in 1..d{2} { y = d2; x = max(x, y) }"}) {
    INFO(roll);
    const auto after = [&](const std::string& rest) {
      return exact(fmt::format("{} a = 0; {} a", roll, rest));
    };
    CHECK(after("if d3 > 1 { a = d4 + x }").probability(6) == Rational(1, 8));
    CHECK(after("if d3 == 1 { a = 9 } else { a = d2 * x - x }").probability(2) == Rational(1, 4));
    CHECK(after("if d3 > 1 { given x == 2; a = 1 }").probability(1) == Rational(3, 5));
    CHECK(after("if d3 > 1 { if d2 == 1 { a = a + x * d2 + x } }").probability(6) ==
          Rational(1, 8));
    CHECK(after("if d3 > 1 { for i in 1..2 { a = a + x * d2 } }").probability(8) == Rational(1, 8));
  }
}

TEST_CASE("a sum is a product of polynomials however it is written", "[exact]") {
  const Solved plain = solved("600d6");
  for (const std::string& text : std::vector<std::string>{
           "a = 300d6; b = 300d6; a + b", "def half() { 300d6 } half() + half()",
           "t = 0; for i in 1..600 { t = t + d6 } t",
           "t = 0; n = 300; while n > 0 { n = n - 1; t = t + 2d6 } t",
           "t = 0;" + repeated(" t = t + d6;", 600) + " t", "0" + repeated(" + d6", 600)})
    check_alike(plain, text);
}

TEST_CASE("a flat program may have ten thousand statements", "[exact]") {
  constexpr int length = 10'000;
  CHECK(exact("x = d6;" + repeated(" x = x + 1;", length) + " x").mean() ==
        Rational(7, 2) + length);
  CHECK(exact("x = 0;" + repeated(" x = x + (d2 == 1);", length) + " x").variance() == length / 4);
  CHECK(exact("x = 0;" + repeated(" x = max(x, d2);", length) + " x").probability(1) ==
        fraction(1, power(2, length)));
  CHECK(exact("x = d2;" + repeated(" if x == 1 { x = 2 } else { x = 1 }", length) + " x").mean() ==
        Rational(3, 2));
  std::string names;
  std::string sum = "0";
  for (int i = 0; i < length; ++i) {
    names += fmt::format("x{} = d2; ", i);
    sum += fmt::format(" + x{}", i);
  }
  CHECK(exact(names + sum).mean() == 3 * length / 2);
  const Expression all = parse(names + sum);
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    // The standard deviation is 50.
    for (const Value total : roll(all, {10, 1, engine}))
      CHECK(std::abs(total - 3 * length / 2) < 400);
  }
}

}  // namespace kybos::test
