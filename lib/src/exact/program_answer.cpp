// A program that is followed to its end in every trial needs one run. One that is cut gets a second
// run, for its exact means and variances, and a look at where the trials that were cut can end.

#include "exact/program_answer.hpp"

#include <utility>

#include "base/fail.hpp"
#include "exact/counters.hpp"

namespace kybos::exact {
namespace {

using syntax::Program;

// Calls visit(parts, weight) for each state at the end.
template <typename Visit>
void for_each_result(const Program& program, const Solver& solver, const States& ended,
                     Visit visit) {
  Values values(solver.plan().slots);
  Values parts(program.parts.size());
  for (std::size_t i = 0; i < ended.size(); ++i) {
    ended.load(i, values);
    for (std::size_t part = 0; part < parts.size(); ++part)
      parts[part] = value_of(*program.parts[part], values);
    visit(parts, ended.weight(i));
  }
}

std::vector<Outcome> outcomes_of(const Program& program, const Solver& solver,
                                 const States& ended) {
  std::vector<Outcome> outcomes;
  for_each_result(program, solver, ended, [&](const Values& parts, const Integer& weight) {
    outcomes.push_back({program.type.encode(parts), weight});
  });
  return outcomes;
}

void check_some_trial_counts(const Program& program, const States& ended) {
  if (ended.empty())
    fail_on_given(program, "this given can never hold, or not together with those after it");
}

std::optional<ExactTotals> exact_totals(const Program& program, Solver& solver,
                                        const Values& outside, Following following,
                                        const Cuts& cuts) {
  if (cuts.counters.empty() || !cuts.has_stand_ins ||
      !are_used_linearly(solver.plan(), cuts.counters))
    return {};
  following.by_moments = cuts.counters;
  following.may_stop_early = false;
  const Solver::Result run = solver.solve(outside, std::move(following));
  if (!run.cut.empty()) return {};
  check_some_trial_counts(program, run.ended);
  std::vector<Integer> sums(program.parts.size());
  std::vector<Integer> squares(program.parts.size());
  for_each_result(program, solver, run.ended, [&](const Values& parts, const Integer& weight) {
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
  const Program& program = *node_.program;
  double loops = 0;
  for_each_step(solver_.plan().steps,
                [&](const Step& step) { loops += step.is_while_loop() ? 1 : 0; });
  const Following following{.tail = tail / (loops + 1),
                            .explosion_tail = tail * explosion_margin,
                            .may_stop_early = may_stop_early};
  const Solver::Result run = solver_.solve({}, following);
  if (run.cut.empty()) check_some_trial_counts(program, run.ended);
  Attempt attempt{.outcomes = outcomes_of(program, solver_, run.ended)};
  if (run.cut.empty()) return attempt;

  if (!totals_) totals_ = exact_totals(program, solver_, {}, following, run.cuts);
  const ResultRanges ranges =
      result_ranges(node_, solver_.plan(), {}, run.cuts.places, ExtraRolls::any, budget_);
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
    attempt.plausible =
        result_ranges(node_, solver_.plan(), {}, {}, ExtraRolls::plausible, budget_).all;
  return attempt;
}

Truncated roll_of_face(const syntax::Node& node, Solver& solver, const Values& outside,
                       double tolerance, Budget& budget) {
  const Program& program = *node.program;
  const Following following{.tail = tolerance, .explosion_tail = tolerance};
  const Solver::Result run = solver.solve(outside, following);
  check_some_trial_counts(program, run.ended);
  const Distribution merged(outcomes_of(program, solver, run.ended));
  Polynomial listed(merged.begin(), merged.end());
  if (run.cut.empty()) return {std::move(listed)};
  const std::optional<ExactTotals> totals =
      exact_totals(program, solver, outside, following, run.cuts);
  return truncated(
      std::move(listed), fraction(run.ended.sum(), run.ended.total()),
      result_ranges(node, solver.plan(), outside, run.cuts.places, ExtraRolls::any, budget)
          .of_cut[0],
      totals ? std::optional(totals->moments[0]) : std::nullopt, budget);
}

}  // namespace kybos::exact
