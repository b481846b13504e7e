#include "commands/story/subject.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "commands/shared/checking.hpp"
#include "contest/win_counts.hpp"
#include "kybos/exact.hpp"
#include "play/measure.hpp"
#include "values/faces.hpp"

namespace kybos::reports::story {

std::string Subject::name(std::size_t die) const { return shortened(study.set()[die].name(), 40); }

std::vector<std::string> Subject::names(const std::vector<std::size_t>& dice) const {
  std::vector<std::string> all;
  for (const std::size_t die : dice) all.push_back(name(die));
  return all;
}

std::optional<NamedFaces> Subject::faces(std::size_t die) const {
  const auto place = study.place_in_sample(die);
  auto listed =
      faces_of(place ? study.rolls[*place].exact : distribution(study.set()[die].roll(), control),
               most_faces_drawn);
  if (!listed) return {};
  return NamedFaces{name(die), std::move(*listed)};
}

DiceDiagram::Box Subject::box(std::size_t die) const {
  const auto listed = faces(die);
  return {name(die), listed ? listed->faces : std::vector<Value>()};
}

std::string Subject::chain(const std::vector<Pair>& links, std::string_view last) const {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> steps;
  for (const auto& [winner, loser] : links) steps.push_back(name(winner) + " beats " + name(loser));
  const std::string closing = steps.back();
  steps.pop_back();
  if (links.size() > most_named)
    steps = {steps[0], steps[1], fmt::format("and so on through {} dice", links.size())};
  return fmt::format("{}, {} {}", join(steps, ", "), last, closing);
}

void Subject::add_rolled(ShownTable& table, const Duels& duels,
                         const std::vector<Pair>& pairs) const {
  for (const auto& [winner, loser] : pairs) {
    const auto a = study.place_in_sample(winner);
    const auto b = study.place_in_sample(loser);
    if (!a || !b) continue;
    const char* how = duels.match.dice > 1     ? ", two dice"
                      : duels.match.rounds > 1 ? ", ten rounds"
                                               : "";
    table.rows.push_back(cells(fmt::format("{} over {}{}", name(winner), name(loser), how),
                               duels.wins.duel(*a, *b).win,
                               share_cells(duels.check_of(*a, *b).tally, *a < *b ? 1 : -1, alpha)));
  }
}

std::vector<Pair> Subject::rolled_pairs(const std::vector<Pair>& wanted) const {
  constexpr std::size_t most = 8;
  std::vector<Pair> pairs;
  for (const Pair& pair : wanted) {
    if (study.place_in_sample(pair.first) && study.place_in_sample(pair.second))
      pairs.push_back(pair);
  }
  if (pairs.empty()) {
    const std::size_t first = study.set().index(study.simulated[0].name());
    for (std::size_t i = 1; i < study.simulated.size(); ++i) {
      const std::size_t other = study.set().index(study.simulated[i].name());
      pairs.push_back(wins().beats(other, first) ? Pair{other, first} : Pair{first, other});
    }
  }
  pairs.resize(std::min(pairs.size(), most));
  return pairs;
}

Measurement Subject::follow(const Duels& duels, Pair pair) const {
  return duels.follow(fmt::format("How often {} beats {}, with {}", name(pair.first),
                                  name(pair.second), describe(duels.match)),
                      study.place_in_sample(pair.first).value(),
                      study.place_in_sample(pair.second).value(), alpha, control);
}

ShownTable evidence_table(std::string what) {
  return {.columns = {std::move(what), "exact", "rolled", "from", "to"},
          .styles = std::vector(5, ColumnStyle::percent)};
}

ShownTable evidence_table(std::string what, const Study::Roll& roll, double alpha) {
  constexpr std::size_t most_rows = 40;
  ShownTable table = evidence_table(std::move(what));
  if (roll.exact.size() > most_rows) return table;
  for (const auto& [value, weight] : roll.exact)
    table.rows.push_back(cells(value, Ways{weight, roll.exact.total()},
                               share_cells(roll.check.tally, value, alpha)));
  return table;
}

Measurement follow_likeliest(const Study::Roll& roll, const Subject& set) {
  const Value likeliest = std::ranges::max_element(roll.exact, {}, &Outcome::weight)->value;
  return measurement_of(
      {fmt::format("How often {} makes {}", shortened(roll.die.name(), 40), likeliest), likeliest},
      roll.exact, roll.check.tally,
      [&](const Sampling& sampling) { return simulate(roll.die.roll(), sampling, set.control); },
      roll.sampling, set.alpha);
}

std::string wins_phrase(const Duel& chances) {
  if (chances.win == 1) return "wins every roll";
  if (chances.tie != 0)
    return fmt::format("wins {} of the rolls and loses {}", percent_of(chances.win),
                       chances.loss == 0 ? "none" : percent_of(chances.loss));
  if (chances.win.get_den() > 36)
    return fmt::format("wins {} of the rolls", percent_of(chances.win));
  return fmt::format("wins {} in {} ({})", counted(to_count(chances.win.get_num()), "roll"),
                     chances.win.get_den().get_str(), percent_of(chances.win));
}

std::string wins_label(const Duel& chances) {
  return percent_of(chances.win) + (chances.tie == 0 ? "" : " to " + percent_of(chances.loss));
}

std::string percent_of(const Rational& share) { return percent(ways_of(share)); }

std::string number_word(std::size_t number) {
  constexpr std::array words{"no",    "one",   "two",  "three", "four",   "five",  "six",
                             "seven", "eight", "nine", "ten",   "eleven", "twelve"};
  return number < words.size() ? words[number] : grouped(number);
}

}  // namespace kybos::reports::story
