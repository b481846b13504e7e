// A program that is followed to its end in every trial needs one run. One that is cut gets a second
// run, for its exact means and variances, and a look at where the trials that were cut can end.

#include "exact/program_answer.hpp"

#include <utility>

#include "base/fail.hpp"
#include "program/accumulators.hpp"

namespace kybos::exact {
namespace {

// Calls visit(parts, weight) for each state at the end.
template <typename Visit>
void for_each_result(const Solver& solver, const States& ended, Visit visit) {
  const std::vector<syntax::NodePtr>& results = solver.plan().results;
  Values& values = solver.workspace().values;
  Values parts(results.size());
  for (std::size_t i = 0; i < ended.size(); ++i) {
    ended.load(i, values);
    for (std::size_t part = 0; part < parts.size(); ++part)
      parts[part] = program::evaluate(*results[part], values);
    visit(parts, ended.weight(i));
  }
}

std::vector<Outcome> outcomes_of(const Solver& solver, const States& ended) {
  const Program& program = solver.plan();
  std::vector<Outcome> outcomes;
  for_each_result(solver, ended, [&](const Values& parts, const Integer& weight) {
    outcomes.push_back({program.type.encode(parts), weight});
  });
  return outcomes;
}

void check_some_trial_counts(const Program& program, const States& ended) {
  if (ended.empty())
    fail_on_given(program, "this given can never hold, or not together with those after it");
}

std::optional<ExactTotals> exact_totals(Solver& solver, Truncation truncation, const Cuts& cuts) {
  const Program& program = solver.plan();
  if (cuts.accumulators.empty() || !cuts.has_stand_ins ||
      !are_used_linearly(solver.plan(), cuts.accumulators))
    return {};
  truncation.by_moments = cuts.accumulators;
  truncation.may_stop_early = false;
  const Solver::Ending run = solver.solve(std::move(truncation));
  if (!run.cut.empty()) return {};
  check_some_trial_counts(program, run.ended);
  std::vector<Integer> sums(program.results.size());
  std::vector<Integer> squares(program.results.size());
  for_each_result(solver, run.ended, [&](const Values& parts, const Integer& weight) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Integer weighted = weight * gmp_operand(parts[i]);
      sums[i] += weighted;
      squares[i] += weighted * gmp_operand(parts[i]);
    }
  });
  const Integer kept = run.ended.sum();
  ExactTotals totals{fraction(kept, run.ended.total()), {}};
  for (std::size_t i = 0; i < sums.size(); ++i)
    totals.moments.push_back({fraction(sums[i], kept), fraction(squares[i], kept)});
  return totals;
}

}  // namespace

void fail_on_given(const Program& program, std::string_view how_often) {
  program.given->fail(
      fmt::format("{}, so no trial counts. Loosen the condition, or remove it.", how_often));
}

Attempt ProgramFollower::follow(double tail, bool may_stop_early) {
  const Program& program = solver_.plan();
  double loops = 0;
  for_each_statement(program.statements, [&](const Statement& statement) {
    loops += statement.is_open_loop() ? 1 : 0;
  });
  const Truncation truncation{.tail = tail / (loops + 1),
                              .explosion_tail = tail * explosion_margin,
                              .may_stop_early = may_stop_early};
  const Solver::Ending run = solver_.solve(truncation);
  if (run.cut.empty()) check_some_trial_counts(program, run.ended);
  Attempt attempt{.outcomes = outcomes_of(solver_, run.ended)};
  if (run.cut.empty()) return attempt;

  if (!totals_) totals_ = exact_totals(solver_, truncation, run.cuts);
  const program::ResultRanges ranges = solver_.ranges(run.cuts.places, program::ExtraRolls::any);
  // If it is not known how many trials count, the most that can is taken. Every weight may then be
  // short.
  const Rational kept = totals_ ? totals_->kept
                                : fraction(run.ended.sum(), run.ended.total()) +
                                      fraction(run.cut.sum(), run.cut.total());
  const Rational ways = kept * run.ended.total();
  attempt.cut = ways.get_num();
  for (Outcome& outcome : attempt.outcomes) attempt.cut -= outcome.weight *= ways.get_den();
  attempt.beyond = totals_ || !ranges.may_discard_cut ? ranges.of_cut : ranges.all;
  attempt.is_early = run.cuts.is_early;
  attempt.has_cut_roll = run.cuts.is_by_roll;
  if (totals_)
    attempt.moments = totals_->moments;
  else
    attempt.plausible = solver_.ranges({}, program::ExtraRolls::plausible).all;
  return attempt;
}

Truncated roll_of(Solver& solver, double tolerance) {
  const Truncation truncation{.tail = tolerance, .explosion_tail = tolerance};
  const Solver::Ending run = solver.solve(truncation);
  check_some_trial_counts(solver.plan(), run.ended);
  const Distribution merged(outcomes_of(solver, run.ended));
  Polynomial listed(merged.begin(), merged.end());
  if (run.cut.empty()) return {std::move(listed)};
  const std::optional<ExactTotals> totals = exact_totals(solver, truncation, run.cuts);
  return truncated(std::move(listed), fraction(run.ended.sum(), run.ended.total()),
                   solver.ranges(run.cuts.places, program::ExtraRolls::any).of_cut[0],
                   totals ? std::optional(totals->moments[0]) : std::nullopt,
                   solver.workspace().budget);
}

}  // namespace kybos::exact
