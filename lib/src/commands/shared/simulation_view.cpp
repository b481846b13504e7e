#include "commands/shared/simulation_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "commands/sweeps/sweep_view.hpp"
#include "program/expression.hpp"
#include "program/plays.hpp"
#include "report/chances.hpp"
#include "report/charts.hpp"
#include "report/histogram.hpp"
#include "report/outcomes.hpp"
#include "runs/extent.hpp"
#include "stats/bins.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::reports {
namespace {

// A line of the view: one outcome, or a range of numbers.
struct Line {  // NOLINT(bugprone-exception-escape): no cell is ever valueless
  Cell outcome;
  Integer count;
  Cell chance;
};

// `both` has the counts, and then the model if there is one.
std::vector<Line> lines_for(const Expression& roll, const std::vector<Distribution>& both) {
  std::vector<Line> lines;
  if (!are_numbers(roll.kind())) {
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
  const std::vector<Line> lines = lines_for(roll, over_one_denominator(both));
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
               {"exact", ColumnStyle::percent, model ? exact_or_computed(*model) : ""},
               {"bar", ColumnStyle::bar, " "}},
              fmt::format("{}{}, with {:.10g}% intervals:", data.sweep.label(i),
                          are_numbers(roll.kind()) ? "" : left_out(both.back()),
                          100 * (1 - data.options.alpha)));
}

std::string label_of_model(const Expression& against) {
  return shortened(against.title(), 60) + play_suffix(against);
}

std::string p_text(const Simulated& data, std::size_t i) {
  return fmt::format("{} = {}", data.runs.size() > 1 ? "Holm's p" : "p",
                     rounded(PValue{data.checks[i].adjusted_log_p}));
}

std::string finding_on_mean(const Simulated& data, std::size_t i) {
  const Fit& fit = data.checks[i].fit;
  if (fit.verdict == Verdict::too_few_rolls)
    return "too few rolls to test their mean against the solver's value.";
  return fmt::format("their mean is {} the solver's value ({:.2f} standard errors {} it, {}).",
                     fit.verdict == Verdict::rejected ? "rejected against" : "consistent with",
                     std::abs(fit.statistic), fit.statistic < 0 ? "below" : "above",
                     p_text(data, i));
}

// What rolling cannot show.
void add_finding_on_play(const Simulated& data, View& view) {
  for (const Expression& roll : data.sweep.rolls()) {
    const Play play = play_of(roll);
    if (!has_choice(roll) || (play != Play::best && play != Play::worst)) continue;
    view.findings.push_back(
        fmt::format("Rolling tests what the strategy is worth. That no other is {} is shown by the "
                    "solver's certificate, and not by the rolls.",
                    play == Play::best ? "better" : "worse"));
    return;
  }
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
  if (data.tests_only_mean(i)) return rolls + ": " + finding_on_mean(data, i);
  if (!data.solved[i])
    return rolls + ": no test was made, because the exact distribution is out of reach.";
  if (!data.models[i]) return rolls + ": no test was made, because the model is too rough.";
  const std::string model =
      data.options.against ? label_of_model(*data.options.against)
                           : fmt::format("its {} distribution", exact_or_computed(*data.models[i]));
  if (!fit.impossible.empty())
    return fmt::format("{}: rejected. They gave {}, which {} rules out.", rolls,
                       data.sweep.rolls()[i].outcome_text(fit.impossible[0]), model);
  if (fit.verdict == Verdict::too_few_rolls)
    return fmt::format("{}: too few rolls to test against {}.", rolls, model);
  return fmt::format("{}: {} {} (chi-square {} on {} of freedom, {}).", rolls,
                     fit.verdict == Verdict::rejected ? "rejected against" : "consistent with",
                     model, rounded(fit.statistic), counted(fit.df, "degree"), p_text(data, i));
}

