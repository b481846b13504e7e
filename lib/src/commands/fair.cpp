// kybos fair: whether the rolls of real dice fit their models, and what the test could have missed.

#include "audit/sensitivity.hpp"
#include "base/arithmetic.hpp"
#include "base/fail.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/guessed_models.hpp"
#include "commands/shared/sweep.hpp"
#include "readers/readers.hpp"

namespace kybos::reports::fair_command {
namespace {

constexpr Parameter<std::optional<InputFile>> file{
    .name = "file",
    .placeholder = "FILE",
    .help = "Rolls or counts, or - for standard input",
    .positional = true,
    .takes_log = true};
constexpr Parameter<std::optional<std::string>> counts{
    .name = "counts",
    .placeholder = "N,N,...",
    .help = "Instead of a file: the count of each face"};
constexpr Parameter<std::optional<Expression>> model{
    .name = "model",
    .placeholder = "EXPR",
    .help = "The die that it should be, if it is not to be inferred"};
constexpr Parameter<std::optional<LogLayout>> layout{
    .name = "layout",
    .placeholder = "list|columns|grouped|tally|rows|digits|chat",
    .help = "The shape of the file, if it is not to be worked out"};
constexpr Parameter<std::vector<std::string>> column{
    .name = "column",
    .placeholder = "NAME",
    .help = "A column that holds rolls or counts, by name or number"};
constexpr Parameter<std::vector<std::string>> group{
    .name = "group",
    .placeholder = "NAME",
    .help = "A column that names the die. Several name it together"};
constexpr Parameter<std::vector<std::string>> where{
    .name = "where",
    .placeholder = "COLUMN=VALUE",
    .help = "Test only the rows that have this value"};
constexpr Parameter<std::optional<std::string>> faces{
    .name = "faces",
    .placeholder = "A,B,...",
    .help = "The faces, if they are words, in the model's order"};
constexpr Parameter<double> bias{.name = "bias",
                                 .placeholder = "B",
                                 .help = "Give the rolls needed to catch faces this far off",
                                 .default_text = "0.1"};
constexpr Parameter<std::uint64_t> trials{.name = "trials",
                                          .placeholder = "N",
                                          .help = "Random tallies behind a simulated p-value",
                                          .default_text = "99999"};

constexpr TableLayout tests_layout{
    .name = "tests",
    .columns =
        "die, rolls, statistic, df, p_value, adjusted_p, method, verdict, seed, model, inferred, "
        "effect, g_statistic, g_p_value"};
constexpr TableLayout faces_layout{
    .name = "faces",
    .columns = "die, face, observed, expected, share, low, high, probability, off"};
constexpr TableLayout serial_layout{
    .name = "serial",
    .columns = "die, rolls, statistic, df, p_value, adjusted_p, method, verdict, seed"};
constexpr TableLayout power_layout{
    .name = "power", .columns = "die, rolls, alpha, power, detectable_bias, bias, rolls_needed"};
constexpr TableLayout bins_layout{.name = "bins", .columns = "die, from, to, observed, expected"};

using audit::DieAudit;

struct FairOptions {
  std::optional<Expression> model;  // Inferred for each die if there is none
  PowerOptions power;               // Its alpha is also that of the tests
  double bias;                      // The bias for which the needed rolls are given
  std::uint64_t trials;             // Behind a simulated p-value
  std::uint64_t seed;
};

struct Audits {
  std::vector<DieAudit> dice;
  FairOptions options;
  mutable audit::Sensitivities sensitivities;
};
using AuditsPtr = std::shared_ptr<const Audits>;

std::string label_of(const DieAudit& die, Value value) {
  return die
      .faces[std::ranges::lower_bound(die.model, value, {}, &Outcome::value) - die.model.begin()]
      .label;
}

Cells test_cells(const Audits& data, const DieAudit& die, const Fit& fit, double adjusted_log_p) {
  return cells(die.name, die.rolls, fit_cells(fit), PValue{adjusted_log_p},
               std::string(to_string(fit.method)), verdict_cell(fit),
               cell_if(fit.method == Method::simulated, data.options.seed));
}

std::vector<Cells> test_rows(const Audits& data, const DieAudit& die) {
  return {cells(test_cells(data, die, die.pearson, die.adjusted), die.model_text,
                die.guess.has_value(), die.effect(), die.g.statistic, PValue{die.g.log_p})};
}

std::vector<Cells> face_rows(const Audits& /*data*/, const DieAudit& die) {
  std::vector<Cells> rows;
  for (const audit::FaceAudit& face : die.faces) {
    const Cell share =
        die.rolls > 0 ? Cell(as_double(face.observed) / as_double(die.rolls)) : Cell();
    rows.push_back(cells(
        die.name, face.label, face.observed,
        Bounded{face.expected * gmp_operand(die.rolls), die.error * gmp_operand(die.rolls)}, share,
        face.interval.low, face.interval.high, Bounded{face.expected, die.error}, face.is_off()));
  }
  return rows;
}

std::vector<Cells> serial_rows(const Audits& data, const DieAudit& die) {
  if (!die.order) return {};
  return {test_cells(data, die, *die.order, die.adjusted_order)};
}

std::vector<Cells> power_rows(const Audits& data, const DieAudit& die) {
  const FairOptions& options = data.options;
  const auto found = data.sensitivities.of(die);
  return {cells(die.name, die.rolls, options.power.alpha, options.power.power,
                found ? Cell(found->detectable) : Cell(), options.bias,
                found ? found->needed : std::nullopt)};
}

std::vector<Cells> bin_rows(const Audits& /*data*/, const DieAudit& die) {
  std::vector<Cells> rows;
  for (const Bin& bin : die.pearson.bins)
    rows.push_back(cells(die.name, label_of(die, bin.low), label_of(die, bin.high), bin.observed,
                         bin.expected));
  return rows;
}

// A table with some rows for each die.
Table per_die(const TableLayout& table, const AuditsPtr& data,
              std::vector<Cells> (*rows)(const Audits&, const DieAudit&)) {
  return table_of(table, [=](const RowSink& sink) {
    const OneJob job;
    for (const DieAudit& die : data->dice) {
      if (!std::ranges::all_of(rows(*data, die), sink)) return;
    }
  });
}

std::string counts_finding(const Audits& data, const DieAudit& die) {
  const FairOptions& options = data.options;
  const std::string model_text = shortened(die.model_text, 60);
  const std::string p = rounded(PValue{die.adjusted});
  if (die.pearson.verdict == Verdict::too_few_rolls)
    return fmt::format("{}: too few rolls ({}) to test against {}.", die.name, die.rolls,
                       model_text);
  if (die.pearson.verdict == Verdict::rejected) {
    std::vector<std::string> off;
    for (const auto& face : die.faces) {
      if (face.is_off())
        off.push_back(fmt::format("{} is too {}", face.label,
                                  face.expected < face.interval.low ? "common" : "rare"));
    }
    return fmt::format(
        "{}: rejected as {} (p = {}). {} The faces are off by about {:.3g}% on average.", die.name,
        model_text, p, off.empty() ? "No single face stands out." : listing(off) + ".",
        100 * die.effect());
  }
  std::string text =
      fmt::format("{}: consistent with {} (p = {}). That does not show that it is fair.", die.name,
                  model_text, p);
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
  const bool may_be_sums =
      die.guess && !die.guess->is_named && die.model_text[0] == 'd' && die.guess->also_fits.empty();
  if (may_be_sums && die.pearson.verdict == Verdict::rejected && die.faces.front().observed == 0) {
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

// Of the counts and of the order, which are one family.
std::size_t count_tests(const Audits& data) {
  return data.dice.size() + std::ranges::count_if(data.dice, [](const DieAudit& die) {
           return die.order.has_value();
         });
}

// A simulated p-value cannot be below one in the number of tallies, and that may be above the
// level.
std::vector<std::string> floor_notes(const Audits& data) {
  const double needed = as_double(count_tests(data)) / data.options.power.alpha;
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
  View view{.lead = inference_sentences(data.dice)};
  for (std::size_t i = 0; i < data.dice.size(); ++i) {
    const DieAudit& die = data.dice[i];
    if (i < most_dice_shown || die.is_rejected()) append(view.findings, die_findings(data, die));
    if (i >= most_dice_shown) continue;
    view.tables.push_back(show(table_of(faces_layout, face_rows(data, die)),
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
  std::vector<ShownColumn> columns{{"die"},
                                   {"rolls"},
                                   {"statistic", ColumnStyle::plain, "chi-square"},
                                   {"df"},
                                   {"p_value", ColumnStyle::plain, "p"},
                                   {"g_p_value", ColumnStyle::plain, "G-test p"},
                                   {"method"},
                                   {"seed"},
                                   {"verdict"}};
  say_if_cut(view, most_dice_shown, data.dice.size(), "dice, and those that are rejected,");
  if (count_tests(data) > 1)
    columns.insert(columns.begin() + 5, {"adjusted_p", ColumnStyle::plain, "Holm's p"});
  view.tables.push_back(show(tables[0], columns, "Do the counts fit?"));
  view.tables.push_back(show(tables[2], columns, "Is each roll independent of the one before?"));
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
  say_if_cut(charts, most_dice_shown, data.dice.size(), "dice");
  return charts;
}

Report answer(const RollLog& log, const FairOptions& options, const Control& control) {
  const TestOptions test{
      .alpha = options.power.alpha, .trials = options.trials, .seed = options.seed};
  const AuditsPtr data =
      make_shared_value(Audits{audit::audit(log, options.model, test, control),
                               options,
                               {options.power, options.bias, options.trials, control}});
  Report report{"Is it fair? " + log.source};
  report.tables = {per_die(tests_layout, data, test_rows), per_die(faces_layout, data, face_rows),
                   per_die(serial_layout, data, serial_rows),
                   per_die(power_layout, data, power_rows), per_die(bins_layout, data, bin_rows)};
  report.notes = options.model ? Sweep({*options.model}).notes() : model_notes(data->dice);
  append(report.notes, floor_notes(*data));
  if (log.source != "standard input") report.inputs = {log.source};
  report.rejected = std::ranges::any_of(data->dice, &DieAudit::is_rejected);
  present(
      report, [data, tables = report.tables] { return fair_view(*data, tables); },
      [data] { return fair_charts(*data); });
  amend(report, [&](Presentation& presentation) { presentation.understood = log.understood; });
  return report;
}

RollLog log_of(Invocation& in, const std::optional<Expression>& expected) {
  for (const Declaration& of_files :
       std::vector<Declaration>{file, layout, column, group, where, faces})
    in.exclude(of_files, counts);
  const Value denominator = expected ? expected->denominator() : 1;
  if (const auto typed = in.get(counts)) return typed_counts(*typed, denominator);
  if (const auto given = in.log_for(file)) {
    for (const Declaration& of_files :
         std::vector<Declaration>{layout, column, group, where, faces}) {
      if (in.has(of_files))
        fail("{} is for a file, and these rolls have been read.", mention(of_files.name));
    }
    return *given;
  }
  if (!in.has(file)) fail("fair needs a file of rolls, or {}.", mention(counts.name));
  const LogOptions options{.layout = in.get(layout),
                           .columns = in.get(column),
                           .faces = split(in.get(faces).value_or(""), ","),
                           .groups = in.get(group),
                           .where = in.get(where),
                           .range = readers::range_of(expected),
                           .explain = in.get(common::explain),
                           .file = in.file_options(),
                           .denominator = denominator};
  return readers::read_rolls(*in.get(file), options, in.control());
}

Report run(Invocation& in) {
  // A seed is used only with few rolls. The tables give it then, so a drawn one needs no note.
  const FairOptions options{in.get(model),
                            {in.get(shared::fairness_alpha), in.get(shared::power)},
                            in.get(bias),
                            in.get(trials),
                            in.unnoted_seed()};
  return answer(log_of(in, options.model), options, in.control());
}

}  // namespace

Command declare() {
  return {.name = "fair",
          .topic = Topic::real_dice,
          .summary = "Test a log of real rolls",
          .example = "fair --counts 42,35,47,37,43,36",
          .parameters = {file, counts, model, layout, column, group, where, faces,
                         shared::fairness_alpha, shared::power, bias, trials, shared::seed,
                         shared::check},
          .tables = {tests_layout, faces_layout, serial_layout, power_layout, bins_layout},
          .run = run};
}

}  // namespace kybos::reports::fair_command
