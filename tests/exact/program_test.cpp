#include "base/arithmetic.hpp"
#include "support/bounds.hpp"
#include "support/support.hpp"
#include "values/tail.hpp"

namespace kybos::test {
namespace {

std::map<std::string, Rational> chances_by_text(const Expression& program) {
  std::map<std::string, Rational> by_text;
  for (const auto& [outcome, chance] : chances(distribution(program)))
    by_text[program.outcome_text(outcome)] = chance;
  return by_text;
}

Rational to_the(const Rational& base, int exponent) {
  Rational product = 1;
  while (exponent-- > 0) product *= base;
  return product;
}

Rational left_out(const Distribution& game) { return fraction(game.tail().weight, game.total()); }

// Each of these would take far more if its states were not merged.
Distribution with_little_work(const std::string& text) {
  return distribution(parse(text), {.limits = {.work = 2e9}});
}

const std::string until_six = "n = 1; while d6 < 6 { n = n + 1 } ";

}  // namespace

TEST_CASE("the reference programs", "[exact]") {
  for (const auto& row : rows_of("programs.csv")) {
    INFO(row.at("question"));
    const Expression program = parse(row.at("program"), {.depth = 9});  // As in the source
    const Rational expected(row.at("value"));
    if (row.at("outcome") == "mean")
      CHECK(distribution(program).mean() == expected);
    else
      CHECK(chances_by_text(program)[row.at("outcome")] == expected);
  }
}

TEST_CASE("a pool has the total of its dice term", "[exact]") {
  for (const std::string term :
       {"4d6kh3", "3d4!", "3d4!kh2", "4d4!dl1", "3d4!!kl2", "4d4kh2!", "4d4kh2!!", "3d4!>=3",
        "3d6r1min3", "4d6kh3max4", "2d(d4)!", "(d3)d4ro1", "{d4,d6,3}kh2", "3d{1,d4:2}", "3d4xo",
        "3d1!", "5d4dh1dl1"}) {
    INFO(term);
    CHECK(chances(exact("pool(" + term + ")", 3)) == chances(exact(term, 3)));
  }
}

TEST_CASE("a program's weights count the ways to roll its dice", "[exact]") {
  CHECK(exact("p = pool(3d6); x = nth(p, 1); x + (p cs<(x))").total() == 216);
  CHECK(exact("p = pool(3d6); count(p, 1) + 2 * count(p, 2)").total() == 216);
  CHECK(exact("count(draw(5, d{1..13:4}), 1)").total() == 2'598'960);
}

TEST_CASE("equal states of named rolls are merged", "[exact]") {
  const Distribution spread = with_little_work(
      "a=d20; b=d20; c=d20; e=d20; f=d20; g=d20; h=d20; max(a,b,c,e,f,g,h) - min(a,b,c,e,f,g,h)");
  CHECK(spread.total() == 1'280'000'000);
  // The seven dice lie within 19 - k + 1 windows of k + 1 values, and touch both ends of one.
  const auto seventh = [](int n) { return to_the(n, 7); };
  for (int k = 1; k < 20; ++k)
    CHECK(spread.weight(k) == (20 - k) * (seventh(k + 1) - 2 * seventh(k) + seventh(k - 1)));

  for (const std::string result : {"s * 100 + f", "if s + f == 20 then s * 100 + f else 0"}) {
    const Distribution turns =
        with_little_work("s=0; f=0;" + repeated("r=d20; s=s+(r>=10); f=f+(r<10);", 20) + result);
    CHECK(turns.probability(1901) == 20 * to_the({11, 20}, 19) * Rational(9, 20));
  }
  CHECK(with_little_work("def f() { x = d20; x * (x > 10) } 0" + repeated(" + f()", 12)).mean() ==
        93);
}

TEST_CASE("large pools are dealt, and not listed", "[exact]") {
  CHECK(with_little_work("nth(101d100, 51)").mean() == Rational(101, 2));
  CHECK(with_little_work("p = pool(30d20); nth(p, 1) + nth(p, -1)").mean() == 21);
  CHECK(with_little_work("p = pool(20d20); t = d20; p cs>(t)").mean() == Rational(19, 2));
  CHECK(with_little_work("p = pool(30d20); s = 0; for v in 1..20 { s = s + (count(p, v) == 0) } s")
            .mean() == 20 * to_the({19, 20}, 30));
  CHECK(with_little_work(
            "p = pool(30d20); s = 0; for v in 1..20 { if count(p, v) { s = v; break } } s == 2")
            .mean() == to_the({19, 20}, 30) - to_the({18, 20}, 30));
  Rational all_differ = 1;
  for (int taken = 0; taken < 23; ++taken) all_differ *= fraction(365 - taken, 365);
  CHECK(with_little_work("nth(sets(23d365), 1) == 1").mean() == all_differ);
}

TEST_CASE("cards are drawn from a pool without replacement", "[exact]") {
  const Distribution second_hand = exact(
      "deck = draw(6, d{1:2, 2:4}); first = draw(2, deck); count(draw(2, without(deck, first)), "
      "1)");
  CHECK(chances(second_hand) == Chances{{0, {2, 5}}, {1, {8, 15}}, {2, {1, 15}}});
}

TEST_CASE("an unbounded count has exact chances, moments and a stated tail", "[exact]") {
  const Distribution rolls = exact(until_six + "n");
  CHECK(rolls.mean() == 6);
  CHECK(rolls.variance() == 30);
  CHECK(is_list_exact(rolls));
  CHECK(rolls.size() == 152);  // The first n with (5/6)^n below 1e-12
  CHECK(left_out(rolls) == to_the({5, 6}, 152));
  for (int n = 1; n <= 152; ++n) CHECK(rolls.probability(n) == to_the({5, 6}, n - 1) / 6);
  CHECK(distribution(parse(until_six + "n", {.tail = 0.01})).size() == 26);

  SECTION("through what follows the loop") {
    CHECK(exact(until_six + "3 * n + 1").probability(7) == Rational(5, 36));
    CHECK(exact(until_six + "3 * n + d2").variance() == 270 + Rational(1, 4));
    CHECK(exact(until_six + "if d2 == 1 then n else -n").variance() == 66);
    CHECK(exact("def game() { " + until_six + "n } game() - game()").variance() == 60);
  }
  SECTION("that does not rise in every turn") {
    const Distribution ones =
        exact("n = 0; while 1 { r = d6; if r == 6 { break } n = n + (r == 1) } n");
    CHECK(ones.mean() == 1);
    CHECK(ones.variance() == 2);
    CHECK(ones.probability(20) == to_the({1, 2}, 21));
  }
  SECTION("in loops within loops") {
    const Distribution thrice =
        exact("n = 0; for i in 1..3 { n = n + 1; while d6 < 6 { n = n + 1 } } n");
    CHECK(thrice.mean() == 18);
    CHECK(thrice.variance() == 90);
    const Value last = listed_range(thrice).high;
    CHECK(thrice.probability(last) == fraction(to_integer((last - 1) * (last - 2) / 2), 216) *
                                          to_the({5, 6}, static_cast<int>(last) - 3));
    CHECK(left_out(thrice) < 1e-12);
    // A sum of N rolls has the variance E(N) var + var(N) mean^2, and here each N has 1 and 2.
    const Distribution nested = exact("n = 0; while d2 == 1 { while d2 == 1 { n = n + 1 } } n");
    CHECK(nested.mean() == 1);
    CHECK(nested.variance() == 4);
  }
  SECTION("with a given") {
    const Distribution even =
        exact("n = 0; while 1 { r = d6; n = n + 1; given r / 2 * 2 == r; if r == 6 { break } } n");
    CHECK(even.mean() == Rational(3, 2));
    CHECK(even.probability(3) == Rational(2, 27));
  }
  SECTION("that goes both ways") {
    const Distribution winnings = exact("w = 0; while d6 < 6 { w = w + d{-1, 1} } w");
    CHECK(winnings.mean() == 0);
    CHECK(winnings.variance() == 5);
    CHECK(!is_list_exact(winnings));
  }
  SECTION("beside another") {
    const Distribution both =
        exact("a = 0; b = 0; while d3 > 1 { r = d2; a = a + (r == 1); b = b + r } (a, b, a + b)");
    REQUIRE(both.tail().moments.size() == 3);
    CHECK(both.tail().moments[0].variance == 2);
    CHECK(both.tail().moments[1].mean == 3);
    CHECK(both.tail().moments[2].variance == 24);  // Each turn adds 2, and the turns vary by 6
  }
}

TEST_CASE("the wait for a rare event has its moments, and a list that stops early", "[exact]") {
  const Distribution wait =
      solved_in("n = 1; while nth(sets(5d6), 1) < 5 { n = n + 1 } n", Arithmetic::exact);
  CHECK(wait.mean() == 1296);
  CHECK(wait.variance() == 1296 * 1295);
  CHECK(wait.probability(2) == Rational(1295, 1296 * 1296));
  CHECK(left_out(wait) == fraction(power(1295, wait.size()), power(1296, wait.size())));
}

TEST_CASE("a count that is only compared, or not read, leaves no tail", "[exact]") {
  CHECK(chances(exact(until_six + "n > 10")) ==
        Chances{{0, 1 - to_the({5, 6}, 10)}, {1, to_the({5, 6}, 10)}});
  CHECK(chances(exact(until_six + "d2")) == Chances{{1, {1, 2}}, {2, {1, 2}}});
  // This one is bounded, and its longest game has a chance far below any tail.
  CHECK(exact("n = 0; left = 100; while left > 0 { left = left - d2; n = n + 1 } n")
            .probability(100) == to_the({1, 2}, 99));
}

TEST_CASE("infinite states are followed until less than the tail is left", "[exact]") {
  // A walk that falls twice as often as it rises reaches 3 from 1 before 0 with chance 1/7.
  const Distribution walk =
      exact("x = 1; high = 0; while x > 0 { x = x + d{-1:2, 1}; high = high or x == 3 } high");
  CHECK(left_out(walk) > 0);
  CHECK(left_out(walk) < 1e-12);
  CHECK(is_within({1, 7}, walk.bounded_probability(1), 1e-12));
  // The St Petersburg game has no mean, and would overflow if it were followed to the end.
  const Distribution stake = exact("x = 1; while d2 == 1 { x = 2 * x } x");
  CHECK(stake.probability(1024) == to_the({1, 2}, 11));
  CHECK(stake.tail().moments.empty());
}

TEST_CASE("a long chain is solved along its band", "[exact]") {
  const Distribution ruin =
      with_little_work("x = 300; while x > 0 and x < 2000 { x = x + d{-1, 1} } x");
  CHECK(ruin.probability(2000) == Rational(3, 20));
}

TEST_CASE("a program may be a face", "[exact]") {
  const std::string until_high = "x = 1; while x < 5 { x = d6 } x";
  CHECK(chances(exact("3d{" + until_high + "}kh2")) == chances(exact("3d{5,6}kh2")));
  CHECK(chances(exact("p = pool(2d4); 2d{nth(pool(p, d4), 1)}")) ==
        chances(exact("x = 2d4kh1; 2d{max(x, d4)}")));
  CHECK(is_within({1, 36}, exact("2d{" + until_six + "n}").bounded_probability(2), 1e-12));
}

TEST_CASE("what only some trials do wrong is found", "[exact]") {
  const auto refused = [](const std::string& text, const std::string& message) {
    INFO(text);
    require_error([&] { exact(text); }, message);
  };
  refused("x = d6; while x > 1 { if x < 6 { x = d6 } } x",
          "line 1, column 9: this loop may never end");
  refused("x = 0; while x != 10 { x = x + d6 } x", "line 1, column 8: this loop may never end");
  refused("x = 0; while 1 { x = x - d6; if x > 0 { break } } x", "this loop may never end");
  refused("x = d6;\n  given x > 6; x", "line 2, column 3: this given can never hold");
  refused(until_six + "given n < 0; n", "given");
  refused("for i in 0..2 { x = 6 / i } 1", "the divisor can be 0");
  refused("size(pool((d3 - 2)d6))", "cannot be negative");
  refused("draw(d6, d5)", "6 cards cannot be drawn from 5");
  refused("draw(3, pool(2d6))", "fewer cards");
  refused("pool(3d6) kh(d3 - 2)", "can be negative");
  CHECK(exact("p = pool(2d6); s = 0; for v in 0..2 { if v > 0 { s = s + count(p, 2 / v) } } s")
            .mean() == Rational(2, 3));
}

TEST_CASE("programs keep to the limits", "[exact]") {
  const auto refused = [](const std::string& text, const Limits& limits,
                          const std::string& message) {
    INFO(text);
    require_error([&] { distribution(parse(text), {limits}); }, message, Error::Kind::limit);
  };
  const std::string wide = "a = 0; b = 0; for i in 1..50 { a = a + d100; b = b + d100 } a * b";
  refused(wide, {.work = 1e7}, R"(reports::run("simulate"))");
  refused(wide, {.memory = 1e6}, "Limits::memory");
  refused("x = 1; while x < 5000 { x = x + 1 } x", {.turns = 1000},
          "column 8: this loop did not end in 1,000 turns");
  refused("x = 1; while x > 0 { x = x + d{-1, 1:2} } x", {.work = 1e7},
          "column 8: this loop has too many states");
  refused("x = 0; for i in 1..1000000000000 { x = 1 - x } x", {}, "Limits::turns");

  std::stop_source stop;
  stop.request_stop();
  require_error([&] { distribution(parse(until_six + "n"), {.stop = stop.get_token()}); },
                "stopped", Error::Kind::stopped);
}

}  // namespace kybos::test
