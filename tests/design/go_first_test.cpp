#include <algorithm>
#include <map>
#include <numeric>

#include "base/arithmetic.hpp"
#include "kybos/search.hpp"
#include "support/support.hpp"

namespace kybos::test {
namespace {

using Owners = std::vector<std::size_t>;  // Of the values, from the highest down

Owners owners_in(const DiceSet& set) {
  std::map<Value, std::size_t, std::greater<>> by_value;
  for (std::size_t die = 0; die < set.size(); ++die) {
    for (const Outcome& face : distribution(set[die].roll())) by_value[face.value] = die;
  }
  REQUIRE(by_value.begin()->first == std::ssize(by_value));
  Owners owners;
  for (const auto& entry : by_value) owners.push_back(entry.second);
  return owners;
}

// The most by which two counts that should be equal differ. An order comes as often as it is a
// subsequence of the owners.
Value spread_of(const Owners& owners, std::size_t dice, TurnFairness fairness) {
  std::map<Owners, Value> counts;
  Owners order(dice);
  std::iota(order.begin(), order.end(), 0);
  do {
    std::vector<Value> ways(dice + 1);
    ways[0] = 1;
    for (const std::size_t owner : owners) {
      const auto place = std::ranges::find(order, owner) - order.begin();
      ways[place + 1] += ways[place];
    }
    if (fairness == TurnFairness::order) counts[order] = ways.back();
    if (fairness == TurnFairness::first) counts[{order[0]}] += ways.back();
    for (std::size_t place = 0; fairness == TurnFairness::place && place < dice; ++place)
      counts[{order[place], place}] += ways.back();
  } while (std::ranges::next_permutation(order).found);
  const auto [least, most] =
      std::ranges::minmax_element(counts, {}, [](auto& each) { return each.second; });
  return most->second - least->second;
}

void check_found(const GoFirstSearch& search) {
  INFO(search.dice << " dice, " << search.faces << " faces, seed " << search.seed);
  const GoFirstResult result = search_go_first(search, {.threads = 1});
  REQUIRE(result.found());
  const Owners owners = owners_in(*result.dice);
  CHECK(owners.size() == search.dice * search.faces);
  CHECK(spread_of(owners, search.dice, search.fairness) == 0);
}

}  // namespace

TEST_CASE("the search finds dice that are as fair as was asked", "[design]") {
  for (std::uint64_t seed = 0; seed < 5; ++seed)
    check_found({.dice = 4, .faces = 12, .seed = seed});
  for (const auto& [dice, faces] : {std::pair{2U, 2U}, {2, 50}, {3, 6}, {3, 18}, {4, 120}})
    check_found({dice, faces});
  check_found({4, 6, TurnFairness::first});
  check_found({4, 20, TurnFairness::first});
  check_found({3, 15, TurnFairness::place});
  check_found({4, 10, TurnFairness::place});
}

TEST_CASE("five d60 are place-fair, and very nearly order-fair", "[design][slow]") {
  check_found({5, 60, TurnFairness::place});
  const GoFirstResult near = search_go_first({.dice = 5, .faces = 60, .time = 2});
  REQUIRE(near.dice);
  const Value spread = spread_of(owners_in(*near.dice), 5, TurnFairness::order);
  const Rational off_by = near.deviation * power(60, 5);
  CHECK((off_by <= to_integer(spread) && to_integer(spread) <= 2 * off_by));
  CHECK(near.found() == (spread == 0));
}

TEST_CASE("impossible turn dice are refused with the reason", "[design]") {
  const auto obstacle = [](const GoFirstSearch& search) {
    const GoFirstResult result = search_go_first(search);
    CHECK((result.status == SearchStatus::impossible && !result.dice));
    return result.obstacle;
  };
  CHECK(obstacle({5, 12}).ends_with("a multiple of 30."));
  CHECK(obstacle({4, 8}).ends_with("a multiple of 6."));
  CHECK(obstacle({3, 4, TurnFairness::first}).ends_with("a multiple of 3."));
  CHECK(obstacle({4, 2, TurnFairness::first}).ends_with("once in 4."));
  CHECK(obstacle({4, 6}).starts_with("Every order"));
  require_error([] { search_go_first({7, 210}); }, "up to 6 dice", Error::Kind::limit);
  require_error([] { search_go_first({16, 16, TurnFairness::first}); }, "2^61", Error::Kind::limit);
  require_error([] { search_go_first({1, 6}); }, "from 2 to");
}

TEST_CASE("the complete search agrees with trying every word", "[design]") {
  for (const auto& [dice, faces] : {std::pair{2U, 3U}, {2, 4}, {3, 2}, {3, 3}, {4, 2}}) {
    for (const TurnFairness fairness :
         {TurnFairness::first, TurnFairness::place, TurnFairness::order}) {
      Owners owners;
      for (std::size_t die = 0; die < dice; ++die) owners.insert(owners.end(), faces, die);
      bool exists = false;
      do {
        exists = spread_of(owners, dice, fairness) == 0;
      } while (!exists && std::ranges::next_permutation(owners).found);
      CHECK(search_go_first({dice, faces, fairness}).found() == exists);
    }
  }
}

TEST_CASE("a search for turn dice resumes, and never loses ground", "[design]") {
  const Scratch scratch;
  GoFirstSearch search{.dice = 5, .faces = 30, .time = 0.3, .seed = 1, .save = scratch / "s.json"};
  const GoFirstResult first = search_go_first(search);
  REQUIRE(first.status == SearchStatus::out_of_time);
  require_error([&] { search_go_first(search); }, "unfinished search");
  search.resume = true;
  search.time = 0.01;
  CHECK(search_go_first(search).deviation <= first.deviation);
  search.fairness = TurnFairness::place;
  require_error([&] { search_go_first(search); }, "another search");
}

TEST_CASE("a stored search for turn dice still resumes", "[design]") {
  const Scratch scratch;
  std::filesystem::copy(data("stored/search-1-go-first.json"), scratch / "s.json");
  std::stop_source stop;
  stop.request_stop();
  const GoFirstResult resumed =
      search_go_first({.dice = 5, .faces = 30, .save = scratch / "s.json", .resume = true},
                      {.stop = stop.get_token()});
  CHECK(to_double(resumed.deviation) == Approx(0.0002363).margin(5e-8));
}

}  // namespace kybos::test
