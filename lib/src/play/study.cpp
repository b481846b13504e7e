// Works out a set for the full report: its distributions, its duels under three kinds of match, and
// its game. Each exact result is then rolled and tested.

#include "play/study.hpp"

#include "base/fail.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "contest/win_counts.hpp"
#include "kybos/exact.hpp"
#include "kybos/relabel.hpp"
#include "notation/build.hpp"
#include "notation/print.hpp"
#include "program/expression.hpp"
#include "sample/source.hpp"

namespace kybos {
namespace {

// The pairs of a large set are too many to simulate, so those among a few random dice stand for
// them.
DiceSet dice_to_simulate(const DiceSet& set, std::uint64_t seed) {
  constexpr std::size_t most_whole = 12;
  constexpr std::size_t sample_size = 6;
  if (set.size() <= most_whole) return set;
  sample::StreamSource random;
  random.start(seed, 0);
  std::set<std::size_t> chosen;
  while (chosen.size() < sample_size) chosen.insert(random.up_to(set.size() - 1));
  std::vector<Die> dice;
  for (const std::size_t die : chosen) dice.push_back(set[die]);
  return {set.name(), std::move(dice)};
}

// The sum of one roll of each die.
Expression sum_of_dice(const DiceSet& set, const std::string& name) {
  const Value denominator = set.denominator();
  std::vector<syntax::NodePtr> terms;
  for (const Die& die : set) terms.push_back(tree(die.roll(), denominator));
  const syntax::NodePtr sum = make_operation(syntax::Operation::sum, std::move(terms));
  if (denominator == 1) return ExpressionAccess::make(sum, name);
  auto decimal = std::make_shared<program::Program>(*program::program_giving(sum));
  decimal->type = program::ResultType::of({{.denominator = denominator}}, {}, {});
  return ExpressionAccess::make(
      std::make_shared<const syntax::Node>(program::node_playing(decimal)), name);
}

std::vector<Die> with_sum(const DiceSet& set) {
  std::vector<Die> rolls(set.begin(), set.end());
  if (set.size() == 1) return rolls;
  const std::string name = join(set.names(), " + ");
  rolls.emplace_back(name, sum_of_dice(set, name));
  return rolls;
}

std::vector<Study::Roll> checked_rolls(const DiceSet& set, Confirmation& confirmation,
                                       const Control& control) {
  Budget budget(control);
  HeldMemory tables(budget);
  std::vector<Study::Roll> rolls;
  for (const Die& die : with_sum(set)) {
    const Distribution exact = distribution(die.roll(), control);
    // Each outcome gets a row of the report's table of distributions, with an interval.
    tables.add(as_double(exact.size()) * (700 + log2_of(exact.total()) / 2));
    Budget(control).spend(as_double(exact.size()) * 5000);
    const Sampling sampling = confirmation.next_sampling();
    rolls.push_back(
        {die, exact, sampling,
         stats::make_check(simulate(die.roll(), sampling, control), exact, confirmation.alpha())});
  }
  return rolls;
}

Duels played_duels(const DiceSet& set, const Match& match, Confirmation& confirmation,
                   const Control& control) {
  Duels duels{set, match, win_matrix(set, match, control)};
  duels.play(confirmation, control);
  return duels;
}

// "2d6", or "d4 + d9".
std::string notation_of(const std::vector<Value>& sides) {
  std::map<Value, int> counts;
  for (const Value each : sides) ++counts[each];
  std::vector<std::string> terms;
  for (const auto& [each, count] : counts)
    terms.push_back((count == 1 ? "" : std::to_string(count)) + syntax::print_sides(each));
  return join(terms, " + ");
}

// The seed comes from that of the sum, so that no other simulation's seed depends on this one.
std::optional<Study::Ordinary> checked_ordinary_dice(const std::vector<Study::Roll>& rolls,
                                                     double alpha, const Control& control) {
  const Study::Roll& sum = rolls.back();
  const auto is_ordinary = [](const Study::Roll& die) {
    return ordinary_sides(die.exact).has_value();
  };
  const auto sides = ordinary_sides(sum.exact);
  if (!sides || std::ranges::all_of(rolls, is_ordinary)) return {};
  const std::string name = notation_of(*sides);
  const Distribution exact = distribution(parse(name), control);
  Sampling sampling = sum.sampling;
  sampling.seed = sample::derive_seed(sampling.seed, 0);
  return Study::Ordinary{
      *sides,
      name,
      {sum.die, exact, sampling,
       stats::make_check(simulate(sum.die.roll(), sampling, control), exact, alpha)}};
}

constexpr std::size_t most_dice_in_game = 100;

// The story of a set gives its chances as plain percentages.
WinMatrix precise_matrix(const DiceSet& set, const Control& control) {
  constexpr double most_error = 1e-10;
  WinMatrix wins = win_matrix(set, {}, control);
  for (std::size_t a = 0; a < set.size() && !WinCounts::is_exact(wins); ++a) {
    for (std::size_t b = 0; b < set.size(); ++b) {
      if (WinCounts::error(wins, a, b) <= most_error) continue;
      refuse(
          "a report needs its chances to within {}. Leave {} at its default and give {}, or use "
          "{}.",
          most_error, mention("tail"), mention("arithmetic", "exact"), mention_command("matrix"));
    }
  }
  return wins;
}

}  // namespace

Study::Study(const DiceSet& set, Confirmation& confirmation, const Control& control)
    : whole{set, {}, precise_matrix(set, control)},
      structure(kybos::structure(whole.wins, Rule::margin, control)),
      simulated(dice_to_simulate(set, confirmation.seed())),
      rolls(checked_rolls(simulated, confirmation, control)),
      one_die(played_duels(simulated, {}, confirmation, control)),
      two_dice(played_duels(simulated, {.dice = 2}, confirmation, control)),
      ten_rounds(played_duels(simulated, {.rounds = 10}, confirmation, control)),
      game(solve_dice(set.size() <= most_dice_in_game ? set : simulated, {}, {}, "", control)),
      answered(opponents_answered(whole.wins, control)) {
  game.play(confirmation, control);
  if (!is_sampled() && set.denominator() == 1)
    ordinary = checked_ordinary_dice(rolls, confirmation.alpha(), control);
}

std::optional<std::size_t> Study::place_in_sample(std::size_t die) const {
  const Die* found = std::ranges::find(simulated, set()[die].name(), &Die::name);
  if (found == simulated.end()) return {};
  return found - simulated.begin();
}

std::optional<Cycle> Study::reversed_cycle() const {
  if (is_sampled()) return {};
  std::optional<Cycle> longest = reverses_with_two_dice() ? structure.strongest : std::nullopt;
  for (const Cycle& cycle : structure.cycles) {
    const bool is_longer = !longest || cycle.dice.size() > longest->dice.size();
    if (is_longer && reverses(cycle, two_dice.wins, Rule::margin)) longest = cycle;
  }
  return longest;
}

bool Study::reverses_with_two_dice() const {
  return !is_sampled() && structure.strongest &&
         reverses(*structure.strongest, two_dice.wins, Rule::margin);
}

std::vector<Study::NamedCheck> Study::checks() {
  std::vector<NamedCheck> all;
  for (Roll& roll : rolls) all.push_back({"distribution of " + roll.die.name(), &roll.check});
  for (Duels* duels : {&one_die, &two_dice, &ten_rounds}) {
    auto check = duels->checks.begin();
    for (std::size_t a = 0; a < simulated.size(); ++a) {
      for (std::size_t b = a + 1; b < simulated.size(); ++b)
        all.push_back({fmt::format("{} against {} with {}", simulated[a].name(),
                                   simulated[b].name(), describe(duels->match)),
                       &*check++});
    }
  }
  for (std::size_t i = 0; i < game.matchups.size(); ++i)
    all.push_back(
        {fmt::format("game: {} against {}", game.matchups[i].row, game.matchups[i].column),
         &game.checks[i]});
  if (ordinary)
    all.push_back(
        {fmt::format("distribution of {} against {}", ordinary->roll.die.name(), ordinary->name),
         &ordinary->roll.check});
  return all;
}

}  // namespace kybos
