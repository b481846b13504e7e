// Sets that have a best die, an edge that grows in a match, and a set of one die.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/story/point.hpp"
#include "contest/win_counts.hpp"
#include "kybos/error.hpp"
#include "report/charts.hpp"
#include "values/tail.hpp"

namespace kybos::reports::story {
namespace {

// A die against each of the others, from the one that does best against it.
std::vector<Pair> against_rivals(const Subject& set, std::size_t die) {
  std::vector<std::pair<Rational, std::size_t>> rivals;
  for (std::size_t other = 0; other < set.size(); ++other) {
    if (other != die) rivals.emplace_back(edge_of(set.chances({die, other})), other);
  }
  std::ranges::sort(rivals);
  std::vector<Pair> pairs;
  for (const auto& [edge, other] : rivals) pairs.emplace_back(die, other);
  return pairs;
}

Chart rivals_chart(const Subject& set, const std::vector<Pair>& pairs) {
  constexpr std::size_t most_bars = 5;
  const std::string best = set.name(pairs[0].first);
  std::vector<std::pair<std::string, Duel>> duels;
  for (std::size_t i = 0; i < std::min(pairs.size(), most_bars); ++i)
    duels.emplace_back("against " + set.name(pairs[i].second), set.chances(pairs[i]));
  return {"rivals",
          best + (pairs.size() > most_bars ? " against its closest rivals"
                  : pairs.size() > 1       ? " against each of the others"
                                           : " against " + set.name(pairs[0].second)),
          "Each bar stands for all the rolls of one pair.",
          {duel_bars(best, pairs.size() == 1 ? set.name(pairs[0].second) : "the other", duels)}};
}

void tell_of_champion(Point& point, const Subject& set, Pair closest) {
  const auto [best, rival] = closest;
  const std::string wins = wins_phrase(set.chances(closest));
  point.heading = set.size() == 2 ? "one die beats the other" : "one die beats all the others";
  point.sentences = {
      set.size() == 2
          ? fmt::format("{} beats {}: it {}.", set.name(best), set.name(rival), wins)
          : fmt::format("{} beats every other die, and in its closest duel, with {}, it {}.",
                        set.name(best), set.name(rival), wins),
      "So whoever picks first has the advantage."};
  if (set.study.is_sampled()) return;
  const auto mean = [&](std::size_t die) { return set.study.rolls[die].exact.bounded_mean(); };
  std::size_t highest = best;
  for (std::size_t die = 0; die < set.size(); ++die) {
    if (!mean(die) || !mean(highest)) return;
    if (mean(die)->low() > mean(highest)->high()) highest = die;
  }
  if (highest == best) return;
  point.heading = "the best die does not have the highest average";
  point.sentences[1] = fmt::format(
      "Yet it averages {}, and {} averages {}: what counts is how often a die is higher, not by "
      "how much.",
      rounded(*mean(best)), set.name(highest), rounded(*mean(highest)));
}

// The smallest edge of the strongest cycle or, without one, of the set.
std::optional<Pair> closest_win(const Subject& set) {
  std::vector<Pair> pairs;
  for (std::size_t a = 0; a < set.size(); ++a) {
    for (std::size_t b = 0; b < set.size(); ++b) {
      if (set.wins().beats(a, b)) pairs.emplace_back(a, b);
    }
  }
  if (const auto& cycle = set.study.structure.strongest) pairs = links_of(*cycle);
  if (pairs.empty()) return {};
  return std::ranges::min(pairs, {}, [&](const Pair& pair) { return edge_of(set.chances(pair)); });
}

Chart matches_chart(const Subject& set, Pair pair) {
  const auto [a, b] = pair;
  std::vector<std::pair<std::string, Duel>> duels{
      {"one round", set.chances(pair)},
      {"a match of 10 rounds", set.study.ten_rounds.wins.duel(a, b)}};
  try {
    const DiceSet& dice = set.study.set();
    duels.emplace_back("a match of 100 rounds",
                       duel(dice[a].roll(), dice[b].roll(), {.rounds = 100}, set.control));
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;  // Nobody asked for so long a match.
  }
  return {"matches",
          fmt::format("{} against {}, in longer matches", set.name(a), set.name(b)),
          "Whoever wins more rounds wins the match.",
          {duel_bars(set.name(a), set.name(b), duels)}};
}

}  // namespace

std::optional<Point> ranking_point(const Subject& set) {
  const std::vector<std::size_t> unbeaten = unbeaten_dice(set.wins());
  if (set.size() == 1 || unbeaten.empty()) return {};
  const std::vector<Pair> pairs = against_rivals(set, unbeaten[0]);
  Point point{.kind = "ranking", .rolled = {evidence_table("wins of")}, .follow = [set, pairs] {
                return set.follow(set.study.one_die, pairs[0]);
              }};
  if (set.chances(pairs[0]).won()) {
    tell_of_champion(point, set, pairs[0]);
  } else if (unbeaten.size() == set.size()) {
    point.heading = "no die has an advantage";
    point.sentences = {"Whichever two of these dice meet, each wins exactly as often as it loses.",
                       "So it makes no difference who picks first."};
  } else {
    point.heading =
        unbeaten.size() == 1 ? "one die cannot be beaten" : "some dice cannot be beaten";
    point.sentences = {
        fmt::format("No die beats {}.", listing(set.names(unbeaten), "or")),
        fmt::format("If you take {}, your opponent can at best break even, as with {}.",
                    set.name(unbeaten[0]), set.name(pairs[0].second))};
  }
  point.pictures = {add_chart(point, rivals_chart(set, pairs))};
  const auto best = set.faces(pairs[0].first);
  const auto rival = set.faces(pairs[0].second);
  if (best && rival)
    point.pictures.push_back(add_chart(point, winner_grid("rival", *best, *rival)));
  set.add_rolled(point.rolled, set.study.one_die, pairs);
  return point;
}

// An edge of a quarter or more is plain to see without a match, and one that stays below 1% is
// never seen.
std::optional<Point> rounds_point(const Subject& set) {
  const auto pair = set.study.is_sampled() ? std::nullopt : closest_win(set);
  if (!pair || edge_of(set.chances(*pair)) >= Rational(1, 4)) return {};
  const Duel once = set.chances(*pair);
  const Duel match = set.study.ten_rounds.wins.duel(pair->first, pair->second);
  if (edge_of(match) <= edge_of(once) || edge_of(match) < Rational(1, 100)) return {};
  Point point{
      .kind = "rounds",
      .heading = "a small edge grows over ten rounds",
      .sentences = {fmt::format("{} beats {} in {} of single rolls and loses {}, which could pass "
                                "for luck.",
                                set.name(pair->first), set.name(pair->second), percent_of(once.win),
                                percent_of(once.loss)),
                    fmt::format(
                        "In matches of ten rounds it wins {} and loses {}, so its edge, the "
                        "gap between the two, grows from {} to {}.",
                        percent_of(match.win), percent_of(match.loss), percent_of(edge_of(once)),
                        percent_of(edge_of(match)))},
      .rolled = {evidence_table("wins of")},
      .follow = [set, pair] { return set.follow(set.study.ten_rounds, *pair); }};
  point.pictures = {add_chart(point, matches_chart(set, *pair)), {"rounds"}};
  for (const Duels* duels : {&set.study.one_die, &set.study.ten_rounds})
    set.add_rolled(point.rolled, *duels, {*pair, {pair->second, pair->first}});
  return point;
}

std::optional<Point> lone_die_point(const Subject& set) {
  if (set.size() > 1) return {};
  const Study::Roll& roll = set.study.rolls[0];
  const Distribution& exact = roll.exact;
  const std::optional<Bounded> mean = exact.bounded_mean();
  const auto [low, high] = listed_range(exact);
  const Distribution codes = exact.numerators();
  const bool is_whole = codes.known_quantile(0) == low && codes.known_quantile(1) == high;
  const auto text = [&](Value face) { return roll.die.roll().outcome_text(face); };
  const std::string range =
      exact.size() == 1 && is_whole
          ? fmt::format("always shows {}", text(low))
          : fmt::format("rolls from {} to {}{}{}", text(low), text(high),
                        is_whole ? "" : " or beyond",
                        mean ? fmt::format(", and {} on average", rounded(*mean)) : "");
  return Point{.kind = "die",
               .heading = "what one die rolls",
               .sentences = {fmt::format("The die {} {}.", set.name(0), range),
                             "The set has no other die to compare it with."},
               .pictures = {{"fit"}},
               .rolled = {evidence_table("outcome", roll, set.alpha)},
               .follow = [set, &roll] { return follow_likeliest(roll, set); }};
}

}  // namespace kybos::reports::story
