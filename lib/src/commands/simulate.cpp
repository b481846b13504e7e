#include "commands/simulate.hpp"

#include "algebra/polynomial.hpp"
#include "base/budget.hpp"
#include "base/fail.hpp"
#include "commands/checking.hpp"
#include "commands/sweep.hpp"
#include "kybos/exact.hpp"
#include "report/charts.hpp"
#include "report/histogram.hpp"
#include "report/tables.hpp"
#include "sample/sampler.hpp"
#include "stats/bins.hpp"
#include "stats/laws.hpp"

namespace kybos::reports {
namespace {

struct Simulated {
  Sweep sweep;
  SimulateOptions options;
  Control control;
  std::vector<std::optional<Distribution>> models;
  std::vector<Simulation> runs;
  std::vector<Check> checks;
};

// Every outcome that was rolled or that the model allows.
void fill_counts(const Simulated& data, std::size_t i, const RowSink& sink) {
  const Tally& tally = data.runs[i].tally;
  const auto& model = data.models[i];
  check_rows(as_double(std::max(tally.counts().size(), model ? model->size() : 0)),
             data.control.limits);
  std::map<std::uint64_t, Cells> shares;
  auto rolled = tally.counts().begin();
  const Outcome* possible = model ? model->begin() : nullptr;
  const Outcome* end = model ? model->end() : nullptr;
  while (rolled != tally.counts().end() || possible != end) {
    const Value value =
        possible == end || (rolled != tally.counts().end() && rolled->first < possible->value)
            ? rolled->first
            : possible->value;
    const std::uint64_t count =
        rolled != tally.counts().end() && rolled->first == value ? (rolled++)->second : 0;
    const Integer weight = possible != end && possible->value == value ? (possible++)->weight : 0;
    if (!shares.contains(count))
      shares[count] = tally.trials() > 0 ? share_cells(tally, value, data.options.alpha) : Cells(3);
    Cells row{value, count, model ? Cell(Ways{weight * tally.trials(), model->total()}) : Cell(),
              model ? Cell(Ways{weight, model->total()}) : Cell()};
    append(row, shares[count]);
    if (!sink(row)) return;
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
    const Interval bounds = interval(counts[r].get_ui(), tally.trials(), data.options.alpha);
    rows.push_back({folding.cell(r), counts[r], Ways{counts[r], tally.trials()}, bounds.low,
                    bounds.high, model ? Cell(Ways{weights[r], model->total()}) : Cell(),
                    counts[r].get_d() / tallest});
  }
  return show(
      table_of("", {"outcome", "rolled", "share", "from", "to", "exact", "bar"}, std::move(rows)),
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
                     data.runs.size() > 1 ? "Holm's p" : "p", rounded(data.checks[i].adjusted));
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

}  // namespace

Report simulate(const std::vector<Expression>& rolls,
                const std::function<std::vector<Simulation>()>& run, const SimulateOptions& options,
                const Control& control) {
  stats::check_level(options.alpha);
  const OneJob job;
  Budget budget(control);
  HeldMemory held(budget);
  const auto data = make_shared_value(Simulated{{rolls, control}, options, control});
  Report report{"Simulation", {}, data->sweep.notes()};
  if (options.against) append(report.notes, Sweep({*options.against}, control).notes());
  const auto against =
      options.against ? std::optional(distribution(*options.against, control)) : std::nullopt;
  for (const Expression& roll : rolls) {
    try {
      const Distribution model = against ? *against : distribution(roll, control);
      held.add((against ? 0 : algebra::bytes_of(model)) + as_double(model.size() * sizeof(Bin)));
      data->models.emplace_back(model);
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::limit) throw;
      data->models.emplace_back();
      report.notes.push_back(
          fmt::format("made no test of {}: its exact distribution is past {} or {}.",
                      shortened(roll.text(), 40), mention("max_memory"), mention("max_work")));
    }
  }
  data->runs = run();
  if (data->runs.size() != rolls.size())
    fail("there are {} expressions, but {} simulations.", rolls.size(), data->runs.size());
  for (std::size_t i = 0; i < rolls.size(); ++i) {
    data->checks.push_back({{},
                            data->models[i]
                                ? chi_square(data->runs[i].tally, *data->models[i], options.alpha)
                                : Fit{}});
  }
  report.rejected = apply_holm_correction(pointers_to(data->checks), options.alpha);
  report.tables = {
      data->sweep.table(
          "test", {"trials", "seed", "statistic", "df", "p_value", "verdict", "adjusted_p"},
          [data](std::size_t i, const RowSink& sink) {
            const Check& check = data->checks[i];
            Cells row{data->runs[i].tally.trials(), data->runs[i].sampling.seed};
            append(row, data->models[i] ? fit_cells(check.fit) : Cells(3));
            append(row,
                   data->models[i] ? Cells{verdict_cell(check.fit), check.adjusted} : Cells(2));
            sink(row);
          }),
      data->sweep.table(
          "counts", {"outcome", "observed", "expected", "probability", "share", "low", "high"},
          [data](std::size_t i, const RowSink& sink) { fill_counts(*data, i, sink); }),
      data->sweep.table("bins", {"from", "to", "observed", "expected"},
                        [data](std::size_t i, const RowSink& sink) {
                          for (const Bin& bin : data->checks[i].fit.bins) {
                            if (!sink({bin.low, bin.high, bin.observed, bin.expected})) return;
                          }
                        })};
  present(
      report, [data] { return simulate_view(*data); }, [data] { return simulate_charts(*data); });
  return report;
}

Report simulate(const std::vector<Expression>& rolls, const Sampling& sampling,
                const SimulateOptions& options, const Control& control) {
  return simulate(
      rolls,
      [&] {
        std::vector<Simulation> runs;
        Budget budget(control);
        HeldMemory held(budget);
        for (const Expression& roll : rolls) {
          runs.push_back({roll, sampling, kybos::simulate(roll, sampling, control)});
          held.add(sample::bytes_of(runs.back().tally));
        }
        return runs;
      },
      options, control);
}

Report merge(const std::vector<std::filesystem::path>& files, bool partial,
             const SimulateOptions& options, const Control& control) {
  std::vector<Simulation> runs = kybos::merge(files, partial, control.limits);
  std::vector<Expression> rolls;
  for (const Simulation& run : runs) rolls.push_back(run.roll);
  const std::uint64_t rolled = runs.back().tally.trials();
  const std::uint64_t planned = runs.back().sampling.trials;
  Report report = simulate(
      rolls, [&] { return std::move(runs); }, options, control);
  report.inputs = files;
  if (rolled < planned)
    report.notes.push_back(
        fmt::format("these files hold {} of the {} trials.", grouped(rolled), grouped(planned)));
  return report;
}

}  // namespace kybos::reports
