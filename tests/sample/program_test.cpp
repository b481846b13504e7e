#include <thread>

#include "kybos/simulate.hpp"
#include "kybos/stats.hpp"
#include "program/expression.hpp"
#include "sample/sampler.hpp"
#include "support/random_program.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

// There are about a thousand tests here, so right samplers fail one with a chance near 1e-4.
constexpr double level_of_programs = 1e-7;

// There are enough trials to expect 200 that are kept and do not have the likeliest outcome.
// `renumbered` puts a tally into the model's terms.
void check_both_engines(const Expression& program, const Distribution& model, double kept = 1,
                        const std::function<Tally(const Tally&)>& renumbered = std::identity()) {
  const Integer likeliest = std::ranges::max(model, {}, &Outcome::weight).weight;
  const auto needed =
      static_cast<std::uint64_t>(200 / kept / to_double(1 - fraction(likeliest, model.total())));
  for (const auto& [engine, least] : {std::pair{Engine::vector, 30'000U}, {Engine::boost, 3000U}}) {
    const std::uint64_t trials = std::max<std::uint64_t>(least, needed);
    const Tally tally = simulate(program, {trials, 1, engine});
    CHECK(tally.attempts() == trials);
    CHECK(chi_square(renumbered(tally), model, level_of_programs).verdict == Verdict::consistent);
  }
}

std::vector<Value> rolled_in_lanes_of(int bits, const Expression& program) {
  const Control control;
  std::atomic<std::uint64_t> dice = 0;
  const auto sampler = sample::lane_sampler(program_of(program), {control, dice}, bits);
  sampler->start(1, 0);
  std::vector<Value> results(2100);
  for (std::size_t batch = 0; batch < 3; ++batch)
    sampler->roll(std::span(results).subspan(batch * 700, 700));
  return results;
}

}  // namespace

TEST_CASE("both samplers agree with the reference programs", "[sample]") {
  std::string last;
  for (const auto& row : rows_of("programs.csv")) {
    if (std::exchange(last, row.at("program")) == row.at("program")) continue;
    INFO(row.at("question"));
    check_both_engines(parse(last, {9}), exact(last, 9));
  }
}

namespace {

void check_random_programs(std::uint64_t first, std::uint64_t end) {
  for (std::uint64_t seed = first; seed < end; ++seed) {
    const RandomProgram oracle = random_program(seed);
    INFO(seed << ": " << oracle.text);
    const Expression program = parse(oracle.text, {random_program_depth});
    Integer total = 1;
    for (const auto& entry : oracle.chances) total = lcm(total, entry.second.get_den());
    // The outcomes are numbered in the order of their texts.
    std::map<std::string, Value> numbers;
    std::vector<Outcome> outcomes;
    for (const auto& [text, chance] : oracle.chances) {
      numbers[text] = std::ssize(outcomes);
      outcomes.push_back({numbers[text], Integer(chance * total)});
    }
    check_both_engines(program, Distribution(outcomes), to_double(oracle.kept),
                       [&](const Tally& tally) {
                         std::map<Value, std::uint64_t> counts;
                         for (const auto& [code, count] : tally.counts())
                           counts[numbers.at(program.outcome_text(code))] += count;
                         return Tally(counts);
                       });

    const Tally tally = simulate(program, {30'000, 2});
    const Interval kept = interval(tally.trials(), 30'000, level_of_programs);
    CHECK((kept.low <= oracle.kept && oracle.kept <= kept.high));
    if (oracle.kept > 0.01) {
      CHECK(rolled_in_lanes_of(32, program) == rolled_in_lanes_of(16, program));
      CHECK(rolled_in_lanes_of(64, program) == rolled_in_lanes_of(16, program));
    }
  }
}

}  // namespace

TEST_CASE("both samplers agree with a brute force on random programs", "[sample]") {
  check_random_programs(1000, 1050);
}

TEST_CASE("both samplers agree with a brute force on random programs, many more",
          "[sample][slow]") {
  check_random_programs(1050, 1250);
}

namespace {

void check_failing_programs(std::uint64_t first, std::uint64_t end) {
  for (std::uint64_t seed = first; seed < end; ++seed) {
    const RandomProgram oracle = failing_program(seed);
    INFO(seed << ": " << oracle.text);
    // These trials all succeed with a chance below 1e-13.
    const auto trials = static_cast<std::uint64_t>(30 / to_double(oracle.failing));
    for (const Engine engine : {Engine::vector, Engine::boost}) {
      require_error(
          [&] {
            simulate(parse(oracle.text, {random_program_depth}), {trials, 1, engine});
          },
          "column");
    }
  }
}

}  // namespace

TEST_CASE("both samplers meet the errors of random programs", "[sample]") {
  check_failing_programs(1000, 1006);
}

TEST_CASE("both samplers meet the errors of random programs, many more", "[sample][slow]") {
  check_failing_programs(1006, 1040);
}

TEST_CASE("the rarer forms of programs are rolled rightly", "[sample]") {
  for (const std::string text :
       {"3d6!p",
        "4d4!p>3kh2",
        "sets(4d4kh2!)",
        "nth(4d4kh2!!, 1)",
        "nth(4d6kh3max4min2, -1)",
        "10d10>7f1",
        "n = 20; t = 0; while n > 1 { n = d(n); t = t + 1 } t",
        "deck = draw(6, d{1:2, 2:4}); first = draw(2, deck); count(draw(d2, without(deck, first)), "
        "1)",
        "nth(draw(d3, d{1..3:100000, 9:50000}), -1)",
        "3d{x = 1; while x < 5 { x = d6 } x}kh2",
        "p = pool(2d4); (d3)d{nth(pool(p, d4), 1)}",
        "(d3)d{(1, d2), (-1, 0):2}",
        R"(d{"hit":3, "miss"})",
        "nth(150d6, 75) + nth(only(40d20, 5..9), -2)",
        "x = 0; for i in 1..3 { x = x + 300000 * d6 } x / 7",
        "x = 1; for i in 1..20 { x = x * d{1, 7} } x",
        "pool(d{1, 4000000000}, d2) kl1",
        "p = pool(); while size(p) < 4 { p = unique(pool(p, d6)) } straight(p)",
        "n = d6; for i in 1..2 { n = 2d(n)kh1 } n",
        "for i in 1..1 {} d(2 * d4)!",
        "for i in 1..1 {} (d2)d(d3 + 1)r1",
        "n = d3; for i in 1..1 {} (n - 1)d(n)r1",
        "for i in 1..1 {} 2d(20 * d3)kl1",
        "for i in 1..1 {} 2d(20 * d3)",
        "x = d100; given x > 3; (x, d100 - 50)",
        "x = d6 - 9; given x < -3; (x, 7, d4 * 1000)",
        "s = 0; while d6 > 1 { r = d20; given r > 1; if r > 18 { s = r; break } } s"}) {
    INFO(text);
    check_both_engines(parse(text, {3}), exact(text, 3));
  }
}

TEST_CASE("rolled sides, huge weights, huge pools and guarded divisions are rolled rightly",
          "[sample]") {
  for (const std::string text : {"2d(d6)",
                                 "d(d5000) > 1000",
                                 "3d(d6 + 1)!",
                                 "3d(d4 + 1)!kh2",
                                 "4d(d3 + 1)kh2!!",
                                 "2d(d4 + 2)r<=2",
                                 "(d3 - 1)d(d4)ro1cs>=2",
                                 "d{1:4e17,2:1,3:3e17}",
                                 "d{1:1e30,2..3:2e30,d4:1e30}",
                                 "3d{1:1e30,2..4:1e30}kh2",
                                 "300d6kh150",
                                 "900d3kl450 / 4",
                                 "(d9 + 290)d3kh150 / 3",
                                 "200d3!kh190 / 4",
                                 "900d4dh300dl300cs>=3",
                                 "x = d2; 850d{x, 2, 3}kh400",
                                 "140d2kh130! / 5",
                                 "x = d20; if x > 1 then 100 / (x - 1) else 0",
                                 "12 / d{-2, -1, 3}",
                                 "x = d3 - 1; x and 6 / x > 3",
                                 "x = d3; 3d{x, d4, 6 / x}!>=4kh2",
                                 "x = d3; 2d{x, x + d2}r1",
                                 "(d3)d{-1, 40000}kh2!",
                                 "2d{0, 4611686018427387903}kh2 > 0",
                                 "d{-9223372036854775808, 9223372036854775807} / 2"}) {
    INFO(text);
    const Expression roll = parse(text, {2});
    const Distribution model = distribution(roll);
    CHECK(chi_square(simulate(roll, {20'000, 1}), model, level_of_programs).verdict ==
          Verdict::consistent);
    CHECK(chi_square(simulate(roll, {2000, 1, Engine::boost}), model, level_of_programs).verdict ==
          Verdict::consistent);
    CHECK(rolled_in_lanes_of(64, roll) == rolled_in_lanes_of(16, roll));
  }
  require_error([] { simulate(parse("d(d2)r1"), {100, 1}); }, "did not end");
}

TEST_CASE("lanes that prove too narrow do not change the results", "[sample]") {
  // The stake first passes 16 bits in a later batch, and then 32.
  const Expression stake =
      parse("x = 1; while d4 == 1 { x = x * 8 } x + (d2000 == 1) * 5000000000");
  const std::vector<Value> results = rolled_in_lanes_of(64, stake);
  CHECK(std::ranges::max(results) > 32'767);
  CHECK(rolled_in_lanes_of(16, stake) == results);
  CHECK(simulate(stake, {400'000, 1}, {.threads = 1}) ==
        simulate(stake, {400'000, 1}, {.threads = 3}));
}

TEST_CASE("single results of a program are those that are counted", "[sample]") {
  const Expression game = parse("n = 0; while d6 < 6 { n = n + 1 } n");
  const Expression conditioned = parse("x = d100; given x > 98; x");
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    std::map<Value, std::uint64_t> counts;
    for (const Value result : roll(game, {70'000, 5, engine})) ++counts[result];
    CHECK(Tally(counts) == simulate(game, {70'000, 5, engine}));
    const std::vector<Value> kept = roll(conditioned, {500, 5, engine});
    CHECK(kept.size() == 500);
    CHECK(std::ranges::min(kept) == 99);
  }
}

TEST_CASE("a sampler reports what goes wrong in a program, and only in the trials that get there",
          "[sample]") {
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    const auto run = [&](const std::string& text, const Limits& limits = {}) {
      return simulate(parse(text), {1000, 1, engine}, {limits});
    };
    require_error([&] { run("x = d6; while x > 1 { if x < 6 { x = d6 } } x", {.turns = 5000}); },
                  "line 1, column 9: this loop did not end in 5,000 turns", Error::Kind::limit);
    require_error([&] { run("x = 2; for i in 1..7 { x = x * x } x"); }, "overflow");
    require_error([&] { run("x = 0; if d6 == 6 { x = 6 / (d2 - 1) } x"); }, "the divisor can be 0");
    require_error([&] { run("size(pool((d3 - 2)d6))"); }, "cannot be negative");
    require_error([&] { run("draw(d6, d5)"); }, "6 cards cannot be drawn from 5");
    require_error(
        [&] { run("p = pool(1); for i in 1..40 { p = pool(p, p) } size(p)", {.memory = 1e7}); },
        "memory", Error::Kind::limit);
    CHECK(run("x = d3 - 2; y = 0; if x > 0 { y = 6 / x + (x)d1 } y").counts().size() == 2);
    CHECK(run("x = 0; for i in 1..5 { x = x + 1 } x", {.turns = 5}).count(5) == 1000);
  }
}

TEST_CASE("a stop ends a loop that rolls no dice", "[sample]") {
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    std::stop_source stop;
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      stop.request_stop();
    });
    const Control control{.limits = {.turns = 1e18}, .stop = stop.get_token()};
    require_error(
        [&] {
          simulate(parse("x = 1; while x { x = 1 } x"), {1, 1, engine}, control);
        },
        "stopped", Error::Kind::stopped);
  }
}

}  // namespace kybos::test
