// The true value is never outside the bound of an answer in floating point.

#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "support/bounds.hpp"
#include "support/random_program.hpp"
#include "support/unbounded_program.hpp"
#include "values/tail.hpp"

namespace kybos::test {
namespace {

Distribution in_floats(const std::string& text) { return solved_in(text, Arithmetic::floating); }

void check_mean(const Distribution& found, const Rational& mean) {
  CHECK(is_within(mean, found.bounded_mean().value(), 1e-9));
}

// It also requires that floating point did the work.
void check_chance(const std::string& text, const Rational& chance) {
  INFO(text);
  const Distribution found = in_floats(text);
  CHECK(found.tail().is_rounded);
  CHECK(is_within(chance, found.bounded_probability(1), 1e-12));
}

}  // namespace

namespace {

// Returns how many of them were rounded.
int check_floats_of_random_programs(std::uint64_t first, std::uint64_t end) {
  int rounded = 0;
  for (std::uint64_t seed = first; seed < end; ++seed) {
    const RandomProgram program = random_program(seed);
    INFO(seed << ": " << program.text);
    const Expression roll = parse(program.text, {random_program_depth});
    const Distribution found = distribution(roll, {.arithmetic = Arithmetic::floating});
    rounded += found.tail().is_rounded ? 1 : 0;
    REQUIRE(found.size() == program.chances.size());
    const Distribution codes = found.kind() == ResultKind::decimal ? found.numerators() : found;
    for (const Outcome& outcome : found)
      REQUIRE(is_within(program.chances.at(roll.outcome_text(outcome.value)),
                        codes.bounded_probability(outcome.value), 1e-12));
  }
  return rounded;
}

}  // namespace

TEST_CASE("floats hold the brute force of random programs", "[solve]") {
  check_floats_of_random_programs(0, 40);
}

TEST_CASE("floats hold the brute force of random programs, many more", "[solve][slow]") {
  CHECK(check_floats_of_random_programs(0, 200) > 25);
}

TEST_CASE("floats agree with fractions on random unbounded loops", "[solve]") {
  int means = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const std::string text = unbounded_program(seed, 1).text;
    INFO(seed << ": " << text);
    const Distribution fractions = solved_in(text, Arithmetic::exact, {.tail = 1e-7});
    const Distribution floats = solved_in(text, Arithmetic::floating, {.tail = 1e-5});
    REQUIRE(tail_chance(floats) < 1e-5);
    for (const Outcome& outcome : fractions)
      REQUIRE(overlap(fractions.bounded_probability(outcome.value),
                      floats.bounded_probability(outcome.value)));
    if (floats.kind() != ResultKind::number || !floats.bounded_mean()) continue;
    ++means;
    REQUIRE(overlap(*floats.bounded_mean(), fractions.bounded_mean().value()));
    REQUIRE(overlap(*floats.bounded_variance(), fractions.bounded_variance().value()));
  }
  CHECK(means > 30);
}

TEST_CASE("floats keep their bound where a chain mixes very slowly", "[solve]") {
  // A fair gambler's ruin, which takes 2e9 turns.
  check_chance("x = 30000; while x > 0 and x < 100000 { x = x + 2*d2 - 3 } x > 0", {3, 10});
  // A pull to the middle, by 2 to 1 from below and 3 to 1 from above. As in a line of resistors,
  // the chance of the top is the resistance below the start over the whole.
  for (const Value half : {10, 25, 40}) {
    const Integer below = power(2, half) - 1;
    const Integer above = (power(3, half) - 1) / 2;
    check_chance(
        fmt::format("x = 0; while x > -{0} and x < {0} {{ x = x + (if x < 0 then d{{1:2, -1}} "
                    "else if x > 0 then d{{1, -1:3}} else d{{1, -1}}) }} x > 0",
                    half),
        fraction(below, below + above));
  }
  // Two ways out, each once in a million million turns.
  check_chance(
      "x = 1; while x > 0 and x < 4 { x = if d1000000000000 > 1 then d3 else d{0:2, 4:5} } x == 4",
      {5, 7});
}

TEST_CASE("a chain that is too slow for floats gets fractions", "[solve]") {
  const Distribution found = in_floats(
      "x = 0; while x > -200 and x < 200 { x = x + (if x < 0 then d{1:9, -1} else if x > 0 then "
      "d{1, -1:9} else d{1, -1}) } x > 0");
  CHECK(found.probability(1) == Rational(1, 2));
}

