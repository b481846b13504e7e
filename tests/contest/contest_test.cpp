#include "kybos/contest.hpp"

#include <numeric>
#include <random>

#include "kybos/catalog.hpp"
#include "kybos/construct.hpp"
#include "kybos/tournament.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

using Faces = std::vector<std::vector<Value>>;

Faces random_faces(std::mt19937& random, std::size_t dice, std::size_t most_faces, Value values) {
  Faces faces(dice);
  for (auto& die : faces) {
    die.resize(most_faces - random() % 2);
    for (Value& face : die) face = static_cast<Value>(random() % values) - 2;
  }
  return faces;
}

DiceSet set_from(const Faces& faces) {
  std::vector<Die> dice;
  for (const auto& die : faces) dice.emplace_back(std::to_string(dice.size()), die);
  return {"random", dice};
}

// The weakest link of every cycle, by trying every path.
void brute_cycles(const WinMatrix& wins, std::vector<std::size_t> path, const Rational& least,
                  std::vector<Rational>& found) {
  for (std::size_t next = path[0]; next < wins.rows(); ++next) {
    if (!wins.beats(path.back(), next)) continue;
    const Rational with = std::min(least, wins.duel(path.back(), next).win);
    if (next == path[0]) found.push_back(with);
    if (std::ranges::count(path, next) > 0) continue;
    path.push_back(next);
    brute_cycles(wins, path, with, found);
    path.pop_back();
  }
}

// Every way in which the rounds can fall.
std::vector<Share> brute_contest(const Faces& faces, Value rounds, bool lowest) {
  std::size_t ways = 1;
  for (std::size_t i = 0; i < rounds * faces.size(); ++i) ways *= faces[i % faces.size()].size();
  std::vector<Share> shares(faces.size());
  for (std::size_t way = 0; way < ways; ++way) {
    std::vector<Value> won(faces.size());
    std::vector<Value> rolls(faces.size());
    for (std::size_t rest = way, round = 0; Value(round) < rounds; ++round) {
      for (std::size_t die = 0; die < faces.size(); rest /= faces[die++].size())
        rolls[die] = faces[die][rest % faces[die].size()] * (lowest ? -1 : 1);
      if (std::ranges::count(rolls, std::ranges::max(rolls)) == 1)
        ++won[std::ranges::max_element(rolls) - rolls.begin()];
    }
    const auto& scores = rounds == 1 ? rolls : won;
    const auto leaders = std::ranges::count(scores, std::ranges::max(scores));
    for (std::size_t die = 0; die < faces.size(); ++die) {
      if (scores[die] < std::ranges::max(scores)) continue;
      shares[die].shared += fraction(1, ways * leaders);
      shares[die].outright += fraction(leaders == 1 ? 1 : 0, ways);
    }
  }
  return shares;
}

}  // namespace

TEST_CASE("every reference duel is exact", "[contest]") {
  for (const auto& row : rows_of("duels.csv")) {
    const DiceSet set = catalog(row.at("set"));
    const Match match{std::stol(row.at("dice")), std::stol(row.at("rounds"))};
    const std::size_t a = set.index(row.at("a"));
    const std::size_t b = set.index(row.at("b"));
    const Duel expected{Rational(row.at("win")), Rational(row.at("tie")), Rational(row.at("loss"))};
    INFO(row.at("set") << " " << row.at("a") << " " << row.at("b"));
    const WinMatrix wins = win_matrix(set, match);
    REQUIRE(wins.duel(a, b) == expected);
    REQUIRE(wins.duel(b, a) == expected.reversed());
    REQUIRE(RationalMatrix(wins.win() + wins.tie() + wins.loss())(Eigen::Index(a),
                                                                  Eigen::Index(b)) == 1);
    if (match.rounds == 1) REQUIRE(win_matrices(set, 3)[match.dice - 1].duel(a, b) == expected);
  }
  // Too many ways for one machine word.
  CHECK(duel(parse("d{1:1e20,3:1e20}"), parse("d3")) ==
        Duel{Rational(1, 3), Rational(1, 3), Rational(1, 3)});
}

TEST_CASE("Rowett's cycle reverses with two dice", "[contest]") {
  const auto found = flips(win_matrices(catalog("rowett"), 2));
  REQUIRE(found.size() == 3);
  CHECK((found[0].winner == 0U && found[1].winner == 2U && found[2].winner == 1U));
}

