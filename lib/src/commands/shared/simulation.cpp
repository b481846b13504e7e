#include "commands/shared/simulation.hpp"

#include <map>

#include "base/budget.hpp"
#include "base/fail.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/simulation_view.hpp"
#include "program/expression.hpp"
#include "report/chances.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

bool has_given(const Expression& roll) { return program_of(roll)->given.has_value(); }

Table test_table(const std::shared_ptr<Simulated>& data) {
  const bool has_kept = std::ranges::any_of(data->sweep.rolls(), has_given);
  Heading heading(test_layout);
  if (has_kept) heading.columns.emplace_back("kept");
  return data->sweep.table(heading, [data, has_kept](std::size_t i, const RowSink& sink) {
    const stats::Check& check = data->checks[i];
    const Tally& tally = data->runs[i].tally;
    const Fit& fit = check.fit;
    const Cells test = cells(fit.statistic, cell_if(data->models[i].has_value(), fit.df),
                             PValue{fit.log_p}, verdict_cell(fit), PValue{check.adjusted_log_p});
    sink(cells(tally.attempts(), data->runs[i].sampling.seed,
               data->models[i] || data->values[i] ? test : Cells(test.size()),
               has_kept ? cells(tally.trials()) : Cells()));
  });
}

// Calls visit(value, count, weight) for every outcome that was rolled or that the model allows, in
// rising order, until it returns false.
template <typename Visit>
void for_each_outcome(const Tally& tally, std::span<const Outcome> model, Visit visit) {
  auto rolled = tally.counts().begin();
  auto possible = model.begin();
  while (rolled != tally.counts().end() || possible != model.end()) {
    const bool has_rolled = rolled != tally.counts().end();
    const bool has_possible = possible != model.end();
    const Value value = std::min(has_rolled ? rolled->first : highest_value,
                                 has_possible ? possible->value : highest_value);
    const std::uint64_t count = has_rolled && rolled->first == value ? (rolled++)->second : 0;
    const Integer weight = has_possible && possible->value == value ? (possible++)->weight : 0;
    if (!visit(value, count, weight)) return;
  }
}

void fill_counts(const Simulated& data, Tally tally, std::optional<Distribution> model,
                 const RowSink& sink) {
  if (model && are_numbers(model->kind())) {
    const Value common = program::common_denominator(denominator_of(tally), model->denominator());
    tally = over(common, tally);
    model = over(common, *model);
  }
  const auto possible = model ? std::span<const Outcome>(*model) : std::span<const Outcome>();
  check_rows(as_double(std::max(tally.counts().size(), possible.size())), data.control.limits);
  std::map<std::uint64_t, Cells> shares;  // By count, since an interval is slow to find
  for_each_outcome(tally, possible, [&](Value value, std::uint64_t count, const Integer& weight) {
    if (!shares.contains(count))
      shares[count] = tally.trials() > 0 ? share_cells(tally, value, data.options.alpha) : Cells(3);
    const Cell outcome = outcome_cell(*Coding::type(tally), value);
    // An outcome of the tail is possible, and its chance is not known.
    if (!model || (weight == 0 && may_occur(*model, value)))
      return sink(cells(outcome, count, Cells(2), shares[count]));
    return sink(cells(outcome, count, chance_cell(*model, Outcome{value, weight}, tally.trials()),
                      chance_cell(*model, Outcome{value, weight}), shares[count]));
  });
}

void fill_marginals(const Simulated& data, std::size_t i, const RowSink& sink) {
  const Expression& roll = data.sweep.rolls()[i];
  const std::vector<std::string> names = roll.part_names();
  bool wants_more = true;
  for (std::size_t part = 0; part < names.size() && wants_more; ++part) {
    const auto model =
        data.models[i] ? std::optional(marginal(*data.models[i], part)) : std::nullopt;
    fill_counts(data, marginal(data.runs[i].tally, part), model,
                [&](const Cells& rest) { return wants_more = sink(cells(names[part], rest)); });
  }
}

void fill_bins(const Distribution& model, const Fit& fit, const RowSink& sink) {
  const program::ResultType& type = Coding::type(model);
  for (const Bin& bin : fit.bins) {
    if (!sink(cells(outcome_cell(type, bin.low), outcome_cell(type, bin.high), bin.observed,
                    bin.expected)))
      return;
  }
}

// From the trials to the exact mean.
Cells summary_cells(const Tally& tally, const RolledNumber& number) {
  const auto& rolled = number.rolled;
  return cells(
      tally.trials(),
      rolled ? cells(rolled->mean, rolled->low, rolled->high, rolled->sd, outcome_cell(rolled->min),
                     outcome_cell(rolled->median), outcome_cell(rolled->max))
             : Cells(7),
      number.exact_mean);
}

