#include <cmath>
#include <numeric>
#include <random>
#include <set>

#include "base/arithmetic.hpp"
#include "kybos/catalog.hpp"
#include "kybos/census.hpp"
#include "kybos/construct.hpp"
#include "kybos/relabel.hpp"
#include "kybos/search.hpp"
#include "kybos/stats.hpp"
#include "kybos/tournament.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

std::vector<std::string> faces_in(const DiceSet& set) {
  std::vector<std::string> faces;
  for (const Die& die : set) faces.push_back(die.faces());
  return faces;
}

void check_relabelings(int least_sides, int most_sides) {
  for (const auto& row : rows_of("relabelings.csv")) {
    const int sides = std::stoi(row.at("sides"));
    INFO(row.at("dice") << "d" << sides);
    if (sides >= least_sides && sides <= most_sides)
      CHECK(count_relabelings(parse(row.at("dice") + "d(" + row.at("sides") + ")")) ==
            std::stoul(row.at("sets")));
  }
}

void check_censuses(int least_dice, int most_dice) {
  for (const auto& row : rows_of("census.csv")) {
    if (std::stoi(row.at("dice")) < least_dice || std::stoi(row.at("dice")) > most_dice) continue;
    const DiceKind kind{
        std::stol(row.at("faces")), std::stol(row.at("max_value")),
        row.at("sum").empty() ? std::nullopt : std::optional(std::stol(row.at("sum"))),
        row.at("rule") == "margin" ? Rule::margin : Rule::majority};
    const Census found = census(kind);
    CHECK(found.dice == std::stoi(row.at("dice")));
    CHECK(found.cycles == std::stoul(row.at("cycles")));
    if (!row.at("tied_pairs").empty()) CHECK(found.tied_pairs == std::stoul(row.at("tied_pairs")));
    if (found.cycles < 1000) CHECK(census_cycles(kind).size() == found.cycles);
  }
}

