#include "audit/audit.hpp"

#include <algorithm>
#include <cmath>

#include "audit/models.hpp"
#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "exact/answer.hpp"
#include "sample/streams.hpp"
#include "stats/test_counts.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::audit {
namespace {

// The model's outcomes in the log's terms, with the count of each.
struct Matched {
  std::vector<Outcome> outcomes;
  std::vector<std::string> labels;
  std::map<Value, std::uint64_t> counts;
};

// Words and typed counts stand for the model's outcomes in order.
Matched match_by_place(const RollLog& log, const LoggedDie& die, const Distribution& model,
                       const std::string& text) {
  const std::size_t faces = log.typed ? die.faces.size() : log.labels.size();
  const bool lists_all =
      model.tail().weight == 0 ||
      (model.tail().is_rounded && tail_within(model, listed_range(model)) == Overlap::all);
  if (!lists_all)
    fail("{} {}, so each count needs its face, as in 1:12,2:9,7+:3.{}", text, cause_of_tail(model),
         advice_on_rounding(model));
  if (faces != model.size())
    fail("{} has {}, but {} has {}.", log.source, counted(faces, log.typed ? "count" : "face"),
         text, counted(model.size(), "outcome"));
  Matched matched{{model.begin(), model.end()}, log.labels};
  for (std::size_t i = 0; log.typed && i < faces; ++i)
    matched.labels.push_back(Coding::type(model).text(matched.outcomes[i].value));
  for (const LoggedFace& face : die.faces)
    matched.counts[matched.outcomes.at(face.low - 1).value] = face.count;
  return matched;
}

// The rolls that the model allows and does not list are counted as one.
void match_tail(const LoggedDie& die, const Distribution& model, std::vector<bool>& used,
                Matched& matched) {
  const Value stand_in = outcome_for_tail(model);
  const auto after = std::ranges::upper_bound(matched.outcomes, stand_in, {}, &Outcome::value);
  const std::size_t place = std::max<std::ptrdiff_t>(after - matched.outcomes.begin() - 1, 0);
  bool has_others = is_list_exact(model) && !matched.counts.contains(matched.outcomes[place].value);
  for (std::size_t i = 0; i < die.faces.size(); ++i) {
    const LoggedFace& face = die.faces[i];
    if (used[i] || face.count == 0 || tail_within(model, {face.low, face.high}) == Overlap::none)
      continue;
    matched.counts[matched.outcomes[place].value] += face.count;
    used[i] = has_others = true;
  }
  if (has_others)
    matched.labels[place] += stand_in > listed_range(model).high ? " or more" : " or not listed";
}

Matched match_by_value(const RollLog& log, const LoggedDie& die, const Distribution& model,
                       const std::string& text) {
  Matched matched;
  const LoggedFace* previous = nullptr;
  std::vector<bool> used(die.faces.size());
  std::uint64_t rolls = 0;
  for (const LoggedFace& face : die.faces) rolls += face.count;
  for (const Outcome& outcome : pooled(model, rolls)) {
    const auto found = std::ranges::lower_bound(die.faces, outcome.value, {}, &LoggedFace::high);
    const LoggedFace* face =
        found != die.faces.end() && found->low <= outcome.value ? &*found : nullptr;
    if (face != nullptr && face == previous) {
      matched.outcomes.back().weight += outcome.weight;
      continue;
    }
    previous = face;
    matched.outcomes.push_back(outcome);
    matched.labels.push_back(face != nullptr ? face->label
                                             : Coding::type(model).text(outcome.value));
    if (face == nullptr) continue;
    matched.counts[outcome.value] = face->count;
    used[found - die.faces.begin()] = true;
  }
  if (model.tail().weight != 0) match_tail(die, model, used, matched);
  const LoggedFace* stray = nullptr;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (!used[i] && die.faces[i].count > 0 && (stray == nullptr || die.faces[i].line < stray->line))
      stray = &die.faces[i];
  }
  if (stray != nullptr) fail_outside(log, die, *stray, text);
  return matched;
}

// A die whose rolls are matched to its model. test_die fills in the tests of its audit.
struct MatchedDie {
  DieAudit audit;
  Tally tally;
  Tally as_logged;  // Empty if the order of the rolls is not known
};

