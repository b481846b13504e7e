// From a program to its distribution.
//
// A roll with no longest length is followed further and further, until less than its tail is left.
// If a little more would make its list exact, or its mean known, and that is cheap, it gets that
// too.
//
// It is first tried in fractions, for as long as that is quick, and then with rounding. Rounding
// only ever makes a chance smaller, and what it loses joins the tail, which so bounds every error.

#include "exact/answer.hpp"

#include <functional>
#include <optional>
#include <utility>

#include "base/fail.hpp"

#include "exact/program_answer.hpp"
#include "kybos/exact.hpp"
#include "program/passes.hpp"
#include "program/plays.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::exact {
namespace {

using Follow = std::function<Attempt(double tail, bool may_stop_early)>;

Attempt follow_roll(const syntax::Node& root, double tail, Workspace& workspace) {
  Evaluator evaluator(workspace, tail * explosion_margin);
  Truncated roll = evaluator.evaluate(root);
  if (workspace.may_round && workspace.budget.control().arithmetic == Arithmetic::floating)
    roll = evaluator.rounded(roll);
  if (roll.is_whole()) return {std::move(roll.listed)};
  return {.outcomes = std::move(roll.listed),
          .cut = roll.cut,
          .beyond = {roll.beyond},
          .plausible = {range_of(root, {}, program::ExtraRolls::plausible)},
          .moments = roll.whole ? std::vector{*roll.whole} : std::vector<RawMoments>{},
          .has_cut_roll = true};
}

// The bounds on the mean and the variance of a number whose tail lies within `range`.
void bound_moments(const Distribution& number, Range range, TailPart& part) {
  if (!is_bounded(range)) return;
  const Rational left = tail_chance(number);
  const RawMoments listed = moments_of({number.begin(), number.end()}, number.total());
  const Rational low = to_integer(range.low);
  const Rational high = to_integer(range.high);
  const Bounded mean = Bounded::between(listed.first + left * low, listed.first + left * high);
  // The mean square of the distance from this centre is the variance, and the centre's error
  // squared.
  const Rational& centre = mean.value;
  const Rational squares = listed.second - 2 * centre * listed.first + centre * centre * (1 - left);
  const Rational furthest = std::max<Rational>(centre - low, high - centre);
  part.mean = mean;
  part.variance = Bounded::between(std::max<Rational>(squares - mean.error * mean.error, 0),
                                   squares + left * furthest * furthest);
}

Distribution distribution_from(Attempt attempt, const TypePtr& type, bool is_rounded) {
  if (attempt.cut != 0 && std::ranges::all_of(attempt.beyond, is_point)) {
    std::vector<Value> parts;
    for (const Range part : attempt.beyond) parts.push_back(part.low);
    attempt.outcomes.push_back({type->encode(parts), std::exchange(attempt.cut, 0)});
  }
  DistributionTail tail{.weight = attempt.cut,
                        .is_early = attempt.is_early,
                        .is_rounded = is_rounded && !attempt.is_early};
  for (const Range part : attempt.beyond) tail.parts.push_back({part.low, part.high});
  for (std::size_t i = 0; i < attempt.moments.size(); ++i) {
    const auto& [mean, square] = attempt.moments[i];
    if (attempt.moment_errors.empty()) {
      tail.moments.push_back({mean, square - mean * mean});
      continue;
    }
    const auto& [error, error_of_square] = attempt.moment_errors[i];
    tail.parts[i].mean = {mean, error};
    const Rational variance = square - mean * mean;
    const Rational spread = error_of_square + error * (2 * abs(mean) + error);
    tail.parts[i].variance =
        Bounded::between(std::max<Rational>(variance - spread, 0), variance + spread);
  }
  Distribution found = Coding::typed({std::move(attempt.outcomes), tail}, type);
  if (tail.weight == 0 || !attempt.moments.empty() || !type->has_means()) return found;
  for (std::size_t i = 0; i < tail.parts.size(); ++i) {
    const Range beyond = attempt.beyond[i];
    // One more on each side outweighs all that is past the plausible values.
    const Range within{beyond.clamp(attempt.plausible[i].low),
                       beyond.clamp(attempt.plausible[i].high)};
    const Range plausible = is_bounded(beyond) ? beyond : overlap(plus(within, {-1, 1}), beyond);
    bound_moments(marginal(found, i), plausible, tail.parts[i]);
  }
  return Coding::typed({{found.begin(), found.end()}, std::move(tail)}, type);
}

// The weight of the listed outcomes that may be short.
Integer inexact_weight(const Distribution& found) {
  Integer weight;
  for (const Outcome& each : found) {
    if (tail_within(found, {each.value, each.value}) != Overlap::none) weight += each.weight;
  }
  return weight;
}

// Whether the list is exact once the outcomes that may be short are counted with the tail.
bool can_be_exact(const Distribution& found, double tail) {
  const Integer open = found.tail().weight + inexact_weight(found);
  return open < found.total() && ratio(open, found.total()) <= tail;
}

bool gains_from_more(const Distribution& found, bool has_cut_roll, double tail) {
  const auto lacks_mean = [](const TailPart& part) { return !part.mean; };
  if (has_cut_roll && Coding::type(found).has_means() && found.tail().moments.empty() &&
      std::ranges::any_of(found.tail().parts, lacks_mean))
    return true;
  return !can_be_exact(found, tail) && 2 * inexact_weight(found) < found.total();
}

// Lists only exact weights if it can, and no more of them than leave less than the tail.
Distribution trimmed(const Distribution& found, double most, const TypePtr& type) {
  if (found.tail().weight == 0 || !can_be_exact(found, found.tail().is_early ? 1 : most))
    return found;
  DistributionTail tail = found.tail();
  std::vector<Outcome> outcomes;
  for (const Outcome& each : found) {
    if (tail_within(found, {each.value, each.value}) == Overlap::none)
      outcomes.push_back(each);
    else
      tail.weight += each.weight;
  }
  TailPart& part = tail.parts[0];
  const bool is_number = are_numbers(found.kind());
  if (part.low == lowest_value) std::ranges::reverse(outcomes);
  while (is_number && !is_bounded({part.low, part.high}) &&
         ratio(tail.weight + outcomes.back().weight, found.total()) < most) {
    tail.weight += outcomes.back().weight;
    part.low = std::min(part.low, outcomes.back().value);
    part.high = std::max(part.high, outcomes.back().value);
    outcomes.pop_back();
  }
  return Coding::typed({std::move(outcomes), std::move(tail)}, type);
}

// It gives nothing if rounding loses too much.
std::optional<Distribution> followed(const program::ProgramPtr& program, const Follow& follow,
                                     double tail, bool may_stop_early, Workspace& workspace) {
  constexpr double cheap_steps = 5e7;
  constexpr int most_extra_attempts = 3;
  Budget& budget = workspace.budget;
  std::optional<Distribution> good_enough;
  int extra_attempts = 0;
  double least_left = HUGE_VAL;
  for (double goal = tail, factor = 1e-2;; may_stop_early = false) {
    const double since = budget.spent();
    std::optional<Attempt> attempt;
    try {
      const auto attempted = [&] { return follow(goal, may_stop_early); };
      attempt = good_enough ? budget.within({20 * cheap_steps, HUGE_VAL}, attempted) : attempted();
    } catch (const Error& error) {
      if (!good_enough || error.kind() == Error::Kind::stopped) throw;
    }
    // Going further met a limit, or an error that only the tail has.
    if (!attempt) return good_enough;
    double left = 1;
    if (!attempt->outcomes.empty()) {
      const bool has_cut_roll = attempt->has_cut_roll;
      const bool has_moments = !attempt->moments.empty();
      Distribution found =
          distribution_from(std::move(*attempt), type_of(program), workspace.has_rounded);
      if (found.tail().weight == 0) return found;
      // A list that stops early will do only if it is exact, and comes with the moments.
      if (found.tail().is_early && workspace.may_round)
        found = trimmed(found, tail, type_of(program));
      if (found.tail().is_early && has_moments && is_list_exact(found)) return found;
      if (found.tail().is_early) continue;
      left = ratio(found.tail().weight, found.total());
      if (left < tail) {
        if (workspace.has_rounded || ++extra_attempts > most_extra_attempts ||
            budget.spent() - since > cheap_steps || !gains_from_more(found, has_cut_roll, tail))
          return found;
        good_enough = std::move(found);
      } else if (workspace.has_rounded &&
                 left < std::min(least_left, tail + std::min(99 * tail, 1e-10))) {
        good_enough = std::move(found);
      }
    }
    if (workspace.has_rounded && left > least_left / 2 && (good_enough || goal < tail * 1e-10))
      return good_enough;
    least_left = std::min(least_left, left);
    goal *= std::exchange(factor, factor * factor);
    if (goal < tail * 1e-70 && program->given)
      fail_on_given(*program, "this given held in no game that could be followed");
  }
}

enum class Way {
  exact,
  quick,  // In fractions too, with a list that does not stop early
  rounded,
};

std::optional<Distribution> solved(const program::ProgramPtr& written,
                                   const program::ProgramPtr& simple, double tail, Way way,
                                   Budget& budget) {
  Workspace workspace(*simple, budget);
  workspace.may_round = way == Way::rounded;
  workspace.must_be_quick = way == Way::quick;
  // Whoever asks for floats gets the whole list.
  const bool may_stop_early =
      way == Way::exact ||
      (way == Way::rounded && budget.control().arithmetic != Arithmetic::floating);
  if (!needs_no_states(*simple)) {
    ProgramFollower follower(*simple, workspace);
    return followed(written, std::bind_front(&ProgramFollower::follow, &follower), tail,
                    may_stop_early, workspace);
  }
  const syntax::NodePtr roll = as_roll(simple);
  const auto follow = [&](double goal, bool /*early*/) {
    return follow_roll(*roll, goal, workspace);
  };
  return followed(written, follow, tail, false, workspace);
}

// Two long waits have billions of pairs, but as rolls of their own they are compared in one pass.
std::optional<Distribution> with_loops_apart(const program::ProgramPtr& written,
                                             const Program& simple, double tail, Budget& budget) {
  if (written->given || std::ranges::count_if(simple.statements, &Statement::is_open_loop) < 2)
    return {};
  const auto apart =
      std::make_shared<const Program>(simplified(*written, budget, program::OpenLoops::move));
  if (!apart->statements.empty() || apart->results.size() > 1 || apart->results[0]->program)
    return {};
  // Their lists cannot stop early, as those of the whole program can.
  constexpr Cost allowance{5e9, 1e9};
  return budget
      .within(allowance, [&] { return solved(written, apart, tail, Way::rounded, budget); })
      .value_or(std::nullopt);
}

}  // namespace

