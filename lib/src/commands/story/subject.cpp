#include "commands/story/subject.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"
#include "commands/shared/checking.hpp"
#include "contest/win_counts.hpp"
#include "kybos/exact.hpp"
#include "kybos/play.hpp"
#include "play/measure.hpp"
#include "sample/streams.hpp"
#include "values/faces.hpp"

namespace kybos::reports::story {
namespace {

// A pair is played from the side of the die that comes earlier in the set.
struct PlayedPair {
  Value win;  // The outcome in which the pair's own first die wins
  Trials trials;
  Duel exact{};
  Sampling sampling{};
  Tally tally{};
};

// From the study's own rolls, unless the pair is outside the sample of a large set.
PlayedPair played_pair(const Subject& set, const Duels& duels, Pair pair) {
  const auto [earlier, later] = std::minmax(pair.first, pair.second);
  const Expression& first = set.study.set()[earlier].roll();
  const Expression& second = set.study.set()[later].roll();
  PlayedPair played{earlier == pair.first ? 1 : -1, [&](const Sampling& sampling) {
                      return play(first, second, duels.match, sampling, set.control);
                    }};
  const auto a = set.study.place_in_sample(earlier);
  const auto b = set.study.place_in_sample(later);
  if (a && b) {
    played.exact = duels.wins.duel(*a, *b);
    played.sampling = duels.samplings.at(duels.place_of_pair(*a, *b));
    played.tally = duels.checks.at(duels.place_of_pair(*a, *b)).tally;
  } else {
    played.exact = duel(first, second, duels.match, set.control);
    played.sampling = set.further_sampling(later * set.size() + earlier);
    played.tally = played.trials(played.sampling);
  }
  return played;
}

}  // namespace

std::string Subject::label(std::size_t die) const {
  constexpr std::size_t longest = 40;
  const std::string& whole = study.set()[die].name();
  // Names that are cut may look alike, so they get their place in the set.
  return characters(whole) <= longest ? whole
                                      : shortened(fmt::format("({}) {}", die + 1, whole), longest);
}

std::string Subject::name(std::size_t die) const {
  const std::string text = label(die);
  const bool reads_as_list =
      text.find(", ") != std::string::npos || text.find(" and ") != std::string::npos;
  return reads_as_list ? "“" + text + "”" : text;
}

std::vector<std::string> Subject::names(const std::vector<std::size_t>& dice) const {
  std::vector<std::string> all;
  for (const std::size_t die : dice) all.push_back(name(die));
  return all;
}

std::optional<NamedFaces> Subject::faces(std::size_t die) const {
  const auto place = study.place_in_sample(die);
  const Distribution exact =
      place ? study.rolls[*place].exact : distribution(study.set()[die].roll(), control);
  const Value denominator = study.set().denominator();
  auto listed = faces_of(over(denominator, exact), most_faces_drawn);
  if (!listed) return {};
  return NamedFaces{name(die), std::move(*listed), denominator};
}

DiceDiagram::Box Subject::box(std::size_t die) const {
  DiceDiagram::Box box{label(die), {}};
  if (const auto listed = faces(die)) {
    for (const Value face : listed->faces) box.faces.push_back(listed->text(face));
  }
  return box;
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

Sampling Subject::further_sampling(std::uint64_t key) const {
  Sampling sampling = study.rolls[0].sampling;
  sampling.seed = sample::derive_seed(sampling.seed, key);
  return sampling;
}

Measurement Subject::follow(const Duels& duels, Pair pair) const {
  const PlayedPair played = played_pair(*this, duels, pair);
  return measurement_of({fmt::format("How often {} beats {}, with {}", name(pair.first),
                                     name(pair.second), describe(duels.match)),
                         played.win},
                        distribution(played.exact), played.tally, played.trials, played.sampling,
                        alpha);
}

void Subject::add_rolled(Evidence& evidence, const Duels& duels,
                         const std::vector<Pair>& pairs) const {
  constexpr std::size_t most = 8;
  const char* how = duels.match.dice > 1     ? ", two dice"
                    : duels.match.rounds > 1 ? ", ten rounds"
                                             : "";
  for (std::size_t i = 0; i < std::min(pairs.size(), most); ++i) {
    const PlayedPair played = played_pair(*this, duels, pairs[i]);
    const Duel exact = played.win > 0 ? played.exact : played.exact.reversed();
    const std::string winner = name(pairs[i].first);
    const std::string loser = name(pairs[i].second);
    evidence.table.rows.push_back(
        evidence_row(fmt::format("{} over {}{}", winner, loser, how), exact.win,
                     estimate_of({.outcome = played.win}, played.tally, alpha)));
    const Estimate edge =
        estimate_of({.outcome = played.win, .minus = -played.win}, played.tally, alpha);
    if (edge_of(exact) > 2 * exact.error && edge.interval.low <= 0)
      evidence.unshown_wins.push_back(
          fmt::format("{} beats {} with {}", winner, loser, describe(duels.match)));
  }
  evidence.table.cut = evidence.table.cut || pairs.size() > most;
}

Cells evidence_row(const std::string& what, const Rational& exact, const Estimate& rolled) {
  return cells(what, exact, rolled.value, rolled.interval.low, rolled.interval.high);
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
    table.rows.push_back(cells(outcome_cell(Coding::type(roll.exact), value),
                               Ways{weight, roll.exact.total()},
                               share_cells(roll.check.tally, value, alpha)));
  return table;
}

Measurement follow_likeliest(const Study::Roll& roll, const Subject& set) {
  const Value likeliest = std::ranges::max_element(roll.exact, {}, &Outcome::weight)->value;
  return measurement_of(
      {fmt::format("How often {} makes {}", shortened(roll.die.name(), 40),
                   roll.die.roll().outcome_text(likeliest)),
       likeliest},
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
