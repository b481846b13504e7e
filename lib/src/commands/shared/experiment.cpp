// Writes up an experiment: its question, its prediction, its measurements and their verdict.

#include <fmt/format.h>

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/measurements.hpp"
#include "kybos/reports.hpp"
#include "report/charts.hpp"
#include "report/outcomes.hpp"
#include "report/shown.hpp"
#include "stats/bins.hpp"

namespace kybos::reports {
namespace {

constexpr TableLayout measurements_layout{
    .name = "measurements",
    .columns = "quantity, exact, estimate, low, high, p_value, adjusted_p, verdict, trials, seed"};

// Judges the measurements together, and makes their table.
Table judge(Experiment& experiment) {
  std::vector<Fit*> fits;
  for (Measurement& each : experiment.measurements) fits.push_back(&each.fit);
  const std::vector<double> adjusted = stats::adjust_by_holm(fits, experiment.alpha);
  std::vector<Cells> rows;
  for (const Measurement& each : experiment.measurements) {
    const auto& [trials, value, bounds] = each.estimate;
    rows.push_back(cells(each.name, Bounded{each.exact, each.error}, value, bounds.low, bounds.high,
                         PValue{each.fit.log_p}, PValue{adjusted[rows.size()]},
                         verdict_cell(each.fit), trials, experiment.seed));
  }
  return table_of(measurements_layout, std::move(rows));
}

std::vector<std::string> names_with(const Experiment& experiment, Verdict verdict) {
  std::vector<std::string> names;
  for (const Measurement& each : experiment.measurements) {
    if (each.fit.verdict == verdict) names.push_back(quote(each.name));
  }
  return names;
}

std::string verdict_of(const Experiment& experiment, bool has_other_rejections) {
  if (const auto names = names_with(experiment, Verdict::rejected); !names.empty())
    return fmt::format("REJECTED. Rolling contradicts the prediction for {}.", listing(names));
  if (has_other_rejections)
    return "REJECTED. The measurements agree with the prediction, but another test does not.";
  const std::size_t open = names_with(experiment, Verdict::too_few_rolls).size();
  if (open > 0)
    return fmt::format("Too few rolls to tell, in {} of {}.", open,
                       counted(experiment.measurements.size(), "measurement"));
  return fmt::format("Rolling is consistent with the prediction (level {:g}).", experiment.alpha);
}

std::string method_of(const Experiment& experiment) {
  const Measurement& first = experiment.measurements[0];
  const bool are_alike = std::ranges::all_of(experiment.measurements, [&](const Measurement& each) {
    return each.estimate.trials == first.estimate.trials;
  });
  return fmt::format("{}{} (seed {}), with {} intervals.", counted(first.estimate.trials, "trial"),
                     experiment.measurements.size() == 1 ? ""
                     : are_alike                         ? " each"
                                                         : " for the first",
                     experiment.seed, confidence_text(experiment.alpha));
}

// The parts of the write-up, which the terminal and the page arrange in their own ways.
struct WriteUp {
  Experiment experiment;
  ShownTable measured;
  std::string verdict;
  Report details;

  [[nodiscard]] View view() const {
    View view{.lead = {"Question: " + experiment.question},
              .tables = {measured},
              .findings = experiment.findings};
    append(view.lead, experiment.prediction);
    if (view.lead.size() > 1) view.lead[1].insert(0, "Prediction: ");
    view.tables[0].caption = "Measurement: " + method_of(experiment);
    view.findings.push_back("Verdict: " + verdict);
    return view;
  }

  [[nodiscard]] Charts own_charts() const {
    constexpr std::size_t most_charts = 12;
    Charts charts;
    for (std::size_t i = 0; i < std::min(experiment.measurements.size(), most_charts); ++i)
      charts.push_back(closing_in_chart(numbered("closing_in", i), experiment.measurements[i],
                                        experiment.alpha));
    say_if_cut(charts, most_charts, experiment.measurements.size(), "measurements");
    return charts;
  }

  [[nodiscard]] Charts charts_of_details() const {
    const auto& presentation = details.presentation;
    return presentation && presentation->charts ? presentation->charts() : Charts{};
  }

  [[nodiscard]] Page page() const {
    const auto pictures_of = [](const Charts& charts) {
      std::vector<Picture> pictures;
      for (const Chart& chart : charts) pictures.push_back({chart.name});
      return pictures;
    };
    std::vector<std::string> on_rolls{method_of(experiment)};
    append(on_rolls, experiment.findings);
    return {
        "index",
        details.title,
        {{.heading = "Question", .view = {.lead = {experiment.question}}},
         {.heading = "Prediction", .view = {.lead = experiment.prediction}},
         {.heading = "Measurement", .view = {.lead = on_rolls, .tables = {measured}}},
         {.heading = "Verdict", .view = {.lead = {verdict}}, .pictures = pictures_of(own_charts())},
         {.heading = "Details",
          .view = render::view_of(details),
          .pictures = pictures_of(charts_of_details())}}};
  }
};

}  // namespace

Report experiment(Experiment experiment, const Report& details) {
  if (experiment.measurements.empty()) fail("an experiment needs at least one measurement.");
  Report report = details;
  const Table& table = report.tables.emplace_back(judge(experiment));
  const ShownTable measured = show(table, {{"quantity"},
                                           {"exact", ColumnStyle::percent},
                                           {"estimate", ColumnStyle::percent, "rolled"},
                                           {"low", ColumnStyle::percent, "from"},
                                           {"high", ColumnStyle::percent, "to"}});
  report.rejected = details.rejected || !names_with(experiment, Verdict::rejected).empty();
  const std::string verdict = verdict_of(experiment, details.rejected);
  const auto write_up =
      make_shared_value(WriteUp{std::move(experiment), measured, verdict, details});
  present(
      report, [write_up] { return write_up->view(); },
      [write_up] {
        return joined({write_up->own_charts(), write_up->charts_of_details()});
      });
  amend(report, [&](Presentation& presentation) {
    presentation.pages = [write_up] { return std::vector{write_up->page()}; };
  });
  return report;
}

}  // namespace kybos::reports