void check_paley(const DiceSet& set, Rule rule = Rule::majority) {
  const WinMatrix wins = win_matrix(set);
  std::size_t wrong = 0;
  for (std::size_t die = 0; die < set.size(); ++die) {
    for (std::size_t root = 1; root < set.size(); ++root)
      wrong += wins.beats(die, (die + root * root) % set.size(), rule) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

Pairings random_pairings(std::size_t dice, std::mt19937& random) {
  std::vector<std::string> names;
  std::vector<Pairings::Pair> pairs{{0, 1}};
  for (std::size_t b = 0; b < dice; ++b) {
    names.push_back("N" + std::to_string(b));
    for (std::size_t a = 0; a < b && b > 1; ++a) {
      if (const auto way = random() % 5; way > 0)
        pairs.push_back(way % 2 == 0 ? std::pair{a, b} : std::pair{b, a});
    }
  }
  return {names, pairs};
}

}  // namespace

TEST_CASE("relabelings match the reference", "[design]") { check_relabelings(1, 130); }
TEST_CASE("larger relabelings match the reference", "[design][slow]") {
  check_relabelings(131, 360);
}

TEST_CASE("2d6 has Sicherman's relabeling, and others with blanks or other sizes", "[design]") {
  const auto sets = relabel(parse("2d6"));
  REQUIRE(sets.size() == 2);
  CHECK(faces_in(sets[0]) == std::vector<std::string>{"1 2 3 4 5 6", "1 2 3 4 5 6"});
  CHECK(faces_in(sets[1]) == std::vector<std::string>{"1 2 2 3 3 4", "1 3 4 5 6 8"});
  CHECK(relabel(parse("2d6"), {.min_face = 0}).size() == 5);
  CHECK(relabel(parse("sicherman.A + sicherman.B")).size() == 2);
  CHECK(relabel(parse("2d6"), {.min_face = 2}).empty());
  // (1 + x)^2 takes none, one or both of the two factors 1 - x + x^2.
  const auto other_sizes = relabel(parse("2d6"), {.sides = {4, 9}});
  CHECK(std::ranges::count(other_sizes, std::vector<std::string>{"1 2 4 5", "1 2 3 3 4 5 5 6 7"},
                           faces_in) == 1);
  CHECK(other_sizes.size() == 3);
  require_error([] { relabel(parse("2d6"), {.sides = {5, 7}}); }, "multiple of 36");
  require_error([] { relabel(parse("4d6kh3")); }, "sum of plain dice");
}

TEST_CASE("censuses match the reference", "[design]") { check_censuses(1, 500); }
TEST_CASE("larger censuses match the reference", "[design][slow]") { check_censuses(501, 10'000); }

TEST_CASE("a sampled census covers the reference counts", "[design]") {
  constexpr std::uint64_t trials = 300'000;
  const auto covers = [](std::uint64_t hits, double share) {
    const Interval within = interval(hits, trials, 1e-4 / 3);
    return within.low <= share && share <= within.high;
  };
  const Census with_sum = sample_census({6, 6, 21}, trials, 5);
  CHECK(covers(with_sum.tied_pairs, 125.0 / 496));
  CHECK(covers(with_sum.cycles, 577.0 / 4960));
  CHECK(covers(sample_census({6, 6}, trials, 5).cycles, 40666 / binomial(462, 3).get_d()));
  require_error([] { census({30, 30}); }, "`trials`", Error::Kind::limit);
}

TEST_CASE("constructed dice do what was asked", "[design]") {
  CHECK(faces_in(construct_munoz_perera(3)) == std::vector<std::string>{"1 6 8", "2 4 9", "3 5 7"});
  check_paley(construct_paley(19));
  require_error([] { construct_paley(13); }, "leaves 3");
  std::mt19937 random(6);
  for (std::size_t dice = 2; dice < 12; ++dice) {
    const Pairings pairings = random_pairings(dice, random);
    for (const DiceSet& set :
         {construct_tournament(pairings), search_tournament(pairings, {.faces = 7}).dice.value()}) {
      const WinMatrix wins = win_matrix(set);
      for (const auto& [winner, loser] : pairings.pairs())
        REQUIRE(wins.beats(winner, loser, Rule::majority));
    }
  }
  for (const auto& [dice, best] :
       {std::pair{3, (std::sqrt(5) - 1) / 2}, {4, 2.0 / 3}, {10, std::sqrt(3) - 1}}) {
    CHECK(to_double(structure(win_matrix(construct_cycle(dice, 1e-9))).strongest->least_win) ==
          Approx(best).margin(1e-9).epsilon(0));
  }
}

TEST_CASE("the constructions with the fewest faces have the published numbers", "[design]") {
  const auto faces_of = [](const DiceSet& set) { return distribution(set[0].roll()).total(); };
  for (const std::size_t p : {3, 7, 11, 19, 23, 31, 47, 71}) {
    const DiceSet set = construct_fewest_paley(p);
    check_paley(set);
    CHECK(faces_of(set) == to_integer(p % 8 == 7 ? p / 2 : p));
  }
  std::mt19937 random(2);
  for (std::size_t n = 3; n <= 18; ++n) {
    // A cycle through the first three, so that one face cannot do.
    std::vector<Pairings::Pair> pairs{{0, 1}, {1, 2}, {2, 0}};
    std::vector<std::string> names{"0", "1", "2"};
    for (std::size_t a = 3; a < n; ++a) {
      names.push_back(std::to_string(a));
      for (std::size_t b = 0; b < a; ++b)
        pairs.push_back(random() % 2 == 0 ? std::pair(a, b) : std::pair(b, a));
    }
    const DiceSet set = construct_fewest({names, pairs});
    const WinMatrix wins = win_matrix(set);
    CHECK(std::ranges::all_of(pairs, [&](const auto& pair) {
      return wins.beats(pair.first, pair.second, Rule::majority);
    }));
    CHECK(faces_of(set) == to_integer(n % 2 == 1 ? n : n % 4 == 2 ? n - 1 : n + 1));
  }
  CHECK(faces_in(construct_fewest({{"a", "b", "c"}, {{2, 0}, {0, 1}}})) ==
        std::vector<std::string>{"2", "1", "3"});
  const std::vector<std::string> nine{"a", "b", "c", "d", "e", "f", "g", "h", "i"};
  CHECK(faces_of(construct_fewest({nine, {{0, 1}, {1, 2}, {2, 0}}})) == 6);
}

TEST_CASE("tuned coolings find Paley dice too, with and without a symmetry", "[design]") {
  for (const std::size_t faces : {9, 11}) {
    const TournamentSearch search{.faces = faces, .seed = 1, .sweeps = 3000, .tuned = true};
    check_paley(search_players(4, search, 31, {.threads = 1}).dice.value());
  }
}

TEST_CASE("the strongest cycles of cubes are 21/36 and 24/36", "[design]") {
  const SearchResult three = search_cycle({.dice = 3, .faces = 6});
  CHECK((three.status == SearchStatus::proved_best && three.least_win == fraction(21, 36) &&
         three.smallest_values));
  CHECK(search_cycle({.dice = 4, .faces = 6}).least_win == fraction(24, 36));
}

TEST_CASE("a search that is stopped at its first cycle claims no proof", "[design]") {
  std::stop_source stop;
  const SearchResult first = search_cycle(
      {.dice = 4, .faces = 6, .max_value = 9},
      {.stop = stop.get_token(), .progress = [&](const Progress&) { stop.request_stop(); }});
  CHECK(first.status == SearchStatus::best_found);
  CHECK((first.least_win < Rational(2, 3) && first.bound == Rational(2, 3)));
}

TEST_CASE("a searched cycle meets its constraints", "[design]") {
  const SearchResult magic =
      search_cycle({.dice = 3, .faces = 3, .max_value = 9, .distinct = true, .equal_sums = true});
  std::set<Value> values;
  for (const Die& die : magic.dice.value()) {
    const Distribution faces = distribution(die.roll());
    CHECK(faces.mean() == 5);
    for (const Outcome& face : faces) values.insert(face.value);
  }
  CHECK((values.size() == 9 && magic.least_win == Rational(5, 9)));
  const DiceSet turning =
      search_cycle({.dice = 3, .faces = 4, .max_value = 19, .primes = true, .reverses = true})
          .dice.value();
  for (std::size_t i = 0; i < 3; ++i) {
    CHECK(std::ranges::all_of(distribution(turning[i].roll()),
                              [](const Outcome& face) { return is_prime(face.value); }));
    CHECK(duel(turning[i].roll(), turning[(i + 1) % 3].roll()).won());
    CHECK(duel(turning[(i + 1) % 3].roll(), turning[i].roll(), {.dice = 2}).won());
  }
}

TEST_CASE("what is impossible is told apart from what ran out of time", "[design]") {
  for (const CycleSearch& search :
       {CycleSearch{2, 6}, CycleSearch{5, 2}, CycleSearch{3, 6, 2}, CycleSearch{3, 6, 17, true}})
    CHECK(search_cycle(search).status == SearchStatus::impossible);
  CHECK(search_players(3, {.faces = 2}).status == SearchStatus::impossible);
  const SearchResult late = search_players(5, {.faces = 3, .time = 0.1});
  CHECK((late.status == SearchStatus::out_of_time && late.wrong_pairs > 0 && late.dice));
}

TEST_CASE("the search finds dice for three and four players", "[design]") {
  check_paley(search_players(3, {.faces = 3}).dice.value());
  check_paley(search_players(3, {.faces = 6, .rule = Rule::majority}).dice.value());
  check_paley(search_players(4, {.faces = 9, .symmetry = 3}).dice.value());
  check_paley(search_players(4, {.faces = 8}, 0, {.threads = 3}).dice.value(), Rule::margin);
}

TEST_CASE("a search resumes from its checkpoint", "[design]") {
  const Scratch folder;
  const SearchResult first =
      search_players(5, {.faces = 7, .time = 0.3, .save = folder / "search.json"});
  std::stop_source stop;
  stop.request_stop();
  const TournamentSearch again{.faces = 7, .save = folder / "search.json", .resume = true};
  CHECK(faces_in(search_players(5, again, 0, {.stop = stop.get_token()}).dice.value()) ==
        faces_in(first.dice.value()));
  require_error([&] { search_players(4, again); }, "another search");
  std::filesystem::copy(data("stored/search-1.json"), folder / "old.json");
  CHECK(search_players(4, {.faces = 5, .save = folder / "old.json", .resume = true}, 0,
                       {.stop = stop.get_token()})
            .found());
  std::filesystem::copy(data("stored/search-1-tuned.json"), folder / "tuned.json");
  CHECK(search_players(5, {.faces = 7, .save = folder / "tuned.json", .resume = true}, 0,
                       {.stop = stop.get_token()})
            .wrong_pairs == 435);
}

TEST_CASE("a long relabeling reports how much of the work limit it has used", "[design]") {
  std::vector<double> shares;
  const Control control{.limits = {.work = 3.5e8}, .progress = [&](const Progress& progress) {
                          shares.push_back(progress.fraction);
                        }};
  require_error([&] { count_relabelings(parse("11d12"), {}, control); }, "Limits::work",
                Error::Kind::limit);
  REQUIRE(shares.size() == 3);
  CHECK(shares[2] == Approx(3 / 3.5).margin(0.01));
}

TEST_CASE("a new search replaces another only by force", "[design]") {
  const Scratch folder;
  const auto notes = folder.file("A beats B\n");
  require_error([&] { search_players(3, {.faces = 3, .save = notes}); }, "not a kybos-search file");
  CHECK(content_of(notes) == "A beats B\n");

  const TournamentSearch hard{.faces = 3, .time = 0.05, .save = folder / "hard.json"};
  search_players(5, hard);
  const std::string saved = content_of(hard.save);
  require_error([&] { search_players(5, hard); }, "`resume`");
  CHECK(content_of(hard.save) == saved);

  CHECK(search_players(3, {.faces = 3, .save = folder / "easy.json", .resume = true}).found());
  const std::string found = content_of(folder / "easy.json");
  TournamentSearch other{.faces = 5, .save = folder / "easy.json"};
  require_error([&] { search_players(3, other); }, "`force`", Error::Kind::io);
  CHECK(content_of(other.save) == found);
  other.force = true;
  CHECK(search_players(3, other).found());
}

TEST_CASE("the catalogue's sets for many players are Paley tournaments that answer everyone",
          "[design][slow]") {
  for (const auto& [name, opponents, faces] :
       {std::tuple{"four-player", 3U, 5}, {"five-player", 4U, 13}, {"six-player", 5U, 45}}) {
    const DiceSet set = catalog(name);
    check_paley(set);
    for (const Die& die : set) REQUIRE(distribution(die.roll()).total() == faces);
    CHECK(coverage(set, {opponents}).answered == binomial(set.size(), opponents));
  }
}

}  // namespace kybos::test
