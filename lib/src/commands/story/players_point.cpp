// Sets in which the last of several players has an answer to whatever the others pick.

#include <fmt/format.h>

#include <numeric>

#include "base/arithmetic.hpp"
#include "base/text.hpp"
#include "commands/story/point.hpp"
#include "contest/counter.hpp"

namespace kybos::reports::story {
namespace {

// Every answer is listed up to here, and past it only a few are shown.
constexpr int most_worked_out = 1000;
constexpr std::size_t most_rows = 24;

std::vector<Pair> pairs_of(const Answer& answer) {
  std::vector<Pair> pairs;
  for (const std::size_t opponent : answer.opponents)
    pairs.emplace_back(answer.die.value(), opponent);
  return pairs;
}

// Opponents who take dice 1, 2, 3 ... places apart, from the first die on.
std::vector<Answer> some_answers(const Subject& set, std::size_t opponents) {
  constexpr std::size_t most = 8;
  std::vector<Answer> found;
  for (std::size_t step = 1; step <= most && step * opponents <= set.size(); ++step) {
    std::vector<std::size_t> choice;
    for (std::size_t i = 1; i <= opponents; ++i) choice.push_back(i * step - 1);
    found.push_back(answer_to(choice, set.wins()));
  }
  return found;
}

Chart fan_chart(const Subject& set, const Answer& answer) {
  DiceDiagram fan{DiceDiagram::Layout::fan, {set.box(answer.die.value())}};
  for (const Pair& pair : pairs_of(answer)) {
    fan.dice.push_back(set.box(pair.second));
    fan.labels.push_back(wins_label(set.chances(pair)));
  }
  return {"answer",
          fmt::format("{} answers {}", set.name(answer.die.value()),
                      listing(set.names(answer.opponents))),
          "An arrow points from the winner to the loser, and says how often it wins.",
          {fan}};
}

Chart answers_chart(const Subject& set, const std::vector<Answer>& all) {
  const std::vector<std::string> names = set.study.set().names();
  GridMap map{"one opponent",
              "the other opponent",
              names,
              names,
              {set.size(), std::vector<GridMap::Square>(set.size())}};
  // Squares have no room for long names, so the dice are then numbered.
  const bool names_fit =
      std::ranges::all_of(names, [](const std::string& name) { return characters(name) <= 3; });
  for (std::size_t die = 0; die < set.size() && !names_fit; ++die) {
    map.columns[die] = std::to_string(die + 1);
    map.rows[die] = fmt::format("{}: {}", die + 1, names[die]);
  }
  for (const Answer& answer : all) {
    const std::size_t a = answer.opponents[0];
    const std::size_t b = answer.opponents[1];
    map.squares[a][b] = map.squares[b][a] = {map.columns[answer.die.value()], 0.2};
  }
  return {"answers",
          "Which die to take",
          "Find one opponent's die on the left and the other's on top. The square names a die that "
          "beats both.",
          {map}};
}

Passage answers_passage(const Subject& set, const std::vector<Answer>& listed, bool is_all) {
  const OpponentsAnswered& answered = set.study.answered;
  ShownTable table{.caption = is_all && listed.size() <= most_rows ? "" : "Some of the answers",
                   .columns = {"the opponents take", "you take", "and win at least"},
                   .styles = std::vector(3, ColumnStyle::percent)};
  const std::size_t rows = listed.size() <= most_rows ? listed.size() : most_rows / 2;
  for (std::size_t row = 0; row < rows; ++row) {
    const Answer& each = listed[row * listed.size() / rows];
    table.rows.push_back(
        cells(join(set.names(each.opponents), ", "), set.name(each.die.value()), each.least_win));
  }
  std::vector<std::string> sentences{
      fmt::format("Every choice by {} opponents was checked in exact arithmetic. {}",
                  number_word(answered.count),
                  answered.is_most ? "With one more opponent, some choices have no answer."
                                   : "The choices of one more opponent are too many to try here."),
      "The answer beats each opponent separately. It need not be the highest most often when all "
      "roll at once"};
  const std::size_t outrolled = is_all ? count_outrolled(set.study.set(), listed, set.control) : 0;
  sentences.back() += outrolled == 0 ? "."
                                     : fmt::format(": for {} of the {} choices, another die is.",
                                                   grouped(outrolled), grouped(listed.size()));
  if (!table.caption.empty())
    sentences.push_back(fmt::format("{} with {} gives the answer to every choice.",
                                    mention_command("counter"),
                                    mention("opponents", std::to_string(answered.count))));
  return {.heading = "Which die answers which opponents",
          .view = {.lead = sentences, .tables = {table}}};
}

}  // namespace

std::optional<Point> players_point(const Subject& set) {
  constexpr std::size_t most_in_grid = 16;
  const std::size_t opponents = set.study.answered.count;
  if (opponents < 2) return {};
  const Integer choices = binomial(set.size(), opponents);
  const bool is_all = choices <= most_worked_out;
  const std::vector<Answer> listed =
      is_all ? answers(set.study.set(), {opponents}, set.control) : some_answers(set, opponents);
  const Answer& example = listed[0];
  const std::vector<Pair> pairs = pairs_of(example);
  const Duel closest = set.chances(
      std::ranges::min(pairs, {}, [&](const Pair& pair) { return set.chances(pair).win; }));
  Point point{
      .kind = "players",
      .heading = "the last to pick can beat " +
                 (opponents == 2 ? "both" : "each of " + number_word(opponents)) + " opponents",
      .sentences = {fmt::format(
                        "Let {} opponents each take one of the {} dice: whichever of the {} "
                        "choices they make, a die is left that beats {}.",
                        number_word(opponents), number_word(set.size()), count_text(choices),
                        opponents == 2 ? "both" : "each of them"),
                    fmt::format("Against {}, take {}, which even in its closest duel {}.",
                                listing(set.names(example.opponents)),
                                set.name(example.die.value()), wins_phrase(closest))},
      .rolled = {evidence_table("wins of")},
      .more = {answers_passage(set, listed, is_all)},
      .follow = [set, pairs] { return set.follow(set.study.one_die, pairs[0]); }};
  if (opponents == 2 && set.size() <= most_in_grid)
    point.pictures.push_back(add_chart(point, answers_chart(set, listed)));
  point.pictures.push_back(add_chart(point, fan_chart(set, example)));
  set.add_rolled(point.rolled, set.study.one_die, pairs);
  return point;
}

}  // namespace kybos::reports::story