// "3.4991, with a 99.99% interval from 3.4970 to 3.5013". The digits go by the interval's width.
std::string mean_with_interval(const TallySummary& rolled, double alpha) {
  const double mean = to_double(rolled.mean);
  const double width = rolled.high.value_or(mean) - rolled.low.value_or(mean);
  const int decimals = width > 0 ? std::clamp(1 - int(std::floor(std::log10(width))), 0, 15) : 0;
  const double scale = std::pow(10.0, decimals);
  const auto text = [&](double number) { return fmt::format("{:.{}f}", number + 0.0, decimals); };
  const std::string level = fmt::format("{:.10g}%", 100 * (1 - alpha));
  if (!rolled.low && !rolled.high)
    return rounded(mean) + ". No interval can be trusted, since rare results could move it far";
  const std::string low = text(std::floor(rolled.low.value_or(0) * scale) / scale);
  const std::string high = text(std::ceil(rolled.high.value_or(0) * scale) / scale);
  // A double lacks the last digits of a large mean.
  const std::string middle = std::abs(mean) < 1e15 ? text(mean) : Integer(rolled.mean).get_str();
  if (rolled.low && rolled.high)
    return fmt::format("{}, with a {} interval from {} to {}", middle, level, low, high);
  return fmt::format("{}, with a {} interval from {} {}. Rare results could make it far {}",
                     width > 0 ? middle : rounded(mean), level, rolled.low ? low : high,
                     rolled.low ? "up" : "down", rolled.low ? "higher" : "lower");
}

void add_mean_findings(const Simulated& data, std::size_t i, View& view) {
  for (const auto& [part, rolled, exact_mean] : data.numbers(i)) {
    if (!rolled) continue;
    std::string finding =
        fmt::format("The rolled mean of {}{} is {}.", part.empty() ? "" : part + " in ",
                    data.sweep.label(i), mean_with_interval(*rolled, data.options.alpha));
    if (const std::string mean = exact_mean ? rounded(*exact_mean) : ""; !mean.empty()) {
      finding += fmt::format(
          " The {} mean{} is {}.", exact_mean->is_exact() ? "exact" : "computed",
          data.options.against ? " of " + label_of_model(*data.options.against) : "", mean);
    }
    view.findings.push_back(std::move(finding));
  }
}

Charts outcome_charts(const Simulated& data, std::size_t i) {
  if (data.runs[i].tally.trials() == 0) return {};
  const Distribution rolled = stats::as_distribution(data.runs[i].tally);
  const auto& model = data.models[i];
  const char* title = !model                  ? "Simulated: "
                      : is_list_exact(*model) ? "Exact and simulated: "
                                              : "Computed and simulated: ";
  const std::string shown =
      model ? fmt::format("A bar is the {} chance, and a point the rolled share, of",
                          exact_or_computed(*model))
            : "The share of the rolls that gave";
  const Chart bars{numbered("fit", i),
                   title + data.sweep.label(i),
                   fmt::format("{} each outcome{}.", shown, left_out(model.value_or(rolled))),
                   {outcome_bars(model.value_or(rolled), model ? &rolled : nullptr)}};
  return joined(
      {{bars}, joint_chart(numbered("joint", i), data.sweep.label(i), rolled, "rolled share")});
}

constexpr std::size_t most_simulations_shown = 6;
constexpr std::size_t most_means = 100;

View simulate_view(const Simulated& data) {
  View view = data.sweep.restated();
  for (std::size_t i = 0; i < data.runs.size(); ++i) {
    if (i < most_simulations_shown) view.tables.push_back(counts_histogram(data, i));
    if (i < most_means) add_mean_findings(data, i, view);
    view.findings.push_back(simulation_finding(data, i));
  }
  add_finding_on_play(data, view);
  say_if_cut(view, most_simulations_shown, data.runs.size(), "tables of counts");
  say_if_cut(view, most_means, data.runs.size(), "means");
  return view;
}

