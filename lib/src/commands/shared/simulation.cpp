#include "commands/shared/simulation.hpp"

#include <map>

#include "base/budget.hpp"
#include "base/fail.hpp"
#include "commands/shared/checking.hpp"
#include "report/charts.hpp"
#include "report/histogram.hpp"
#include "runs/several.hpp"
#include "stats/bins.hpp"

namespace kybos::reports {
namespace {

struct Simulated : runs::TestedRuns {
  Sweep sweep;
  SimulateOptions options;
  Control control;
};

Cells test_row(const Simulated& data, std::size_t i) {
  const stats::Check& check = data.checks[i];
  const Cells test =
      cells(fit_cells(check.fit), verdict_cell(check.fit), PValue{check.adjusted_log_p});
  return cells(data.runs[i].tally.trials(), data.runs[i].sampling.seed,
               data.models[i] ? test : Cells(test.size()));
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

void fill_counts(const Simulated& data, std::size_t i, const RowSink& sink) {
  const Tally& tally = data.runs[i].tally;
  const auto& model = data.models[i];
  const auto possible = model ? std::span<const Outcome>(*model) : std::span<const Outcome>();
  check_rows(as_double(std::max(tally.counts().size(), possible.size())), data.control.limits);
  std::map<std::uint64_t, Cells> shares;  // By count, since an interval is slow to find
  for_each_outcome(tally, possible, [&](Value value, std::uint64_t count, const Integer& weight) {
    if (!shares.contains(count))
      shares[count] = tally.trials() > 0 ? share_cells(tally, value, data.options.alpha) : Cells(3);
    if (!model) return sink(cells(value, count, Cells(2), shares[count]));
    return sink(cells(value, count, Ways{weight * gmp_operand(tally.trials()), model->total()},
                      Ways{weight, model->total()}, shares[count]));
  });
}

void fill_bins(const Fit& fit, const RowSink& sink) {
  for (const Bin& bin : fit.bins) {
    if (!sink(cells(bin.low, bin.high, bin.observed, bin.expected))) return;
  }
}

ShownTable counts_histogram(const Simulated& data, std::size_t i) {
  const Tally& tally = data.runs[i].tally;
  const auto& model = data.models[i];
  if (tally.trials() == 0) return {};
  std::vector<Distribution> both{stats::as_distribution(tally)};
  if (model) both.push_back(*model);
  const Folding folding = fold(both, 40);
  const auto counts = folding.weights(both.front());
  const auto weights = folding.weights(both.back());
  const double tallest = std::ranges::max(counts).get_d();
  std::vector<Cells> rows;
  for (std::size_t r = 0; r < counts.size(); ++r) {
    const Interval bounds = interval(to_count(counts[r]), tally.trials(), data.options.alpha);
    rows.push_back({folding.cell(r), counts[r], Ways{counts[r], to_integer(tally.trials())},
                    bounds.low, bounds.high,
                    model ? Cell(Ways{weights[r], model->total()}) : Cell(),
                    counts[r].get_d() / tallest});
  }
  return show(table_of(TableLayout{.columns = "outcome, rolled, share, from, to, exact, bar"},
                       std::move(rows)),
              {{"outcome"},
               {"rolled"},
               {"share", ColumnStyle::percent},
               {"from", ColumnStyle::percent},
               {"to", ColumnStyle::percent},
               {"exact", ColumnStyle::percent},
               {"bar", ColumnStyle::bar, " "}},
              fmt::format("{}, with {:.10g}% intervals:", data.sweep.label(i),
                          100 * (1 - data.options.alpha)));
}

std::string simulation_finding(const Simulated& data, std::size_t i) {
  const Fit& fit = data.checks[i].fit;
  const std::string rolls =
      fmt::format("{} of {} (seed {})", counted(data.runs[i].tally.trials(), "roll"),
                  data.sweep.label(i), data.runs[i].sampling.seed);
  const std::string model =
      data.options.against ? shortened(data.options.against->text(), 60) : "its exact distribution";
  if (!data.models[i])
    return rolls + ": no test was made, because the exact distribution is out of reach.";
  if (!fit.impossible.empty())
    return fmt::format("{}: rejected. They gave {}, which {} rules out.", rolls, fit.impossible[0],
                       model);
  if (fit.verdict == Verdict::too_few_rolls)
    return fmt::format("{}: too few rolls to test against {}.", rolls, model);
  return fmt::format("{}: {} {} (chi-square {} on {} of freedom, {} = {}).", rolls,
                     fit.verdict == Verdict::rejected ? "rejected against" : "consistent with",
                     model, rounded(fit.statistic), counted(fit.df, "degree"),
                     data.runs.size() > 1 ? "Holm's p" : "p",
                     rounded(PValue{data.checks[i].adjusted_log_p}));
}

constexpr std::size_t most_simulations_shown = 6;

View simulate_view(const Simulated& data) {
  View view{data.sweep.restated()};
  for (std::size_t i = 0; i < data.runs.size(); ++i) {
    if (i < most_simulations_shown) view.tables.push_back(counts_histogram(data, i));
    view.findings.push_back(simulation_finding(data, i));
  }
  return view;
}

Charts simulate_charts(const Simulated& data) {
  std::vector<Charts> charts;
  for (std::size_t i = 0; i < std::min(data.runs.size(), most_simulations_shown); ++i) {
    charts.push_back(fit_chart(i == 0 ? "fit" : fmt::format("fit_{}", i + 1), data.sweep.label(i),
                               data.models[i] ? &*data.models[i] : nullptr, data.runs[i].tally));
  }
  if (data.models[0])
    charts.push_back(
        convergence_chart(data.runs[0].roll, *data.models[0], data.runs[0].sampling, data.control));
  return joined(charts);
}

std::vector<std::string> simulation_notes(const Simulated& data) {
  std::vector<std::string> notes = data.sweep.notes();
  if (data.options.against) append(notes, Sweep({*data.options.against}, data.control).notes());
  for (std::size_t i = 0; i < data.models.size(); ++i) {
    if (data.models[i]) continue;
    notes.push_back(fmt::format("made no test of {}: its exact distribution is past {} or {}.",
                                shortened(data.runs[i].roll.text(), 40), mention("max_memory"),
                                mention("max_work")));
  }
  return notes;
}

}  // namespace

Report simulation_report(const std::vector<Expression>& rolls,
                         const std::function<std::vector<Simulation>()>& simulate,
                         const SimulateOptions& options, const Control& control) {
  const OneJob job;
  const Sweep sweep(rolls, control);
  const auto data = make_shared_value(
      Simulated{runs::test_runs(rolls, options.against, options.alpha, simulate, control), sweep,
                options, control});
  Report report{
      .title = "Simulation", .notes = simulation_notes(*data), .rejected = data->rejected};
  report.tables = {
      sweep.table(test_layout,
                  [data](std::size_t i, const RowSink& sink) { sink(test_row(*data, i)); }),
      sweep.table(rolled_counts_layout,
                  [data](std::size_t i, const RowSink& sink) { fill_counts(*data, i, sink); }),
      sweep.table(rolled_bins_layout, [data](std::size_t i, const RowSink& sink) {
        fill_bins(data->checks[i].fit, sink);
      })};
  present(
      report, [data] { return simulate_view(*data); }, [data] { return simulate_charts(*data); });
  return report;
}

}  // namespace kybos::reports