void fill_summary(const Simulated& data, std::size_t i, const RowSink& sink) {
  const bool is_number = are_numbers(data.sweep.rolls()[i].kind());
  sink(summary_cells(data.runs[i].tally, is_number ? data.numbers(i)[0] : RolledNumber{}));
}

void fill_parts(const Simulated& data, std::size_t i, const RowSink& sink) {
  if (data.sweep.rolls()[i].kind() != ResultKind::tuple) return;
  for (const RolledNumber& number : data.numbers(i)) {
    if (!sink(cells(number.part, summary_cells(data.runs[i].tally, number)))) return;
  }
}

std::string note_on_model(const std::string& label, const Distribution& model) {
  const double left = ratio(model.tail().weight, model.total());
  if (model.tail().is_rounded)
    return fmt::format("{} {}. The test allows for that.{}", label, cause_of_tail(model),
                       advice_on_rounding(model));
  return fmt::format(
      "{} has no longest length. The test {} the {:.2g} that its distribution does not list.",
      label, is_list_exact(model) ? "pools" : "allows for", left);
}

std::vector<std::string> simulation_notes(const Simulated& data) {
  std::vector<std::string> notes = data.sweep.notes();
  if (data.options.against) append(notes, Sweep({*data.options.against}).notes());
  for (std::size_t i = 0; i < data.models.size(); ++i) {
    if (const auto& model = data.models[i]) {
      const bool is_met =
          model->tail().weight * gmp_operand(data.runs[i].tally.trials()) >= model->total();
      if ((is_met || model->tail().is_rounded) && !data.options.against && notes.size() < 20)
        notes.push_back(note_on_model(data.sweep.label(i), *model));
      continue;
    }
    const std::string made =
        fmt::format("{} of {}", data.values[i] ? "tested only the mean" : "made no test",
                    shortened(data.runs[i].roll.title(), 40));
    if (const auto& rough = data.solved[i]) {
      notes.push_back(fmt::format(
          "{}: the model {}, and its chances may be short by {:.2g}. {}", made,
          cause_of_tail(*rough), shortfall(*rough),
          rough->tail().is_early ? fmt::format("Its list stops early. {} follows it to the end.",
                                               mention("arithmetic", "float"))
                                 : fmt::format("Use {}.", remedy_for_tail(*rough))));
      continue;
    }
    notes.push_back(
        data.options.waits_for_model
            ? fmt::format("{}: its distribution is past {} or {}. {} tells what grows.", made,
                          mention("max_memory"), mention("max_work"), mention_command("dist"))
            : fmt::format("{}: its distribution was not found in a second or so. "
                          "With {}, it is tried up to {} and {}.",
                          made, mention("check"), mention("max_memory"), mention("max_work")));
  }
  return notes;
}

}  // namespace

Report simulation_report(const std::vector<Expression>& rolls,
                         const std::function<std::vector<Simulation>()>& simulate,
                         const SimulateOptions& options, const Control& control) {
  const Sweep sweep(rolls);
  const auto data =
      make_shared_value(Simulated{runs::test_runs(rolls, options.against, options.alpha,
                                                  options.waits_for_model, simulate, control),
                                  sweep, options, control});
  Report report{
      .title = "Simulation", .notes = simulation_notes(*data), .rejected = data->rejected};
  report.tables = {
      test_table(data),
      sweep.table_of_outcomes(rolled_counts_layout,
                              [data](std::size_t i, const RowSink& sink) {
                                fill_counts(*data, data->runs[i].tally, data->models[i], sink);
                              }),
      sweep.table(rolled_bins_layout,
                  [data](std::size_t i, const RowSink& sink) {
                    if (data->models[i]) fill_bins(*data->models[i], data->checks[i].fit, sink);
                  }),
      sweep.table(rolled_summary_layout,
                  [data](std::size_t i, const RowSink& sink) { fill_summary(*data, i, sink); })};
  if (sweep.has_tuples()) {
    report.tables.push_back(sweep.table(
        rolled_marginals_layout,
        [data](std::size_t i, const RowSink& sink) { fill_marginals(*data, i, sink); }));
    report.tables.push_back(
        sweep.table(rolled_parts_layout,
                    [data](std::size_t i, const RowSink& sink) { fill_parts(*data, i, sink); }));
  }
  present_simulations(report, data);
  return report;
}

}  // namespace kybos::reports
