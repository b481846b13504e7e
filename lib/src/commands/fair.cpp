#include <cmath>

#include "audit/audit.hpp"
#include "base/mention.hpp"
#include "commands/checking.hpp"
#include "commands/sensitivity.hpp"
#include "commands/sweep.hpp"
#include "report/charts.hpp"
#include "report/tables.hpp"

namespace kybos::reports {
namespace {

using audit::DieAudit;

struct Audits {
  std::vector<DieAudit> dice;
  FairOptions options;
  std::vector<std::string> understood;
  mutable Sensitivities sensitivities;
};
using AuditsPtr = std::shared_ptr<const Audits>;

Cells test_cells(const Audits& data, const DieAudit& die, const Fit& fit, double adjusted) {
  Cells row{die.name, die.rolls};
  append(row, fit_cells(fit));
  append(row, {PValue{adjusted}, std::string(to_string(fit.method)), verdict_cell(fit),
               fit.method == Method::simulated ? Cell(data.options.seed) : Cell()});
  return row;
}

// Cohen's w, less the part that chance alone would give.
double effect_of(const DieAudit& die) {
  return die.rolls == 0
             ? 0
             : std::sqrt(std::max(0.0, die.pearson.statistic - as_double(die.pearson.df)) /
                         as_double(die.rolls));
}

// A table with some rows for each die.
Table per_die(const AuditsPtr& data, std::string name, std::vector<std::string> columns,
              const std::function<std::vector<Cells>(const DieAudit&)>& rows) {
  return {std::move(name), std::move(columns), [=](const RowSink& sink) {
            const OneJob job;
            for (const DieAudit& die : data->dice) {
              if (!std::ranges::all_of(rows(die), sink)) return;
            }
          }};
}

std::vector<Cells> face_rows(const DieAudit& die) {
  std::vector<Cells> rows;
  for (const auto& face : die.faces) {
    rows.push_back({die.name, face.label, face.observed, exactly(face.expected * die.rolls),
                    die.rolls > 0 ? Cell(as_double(face.observed) / as_double(die.rolls)) : Cell(),
                    face.interval.low, face.interval.high, exactly(face.expected), face.is_off()});
  }
  return rows;
}

std::string label_of(const DieAudit& die, Value value) {
  return die
      .faces[std::ranges::lower_bound(die.model, value, {}, &Outcome::value) - die.model.begin()]
      .label;
}

std::vector<Table> fair_tables(const AuditsPtr& data) {
  const std::vector<std::string> test_columns{"die",        "rolls",  "statistic", "df",  "p_value",
                                              "adjusted_p", "method", "verdict",   "seed"};
  auto count_columns = test_columns;
  append(count_columns, {"model", "inferred", "effect", "g_statistic", "g_p_value"});
  return {
      per_die(data, "tests", count_columns,
              [data](const DieAudit& die) {
                Cells row = test_cells(*data, die, die.pearson, die.adjusted);
                append(row, {die.model_text, die.inferred, effect_of(die), die.g.statistic,
                             PValue{die.g.log_p}});
                return std::vector<Cells>{row};
              }),
      per_die(data, "faces",
              {"die", "face", "observed", "expected", "share", "low", "high", "probability", "off"},
              face_rows),
      per_die(data, "serial", test_columns,
              [data](const DieAudit& die) {
                return die.order ? std::vector<Cells>{test_cells(*data, die, *die.order,
                                                                 die.adjusted_order)}
                                 : std::vector<Cells>{};
              }),
      per_die(data, "power",
              {"die", "rolls", "alpha", "power", "detectable_bias", "bias", "rolls_needed"},
              [data](const DieAudit& die) {
                const FairOptions& options = data->options;
                const auto found = data->sensitivities.of(die);
                return std::vector<Cells>{{die.name, die.rolls, options.power.alpha,
                                           options.power.power,
                                           found ? Cell(found->detectable) : Cell(), options.bias,
                                           found && found->needed ? Cell(*found->needed) : Cell()}};
              }),
      per_die(data, "bins", {"die", "from", "to", "observed", "expected"}, [](const DieAudit& die) {
        std::vector<Cells> rows;
        for (const Bin& bin : die.pearson.bins)
          rows.push_back({die.name, label_of(die, bin.low), label_of(die, bin.high), bin.observed,
                          bin.expected});
        return rows;
      })};
}

std::string counts_finding(const Audits& data, const DieAudit& die) {
  const FairOptions& options = data.options;
  const std::string model = shortened(die.model_text, 60);
  const std::string p = rounded(PValue{die.adjusted});
  if (die.pearson.verdict == Verdict::too_few_rolls)
    return fmt::format("{}: too few rolls ({}) to test against {}.", die.name, die.rolls, model);
  if (die.pearson.verdict == Verdict::rejected) {
    std::vector<std::string> off;
    for (const auto& face : die.faces) {
      if (face.is_off())
        off.push_back(fmt::format("{} is too {}", face.label,
                                  face.expected < face.interval.low ? "common" : "rare"));
    }
    return fmt::format(
        "{}: rejected as {} (p = {}). {} The faces are off by about {:.3g}% on average.", die.name,
        model, p, off.empty() ? "No single face stands out." : listing(off) + ".",
        100 * effect_of(die));
  }
  std::string text = fmt::format(
      "{}: consistent with {} (p = {}). That does not show that it is fair.", die.name, model, p);
  if (const auto found = data.sensitivities.of(die)) {
    const std::string rolls = counted(die.rolls, "roll");
    text +=
        found->detectable < 1
            ? fmt::format(" {} would catch faces that are all off by {:.3g}%, {:g} times in 100.",
                          rolls, 100 * found->detectable, 100 * options.power.power)
            : fmt::format(" With {}, even a gross bias could be missed.", rolls);
    if (found->needed)
      text += fmt::format(" To catch {:g}% takes {}.", 100 * options.bias,
                          counted(*found->needed, "roll"));
  }
  return text;
}

std::vector<std::string> die_findings(const Audits& data, const DieAudit& die) {
  std::vector<std::string> findings{counts_finding(data, die)};
  if (die.inferred && die.pearson.verdict == Verdict::rejected && die.faces.front().observed == 0) {
    findings.back() += fmt::format(" If these are sums of dice, say so with {}, such as {}.",
                                   mention("model"), mention("model", "2d6"));
  }
  std::vector<std::string> pooled;
  for (const Bin& bin : die.pearson.bins) {
    if (bin.low != bin.high)
      pooled.push_back(label_of(die, bin.low) + " to " + label_of(die, bin.high));
  }
  if (!pooled.empty())
    findings.push_back(
        fmt::format("{}: rare faces were pooled for the test: {}.", die.name, listing(pooled)));
  if (die.order && die.order->verdict == Verdict::rejected) {
    findings.push_back(
        fmt::format("{}: a roll depends on the one before (p = {}). The tests of the counts assume "
                    "that it does not. Is the log sorted, or the throw too gentle?",
                    die.name, rounded(PValue{die.adjusted_order})));
  }
  return findings;
}

std::vector<std::string> inference_notes(const Audits& data) {
  std::map<std::string, std::vector<std::string>> by_model;
  for (const DieAudit& die : data.dice) {
    if (die.inferred) by_model[die.model_text].push_back(die.name);
  }
  std::vector<std::string> notes;
  for (const auto& [model, names] : by_model)
    notes.push_back(fmt::format("Inferred the model {} for {}. {} names another.", model,
                                listing(names), mention("model")));
  return notes;
}

// One mistyped roll can make a die look like a larger one.
std::vector<std::string> odd_model_notes(const Audits& data) {
  std::vector<std::string> models;
  for (const DieAudit& die : data.dice) models.push_back(die.model_text);
  const auto usual = audit::usual_model(models);
  std::vector<std::string> odd;
  for (const DieAudit& die : data.dice) {
    if (usual && die.model_text != *usual)
      odd.push_back(fmt::format("{} as {}", die.name, die.model_text));
  }
  if (odd.empty()) return {};
  return {fmt::format(
      "tested most dice as {0}, but {1}. If all are the same, {2} finds any mistyped roll.", *usual,
      listing(odd), mention("model", *usual))};
}

// A simulated p-value cannot be below one in the number of tallies, and that may be above the
// level.
std::vector<std::string> floor_notes(const Audits& data) {
  const double needed = as_double(data.dice.size()) / data.options.power.alpha;
  const bool simulates = std::ranges::any_of(
      data.dice, [](const DieAudit& die) { return die.pearson.method == Method::simulated; });
  if (!simulates || as_double(data.options.trials) + 1 >= needed) return {};
  return {
      fmt::format("{} random tallies are too few for a simulated p-value to reject a die at this "
                  "level. Raise {} to {:.0e} or more.",
                  grouped(data.options.trials), mention("trials"), 10 * needed)};
}

constexpr std::size_t most_dice_shown = 12;

View fair_view(const Audits& data, const std::vector<Table>& tables) {
  View view{data.understood};
  append(view.lead, inference_notes(data));
  for (std::size_t i = 0; i < data.dice.size(); ++i) {
    const DieAudit& die = data.dice[i];
    if (i < most_dice_shown || die.pearson.verdict == Verdict::rejected)
      append(view.findings, die_findings(data, die));
    if (i >= most_dice_shown) continue;
    view.tables.push_back(show(table_of("", tables[1].columns, face_rows(die)),
                               {{"face"},
                                {"observed"},
                                {"expected"},
                                {"share", ColumnStyle::percent},
                                {"low", ColumnStyle::percent, "from"},
                                {"high", ColumnStyle::percent, "to"},
                                {"probability", ColumnStyle::percent, "model"},
                                {"off"}},
                               fmt::format("{}, with intervals that all hold at {:.10g}%:",
                                           die.name, 100 * (1 - data.options.power.alpha)),
                               30));
  }
  std::vector<ShownColumn> picks{{"die"},
                                 {"rolls"},
                                 {"statistic", ColumnStyle::plain, "chi-square"},
                                 {"df"},
                                 {"p_value", ColumnStyle::plain, "p"},
                                 {"g_p_value", ColumnStyle::plain, "G-test p"},
                                 {"method"},
                                 {"seed"},
                                 {"verdict"}};
  if (data.dice.size() > 1)
    picks.insert(picks.begin() + 5, {"adjusted_p", ColumnStyle::plain, "Holm's p"});
  view.tables.push_back(show(tables[0], picks, "Do the counts fit?"));
  view.tables.push_back(show(tables[2], picks, "Is each roll independent of the one before?"));
  return view;
}

Charts fair_charts(const Audits& data) {
  Charts charts;
  for (std::size_t i = 0; i < std::min(data.dice.size(), most_dice_shown); ++i) {
    const DieAudit& die = data.dice[i];
    if (die.rolls == 0 || die.faces.size() > 200) continue;
    Plot plot{"face",
              "share of rolls",
              {{"model: " + die.model_text, Plot::Mark::bars},
               {counted(die.rolls, "roll"), Plot::Mark::points}}};
    for (const auto& face : die.faces) {
      const double x = as_double(plot.categories.size());
      plot.categories.push_back(face.label);
      plot.series[0].points.push_back({x, to_double(face.expected)});
      plot.series[1].points.push_back({x, as_double(face.observed) / as_double(die.rolls),
                                       face.interval.low, face.interval.high});
    }
    charts.push_back({fmt::format("faces_{}", i + 1),
                      fmt::format("{}: {}", die.name, to_string(die.pearson.verdict)),
                      fmt::format("The intervals all hold at once with {:.10g}% confidence. A face "
                                  "is off if its interval misses the top of its bar.",
                                  100 * (1 - data.options.power.alpha)),
                      {plot}});
  }
  return charts;
}

}  // namespace

Report fair(const RollLog& log, const FairOptions& options, const Control& control) {
  const TestOptions test{
      .alpha = options.power.alpha, .trials = options.trials, .seed = options.seed};
  const AuditsPtr data = make_shared_value(Audits{audit::audit(log, options.model, test, control),
                                                  options,
                                                  log.understood,
                                                  {options, control}});
  Report report{"Is it fair? " + log.source, fair_tables(data)};
  report.notes = options.model ? Sweep({*options.model}, control).notes() : odd_model_notes(*data);
  append(report.notes, floor_notes(*data));
  if (log.source != "standard input") report.inputs = {log.source};
  report.rejected = std::ranges::any_of(data->dice, [](const DieAudit& die) {
    return die.pearson.verdict == Verdict::rejected ||
           (die.order && die.order->verdict == Verdict::rejected);
  });
  present(
      report, [data, tables = report.tables] { return fair_view(*data, tables); },
      [data] { return fair_charts(*data); });
  return report;
}

}  // namespace kybos::reports
