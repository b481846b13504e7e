// Dice that beat each other in a circle, and circles that turn round when each die is rolled twice.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/story/point.hpp"
#include "contest/win_counts.hpp"
#include "report/charts.hpp"

namespace kybos::reports::story {
namespace {

constexpr std::size_t most_in_ring = 8;

Chart ring_chart(const Subject& set, const Cycle& cycle) {
  DiceDiagram ring{DiceDiagram::Layout::ring};
  bool has_ties = false;
  for (const Pair& link : links_of(cycle)) {
    const Duel chances = set.chances(link);
    ring.dice.push_back(set.box(link.first));
    ring.labels.push_back(wins_label(chances));
    has_ties = has_ties || chances.tie != 0;
  }
  return {"cycle",
          "Each die beats the next",
          fmt::format("An arrow points from the winner to the loser, and says how often it wins{}.",
                      has_ties ? " and loses. The other rolls are ties" : ""),
          {ring}};
}

std::vector<Picture> add_winner_grids(Point& point, const Subject& set,
                                      const std::vector<Pair>& links) {
  constexpr std::size_t most_faces_read = 20;
  std::vector<Picture> grids;
  for (std::size_t i = 0; i < std::min(links.size(), most_in_ring); ++i) {
    const auto winner = set.faces(links[i].first);
    const auto loser = set.faces(links[i].second);
    if (!winner || !loser) continue;
    grids.push_back(add_chart(point, winner_grid(fmt::format("faces_{}", i + 1), *winner, *loser)));
    // Grids that are too fine to count all look alike.
    if (winner->faces.size() > most_faces_read) break;
  }
  return grids;
}

std::string margin_sentence(const Subject& set, const std::vector<Pair>& links) {
  const Duel weakest = set.chances(
      std::ranges::min(links, {}, [&](const Pair& link) { return edge_of(set.chances(link)); }));
  const bool are_alike =
      std::ranges::all_of(links, [&](const Pair& link) { return set.chances(link) == weakest; });
  const std::string margin =
      fmt::format("{} {}", are_alike ? "Each winner" : "Even in the closest pair, the winner",
                  wins_phrase(weakest));
  if (!unbeaten_dice(set.wins()).empty()) return margin + ".";
  return fmt::format(
      "{}{}, so it pays to let your opponent pick first.", margin,
      links.size() < set.size() ? ", and every other die loses to some die too" : "");
}

std::vector<Pair> turned_round(std::vector<Pair> links) {
  std::ranges::reverse(links);
  for (auto& [winner, loser] : links) std::swap(winner, loser);
  return links;
}

// The pairs whose winner with one die loses with two.
std::vector<Pair> flipped_pairs(const Study& study) {
  std::vector<Pair> pairs;
  for (std::size_t a = 0; a < study.simulated.size(); ++a) {
    for (std::size_t b = 0; b < study.simulated.size(); ++b) {
      if (study.one_die.wins.beats(a, b) && study.two_dice.wins.beats(b, a))
        pairs.emplace_back(a, b);
    }
  }
  return pairs;
}

Chart one_and_two_chart(const Subject& set, Pair pair) {
  std::vector<std::pair<std::string, Duel>> both;
  for (const Duels* duels : {&set.study.one_die, &set.study.two_dice})
    both.emplace_back(describe(duels->match), duels->wins.duel(pair.first, pair.second));
  return {"one_and_two",
          fmt::format("{} against {}", set.name(pair.first), set.name(pair.second)),
          "The same two dice, with another winner.",
          {duel_bars(set.name(pair.first), set.name(pair.second), both)}};
}

}  // namespace

std::optional<Point> cycle_point(const Subject& set) {
  const auto& cycle = set.study.structure.strongest;
  if (!cycle) return {};
  const std::vector<Pair> links = links_of(*cycle);
  Point point{.kind = "cycle",
              .heading = unbeaten_dice(set.wins()).empty()
                             ? "no die is the best"
                             : "some dice beat each other in a circle",
              .sentences = {set.chain(links, "and yet") + ".", margin_sentence(set, links)},
              .rolled = {evidence_table("wins of")},
              .follow = [set, links] { return set.follow(set.study.one_die, links[0]); }};
  set.add_rolled(point.rolled, set.study.one_die, links);
  point.pictures = {links.size() <= most_in_ring ? add_chart(point, ring_chart(set, *cycle))
                                                 : Picture{"matrix"}};
  const std::vector<Picture> grids = add_winner_grids(point, set, links);
  if (grids.empty()) return point;
  point.pictures.push_back(grids[0]);
  if (grids.size() > 1)
    point.more.push_back(
        {.heading = "Why each die beats the next",
         .view = {.lead = {"To compare two dice, set every face of one against every face of the "
                           "other, and count the squares. A narrow win counts as much as a wide "
                           "one, so a die can waste its high faces on one opponent and make the "
                           "most of them against another."}},
         .pictures = {grids.begin() + 1, grids.end()}});
  return point;
}

std::optional<Point> reversal_point(const Subject& set) {
  const Study& study = set.study;
  if (study.is_sampled()) return {};
  const std::vector<Pair> flipped = flipped_pairs(study);
  if (flipped.empty()) return {};
  const auto cycle = study.reversed_cycle();
  const std::vector<Pair> links = cycle ? links_of(*cycle) : flipped;
  const auto [winner, loser] = links[0];
  Point point{
      .kind = "reversal",
      .rolled = {evidence_table("wins of")},
      .follow = [set, pair = Pair{loser, winner}] { return set.follow(set.study.two_dice, pair); }};
  if (cycle) {
    point.heading = fmt::format("with two dice each, {} circle turns round",
                                study.structure.cycles.size() == 1 ? "the" : "a");
    point.sentences = {
        fmt::format("With one die each, {}.", set.chain(links_of(*cycle), "and")),
        fmt::format("Roll each die twice and add, and it is the other way round: {}.",
                    set.chain(turned_round(links_of(*cycle)), "and"))};
  } else {
    point.heading = flipped.size() == 1 ? "with two dice each, a winner changes"
                                        : "with two dice each, some winners change";
    point.sentences = {
        fmt::format("With one die each, {} beats {}: it {}.", set.name(winner), set.name(loser),
                    wins_phrase(set.chances(links[0]))),
        fmt::format("Roll each die twice and add, and {} comes out ahead instead: it {}.",
                    set.name(loser), wins_phrase(study.two_dice.wins.duel(loser, winner)))};
  }
  point.pictures = {{"arrows"}, add_chart(point, one_and_two_chart(set, links[0]))};
  set.add_rolled(point.rolled, study.one_die, links);
  set.add_rolled(point.rolled, study.two_dice, turned_round(links));
  point.more.push_back(
      {.rank = Passage::Rank::section,
       .heading = "With still more dice",
       .view = {.lead = {fmt::format(
                    "With two dice each, the winner changes in {} of {}. The chart goes on to ten "
                    "dice each. A die's edge is its share of wins less its share of losses.",
                    grouped(flipped.size()), counted(set.size() * (set.size() - 1) / 2, "pair"))}},
       .pictures = {{"dice"}}});
  return point;
}

}  // namespace kybos::reports::story
