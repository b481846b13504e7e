#include "commands/duels.hpp"

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "commands/checking.hpp"
#include "contest/win_counts.hpp"
#include "sample/meter.hpp"

namespace kybos::reports {

void Duels::play(const Checking& checking, std::uint64_t& simulations, const Control& control) {
  if (checking.trials == 0) return;
  alpha = checking.alpha;
  const double pairs = as_double(set.size()) * as_double(set.size() - 1) / 2;
  for (const Die& die : set)
    sample::check_rolls(
        *tree(die.roll()),
        2 * pairs * as_double(checking.trials) * as_double(match.dice) * as_double(match.rounds),
        control.limits);
  for (std::size_t a = 0; a < set.size(); ++a) {
    for (std::size_t b = a + 1; b < set.size(); ++b) {
      Tally tally = kybos::play(set[a].roll(), set[b].roll(), match,
                                sampling_for(checking, simulations++), without_progress(control));
      checks.push_back(check_duel(std::move(tally), wins.duel(a, b), alpha));
      if (control.progress) control.progress({.fraction = as_double(checks.size()) / pairs});
    }
  }
}

std::vector<std::string> Duels::columns() const {
  std::vector<std::string> names{"a", "b", "win", "tie", "loss", "winner"};
  if (alpha > 0)
    append(names, {"simulated_win", "low", "high", "p_value", "adjusted_p", "verdict",
                   "simulated_tie", "simulated_loss"});
  return names;
}

bool Duels::fill(const Cells& prefix, const RowSink& sink) const {
  auto check = checks.begin();
  for (std::size_t a = 0; a < set.size(); ++a) {
    for (std::size_t b = a + 1; b < set.size(); ++b) {
      const Integer total = WinCounts::total(wins, a, b);
      const Integer& won = WinCounts::wins(wins, a, b);
      const Integer& lost = WinCounts::losses(wins, a, b);
      const auto winner = winner_of(wins, a, b, rule);
      Cells row = prefix;
      append(row, {set[a].name(), set[b].name(), Ways{won, total}, Ways{total - won - lost, total},
                   Ways{lost, total}, winner ? Cell(set[*winner].name()) : Cell()});
      if (check != checks.end()) {
        const Tally& tally = check->tally;
        append(row, share_cells(tally, 1, alpha));
        append(row, {PValue{check->fit.log_p}, check->adjusted, verdict_cell(check->fit),
                     as_double(tally.count(0)) / as_double(tally.trials()),
                     as_double(tally.count(-1)) / as_double(tally.trials())});
        ++check;
      }
      if (!sink(row)) return false;
    }
  }
  return true;
}

const std::vector<ShownColumn>& Duels::picks() {
  static const std::vector<ShownColumn> picks{{"dice"},
                                              {"a"},
                                              {"b"},
                                              {"win", ColumnStyle::chance, "a wins"},
                                              {"tie", ColumnStyle::chance},
                                              {"loss", ColumnStyle::chance, "b wins"},
                                              {"winner"},
                                              {"simulated_win", ColumnStyle::percent, "a won"},
                                              {"p_value", ColumnStyle::plain, "p"}};
  return picks;
}

Table pairs_table(const std::shared_ptr<const Duels>& duels, const Limits& limits) {
  return {"pairs", duels->columns(), [=](const RowSink& sink) {
            check_rows(as_double(duels->set.size()) * as_double(duels->set.size() - 1) / 2, limits);
            static_cast<void>(duels->fill({}, sink));
          }};
}

Table matrix_table(const std::shared_ptr<const Duels>& duels) {
  std::vector<std::string> columns = duels->set.names();
  std::string corner = "die";
  while (std::ranges::count(columns, corner) > 0) corner += '_';
  columns.insert(columns.begin(), corner);
  return table_of("matrix", columns, duels->set.size(), [duels](std::size_t a) {
    Cells row{duels->set[a].name()};
    for (std::size_t b = 0; b < duels->set.size(); ++b)
      row.emplace_back(
          Ways{WinCounts::wins(duels->wins, a, b), WinCounts::total(duels->wins, a, b)});
    return row;
  });
}

std::string describe(const DiceSet& set, const Cycle& cycle) {
  return join(names_of(set, cycle.dice), " > ") + " > " + set[cycle.dice[0]].name();
}

std::vector<std::string> structure_findings(const DiceSet& set, const Structure& found, Rule rule) {
  const char* under = rule == Rule::majority ? " under the majority rule" : "";
  if (set.size() == 1) return {"The set has one die, so there is nothing to compare."};
  if (found.transitive) return {fmt::format("The set is transitive{}: it has no cycle.", under)};
  if (!found.strongest)
    return {
        fmt::format("The set has no cycle{}, but it is not transitive: some die ties with a die "
                    "that its victim beats.",
                    under)};
  return {fmt::format(
      "The set is intransitive{}, with {}{}. The strongest is {}, whose weakest link wins {}.",
      under,
      found.complete ? counted(found.cycles.size(), "cycle") : counted(found.three_cycles, "cycle"),
      found.complete ? "" : " of three dice, and longer ones",
      shortened(describe(set, *found.strongest), 300), chance(found.strongest->least_win))};
}

Table cycles_table(const DiceSet& set, const std::function<const Structure&()>& structure) {
  return {"cycles", {"cycle", "length", "least_win", "strongest"}, [=](const RowSink& sink) {
            const Structure& found = structure();
            const auto row = [&](const Cycle& cycle, bool strongest) {
              return sink({join(names_of(set, cycle.dice), " > "), cycle.dice.size(),
                           exactly(cycle.least_win), strongest});
            };
            if (!found.strongest || !row(*found.strongest, true)) return;
            for (const Cycle& cycle : found.cycles) {
              if (cycle.dice != found.strongest->dice && !row(cycle, false)) return;
            }
          }};
}

}  // namespace kybos::reports
