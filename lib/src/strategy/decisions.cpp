// The public face of a solved game.

#include "kybos/decisions.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "program/expression.hpp"
#include "strategy/asked_situation.hpp"
#include "strategy/game.hpp"
#include "strategy/reading.hpp"

namespace kybos {

SolvedProgram::SolvedProgram(Expression goal, Play play,
                             std::shared_ptr<const strategy::Solution> solution)
    : goal_(std::move(goal)), play_(play), solution_(std::move(solution)) {}

Bounded SolvedProgram::value() const {
  const Bounded numerator = solution_->value();
  const Integer denominator = to_integer(goal_.denominator());
  return {numerator.value / denominator, numerator.error / denominator};
}

double SolvedProgram::states() const { return solution_->states(); }

bool SolvedProgram::lists_all_decisions() const { return solution_->lists_all_situations(); }

void SolvedProgram::for_each_decision(const Visit& visit, const Control& control) const {
  strategy::SolutionReader reader(goal_, *solution_, control);
  solution_->for_each_situation(
      [&](const strategy::Situation& met) {
        if (!strategy::is_decision(met.choice)) return true;
        reader.enter(met.choice, met.key);
        return std::ranges::all_of(reader.decisions(), [&](const RatedDecision& decision) {
          return visit(decision, met.visits);
        });
      },
      control);
}

std::vector<RatedDecision> SolvedProgram::decisions_at(std::string_view situation,
                                                       const Control& control) const {
  strategy::SolutionReader reader(goal_, *solution_, control);
  std::vector<RatedDecision> all;
  for (const auto& [choice, key, ignored] : strategy::situations_named(*solution_, situation)) {
    reader.enter(*choice, key);
    for (RatedDecision& decision : reader.decisions()) {
      constexpr double useless = 1e-3;
      if (!strategy::is_known_within(decision, useless)) {
        refuse(
            "{} is so far out in this endless game that the values there are not known. Ask about "
            "an earlier situation, or give the game a last turn or a highest score.",
            quote(decision.situation));
      }
      decision.ignored = ignored;
      all.push_back(std::move(decision));
    }
  }
  return all;
}

SolvedProgram solve(const Expression& game, Play play, const Control& control) {
  check_not_anydice(game);
  Expression goal = game.results()[0];
  if (ExpressionAccess::strategist(goal) == nullptr) {
    fail(
        "{} has no goal. End it with maximize or minimize, as in: r = d6; choose again in 0..1; "
        "if again {{ r = d6 }} maximize r. For dice without decisions, use {}.",
        quote(goal.title()), mention_command("dist"));
  }
  if (program_of(goal)->aim == program::Aim::none)
    fail("{} is not the goal of its program. Give the whole program.", quote(goal.title()));
  auto solution = strategy::solution_of(goal, play, control);
  return {std::move(goal), play, std::move(solution)};
}

SolvedProgram solve(const Expression& game, const Control& control) {
  return solve(game, game.options().play, control);
}

bool has_rule(const Expression& game) {
  return !ExpressionAccess::is_anydice(game) &&
         any_statement(
             ExpressionAccess::program(game)->statements,
             [](const program::Statement& each) { return each.choice && each.choice->rule; });
}

}  // namespace kybos
