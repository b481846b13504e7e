#include "kybos/play.hpp"
#include "kybos/catalog.hpp"
#include "play/choices.hpp"
#include "play/play_contest.hpp"
#include "support/support.hpp"

namespace kybos::test {

TEST_CASE("matches that are played out fit the reference", "[play]") {
  const auto rows = rows_of("duels.csv");
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& row = rows[i];
    const Duel expected{Rational(row.at("win")), Rational(row.at("tie")), Rational(row.at("loss"))};
    const Tally played =
        play(parse(row.at("set") + "." + row.at("a")), parse(row.at("set") + "." + row.at("b")),
             {std::stol(row.at("dice")), std::stol(row.at("rounds"))}, {50'000, i});
    REQUIRE(chi_square(played, distribution(expected), 1e-4 / double(rows.size())).verdict ==
            Verdict::consistent);
  }
}

TEST_CASE("a player keeps the chosen die for the whole match", "[play]") {
  const Player either{{"either", {{"low", std::vector<Value>{0}}, {"high", std::vector<Value>{2}}}},
                      {Rational(1, 4), Rational(3, 4)}};
  const Player steady{{"steady", {{"one", std::vector<Value>{1}}}}, {1}};
  const Duel expected{Rational(3, 4), 0, Rational(1, 4)};
  CHECK(duel(either, steady, {.rounds = 10}) == expected);
  for (const Value rounds : {1, 10})
    CHECK(chi_square(play(either, steady, {.rounds = rounds}, {100'000, 1}), distribution(expected))
              .verdict == Verdict::consistent);
}

TEST_CASE("a contest that is played out fits its closed form", "[play]") {
  // Of three coins, one alone shows heads with chance 1/8.
  const DiceSet coins("coins", {{"a", parse("d2")}, {"b", parse("d2")}, {"c", parse("d2")}});
  CHECK(chi_square(play_contest(coins, {}, {200'000, 1}, {}), exact("d{0..2,3:5}")).verdict ==
        Verdict::consistent);
  CHECK(chi_square(play_contest(coins, {{.rounds = 2}, true}, {200'000, 1}, {}),
                   exact("d{0..2:11,3:31}"))
            .verdict == Verdict::consistent);
  const DiceSet fixed("fixed", {{"a", parse("2")}, {"b", parse("1")}, {"c", parse("3")}});
  CHECK(play_contest(fixed, {.lowest = true}, {10}, {}).count(1) == 10);
  CHECK(play_contest(fixed, {}, {10}, {}).count(2) == 10);
}

}  // namespace kybos::test