Distribution rounded_distribution(std::vector<Outcome> outcomes, const Integer& lost, Range range) {
  return distribution_from(
      {.outcomes = std::move(outcomes), .cut = lost, .beyond = {range}, .plausible = {range}},
      std::make_shared<const program::ResultType>(), true);
}

Distribution fractions_of(const program::ProgramPtr& program, Budget& budget, double tail) {
  const auto simple = std::make_shared<const Program>(simplified(*program, budget));
  return *solved(program, simple, tail, Way::exact, budget);
}

Distribution distribution_of(const program::ProgramPtr& program, Budget& budget, double tail) {
  const Arithmetic arithmetic = budget.control().arithmetic;
  if (arithmetic == Arithmetic::exact) return fractions_of(program, budget, tail);
  const auto simple = std::make_shared<const Program>(simplified(*program, budget));
  if (arithmetic == Arithmetic::automatic) {
    const Cost quick{std::min(1e9, budget.steps_allowed() / 4), 3e8};
    if (auto found = budget.within(
            quick, [&] { return *solved(program, simple, tail, Way::quick, budget); }))
      return std::move(*found);
  }
  if (auto found = with_loops_apart(program, *simple, tail, budget)) return std::move(*found);
  if (auto found = solved(program, simple, tail, Way::rounded, budget)) return std::move(*found);
  try {
    return fractions_of(program, budget, tail);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::limit) throw;
    refuse(
        "floating point cannot bound this to within {}, since {}. Fractions are out of reach too: "
        "{}",
        mention("tail"),
        program->given ? "a given holds too seldom or the game takes too long"
                       : "the game takes too long to end",
        message_of(error));
  }
}

Distribution distribution_of(const Expression& roll, const Control& control) {
  check_gives_number(roll);
  return distribution(roll, control);
}

}  // namespace kybos::exact

namespace kybos {

Distribution distribution(const Expression& roll, const Control& control) {
  if (ExpressionAccess::is_anydice(roll))
    return *ExpressionAccess::output(only_result(roll, control))->distribution;
  const program::ProgramPtr program = program_to_play(roll, control);
  Budget budget(control, ", or estimate the answer with " + mention_command("simulate"));
  budget.report_progress();
  // A game that was too large to store is refused at once.
  const auto game = solution_to_play(roll, control);
  if (game && game->states > 1e8) budget.expect(1e3 * game->states);
  const double tail = roll.options().tail;
  Distribution found =
      exact::trimmed(exact::distribution_of(program, budget, tail), tail, type_of(program));
  if (!game || program->aim == program::Aim::none || found.bounded_mean()) return found;
  // The tail leaves the mean of the goal open, but the solver knows it.
  DistributionTail rest = found.tail();
  rest.parts[0].mean = game->value;
  return Coding::typed({{found.begin(), found.end()}, std::move(rest)}, type_of(program));
}

}  // namespace kybos
