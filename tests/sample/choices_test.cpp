// Both samplers play a strategy. Every expected chance here is worked out by hand.

#include "base/text.hpp"
#include "kybos/simulate.hpp"
#include "kybos/stats.hpp"
#include "program/expression.hpp"
#include "sample/chooser.hpp"
#include "sample/sampler.hpp"
#include "sample/trace.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

constexpr double level_of_plays = 1e-6;

constexpr const char* keep_the_last = R"(r = d6;
  for again in 1..2 {
    choose move in ["keep", "roll"] rule if r == 6 then "keep" else "roll";
    if move == "keep" { break }
    r = d6
  }
  maximize r)";

// Each player takes 1 with the chance 1/4.
constexpr const char* uneven_pennies =
    "choose a in 1..2 against b in 1..2; maximize if a != b then 0 else if a == 1 then 3 else 1";

// `die` has the chances of the game's result.
void check_plays_as(const std::string& game, Play play, const std::string& die) {
  INFO(game);
  const Expression played = parse(game, {.play = play}).results().back();
  const Distribution expected = exact(die);
  CHECK(chances(distribution(played)) == chances(expected));
  for (const auto& [engine, trials] :
       {std::pair{Engine::vector, 20'000U}, {Engine::boost, 4000U}}) {
    const Tally tally = simulate(played, {trials, 1, engine});
    CHECK(chi_square(tally, expected, level_of_plays).verdict != Verdict::rejected);
  }
}

// The events of some trials.
std::string traced_game(const std::string& game, Play play = Play::best) {
  std::string events;
  for (const auto& trial : sample::trace(parse(game, {.play = play}), {30, 1}, {}))
    events += join(trial.lines, "\n") + "\n";
  return events;
}

}  // namespace

TEST_CASE("each play is played as it is defined", "[sample]") {
  check_plays_as(keep_the_last, Play::best, "d{1, 2, 3, 4:3, 5:6, 6:6}");
  check_plays_as(keep_the_last, Play::worst, "d{1:6, 2:6, 3:3, 4, 5, 6}");
  check_plays_as(keep_the_last, Play::rule, "d{1..5:25, 6:91}");
  check_plays_as(keep_the_last, Play::random, "d6");
}

TEST_CASE("a show is played by the strategy of the goal", "[sample]") {
  check_plays_as("r = d4; choose x in 0..1; maximize x * (r - 1.5); show x + 10 * r", Play::best,
                 "d{10, 21, 31, 41}");
}

TEST_CASE("handfuls are chosen in the lanes that reach them", "[sample]") {
  check_plays_as("t = 9; if d2 == 1 { choose s in subsets(pool(1, 2, 2)); t = s } maximize t",
                 Play::random, "d{0..5, 9:6}");
  check_plays_as("p = pool(2d{-1, 2}); choose s in subsets(p); maximize s", Play::best,
                 "d{0, 2:2, 4}");
}

TEST_CASE("mixtures are rolled by their weights", "[sample]") {
  check_plays_as(uneven_pennies, Play::best, "d{0:6, 1:9, 3}");
  // The opponent answers an even mixture with 2.
  check_plays_as(uneven_pennies, Play::random, "d{0, 1}");

  const Integer large = Integer(1) << 70U;
  const program::Mixture mixture{{{1}, {2}, {3}}, {large, large, 2 * large + 1}};
  const sample::Pick pick(mixture);
  sample::StreamSource source;
  source.start(1, 0);
  std::map<Value, std::uint64_t> counts;
  for (int i = 0; i < 10'000; ++i) ++counts[pick.take(source).number];
  CHECK(chi_square(Tally(counts), exact("d{1, 2, 3:2}"), level_of_plays).verdict ==
        Verdict::consistent);
}

TEST_CASE("a rule is followed only by player 1, and only where an option is open", "[sample]") {
  check_plays_as("who = d2; choose x in 1..9 by who rule d2 + 4; maximize x", Play::rule,
                 "d{1:2, 5, 6}");
  check_plays_as("who = d2; p = pool(3, 5); choose s in subsets(p) by who rule p kh1; maximize s",
                 Play::rule, "d{0, 5}");
  check_plays_as("n = d3 - 1; choose x in 1..6 where n > 0 rule 6 / n else { } maximize x",
                 Play::rule, "d{0, 3, 6}");
}

TEST_CASE("an opponent who picks at once does not see what a rule rolls", "[sample]") {
  check_plays_as("choose a in 1..2 rule d{1, 2:2} against b in 1..2; maximize a == b", Play::rule,
                 "d{0:2, 1}");
  check_plays_as(
      "n = d3; choose a in 1..2 where n > 1 rule 2 against b in 3..4 where n < 3 else { } "
      "maximize 10 * a + b",
      Play::rule, "d{0:2, 23}");
}

TEST_CASE("the lanes never take one situation for another", "[sample]") {
  // The keys grow from turn to turn, with pools of several sizes, until no table holds them.
  const Expression game = parse(R"(wrong = 0; level = 0; p = pool(d6);
    while d8 > 1 {
      level = level + d21 - 11;
      choose x in level..level + 5 rule level + size(p) % 6;
      choose kept in subsets(p) rule p kh3;
      wrong = wrong + (x != level + size(p) % 6) + (kept != p kh3);
      p = pool(kept, (d3 - 1)d6)
    }
    minimize wrong)",
                                {.play = Play::rule});
  CHECK(simulate(game, {20'000, 1}).count(0) == 20'000);
}

TEST_CASE("what is chosen does not depend on the width of the lanes", "[sample]") {
  const Control control;
  const auto program = program_to_play(parse(R"(t = 0;
    while d4 > 1 { choose x in 1..3; choose s in subsets(pool(2d6)); t = t + x + s }
    if d1000 == 1 { choose far in 40000..40003; t = t + far }
    maximize t)",
                                             {.play = Play::random}),
                                       control);
  std::vector<std::vector<Value>> results;
  for (const int bits : {16, 32, 64}) {
    std::atomic<std::uint64_t> dice = 0;
    const auto sampler = sample::lane_sampler(program, {control, dice}, bits);
    sampler->start(1, 0);
    const std::span<Value> all = results.emplace_back(7000);
    for (std::size_t batch = 0; batch < 10; ++batch) sampler->roll(all.subspan(batch * 700, 700));
  }
  CHECK(std::ranges::max(results[0]) >= 40'000);
  CHECK(results[0] == results[1]);
  CHECK(results[0] == results[2]);
}

// A player who sees the dice can always name what they add up to.
TEST_CASE("every lane takes the option for its own key, however the keys widen", "[sample]") {
  for (const std::string text :
       {"a = d4; b = d9 - 5; c = d6; if d500 == 1 { c = c + 30 } choose s in -4..50; maximize s == "
        "a + b + c",
        "a = d200; b = d200 + 300; choose s in 0..9; maximize s == (a + b) % 10",
        "a = 240 + d30; if d3 > 1 { choose s in 241..270; a = a - s } else { a = 0 } maximize a == "
        "0"}) {
    INFO(text);
    CHECK(simulate(parse(text), {300'000, 1}).count(1) == 300'000);
  }
}

TEST_CASE("rule and random play need no solution", "[sample]") {
  const auto [play, mean] = GENERATE(
      values<std::pair<Play, double>>({{Play::rule, 10'000'000}, {Play::random, 5'000'000}}));
  const Expression game = parse(R"(t = 0;
    for i in 1..20 { r = d999999; choose x in 0..1 rule 1; t = t + x * r }
    maximize max(t, 1))",
                                {.play = play});
  const TallySummary rolled =
      summarize(simulate(game, {2000, 1}, {.limits = {.work = 1e6}}), {}, level_of_plays);
  CHECK(rolled.low < mean);
  CHECK(rolled.high > mean);
}

TEST_CASE("both samplers refuse a choice that cannot be made", "[sample]") {
  const Sampling sampling{1000, 1, GENERATE(Engine::vector, Engine::boost)};
  const auto play = [&](const std::string& game) {
    return [=] { simulate(parse(game, {.play = Play::rule}), sampling); };
  };
  require_error(play("r = d6; choose x in 1..5 where x >= r rule 5; maximize x"),
                "no option is open for x at r=6");
  require_error(play("r = d6; choose x in 1..6 where x >= r rule 5; maximize x"),
                "this rule picks 5 at r=6");
}

TEST_CASE("a trace tells what each option was worth", "[sample]") {
  const auto shows = [](const std::string& events, const std::string& line) {
    INFO(events);
    CHECK(events.find(line) != std::string::npos);
  };
  shows(traced_game(keep_the_last), R"(choose move = "roll" (worth 4.25), not "keep" (worth 4))");
  shows(traced_game(keep_the_last, Play::rule), R"(choose move = "keep" by the rule)");
  shows(traced_game(keep_the_last, Play::random), "at random, from 2 options");
  shows(traced_game("choose x in 1..9; minimize x * 0.5"),
        "choose x = 1 (worth 0.5), not 2 (worth 1), 3 (worth 1.5), 4 (worth 2), 5 (worth 2.5) or 4 "
        "more");
  shows(traced_game(uneven_pennies),
        "player 2 chooses b = 2 (chance 3/4, worth 0.75), not 1 (chance 1/4, worth 0.75)");
  shows(traced_game("choose x in 1..2 where x > 2 else { } maximize x"), "no option is open for x");
}

}  // namespace kybos::test
