#include "commands/shared/simulation_view.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/chances.hpp"
#include "report/charts.hpp"
#include "report/histogram.hpp"
#include "report/outcomes.hpp"
#include "stats/bins.hpp"

namespace kybos::reports {
namespace {

// A line of the view: one outcome, or a range of numbers.
struct Line {
  Cell outcome;
  Integer count;
  Cell chance;
};

// `both` has the counts, and then the model if there is one.
std::vector<Line> lines_for(const Expression& roll, const std::vector<Distribution>& both) {
  std::vector<Line> lines;
  if (roll.kind() != ResultKind::number) {
    for (const Value outcome : shown_outcomes(both.back()))
      lines.push_back({shortened(roll.outcome_text(outcome), 40), both.front().weight(outcome),
                       chance_cell(both.back(), Outcome{outcome, both.back().weight(outcome)})});
    return lines;
  }
  const Folding folding = fold(both, 40);
  const auto counts = folding.weights(both.front());
  const auto weights = folding.weights(both.back());
  for (std::size_t r = 0; r < counts.size(); ++r)
    lines.push_back(
        {folding.cell(r), counts[r], chance_cell(both.back(), folding.ranges[r], weights[r])});
  return lines;
}

ShownTable counts_histogram(const Simulated& data, std::size_t i) {
  const Expression& roll = data.sweep.rolls()[i];
  const Tally& tally = data.runs[i].tally;
  const auto& model = data.models[i];
  if (tally.trials() == 0) return {};
  std::vector<Distribution> both{stats::as_distribution(tally)};
  if (model) both.push_back(*model);
  const std::vector<Line> lines = lines_for(roll, both);
  const double tallest = std::max(std::ranges::max(lines, {}, &Line::count).count.get_d(), 1.0);
  std::vector<Cells> rows;
  for (const auto& [outcome, count, exact] : lines) {
    const Interval bounds = interval(to_count(count), tally.trials(), data.options.alpha);
    rows.push_back({outcome, count, Ways{count, to_integer(tally.trials())}, bounds.low,
                    bounds.high, model ? exact : Cell(), count.get_d() / tallest});
  }
  return show(table_of(TableLayout{.columns = "outcome, rolled, share, from, to, exact, bar"},
                       std::move(rows)),
              {{"outcome", ColumnStyle::plain, shortened(join(roll.part_names(), " "), 40)},
               {"rolled"},
               {"share", ColumnStyle::percent},
               {"from", ColumnStyle::percent},
               {"to", ColumnStyle::percent},
               {"exact", ColumnStyle::percent},
               {"bar", ColumnStyle::bar, " "}},
              fmt::format("{}{}, with {:.10g}% intervals:", data.sweep.label(i),
                          roll.kind() == ResultKind::number ? "" : left_out(both.back()),
                          100 * (1 - data.options.alpha)));
}

std::string simulation_finding(const Simulated& data, std::size_t i) {
  const Fit& fit = data.checks[i].fit;
  const Tally& tally = data.runs[i].tally;
  const std::string rolls =
      fmt::format("{} of {} (seed {}){}", counted(tally.attempts(), "roll"), data.sweep.label(i),
                  data.runs[i].sampling.seed,
                  tally.discarded() == 0
                      ? ""
                      : fmt::format(", of which {} met every given", grouped(tally.trials())));
  const std::string model = data.options.against ? shortened(data.options.against->title(), 60)
                                                 : "its exact distribution";
  if (!data.models[i])
    return rolls + ": no test was made, because the exact distribution is out of reach.";
  if (!fit.impossible.empty())
    return fmt::format("{}: rejected. They gave {}, which {} rules out.", rolls,
                       data.sweep.rolls()[i].outcome_text(fit.impossible[0]), model);
  if (fit.verdict == Verdict::too_few_rolls)
    return fmt::format("{}: too few rolls to test against {}.", rolls, model);
  return fmt::format("{}: {} {} (chi-square {} on {} of freedom, {} = {}).", rolls,
                     fit.verdict == Verdict::rejected ? "rejected against" : "consistent with",
                     model, rounded(fit.statistic), counted(fit.df, "degree"),
                     data.runs.size() > 1 ? "Holm's p" : "p",
                     rounded(PValue{data.checks[i].adjusted_log_p}));
}

Charts outcome_charts(const Simulated& data, std::size_t i) {
  const Expression& roll = data.sweep.rolls()[i];
  if (data.runs[i].tally.trials() == 0) return {};
  const Distribution rolled = stats::as_distribution(data.runs[i].tally);
  const auto& model = data.models[i];
  const Chart bars{numbered("fit", i),
                   (model ? "Exact and simulated: " : "Simulated: ") + data.sweep.label(i),
                   fmt::format("{} each outcome{}.",
                               model ? "A bar is the exact chance, and a point the rolled share, of"
                                     : "The share of the rolls that gave",
                               left_out(model.value_or(rolled))),
                   {outcome_bars(roll, model.value_or(rolled), model ? &rolled : nullptr)}};
  return joined(
      {{bars},
       joint_chart(numbered("joint", i), roll, data.sweep.label(i), rolled, "rolled share")});
}

constexpr std::size_t most_simulations_shown = 6;

}  // namespace

View simulate_view(const Simulated& data) {
  View view = data.sweep.restated();
  for (std::size_t i = 0; i < data.runs.size(); ++i) {
    if (i < most_simulations_shown) view.tables.push_back(counts_histogram(data, i));
    view.findings.push_back(simulation_finding(data, i));
  }
  say_if_cut(view, most_simulations_shown, data.runs.size(), "tables of counts");
  return view;
}

Charts simulate_charts(const Simulated& data) {
  std::vector<Charts> charts;
  for (std::size_t i = 0; i < std::min(data.runs.size(), most_simulations_shown); ++i) {
    charts.push_back(data.sweep.rolls()[i].kind() != ResultKind::number
                         ? outcome_charts(data, i)
                         : fit_chart(numbered("fit", i), data.sweep.label(i),
                                     data.models[i] ? &*data.models[i] : nullptr,
                                     data.runs[i].tally));
    say_if_cut(charts.back(), most_simulations_shown, data.runs.size(), "simulations");
  }
  // The chart rolls again until as many trials are kept, so it asks for no more than were.
  Sampling sampling = data.runs[0].sampling;
  if (data.runs[0].tally.discarded() > 0)
    sampling.trials =
        static_cast<std::uint64_t>(as_double(data.runs[0].tally.trials()) *
                                   std::min(1.0, 1e7 / as_double(data.runs[0].tally.attempts())));
  if (data.models[0])
    charts.push_back(convergence_chart(data.runs[0].roll, *data.models[0], sampling, data.control));
  return joined(charts);
}

}  // namespace kybos::reports