MatchedDie match_die(const RollLog& log, const LoggedDie& die, const Expression& model,
                     const Distribution& exact, double alpha) {
  const std::string text = shortened(model.title(), 60);
  const bool is_by_place = log.typed || !log.labels.empty();
  if (!is_by_place && log.denominator != exact.denominator()) {
    fail("the faces in {} were not read with the decimal places of {}. Give a file, or {}.",
         log.source, text, mention("counts"));
  }
  const Matched matched =
      is_by_place ? match_by_place(log, die, exact, text) : match_by_value(log, die, exact, text);
  const Tally tally(matched.counts);
  DieAudit result{die.name, model.title(), {}, Distribution(matched.outcomes), {}, tally.trials()};
  if (!is_list_exact(exact)) result.error = tail_chance(exact);
  std::map<std::uint64_t, Interval> intervals;
  for (std::size_t i = 0; i < matched.outcomes.size(); ++i) {
    const std::uint64_t count = tally.count(matched.outcomes[i].value);
    // Bonferroni's share of the level. Two faces have only one interval between them.
    if (!intervals.contains(count))
      intervals[count] =
          interval(count, result.rolls,
                   alpha / as_double(matched.outcomes.size() > 2 ? matched.outcomes.size() : 1));
    result.faces.push_back({matched.labels[i], count,
                            fraction(matched.outcomes[i].weight, exact.total()), intervals[count]});
  }
  std::map<Value, std::uint64_t> logged;
  for (const LoggedFace& face : die.faces) logged[face.low] = face.count;
  return {std::move(result), tally, die.transitions.empty() ? Tally() : Tally(logged)};
}

// The tests are charged here, so that a log with too many dice is refused before any is made.
std::vector<MatchedDie> match_dice(const RollLog& log, const std::vector<Expression>& rolls,
                                   const TestOptions& options, const Control& control) {
  const OneJob job;
  Budget budget(control, ", or lower " + mention("trials"));
  HeldMemory faces(budget);
  std::vector<MatchedDie> dice;
  std::map<std::string, Distribution> known;
  for (const LoggedDie& die : log.dice) {
    const Expression& roll = rolls[dice.size()];
    if (!known.contains(roll.text()))
      known.emplace(roll.text(), exact::distribution_of(roll, control));
    const Distribution& exact = known.at(roll.text());
    faces.add(as_double(exact.size()) * (600 + log2_of(exact.total()) / 2));
    budget.spend(as_double(exact.size()) * 2000);
    const MatchedDie& last = dice.emplace_back(match_die(log, die, roll, exact, options.alpha));
    budget.spend(stats::steps_to_test_counts(stats::chances_of(last.audit.model), last.audit.rolls,
                                             options.trials) +
                 stats::steps_to_test_order(last.as_logged, options.trials));
  }
  return dice;
}

void test_die(MatchedDie& die, const Transitions& transitions, const TestOptions& options,
              const Control& control) {
  const std::vector<Fit> fits = stats::test_counts_by({Statistic::pearson, Statistic::g}, die.tally,
                                                      die.audit.model, options, control);
  die.audit.pearson = fits[0];
  die.audit.g = fits[1];
  if (!transitions.empty())
    die.audit.order = test_order(die.as_logged, transitions, options, control);
}

std::vector<DieAudit> audit_as(const RollLog& log, const std::vector<Expression>& rolls,
                               const TestOptions& options, const Control& control) {
  std::vector<MatchedDie> dice = match_dice(log, rolls, options, control);
  run_tasks(dice.size(), control, [&](unsigned /*worker*/, std::uint64_t i) {
    TestOptions own = options;
    own.seed = sample::derive_seed(options.seed, i);
    test_die(dice[i], log.dice[i].transitions, own, control);
  });
  std::vector<DieAudit> audits;
  for (MatchedDie& die : dice) audits.push_back(std::move(die.audit));
  std::vector<Fit*> family;
  for (DieAudit& each : audits) {
    family.push_back(&each.pearson);
    if (each.order) family.push_back(&*each.order);
  }
  const std::vector<double> adjusted = stats::adjust_by_holm(family, options.alpha);
  for (auto next = adjusted.begin(); DieAudit & each : audits) {
    each.adjusted = *next++;
    if (each.order) each.adjusted_order = *next++;
  }
  return audits;
}

}  // namespace

double DieAudit::effect() const {
  const double excess = std::max(0.0, pearson.statistic - as_double(pearson.df));
  return rolls == 0 ? 0 : std::sqrt(excess / as_double(rolls));
}

void fail_at_face(const RollLog& log, const LoggedFace& face, const std::string& message) {
  if (face.line == 0) fail("{}: {}", log.source, message);
  throw_error(Error::Kind::input, fmt::format("{}, line {}: {}", log.source, face.line, message),
              face.line);
}

std::vector<DieAudit> audit(const RollLog& log, const std::optional<Expression>& model,
                            const TestOptions& options, const Control& control) {
  if (model) return audit_as(log, std::vector(log.dice.size(), *model), options, control);
  std::vector<Guess> guesses = guess_models(log);
  std::vector<Expression> rolls;
  for (const Guess& guess : guesses) rolls.push_back(parse(guess.model));
  std::vector<DieAudit> audits = audit_as(log, rolls, options, control);
  for (std::size_t i = 0; i < audits.size(); ++i) {
    if (audits[i].pearson.verdict != Verdict::rejected) guesses[i].also_fits.clear();
    audits[i].guess = guesses[i];
  }
  return audits;
}

}  // namespace kybos::audit