TEST_CASE("a walk in three dimensions leaves by each side alike", "[solve]") {
  check_chance(
      "x = 0; y = 0; z = 0; while max(x, -x, y, -y, z, -z) < 13 { s = d6; x = x + (s == 1) - (s == "
      "2); "
      "y = y + (s == 3) - (s == 4); z = z + (s == 5) - (s == 6) } x == 13",
      {1, 6});
}

TEST_CASE("the moments of a large model have their bounds", "[solve]") {
  // The length of a fair gambler's ruin from k to N (Andel and Hudecova, 2012, for the variance).
  const Integer k = 100;
  const Integer rest = 30'000 - k;
  const Distribution turns =
      exact("x = 100; n = 0; while x > 0 and x < 30000 { x = x + 2*d2 - 3; n = n + 1 } n");
  CHECK(!turns.bounded_mean().value().is_exact());
  check_mean(turns, k * rest);
  CHECK(is_within(fraction(k * rest * (k * k + rest * rest - 2), 3),
                  turns.bounded_variance().value(), 1));
  CHECK(turns.probability(100) == fraction(1, power(2, 100)));
}

TEST_CASE("the games of real size have their values", "[solve]") {
  for (const auto& game : rows_of("games.csv")) {
    INFO(game.at("id"));
    const Bounded mean = exact(game.at("program")).bounded_mean().value();
    const Rational value = parse_number(game.at("value"));
    const bool is_exact = game.at("value").find('/') != std::string::npos;
    CHECK(mean.error < 1e-9);
    CHECK(abs(mean.value - value) <= (is_exact ? mean.error : Rational(value / 1'000'000'000)));
  }
}

TEST_CASE("long waits are listed, compared and put on a die", "[solve]") {
  const std::string wait = "def wait(k) { n = 1; while d(k) > 1 { n = n + 1 } n } ";
  const Distribution one = exact(wait + "wait(4096)");
  CHECK(one.mean() == 4096);
  CHECK(is_within(fraction(power(4095, 9999), power(4096, 9999)), one.bounded_at_least(10'000),
                  1e-12));
  CHECK(is_within({4095, 12287}, exact(wait + "wait(4096) > wait(8192)").bounded_probability(1),
                  1e-12));
  const Distribution die = exact(wait + "d{wait(2000), 0}");
  CHECK(die.mean() == 1000);
  CHECK(is_within({1, 4000}, die.bounded_probability(1), 1e-12));
  CHECK(exact("n=0; while d2<2 {n=n+1}; if d2==1 {n=n+1000} n").mean() == 501);
}

TEST_CASE("large sums and products are rounded, and keep their moments", "[solve]") {
  const Distribution nested = exact("((((d4)d6)d8)d12)d20");
  CHECK(nested.variance() == Rational(to_integer(2464129395), 1024));
  CHECK(is_within({1, 4 * 6 * 8 * 12 * 20}, nested.bounded_probability(1), 1e-12));
  const Distribution coins = exact("200000d2");
  CHECK(coins.tail().is_rounded);
  CHECK(is_within(fraction(binomial(200'000, 100'300), power(2, 200'000)),
                  coins.bounded_probability(300'300), 1e-12));
  for (const std::string text :
       {"300d20 + 200d30", "(d60)d20", "60d20 * 60d20", "70d20 / (60d20 - 59)"}) {
    INFO(text);
    const Distribution floats = in_floats(text);
    const Distribution fractions = solved_in(text, Arithmetic::exact);
    CHECK(bounded_distance(floats, fractions).low() == 0);
    CHECK(tail_chance(floats) < 1e-12);
    CHECK(is_within(fractions.mean(), floats.bounded_mean().value(), 1e-9));
  }
}

TEST_CASE("a long counted loop is rounded, under a given too", "[solve]") {
  const std::string text =
      "x = 0; for t in 1..300 { x = max(0, min(20, x + d6 - d6)); given x != 7 } x";
  const Distribution floats = in_floats(text);
  const Distribution fractions = solved_in(text, Arithmetic::exact);
  for (Value x = 0; x <= 20; ++x)
    CHECK(is_within(fractions.probability(x), floats.bounded_probability(x), 1e-12));
  check_mean(floats, fractions.mean());
}

TEST_CASE("hopeless games are refused long before a limit, with what grows", "[solve]") {
  const auto check_refusal = [](const std::string& text, const std::string& message) {
    INFO(text);
    double progress = 0;
    const Control control{.progress = [&](const Progress& now) { progress = now.fraction; }};
    require_error([&] { (void)distribution(parse(text), control); }, message, Error::Kind::limit);
    CHECK(progress < 0.5);
  };
  check_refusal("x = 1; y = 0; while x != 0 or y != 0 { x = x + d3 - 2; y = y + d3 - 2 } 1",
                "The states grow with");
  check_refusal(
      "a = 99; b = 99; c = 99; e = 99; f = 99; while min(a, b, c, e, f) > 0 { t = d5; h = d8; a = "
      "a - h*(t == 1); "
      "b = b - h*(t == 2); c = c - h*(t == 3); e = e - h*(t == 4); f = f - h*(t == 5) } a > 0",
      "on course for over");
  check_refusal(
      "a = 0; b = 0; c = 0; e = 0; for t in 1..10 { a = a + d20; b = b + d20 + (a > b); c = c + "
      "d20 + (b > c); "
      "e = e + d20 + (c > e) } a*b > c*e",
      "The states grow with");
  check_refusal("d9000*d7000*d1000", "bytes of memory");
}

TEST_CASE("a game that fills little of its box is not refused", "[solve]") {
  // Either side is as likely to be ahead.
  const Distribution ahead = exact(
      "x = 1; y = 1; while x*y < 20200 { if d2 == 1 { x = x + 1 } else { y = y + 1 } } (x > y) - "
      "(x < y)");
  check_mean(ahead, 0);
}

TEST_CASE("a slow count keeps its mean when a die is added, or a face has a loop", "[solve]") {
  check_mean(
      exact("x = 300; n = 0; while x > 0 and x < 600 { x = x + 2*d2 - 3; n = n + 1 } n + d3"),
      300 * 300 + 2);
  // One turn on average, in which the face with the loop is above 2 once in 27 times.
  check_mean(
      in_floats(
          "n = 0; while d2 == 1 { n = n + (d{0, (k = 0; while d3 == 1 { k = k + 1 } k)} > 2) } n"),
      {1, 54});
}

TEST_CASE("a long list of a bounded count is cut, and keeps its mean", "[solve]") {
  // By Wald's identity, the turns are the mean of the final x over 3.5. It is 5/3 past the goal.
  const Distribution turns = exact("x = 0; n = 0; while x < 10000 { x = x + d6; n = n + 1 } n");
  CHECK(abs(turns.bounded_mean().value().value - (10'000 + Rational(5, 3)) * Rational(2, 7)) <
        1e-9);
}

TEST_CASE("the states within a turn do not slow the fractions of a cycle", "[solve]") {
  // Each of 5 turns, on average, rolls 3.5 pools of three dice, and a die shows 1 once in 6 times.
  const Expression ones = parse(
      "n = 0; x = 0; while d6 > 1 { for i in 1..d6 { p = pool(3d6); n = n + count(p, 1); "
      "x = max(0, min(7, x + nth(p, 1) - nth(p, -1) - 3)) } } (n, x)",
      {.tail = 1e-3});
  const Distribution found =
      distribution(ones, {.limits = {.work = 3e9}, .arithmetic = Arithmetic::exact});
  CHECK(found.tail().moments.at(0).mean == Rational(35, 4));
}

TEST_CASE("a long job shows its states, and obeys a stop", "[solve]") {
  std::stop_source stop;
  std::string detail;
  const Control control{.stop = stop.get_token(), .progress = [&](const Progress& now) {
                          detail = now.detail;
                          stop.request_stop();
                        }};
  const Expression fight = parse(
      "a = 3000; b = 3000; while a > 0 and b > 0 { if d2 == 1 { a = a - d3 } else { b = b - d3 } } "
      "a > 0");
  require_error([&] { (void)distribution(fight, control); }, "stopped", Error::Kind::stopped);
  CHECK(detail.ends_with(" states"));
}

}  // namespace kybos::test
