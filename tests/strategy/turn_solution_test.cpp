#include "strategy/turn_solution.hpp"

#include <fmt/format.h>

#include <numeric>

#include "kybos/decisions.hpp"
#include "kybos/simulate.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "strategy/model_solver.hpp"
#include "support/bounds.hpp"

namespace kybos::test {
namespace {

using strategy::Solution;

program::Program game_under(const std::string& text, Play play) {
  return under_play(*program_of(parse(text).results()[0]), play);
}

std::shared_ptr<const Solution> by_turns(const std::string& text, Play play = Play::best,
                                         const Control& control = {}) {
  Budget budget(control);
  return strategy::solve_by_turns(game_under(text, play), play, budget);
}

// Three d3 with one reroll, and five boxes: one for each face, 10 for three of a kind, and the sum.
// The first three earn 7 more if they come to 8.
class SmallCard {
 public:
  explicit SmallCard(Play play) : play_(play) {}

  Rational value(unsigned used = 0, int upper = 0) {
    if (used == 31) return upper >= 8 ? 7 : 0;
    const auto known = values_.find({used, upper});
    if (known != values_.end()) return known->second;
    std::map<Counts, Rational> scored;
    for (const Counts& hand : all_hands()) {
      std::vector<Rational> boxes;
      for (int box = 0; box < 5; ++box) {
        const int points = box < 3    ? (box + 1) * hand[box]
                           : box == 3 ? 10 * (std::ranges::max(hand) == 3)
                                      : hand[0] + 2 * hand[1] + 3 * hand[2];
        if ((used >> box & 1U) == 0)
          boxes.emplace_back(points + value(used | 1U << box, upper + (box < 3 ? points : 0)));
      }
      scored[hand] = picked(boxes);
    }
    std::map<Counts, Rational> thrown;
    for (const Counts& hand : all_hands()) {
      std::vector<Rational> keeps;
      for (int i = 0; i < 64; ++i) {
        const Counts kept{i % 4, i / 4 % 4, i / 16};
        if (std::ranges::equal(kept, hand, std::less_equal{}))
          keeps.push_back(rolled(kept, scored));
      }
      thrown[hand] = picked(keeps);
    }
    return values_[{used, upper}] = rolled({}, thrown);
  }

 private:
  using Counts = std::array<int, 3>;

  static std::vector<Counts> all_hands() {
    std::vector<Counts> hands;
    for (int ones = 0; ones <= 3; ++ones) {
      for (int twos = 0; ones + twos <= 3; ++twos) hands.push_back({ones, twos, 3 - ones - twos});
    }
    return hands;
  }

  static Rational rolled(Counts kept, const std::map<Counts, Rational>& then) {
    if (then.contains(kept)) return then.at(kept);
    Rational sum;
    for (int& count : kept) {
      ++count;
      sum += rolled(kept, then);
      --count;
    }
    return sum / 3;
  }

  [[nodiscard]] Rational picked(const std::vector<Rational>& options) const {
    if (play_ == Play::best) return std::ranges::max(options);
    if (play_ == Play::worst) return std::ranges::min(options);
    Rational sum;
    for (const Rational& each : options) sum += each;
    return sum / to_integer(options.size());
  }

