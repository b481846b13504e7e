// Plays matches out.
//
// A match is built as an expression: a round is the sign of the difference of two rolls, and a
// mixed strategy is a die whose faces are the dice. So matches need no sampler of their own.

#include "kybos/play.hpp"

#include <numeric>

#include "base/fail.hpp"
#include "contest/win_counts.hpp"
#include "notation/build.hpp"
#include "play/choices.hpp"
#include "program/expression.hpp"
#include "sample/sampler.hpp"

namespace kybos {
namespace {

using syntax::NodePtr;
using syntax::Operation;

// The sum of the signs of `count` fresh rolls.
NodePtr signs(const NodePtr& roll, Value count) {
  return syntax::make_dice(
      count, syntax::die_of(roll),
      {{.kind = syntax::Modifier::Kind::clamp, .range = syntax::Range{-1, 1}}});
}

NodePtr match_of(const NodePtr& a, const NodePtr& b, Value rounds) {
  const NodePtr score =
      signs(make_operation(Operation::sum, {a, make_operation(Operation::negate, {b})}), rounds);
  return rounds == 1 ? score : signs(score, 1);
}

// A die whose i-th face is choice(i).
template <typename Function>
NodePtr mixed(const std::vector<Rational>& strategy, Function choice) {
  std::vector<syntax::Face> faces;
  for (const Outcome& outcome : distribution_of(strategy))
    faces.push_back({.roll = choice(outcome.value), .weight = outcome.weight});
  return syntax::make_dice(1, syntax::make_die(std::move(faces)));
}

Tally roll_tree(const NodePtr& root, const Sampling& sampling, const Control& control) {
  return sample::simulate_blocks(program::program_giving(root), sampling,
                                 sample::blocks_of(sampling), control);
}

void check_player(const Player& player) {
  if (player.strategy.size() != player.dice.size())
    fail("a strategy needs one probability for each of the {} dice.", player.dice.size());
}

}  // namespace

Distribution distribution_of(const std::vector<Rational>& probabilities, Value first) {
  if (std::accumulate(probabilities.begin(), probabilities.end(), Rational()) != 1)
    fail("probabilities must sum to 1.");
  std::vector<Outcome> outcomes;
  for (const Integer& weight : scale_to_whole(probabilities).numerators)
    outcomes.push_back({first++, weight});
  return Distribution(std::move(outcomes));
}

Distribution distribution_within(const std::vector<Rational>& probabilities, const Rational& error,
                                 Value first) {
  if (error == 0) return distribution_of(probabilities, first);
  std::vector<Rational> sure;
  for (const Rational& each : probabilities) sure.push_back(std::max<Rational>(each - error, 0));
  ScaledFractions scaled = scale_to_whole(sure);
  DistributionTail tail{scaled.denominator, {{first, first + std::ssize(sure) - 1}}};
  std::vector<Outcome> outcomes;
  for (Integer& weight : scaled.numerators) {
    tail.weight -= weight;
    outcomes.push_back({first++, std::move(weight)});
  }
  if (tail.weight == scaled.denominator)
    refuse("these chances are too rough to test. Use a smaller {}, or {}.", mention("tail"),
           mention("arithmetic", "exact"));
  return {std::move(outcomes), std::move(tail)};
}

Tally play_choices(const std::vector<Rational>& row, const std::vector<Rational>& column,
                   const Sampling& sampling, const Control& control) {
  const NodePtr first =
      mixed(row, [&](Value i) { return syntax::make_constant(i * std::ssize(column)); });
  const NodePtr second = mixed(column, [](Value j) { return syntax::make_constant(j); });
  return roll_tree(make_operation(Operation::sum, {first, second}), sampling, control);
}

Tally play(const Expression& a, const Expression& b, const Match& match, const Sampling& sampling,
           const Control& control) {
  check_match(match);
  const Value denominator = program::common_denominator(a.denominator(), b.denominator());
  return roll_tree(match_of(syntax::sum_of_rolls(tree(a, denominator), match.dice),
                            syntax::sum_of_rolls(tree(b, denominator), match.dice), match.rounds),
                   sampling, control);
}

Tally play(const Player& a, const Player& b, const Match& match, const Sampling& sampling,
           const Control& control) {
  check_match(match);
  check_player(a);
  check_player(b);
  const Value denominator = program::common_denominator(a.dice.denominator(), b.dice.denominator());
  const auto die_of = [&](const Player& player) {
    return [&](Value i) {
      return syntax::sum_of_rolls(tree(player.dice[i].roll(), denominator), match.dice);
    };
  };
  if (match.rounds == 1)
    return roll_tree(match_of(mixed(a.strategy, die_of(a)), mixed(b.strategy, die_of(b)), 1),
                     sampling, control);
  // The choices must outlast the rounds, so each pair of them is a face of its own.
  Budget(control).reserve(
      as_double(distribution_of(a.strategy).size() * distribution_of(b.strategy).size()) * 2e4);
  const auto against_b = [&](Value i) {
    return mixed(b.strategy,
                 [&](Value j) { return match_of(die_of(a)(i), die_of(b)(j), match.rounds); });
  };
  return roll_tree(mixed(a.strategy, against_b), sampling, control);
}

Distribution distribution(const Duel& duel) {
  return distribution_within({duel.loss, duel.tie, duel.win}, duel.error, -1);
}

Duel duel(const Player& a, const Player& b, const Match& match, const Control& control) {
  check_player(a);
  check_player(b);
  const WinMatrix wins = win_matrix(a.dice, b.dice, match, control);
  const Distribution rows = distribution_of(a.strategy);
  const Distribution columns = distribution_of(b.strategy);
  Duel sum;
  for (const auto& [i, row_weight] : rows) {
    Duel inner;
    for (const auto& [j, column_weight] : columns) {
      const Duel pair = wins.duel(i, j);
      inner.win += pair.win * column_weight;
      inner.loss += pair.loss * column_weight;
      sum.error = std::max(sum.error, pair.error);
    }
    sum.win += inner.win * row_weight;
    sum.loss += inner.loss * row_weight;
  }
  const Integer total = rows.total() * columns.total();
  return {sum.win / total, 1 - (sum.win + sum.loss) / total, sum.loss / total, sum.error};
}

}  // namespace kybos
