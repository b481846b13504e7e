// kybos census: how many ties and cycles there are among all the dice of a kind.

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dice.hpp"
#include "commands/shared/parameters.hpp"
#include "design/census_counts.hpp"
#include "readers/readers.hpp"
#include "report/tables.hpp"
#include "stats/laws.hpp"
#include "stats/spread.hpp"

namespace kybos::reports::census_command {
namespace {

constexpr Parameter<Value> faces{
    .name = "faces", .placeholder = "F", .help = "Faces on each die", .by_place_in_python = true};
constexpr Parameter<std::optional<Value>> max_value{.name = "max_value",
                                                    .placeholder = "V",
                                                    .help = "Faces run from 1 to V",
                                                    .by_place_in_python = true};
constexpr Parameter<bool> distinct{
    .name = "distinct", .help = "Three dice use no value twice. V is then 3F, unless it is given"};
constexpr Parameter<std::optional<Value>> sum{
    .name = "sum", .placeholder = "S", .help = "Only dice whose faces sum to S"};
constexpr Parameter<std::optional<std::uint64_t>> trials{
    .name = "trials",
    .placeholder = "N",
    .help = "Estimate from N random triples instead of counting"};
constexpr Parameter<double> alpha{.name = "alpha",
                                  .placeholder = "A",
                                  .help = "The chance that an interval misses",
                                  .default_text = "1e-4"};

constexpr TableLayout summary_layout{
    .name = "summary",
    .columns = "dice, tied_pairs, cycles, tied_share, cycle_share",
    .extended_by = "trials",
    .extra_columns = "tied_pairs_low, tied_pairs_high, cycles_low, cycles_high, trials, seed"};
constexpr TableLayout listed_cycles_layout{
    .name = "cycles", .columns = "a, b, c", .only_without = "trials"};

// Longer lists are given only on request.
constexpr int most_rows_unasked = 100'000;

std::string introduction(const DiceKind& kind, const Integer& dice) {
  return fmt::format("There are {} dice with {} from 1 to {}{}.", count_text(dice),
                     counted(kind.faces, "face"), kind.max_value,
                     kind.sum ? fmt::format(" that sum to {}", *kind.sum)
                     : kind.distinct
                         ? " that all differ. Only dice that share no value are compared"
                         : "");
}

std::string spaced(const std::vector<Value>& die) { return fmt::to_string(fmt::join(die, " ")); }

Table listed_dice(const DiceKind& kind, const Integer& count, const Control& control) {
  Table table = table_of(dice_layout, [=](const RowSink& sink) {
    std::size_t number = 0;
    for (const design::Faces& die : design::census_dice(kind, control)) {
      if (!sink(cells(fmt::format("D{}", ++number), spaced(die), readers::set_version))) return;
    }
  });
  table.on_request = count * gmp_operand(kind.faces) > 10 * most_rows_unasked ||
                     count > std::min<double>(most_rows_unasked, control.limits.rows);
  return table;
}

Table listed_cycles(const DiceKind& kind, const Control& control) {
  return table_of(listed_cycles_layout, [=](const RowSink& sink) {
    for (const auto& [a, b, c] : census_cycles(kind, control)) {
      if (!sink(cells(spaced(a), spaced(b), spaced(c)))) return;
    }
  });
}

Report counted_census(const DiceKind& kind, const Control& control) {
  const design::CensusCounts found = design::count_census(kind, control);
  const design::Population& all = found.all;
  const Ways tied{found.tied_pairs, std::max(all.pairs, Integer(1))};
  const Ways cyclic{found.cycles, std::max(all.triples, Integer(1))};
  Table cycles = listed_cycles(kind, control);
  cycles.on_request = found.cycles > (found.can_list_cycles ? most_rows_unasked : 0);
  Report report{
      "Census",
      {table_of(summary_layout, {cells(all.dice, found.tied_pairs, found.cycles, tied, cyclic)}),
       cycles, listed_dice(kind, all.dice, control)}};
  present(report, [=] {
    View view{.lead = {introduction(kind, all.dice)},
              .findings = {
                  fmt::format("{} of their {} pairs are tied ({}).", count_text(found.tied_pairs),
                              count_text(all.pairs), percent(tied)),
                  fmt::format("{} of their {} triples are cycles ({}).", count_text(found.cycles),
                              count_text(all.triples), percent(cyclic))}};
    if (found.cycles <= 30 && !cycles.on_request)
      view.tables.push_back(show(cycles, {{"a"}, {"b"}, {"c"}},
                                 "In each cycle a beats b, b beats c, and c beats a:"));
    return view;
  });
  return report;
}

std::string estimate_finding(const stats::Estimate& estimate, const char* claim) {
  return fmt::format("About {} of their {} (from {} to {}).", percent(estimate.share), claim,
                     percent(estimate.interval.low), percent(estimate.interval.high));
}

Report sampled_census(const DiceKind& kind, const Checking& checking, const Control& control) {
  stats::check_level(checking.alpha);
  const Census hits = sample_census(kind, checking.trials, checking.seed, control);
  const stats::Estimate tied = stats::estimate(hits.tied_pairs, checking.trials, checking.alpha);
  const stats::Estimate cyclic = stats::estimate(hits.cycles, checking.trials, checking.alpha);
  const design::Population all = design::population_of(kind, hits.dice);
  const double pairs = ratio(all.pairs, 1);
  const double triples = ratio(all.triples, 1);
  const Cells row =
      cells(hits.dice, tied.share * pairs, cyclic.share * triples, tied.share, cyclic.share,
            tied.interval.low * pairs, tied.interval.high * pairs, cyclic.interval.low * triples,
            cyclic.interval.high * triples, checking.trials, checking.seed);
  Report report{"Census",
                {table_of({summary_layout, true}, {row}), listed_dice(kind, all.dice, control)}};
  present(report, [=] {
    return View{
        .lead = {introduction(kind, hits.dice)},
        .findings = {estimate_finding(tied, "pairs are tied"),
                     estimate_finding(cyclic, "triples are cycles"),
                     fmt::format("These are {:.10g}% intervals from {} (seed {}).",
                                 100 * (1 - checking.alpha),
                                 counted(checking.trials, "random triple"), checking.seed)}};
  });
  return report;
}

Report answer(const DiceKind& kind, const Checking& checking, const Control& control) {
  return checking.trials > 0 ? sampled_census(kind, checking, control)
                             : counted_census(kind, control);
}

Report run(Invocation& in) {
  const DiceKind kind = design::census_kind(in.get(faces), in.get(max_value), in.get(sum),
                                            in.get(shared::rule), in.get(distinct));
  const Checking checking{in.get(trials).value_or(0),
                          in.has(trials) ? in.seed() : in.get(shared::seed).value_or(0),
                          in.get(alpha)};
  return answer(kind, checking, in.control());
}

}  // namespace

Command declare() {
  return {
      .name = "census",
      .topic = Topic::new_dice,
      .summary = "Count ties and cycles among all dice of a kind",
      .example = "census --faces 6 --max-value 6 --sum 21",
      .parameters = {faces, max_value, sum, distinct, trials, alpha, shared::rule, shared::seed},
      .tables = {summary_layout, listed_cycles_layout, dice_layout},
      .run = run};
}

}  // namespace kybos::reports::census_command