  Play play_;
  std::map<std::pair<unsigned, int>, Rational> values_;
};

// That game, around a way to keep its card.
std::string small_card(const std::string& start, const std::string& loop, const std::string& choose,
                       const std::string& fill) {
  return fmt::format(
      "def points(hand, box) {{ match box {{ 1..3: box * count(hand, box), "
      "4: 10 * (size(unique(hand)) == 1), 5: sum(hand) }} }}\n"
      "score = 0; upper = 0; {}\n{} {{\n"
      "hand = pool(3d3); choose kept in subsets(hand); hand = pool(kept, (3 - size(kept))d3);\n"
      "choose {};\n"
      "got = points(hand, box); score = score + got; if box <= 3 {{ upper = upper + got }}\n"
      "{} }}\nmaximize score + (if upper >= 8 then 7 else 0)",
      start, loop, choose, fill);
}

std::vector<std::string> small_cards() {
  const std::string flags = "used = [0:5];";
  const std::string unused = "box in 1..5 where not used[box]";
  const std::string pool = "open = pool([1..5]);";
  const std::string close = "open = without(open, box)";
  return {
      small_card(flags, "for turn in 1..5", unused, "used[box] = 1"),
      small_card(flags, "while sum(used) < 5", unused, "used[box] = 1"),
      small_card(flags + "turn = 0;", "while turn < 5", unused, "used[box] = 1; turn = turn + 1"),
      small_card(flags, "while 1", unused + " else { break }", "used[box] = 1"),
      small_card(pool, "while size(open) > 0", "box in open", close),
      small_card(pool, "for turn in 1..5", "box in 1..5 where box in open", close),
      small_card(flags + "boxes = pool([1..5]);", "for turn in 1..5",
                 "box in boxes where not used[box]", "used[box] = 1"),
      small_card(pool, "while 1", "box in open",
                 close + "; left = 0; for b in open { left = left + b } if left == 0 { break }"),
      small_card("bit = [1, 2, 4, 8, 16]; used = 0;", "while used != 31",
                 "box in 1..5 where used / bit[box] % 2 == 0", "used = used + bit[box]"),
  };
}

void check_against_stored_model(const std::string& text, Play play) {
  INFO(text << "\nunder " << name_of(play));
  const Control control;
  Budget budget(control);
  const auto stored = strategy::ModelSolver(game_under(text, play), play, budget).solve([](double) {
    return false;
  });
  const auto turns = by_turns(text, play);
  REQUIRE(turns);
  CHECK(overlap(turns->value(), stored->value()));

  std::map<std::pair<std::size_t, program::Values>, double> visits;
  turns->for_each_situation(
      [&](const strategy::Situation& each) {
        visits[{each.choice.id(), {each.key.begin(), each.key.end()}}] = each.visits;
        return true;
      },
      control);
  const auto reader = turns->reader(control);
  stored->for_each_situation(
      [&](const strategy::Situation& each) {
        const double own = visits[{each.choice.id(), {each.key.begin(), each.key.end()}}];
        REQUIRE(own == Approx(each.visits).epsilon(1e-9));
        REQUIRE(reader->decision_at(each.choice, each.key)[0].options == each.decision[0].options);
        const auto expected = stored->rate(each.choice, each.key).at(0);
        const auto found = turns->rate(each.choice, each.key).at(0);
        REQUIRE(std::ranges::equal(found, expected, [](const auto& a, const auto& b) {
          return a.option == b.option && a.probability == b.probability &&
                 overlap(a.value, b.value);
        }));
        return true;
      },
      control);
  for (const auto& [id, choice] : stored->choices()) {
    strategy::KeyPattern pattern(choice->key.size());
    const auto keys_of = [&](const Solution& solution, const program::Choice& at) {
      std::vector<program::Values> keys = solution.keys_matching(at, pattern, 1'000'000);
      std::erase_if(keys, [&](const auto& key) { return solution.rate(at, key).empty(); });
      std::ranges::sort(keys);
      return keys;
    };
    const auto all = keys_of(*stored, *choice);
    CHECK(keys_of(*turns, *choice) == all);
    if (all.empty() || pattern.empty() || choice->key[0].is_pool) continue;
    pattern[0] = program::Values{all.back()[0]};
    CHECK(keys_of(*turns, *choice) == keys_of(*stored, *choice));
  }
}

TEST_CASE("A score card is solved by turns, however it is written", "[strategy][slow]") {
  for (const Play play : {Play::best, Play::worst, Play::random}) {
    const Rational truth = SmallCard(play).value();
    for (const std::string& text : small_cards()) {
      INFO(text << "\nunder " << name_of(play));
      const auto solution = by_turns(text, play);
      REQUIRE(solution);
      CHECK(is_within(truth, solution->value(), 1e-11));
    }
  }
}

TEST_CASE("A score card has the strategy of its stored model", "[strategy][slow]") {
  for (const std::string& text : small_cards()) check_against_stored_model(text, Play::best);
}

// The value is that of precisit/yatzy-solver. A score has a deviation of 60, so the rolled mean of
// a right strategy is off by more than 4.5 standard errors once in 150,000 times.
TEST_CASE("The whole of Yahtzee is solved and played", "[strategy][slow]") {
  const Expression game = parse(content_of(data("../../examples/yahtzee-game.dice")));
  CHECK(overlap(solve(game).value(), {254.5877287, 5e-8}));
  const std::vector<Value> scores = roll(game, {.trials = 10'000, .seed = 1});
  CHECK(std::reduce(scores.begin(), scores.end(), 0.0) / 10'000 ==
        Approx(254.5877).margin(4.5 * 0.6));
}

TEST_CASE("Other games have the strategies of their stored models", "[strategy]") {
  const std::vector<std::string> games = {
      // The dice depend on the card, and a card is met after different numbers of turns.
      "left = 3; score = 0; while left > 0 { p = pool((left)d{0, 1, 4}); "
      "choose kept in subsets(p) where size(kept) > 0 rule p kl1; "
      "score = score + kept; left = left - size(kept) } minimize score",
      // So do the options.
      "open = pool([1..4]); while size(open) > 0 { r = 2d3; "
      "choose shut in subsets(open) where shut == r else { break } "
      "open = without(open, shut) } minimize sum(open)",
      "coins = 3; won = 0; for turn in 1..3 { choose bet in 0..coins rule min(coins, d2); "
      "coins = coins - bet; won = won + bet * d{0, 2.5} / (1 + coins) } maximize won",
      // Two players, and a choice after the card has changed.
      "used = [0:4]; lead = 0; player = 1; for turn in 1..4 { r = d4; "
      "choose box in 1..4 where not used[box] by player; used[box] = 1; "
      "choose again in 0..1 by player rule r < box; if again { r = d4 } "
      "lead = lead + (3 - 2 * player) * box * (r >= box); player = 3 - player } maximize lead",
      // Choices before, between and after two loops. The last keys have forgotten the card.
      "choose aim in 2..4; x = 0; for i in 1..2 { r = d3; choose s in [-1, 1]; x = x + s * r } "
      "n = 2; while n > 0 { n = n - 1; choose step in 0..1 where x + step <= 4 rule 0 "
      "else { x = 0 } x = x + step * d2 } hit = x == aim; choose last in 0..1; "
      "maximize if last then d2 - 1 else hit",
  };
  for (const std::string& text : games) {
    for (const Play play : {Play::best, Play::rule, Play::random, Play::worst})
      check_against_stored_model(text, play);
  }
}

TEST_CASE("An error in a turn counts only if a card gets to it", "[strategy]") {
  const auto game = [](int turns, const std::string& choose, const std::string& points) {
    return fmt::format(
        "used = [0:3]; score = 0; for turn in 1..{} {{ r = d3; choose box in 1..3 {}; "
        "used[box] = 1; score = score + {} }} maximize score",
        turns, choose, points);
  };
  const std::string unused = "where not used[box]";
  CHECK(is_within(9, by_turns(game(2, unused, "6 / (3 - sum(used))"))->value()));
  require_error([&] { by_turns(game(3, unused, "6 / (3 - sum(used))")); }, "divisor can be 0");
  require_error([&] { by_turns(game(4, unused, "r")); }, "no option is open for box at");
  require_error([&] { by_turns(game(3, unused, "[5, 6][sum(used)]")); }, "this index can be 3");
  require_error([&] { by_turns(game(2, unused + " rule r", "r"), Play::rule); }, "this rule picks");
}

TEST_CASE("Games that do not go by turns are left to the stored model", "[strategy]") {
  const std::string start = "x = 0; while x < 9 { ";
  const std::string goal = " } maximize x";
  CHECK(!by_turns("r = d6; choose x in 1..r; maximize x"));
  CHECK(!by_turns(start + "choose n in 1..2; x = x + n * (d3 - 1)" + goal));
  CHECK(!by_turns(start + "choose n in 1..2; x = (x + n) % 7 + 9 * (d6 == 1)" + goal));
  CHECK(!by_turns(start + "choose a in 1..2 against b in 1..2; x = x + 1 + (a == b)" + goal));
  CHECK(!by_turns(start + "choose n in 1..2; x = x + n * d6!" + goal));
  CHECK(!by_turns(start + "t = 1; while d6 > 1 { choose n in 1..2; t = t + n } x = x + t" + goal));
  CHECK(!by_turns("x = 1; while d6 > 1 { choose n in 0..1; x = x + 1 } maximize x % 3"));
}

TEST_CASE("Solving by turns obeys its control", "[strategy]") {
  const std::string text = small_cards()[0];
  CHECK(by_turns(text, Play::best, {.threads = 1})->value() ==
        by_turns(text, Play::best, {.threads = 3})->value());
  require_error([&] { by_turns(text, Play::best, {.limits = {.work = 1e5}}); }, "steps of work",
                Error::Kind::limit);
  std::stop_source stop;
  stop.request_stop();
  require_error([&] { by_turns(text, Play::best, {.stop = stop.get_token()}); }, "stopped",
                Error::Kind::stopped);
}

}  // namespace
}  // namespace kybos::test
