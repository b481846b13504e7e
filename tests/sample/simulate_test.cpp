#include "kybos/simulate.hpp"

#include <cmath>

#include "kybos/stats.hpp"
#include "program/expression.hpp"
#include "sample/sampler.hpp"
#include "support/random_roll.hpp"
#include "support/targets.hpp"

namespace kybos::test {

// Each family of tests has a level of 1e-4, shared equally among its members.
TEST_CASE("both samplers fit the brute force of random expressions", "[sample]") {
  constexpr std::uint64_t expressions = 500;
  for (std::uint64_t seed = 0; seed < expressions; ++seed) {
    const RandomRoll roll = random_roll(seed);
    Integer common = 1;
    for (const auto& entry : roll.chances) common = lcm(common, entry.second.get_den());
    std::vector<Outcome> outcomes;
    for (const auto& [value, p] : roll.chances) outcomes.push_back({value, Integer(p * common)});
    for (const Engine engine : {Engine::vector, Engine::boost}) {
      INFO(roll.text << (engine == Engine::boost ? " on boost" : " on vectors"));
      const Tally tally = simulate(parse(roll.text, {random_roll_depth}),
                                   {engine == Engine::vector ? 100'000U : 10'000U, seed, engine});
      REQUIRE(chi_square(tally, Distribution(outcomes), 1e-4 / (2 * expressions)).verdict !=
              Verdict::rejected);
    }
  }
}

// The high face is kept when one die shows it, or two both do: (1/2 + 1/4) / 2 of the time.
TEST_CASE("a die that was not rolled is never the lowest, in lanes of any width", "[sample]") {
  on_every_target([] {
    for (const Value high : {Value{2}, Value{1'000'000}, Value{1'000'000'000'000}}) {
      CAPTURE(high);
      const Expression roll = parse("(d2)d{1," + std::to_string(high) + "}kl1");
      const Distribution model({{1, 5}, {high, 3}});
      CHECK(chi_square(simulate(roll, {10'000, 1}), model, 1e-5).verdict == Verdict::consistent);
    }
  });
}

TEST_CASE("every kind of draw is free of bias", "[sample]") {
  const std::vector<const char*> rolls{"d20000",
                                       "2d200",
                                       "4d150",
                                       "d250 + d250",
                                       "7d13000/500",
                                       "100d6",
                                       "11d6",
                                       "37d2",
                                       "9000d10",
                                       "d100000/1000",
                                       "d{1:40000,2:1,3:30000}",
                                       "d{1..40,7:50}",
                                       "d{1..40:3000,50}",
                                       "d{1:1e30,2:2e30,3:1e29}",
                                       "d30r>1",
                                       "d20!>=3",
                                       "300d6kh150",
                                       "40d6kh20",
                                       "d{1,1000000000000}+d2"};
  for (const char* text : rolls) {
    INFO(text);
    const std::uint64_t trials =
        std::string_view(text).ends_with("0d10") || std::string_view(text).ends_with("150")
            ? 100'000
            : 2'000'000;
    CHECK(chi_square(simulate(parse(text), {trials, 3}), exact(text), 1e-4 / 20).verdict ==
          Verdict::consistent);
  }
}

TEST_CASE("every way to count, keep and explode is free of bias, in lanes of any width",
          "[sample]") {
  const std::vector<std::string> rolls{
      "8d10cs>=8",
      "3d4cs==1",
      "231d4cs==1",
      "40d20cs>=16",
      "500d6cs>=5",
      "7d1000003cs>123456",
      "9d{1:1e30,2:2e30,3:1}cs>=2",
      "5d{1,2,2,3,3,4}cs==2",
      "{d4,d6,d8}cs>=4",
      "5d6cs>=1",
      "5d6cs>6",
      "(d40-1)d6cs>=5",
      "x = d4; if x > 2 then (9*x)d10cs<=3 else 50",
      "10d6ro1cs>=4",
      "3d6!",
      "6d10!cs>=8",
      "(d6)d4r1!>=3",
      "2d{-2,0,3}!",
      "x = d6; if x > 4 then (x)d6! else 0",
      "(d30)d6",
      "100d20kh50",
      "70d6dh9dl20",
      "5d6r1kl2",
      "{d4,d100,d6,d8}kh2",
      "9d6kh5min2max5",
      "d{1:50000,2:1,3:49999,4:2}",
      "d{1:1e30,2:2e25,3:1e30}",
      "d{1..9000:7,0:3}/100",
      "d{1..90000,0:9000}/1000",
      "d{1:70000,d4:1,2d6:30000}",
      "x = d20; if x > 1 then 100/(x-1) else 0",
      "x = d6; if x != 3 then (if d2 == 1 then 60/(x-3) else 0) else 7",
      "t = 0; for i in 1..9 { if d3 > 1 { t = t + (d6 >= d4) } } t",
      "nth(sets((d3-1)d1, 4d6), 1)"};
  for (const std::string& text : rolls) {
    INFO(text);
    const Expression roll = parse(text);
    CHECK(chi_square(simulate(roll, {1'000'000, 3}), distribution(roll),
                     1e-4 / as_double(rolls.size()))
              .verdict == Verdict::consistent);
    std::vector<std::vector<Value>> results;
    for (const int bits : {16, 32, 64}) {
      const Control control;
      std::atomic<std::uint64_t> dice = 0;
      const auto sampler = sample::lane_sampler(program_of(roll), {control, dice}, bits);
      sampler->start(1, 0);
      sampler->roll(results.emplace_back(3000));
    }
    CHECK((results[0] == results[1] && results[0] == results[2]));
  }
}

// The hits have a mean of 70,000 / 3, and a variance of 70,000 * 2 / 9.
TEST_CASE("a pool of more dice than a short lane can count is counted in parts", "[sample]") {
  constexpr double trials = 20'000;
  double squares = 0;
  for (const Value hits : roll(parse("70000d6cs>=5"), {std::uint64_t(trials), 3}))
    squares += std::pow(as_double(hits) - 70'000.0 / 3, 2) / (70'000.0 * 2 / 9);
  CHECK(std::abs(squares - trials) < 4 * std::sqrt(2 * trials));
}

// These dice have 3 * 2^k sides, so without its rejection step a draw would favour every third
// face. A sum smooths that away, but its remainder does not.
TEST_CASE("draws that would favour some faces are rejected", "[sample]") {
  for (const std::string dice : {"d12288", "2d12288", "d6917529027641081856"}) {
    INFO(dice);
    const Tally remainders = simulate(parse("x = " + dice + "; x - x / 3 * 3"), {4'000'000, 3});
    CHECK(chi_square(remainders, exact("d{0,1,2}"), 1e-4 / 3).verdict == Verdict::consistent);
  }
}

TEST_CASE("one seed gives the same counts on any threads and in any shards", "[sample]") {
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    for (const char* text : {"3d6!kh2", "d(d6)"}) {
      const Expression roll = parse(text);
      const Tally whole = simulate(roll, {300'001, 7, engine}, {.threads = 1});
      CHECK(whole.trials() == 300'001);
      CHECK(simulate(roll, {300'001, 7, engine}, {.threads = 3}) == whole);
      CHECK(simulate(roll, {300'001, 7 + (std::uint64_t{1} << 32U), engine}) != whole);
      Tally merged;
      for (std::uint64_t shard = 1; shard <= 7; ++shard)
        merged = merged + simulate(roll, {300'001, 7, engine, {shard, 7}});
      CHECK(merged == whole);
      std::map<Value, std::uint64_t> counts;
      for (const Value value : kybos::roll(roll, {300'001, 7, engine})) ++counts[value];
      CHECK(Tally(counts) == whole);
    }
  }
}

TEST_CASE("no two lanes, blocks or seeds share a stream", "[sample]") {
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    const Expression wide = parse("d9223372036854775807");
    const Tally tally = simulate(wide, {140'000, 0, engine}) + simulate(wide, {140'000, 1, engine});
    CHECK(tally.counts().size() == 280'000);
  }
}

TEST_CASE("the p-values of a true model are uniform", "[sample][many-seeds]") {
  constexpr int seeds = 2000;
  for (const char* text : {"10d6", "3d6!", "231d4cs==1", "12d10cs>=8", "20d20kh10"}) {
    const Distribution model = exact(text);
    std::vector<double> p_values;
    for (std::uint64_t seed = 0; seed < seeds; ++seed)
      p_values.push_back(chi_square(simulate(parse(text), {20'000, seed}), model).p_value);
    std::ranges::sort(p_values);
    double widest = 0;
    for (int i = 0; i < seeds; ++i)
      widest =
          std::max({widest, p_values[i] - double(i) / seeds, double(i + 1) / seeds - p_values[i]});
    CHECK(widest < std::sqrt(std::log(2 / 2e-5) / (2 * seeds)));  // Dvoretzky, Kiefer and Wolfowitz
  }
}

TEST_CASE("one face that is off by 0.1% is rejected at a billion trials", "[sample][slow]") {
  const Tally loaded = simulate(parse("d{1..5:1000,6:1001}"), {1'000'000'000, 1});
  CHECK(chi_square(loaded, exact("d6")).verdict == Verdict::rejected);
  CHECK(chi_square(loaded, exact("d{1..5:1000,6:1001}")).verdict == Verdict::consistent);
}

TEST_CASE("the samplers refuse what cannot be rolled", "[sample]") {
  for (const Engine engine : {Engine::vector, Engine::boost}) {
    require_error([&] { simulate(parse("6/(d2-1)"), {100, 0, engine}); }, "divisor");
    require_error([&] { simulate(parse("d2*9223372036854775807"), {100, 0, engine}); }, "overflow");
    require_error([&] { simulate(parse("1000000000d1000000"), {.engine = engine}); },
                  "Limits::rolls", Error::Kind::limit);
    require_error(
        [&] {
          simulate(parse("d1000000000000"), {100'000, 0, engine}, {.limits = {.memory = 1e6}});
        },
        "Limits::memory", Error::Kind::limit);
  }
  require_error([] { simulate(parse("d6"), {.trials = 0}); }, "`trials`");
  require_error([] { simulate(parse("d6"), {.shard = {3, 2}}); }, "no shard 3/2");
}

}  // namespace kybos::test
