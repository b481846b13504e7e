// The point that a set decides the order of play fairly.

#include <fmt/format.h>

#include "commands/shared/orders_view.hpp"
#include "commands/story/point.hpp"
#include "contest/win_counts.hpp"
#include "play/choices.hpp"
#include "play/measure.hpp"
#include "play/play_orders.hpp"

namespace kybos::reports::story {

// For two dice it would only say that neither has an advantage.
std::optional<Point> turns_point(const Subject& set) {
  constexpr std::size_t most_dice = 6;
  constexpr std::size_t most_faces = 1000;
  const auto is_large = [](const Study::Roll& roll) { return roll.exact.size() > most_faces; };
  if (set.size() < 3 || set.size() > most_dice || std::ranges::any_of(set.study.rolls, is_large))
    return {};
  const Turns turns = turns_of(set.study.set(), set.control);
  if (!turns.first_fair || turns.tied != 0 || turns.error != 0) return {};

  const Rational share = turns.places(0, 0);
  const Sampling sampling = set.further_sampling(set.size() * set.size());
  const PlayedOrders played = play_orders(set.study.set(), false, sampling, set.control);
  Point point{
      .kind = "turns",
      .heading = "a fair way to choose who goes first",
      .sentences = {fmt::format("When {} players each roll one of these dice, there is never a "
                                "tie, and each rolls highest 1 time in {}.",
                                number_word(set.size()), set.size()),
                    turns.order_fair == true
                        ? "Every order of the players is equally likely too, so one roll "
                          "settles the whole order of play."
                    : turns.place_fair
                        ? "Every later place is shared equally too, though some orders of "
                          "the players are likelier than others."
                        : "The later places are not shared equally."},
      .rolled = {evidence_table("going first")}};
  point.pictures = {add_chart(point, places_chart(set.study.set(), turns).at(0))};
  for (std::size_t die = 0; die < set.size(); ++die)
    point.rolled.table.rows.push_back(evidence_row(
        set.name(die), share, estimate_of({.outcome = 0}, played.places[die], set.alpha)));
  point.follow = [=] {
    const auto chances = turns.places.row(0);
    const Trials trials = [&](const Sampling& some) {
      return play_orders(set.study.set(), false, some, set.control).places[0];
    };
    return measurement_of({fmt::format("How often {} goes first", set.name(0)), 0},
                          distribution_of({chances.begin(), chances.end()}), played.places[0],
                          trials, sampling, set.alpha);
  };
  return point;
}

}  // namespace kybos::reports::story
