#include "report/tables.hpp"
#include "stats/laws.hpp"

namespace kybos::reports {
namespace {

std::string introduce(const DiceKind& kind, const Integer& dice) {
  return fmt::format("There are {} dice with {} from 1 to {}{}.", count_text(dice),
                     counted(kind.faces, "face"), kind.max_value,
                     kind.sum ? fmt::format(" that sum to {}", *kind.sum) : "");
}

Integer choices_of(const Integer& dice, unsigned long taken) {
  Integer result;
  mpz_bin_ui(result.get_mpz_t(), dice.get_mpz_t(), taken);
  return result;
}

Table census_cycles_table(const DiceKind& kind, const Control& control, bool many) {
  return {"cycles",
          {"a", "b", "c"},
          [=](const RowSink& sink) {
            for (const Triple& cycle : census_cycles(kind, control)) {
              Cells row;
              for (const auto& faces : cycle) {
                std::vector<std::string> numbers;
                for (const Value face : faces) numbers.push_back(std::to_string(face));
                row.emplace_back(join(numbers, " "));
              }
              if (!sink(row)) return;
            }
          },
          many};
}

Report counted_census(const DiceKind& kind, const Control& control) {
  const Census found = kybos::census(kind, control);
  const Integer pairs = choices_of(found.dice, 2);
  const Integer triples = choices_of(found.dice, 3);
  const Ways tied{found.tied_pairs, std::max(pairs, Integer(1))};
  const Ways cyclic{found.cycles, std::max(triples, Integer(1))};
  const Table cycles = census_cycles_table(kind, control, found.cycles > 100'000);
  Report report{"Census",
                {table_of("summary", {"dice", "tied_pairs", "cycles", "tied_share", "cycle_share"},
                          {{found.dice, found.tied_pairs, found.cycles, tied, cyclic}}),
                 cycles}};
  present(report, [=] {
    View view{{introduce(kind, found.dice)},
              {},
              {fmt::format("{} of their {} pairs are tied ({}).", grouped(found.tied_pairs),
                           grouped(pairs.get_ui()), percent(tied)),
               fmt::format("{} of their {} triples are cycles ({}).", grouped(found.cycles),
                           grouped(triples.get_ui()), percent(cyclic))}};
    if (found.cycles <= 30)
      view.tables.push_back(show(cycles, {{"a"}, {"b"}, {"c"}},
                                 "In each cycle a beats b, b beats c, and c beats a:"));
    return view;
  });
  return report;
}

Report sampled_census(const DiceKind& kind, const Checking& checking, const Control& control) {
  stats::check_level(checking.alpha);
  const Census found = sample_census(kind, checking.trials, checking.seed, control);
  Cells row{found.dice};
  Cells shares;
  Cells bounds;
  std::vector<std::string> findings;
  for (const bool ties : {true, false}) {
    const std::uint64_t hits = ties ? found.tied_pairs : found.cycles;
    const Integer all = choices_of(found.dice, ties ? 2 : 3);
    const Interval within = interval(hits, checking.trials, checking.alpha);
    const double estimate = as_double(hits) / as_double(checking.trials);
    row.emplace_back(estimate * ratio(all, 1));
    shares.emplace_back(estimate);
    append(bounds, {within.low * ratio(all, 1), within.high * ratio(all, 1)});
    findings.push_back(fmt::format("About {} of their {} (from {} to {}).", percent(estimate),
                                   ties ? "pairs are tied" : "triples are cycles",
                                   percent(within.low), percent(within.high)));
  }
  append(row, shares);
  append(row, bounds);
  append(row, {checking.trials, checking.seed});
  findings.push_back(fmt::format("These are {:.10g}% intervals from {} (seed {}).",
                                 100 * (1 - checking.alpha),
                                 counted(checking.trials, "random triple"), checking.seed));
  Report report{
      "Census",
      {table_of("summary",
                {"dice", "tied_pairs", "cycles", "tied_share", "cycle_share", "tied_pairs_low",
                 "tied_pairs_high", "cycles_low", "cycles_high", "trials", "seed"},
                {row})}};
  present(report, [=] { return View{{introduce(kind, found.dice)}, {}, findings}; });
  return report;
}

}  // namespace

Report census(const DiceKind& kind, const Checking& checking, const Control& control) {
  return checking.trials > 0 ? sampled_census(kind, checking, control)
                             : counted_census(kind, control);
}

}  // namespace kybos::reports