Charts simulate_charts(const Simulated& data) {
  std::vector<Charts> charts;
  for (std::size_t i = 0; i < std::min(data.runs.size(), most_simulations_shown); ++i) {
    charts.push_back(!are_numbers(data.sweep.rolls()[i].kind())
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

// One sentence for all that are consistent, and one for each of the others.
std::vector<std::string> verdicts_of_sweep(const Simulated& data) {
  constexpr std::size_t most_named = 10;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < data.runs.size(); ++i) {
    const bool is_tested = data.models[i] || data.tests_only_mean(i);
    if (!is_tested || data.checks[i].fit.verdict != Verdict::consistent) others.push_back(i);
  }
  std::ranges::stable_sort(others, std::greater{}, [&](std::size_t i) {
    return data.checks[i].fit.verdict == Verdict::rejected;
  });
  const std::size_t consistent = data.runs.size() - others.size();
  std::vector<std::string> findings{fmt::format(
      "Each result has {} (seed {}). {} {} {} consistent with {}.",
      counted(data.runs[0].tally.attempts(), "roll"), data.runs[0].sampling.seed,
      others.empty() ? "All" : grouped(consistent) + " of the", grouped(data.runs.size()),
      consistent == 1 ? "is" : "are",
      data.options.against ? label_of_model(*data.options.against) : "what was computed")};
  for (std::size_t i = 0; i < std::min(others.size(), most_named); ++i)
    findings.push_back(simulation_finding(data, others[i]));
  if (others.size() > most_named)
    findings.push_back(mention("table", "test") + " gives the other verdicts.");
  return findings;
}

ShownTable means_with_intervals(const Simulated& data) {
  std::vector<Cells> rows;
  for (std::size_t i = 0; i < data.runs.size() && rows.size() <= most_means; ++i) {
    for (const auto& [part, rolled, exact_mean] : data.numbers(i)) {
      if (!rolled) continue;
      rows.push_back(cells((part.empty() ? "" : part + " of ") + data.sweep.label(i), rolled->mean,
                           rolled->low, rolled->high, exact_mean));
    }
  }
  return show(
      table_of(TableLayout{.columns = "result, mean, from, to, expected"}, std::move(rows)),
      {{"result"}, {"mean"}, {"from"}, {"to"}, {"expected"}},
      fmt::format("The rolled means, with {:.10g}% intervals:", 100 * (1 - data.options.alpha)),
      most_means);
}

SweepAccount account_of_simulations(const Simulated& data) {
  std::optional<Distribution> rolled;
  SweepSummary summary = summary_of_distributions(data.sweep, [&](std::size_t i) {
    const Tally& tally = data.runs[i].tally;
    return tally.trials() > 0 ? &rolled.emplace(stats::as_distribution(tally)) : nullptr;
  });
  summary.is_rolled = true;
  SweepAccount account{.summary = std::move(summary),
                       .details = {.tables = {means_with_intervals(data)}},
                       .restated = data.sweep.restated()};
  append(account.opening.findings, verdicts_of_sweep(data));
  add_finding_on_play(data, account.opening);
  for (std::size_t i = 0; i < data.runs.size() && data.runs.size() <= most_simulations_shown; ++i)
    account.details.tables.push_back(counts_histogram(data, i));
  return account;
}

}  // namespace

std::vector<RolledNumber> Simulated::numbers(std::size_t roll) const {
  const Expression& of = sweep.rolls()[roll];
  const bool is_tuple = of.kind() == ResultKind::tuple;
  if (!is_tuple && !are_numbers(of.kind())) return {};
  const Tally& tally = runs[roll].tally;
  const std::optional<Distribution>& model = solved[roll];
  std::vector<RolledNumber> found;
  for (const Extent& extent :
       runs::extents_of(of, options.against ? std::nullopt : model, control)) {
    const std::size_t part = found.size();
    RolledNumber& number = found.emplace_back();
    if (is_tuple) number.part = of.part_names()[part];
    if (!are_numbers(program_of(of)->type.parts()[part].kind())) continue;
    if (tally.trials() > 0)
      number.rolled = is_tuple ? summarize(marginal(tally, part), extent, options.alpha)
                               : summarize(tally, extent, options.alpha);
    if (model) number.exact_mean = (is_tuple ? marginal(*model, part) : *model).bounded_mean();
    if (!number.exact_mean) number.exact_mean = values[roll];
  }
  return found;
}

void present_simulations(Report& report, const std::shared_ptr<const Simulated>& data) {
  const auto charts = [data] { return simulate_charts(*data); };
  if (!data->sweep.varies())
    return present(
        report, [data] { return simulate_view(*data); }, charts);
  present_sweep(
      report, [data] { return account_of_simulations(*data); },
      [data, charts] { return data->runs.size() <= most_simulations_shown ? charts() : Charts(); });
}

}  // namespace kybos::reports