TEST_CASE("Miwin's dice are a cycle by margin but not by majority", "[contest]") {
  const WinMatrix wins = win_matrix(catalog("miwin"));
  CHECK(structure(wins).strongest->least_win == Rational(17, 36));
  CHECK(structure(wins, Rule::majority).transitive);
  CHECK(!duel(parse("efron.B"), parse("efron.D")).won(Rule::majority));
  CHECK(!win_matrix(catalog("efron")).beats(1, 3, Rule::majority));
}

TEST_CASE("exactly half is a margin but no majority", "[contest]") {
  const WinMatrix wins = win_matrix({"half", {{"a", parse("d2")}, {"b", parse("1")}}});
  REQUIRE(wins.duel(0, 1) == Duel{Rational(1, 2), Rational(1, 2), 0});
  CHECK((wins.beats(0, 1) && wins.duel(0, 1).won()));
  CHECK((!wins.beats(0, 1, Rule::majority) && !wins.duel(0, 1).won(Rule::majority)));
}

TEST_CASE("cycles agree with brute force", "[contest]") {
  std::mt19937 random(1);
  int cyclic = 0;
  for (int run = 0; run < 400; ++run) {
    Faces faces = random_faces(random, 6, 4, 12);
    for (auto& die : faces) die.push_back(20 - std::accumulate(die.begin(), die.end(), Value{0}));
    const WinMatrix wins = win_matrix(set_from(faces));
    std::vector<Rational> links;
    for (std::size_t start = 0; start < 6; ++start) brute_cycles(wins, {start}, 1, links);
    const Structure found = structure(wins);
    REQUIRE(found.cycles.size() == links.size());
    REQUIRE(found.three_cycles ==
            std::size_t(std::ranges::count(found.cycles, 3U,
                                           [](const Cycle& cycle) { return cycle.dice.size(); })));
    if (links.empty()) continue;
    REQUIRE(found.strongest->least_win == std::ranges::max(links));
    ++cyclic;
  }
  CHECK(cyclic > 20);
  const Structure large = structure(win_matrix(construct_paley(67)));
  CHECK((large.three_cycles == 67 * (67 * 67 - 1) / 24 && !large.complete));
}

TEST_CASE("Oskar's dice answer every pair, and Grime's all but one", "[contest]") {
  std::string replies;
  for (const Answer& answer : answers(catalog("oskar")))
    replies += static_cast<char>('A' + answer.die.value());
  CHECK(replies == "GFGDDFAGAEEBABFCBCDCE");
  const auto grime = answers(catalog("grime"), {.dice = {1, 2}});
  for (const Answer& answer : grime)
    CHECK(answer.die.has_value() == (answer.opponents != std::vector<std::size_t>{0, 3}));
  CHECK(coverage(catalog("grime"), {.dice = {1, 2}}).answered == 9);
}

TEST_CASE("counting answers agrees with listing them", "[contest]") {
  std::mt19937 random(2);
  for (const DiceSet& set :
       {construct_paley(11), construct_munoz_perera(8), set_from(random_faces(random, 9, 4, 9)),
        set_from(random_faces(random, 70, 4, 30))}) {
    for (std::size_t opponents = 1; opponents <= (set.size() > 20 ? 2 : 5); ++opponents) {
      const CounterOptions options{opponents, {1, 2}};
      const auto listed = answers(set, options);
      const Coverage counted = coverage(set, options);
      CHECK(counted.choices == listed.size());
      CHECK(counted.answered == std::ranges::count_if(listed, [](const Answer& answer) {
              return answer.die.has_value();
            }));
    }
  }
}

TEST_CASE("contests agree with brute force", "[contest]") {
  std::mt19937 random(3);
  for (int run = 0; run < 60; ++run) {
    const Value rounds = 1 + run % 3;
    const Faces faces = random_faces(random, rounds == 1 ? 1 + run % 5 : 3, rounds == 3 ? 2 : 3, 4);
    const auto expected = brute_contest(faces, rounds, run % 2 == 0);
    const auto found = contest(set_from(faces), {{.rounds = rounds}, run % 2 == 0});
    for (std::size_t die = 0; die < faces.size(); ++die)
      REQUIRE((found[die].outright == expected[die].outright &&
               found[die].shared == expected[die].shared));
  }
}

TEST_CASE("Oskar's answer is not the likeliest highest for 8 of the 21 pairs", "[contest]") {
  const DiceSet set = catalog("oskar");
  CHECK(std::ranges::count_if(answers(set), [&](const Answer& answer) {
          const auto shares = contest(
              {"three", {set[*answer.die], set[answer.opponents[0]], set[answer.opponents[1]]}});
          return shares[0].outright < std::max(shares[1].outright, shares[2].outright);
        }) == 8);
}

}  // namespace kybos::test
