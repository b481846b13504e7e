// How to pick a die when the opponent picks at the same time.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/story/point.hpp"
#include "contest/win_counts.hpp"
#include "kybos/play.hpp"
#include "play/measure.hpp"

namespace kybos::reports::story {
namespace {

constexpr std::size_t most_dice_named = 4;

std::vector<std::size_t> dice_picked(const Strategy& strategy) {
  std::vector<std::size_t> dice;
  for (std::size_t die = 0; die < strategy.size(); ++die) {
    if (strategy[die] != 0) dice.push_back(die);
  }
  return dice;
}

std::string advice_for(const Subject& set, const Strategy& strategy) {
  const std::vector<std::size_t> dice = dice_picked(strategy);
  if (dice.size() > most_dice_named) return "Pick each die at random, as often as the chart shows";
  if (dice.size() == 2 && strategy[dice[0]] == strategy[dice[1]])
    return "Toss a coin to choose between " + listing(set.names(dice));
  std::vector<std::string> shares;
  for (const std::size_t die : dice)
    shares.push_back(fmt::format("{} with chance {}", set.name(die),
                                 chance(Bounded{strategy[die], *set.study.game.strategy_error})));
  return "Pick at random, " + listing(shares);
}

std::string name_of_safe(const Subject& set, const Strategy& safe) {
  const std::vector<std::size_t> dice = dice_picked(safe);
  return dice.size() == 2 ? listing(set.names(dice), "or") + " at random" : "the safe mix";
}

Chart replies_chart(const Subject& set, const Strategy& uniform, const Strategy& safe) {
  constexpr std::size_t most_fixed = 7;
  const SolvedGame& game = set.study.game;
  NamedBars bars{"Your way of picking (and the best reply to it)", {}};
  const auto add = [&](const std::string& way, const game::Reply& reply) {
    bars.bars.push_back({reply.payoff == 0
                             ? way
                             : fmt::format("{} ({})", way, shortened(set.label(reply.column), 10)),
                         to_double(-reply.payoff), std::nullopt});
  };
  const std::size_t best_fixed = game.best_first_choices()[0];
  for (std::size_t die = 0; die < set.size(); ++die) {
    if (set.size() <= most_fixed || die == best_fixed)
      add("always " + shortened(set.label(die), 10), game.reply_to(die));
  }
  add("all equally", game::best_reply(game.payoffs.matrix, uniform));
  add(name_of_safe(set, safe), game::best_reply(game.payoffs.matrix, safe));
  return {"exploits",
          "How far ahead your opponent can get",
          "A bar is your opponent's share of wins less yours, once they know how you pick.",
          {bars}};
}

// A row of evidence. `key` tells its rolls from those of other rows.
Cells against_best_reply(const Subject& set, const std::string& name, const Strategy& strategy,
                         std::uint64_t key) {
  const game::Reply reply = game::best_reply(set.study.game.payoffs.matrix, strategy);
  const Player player{set.study.set(), strategy};
  const Player opponent{{"reply", {set.study.set()[reply.column]}}, {1}};
  const Tally played = play(player, opponent, {}, set.further_sampling(key), set.control);
  return evidence_row(name + " against " + set.name(reply.column), reply.payoff,
                      estimate_of({.outcome = 1, .minus = -1}, played, set.alpha));
}

}  // namespace

// There is nothing to learn if some die is safe by itself, or if picking all equally often is.
// Nor can anyone learn a mix of dozens of dice.
std::optional<Point> game_point(const Subject& set) {
  const SolvedGame& game = set.study.game;
  if (set.study.is_sampled() || !game.strategy_error || !unbeaten_dice(set.wins()).empty())
    return {};
  const Strategy uniform(set.size(), fraction(1, to_integer(set.size())));
  const game::Reply to_uniform = game::best_reply(game.payoffs.matrix, uniform);
  if (to_uniform.payoff + game.error >= game.solution.value) return {};
  const Strategy safe = std::ranges::min(
      game.solution.row, {}, [](const Strategy& each) { return dice_picked(each).size(); });

  Point point{
      .kind = "game",
      .heading = "how to play when both pick at once",
      .sentences = {fmt::format("If you always pick the same die, your opponent will learn to beat "
                                "it, and even picking all {} equally often loses to {}.",
                                number_word(set.size()), set.name(to_uniform.column)),
                    advice_for(set, safe) + ", and in the long run nobody can get ahead of you."},
      .rolled = {evidence_table("wins less losses of")}};
  point.rolled.table.rows = {against_best_reply(set, "all equally", uniform, 0),
                             against_best_reply(set, name_of_safe(set, safe), safe, 1)};
  point.pictures = {add_chart(point, replies_chart(set, uniform, safe)), {"strategies"}};
  if (dice_picked(safe).size() > most_dice_named) std::ranges::reverse(point.pictures);
  return point;
}

}  // namespace kybos::reports::story
