// The commands matrix and reversal.

#include "core/budget.hpp"
#include "reports/charts.hpp"
#include "reports/duels.hpp"

namespace kybos::reports {
namespace {

Table beats_table(const std::shared_ptr<const Duels>& duels) {
  return table_of("beats", {"die", "wins", "beats"}, duels->set.size(), [duels](std::size_t a) {
    std::vector<std::string> victims;
    for (std::size_t b = 0; b < duels->set.size(); ++b) {
      if (duels->wins.beats(a, b, duels->rule)) victims.push_back(duels->set[b].name());
    }
    return Cells{duels->set[a].name(), victims.size(), join(victims, " ")};
  });
}

ShownTable shown_square(const Table& matrix) {
  ShownTable table{"The chance that the row's die beats the column's:",
                   {},
                   std::vector(matrix.columns.size(), Look::percent)};
  for (const std::string& name : matrix.columns)
    table.columns.push_back(table.columns.empty() ? "" : shortened(name, 14));
  matrix.fill([&](const Cells& row) {
    table.rows.push_back(row);
    table.rows.back()[table.rows.size()] = {};
    return true;
  });
  return table;
}

std::string flips_finding(const DiceSet& set, const std::vector<WinMatrix>& by_dice,
                          const std::vector<Flip>& found, Rule rule) {
  if (found.empty())
    return fmt::format("No pair changes its winner with up to {} each.",
                       counted(by_dice.size(), "die", "dice"));
  std::string text = fmt::format("With up to {} dice each, a pair's winner changes {}.",
                                 by_dice.size(), counted(found.size(), "time"));
  const auto cycle = structure(by_dice[0], rule).strongest;
  for (std::size_t m = 1; cycle && m < by_dice.size(); ++m) {
    const auto turned = [&](const std::size_t& die) {
      return by_dice[m].beats(cycle->dice[(&die - cycle->dice.data() + 1) % cycle->dice.size()],
                              die, rule);
    };
    if (std::ranges::all_of(cycle->dice, turned))
      return text + fmt::format(" The whole cycle {} reverses with {} dice.",
                                shortened(describe(set, *cycle), 300), m + 1);
  }
  return text;
}

}  // namespace

Report matrix(const DiceSet& set, const Match& match, Rule rule, const Checking& checking,
              const Control& control) {
  const auto duels = share(Duels{set, match, win_matrix(set, match, control), rule});
  std::uint64_t simulations = 0;
  duels->play(checking, simulations, control);
  const auto found = once([=] { return structure(duels->wins, rule, control); });
  const Table summary{
      "summary",
      {"dice", "transitive", "three_cycles", "cycles_complete", "least_win"},
      [=](const RowSink& sink) {
        sink({duels->set.size(), found().transitive, found().three_cycles, found().complete,
              found().strongest ? exactly(found().strongest->least_win) : Cell()});
      }};
  Report report{set.name(),
                {pairs_table(duels, control.limits), matrix_table(duels), cycles_table(set, found),
                 beats_table(duels), summary},
                notes_on(set, control)};
  report.rejected = correct(pointers_to(duels->checks), checking.alpha);
  present(
      report,
      [=, tables = report.tables] {
        constexpr std::size_t most_in_square = 10;
        const std::size_t size = duels->set.size();
        View view{{fmt::format("{}: {}, with {}.", duels->set.name(), counted(size, "die", "dice"),
                               describe(match))},
                  {},
                  structure_findings(duels->set, found(), rule)};
        if (size > 2 && size <= most_in_square) view.tables.push_back(shown_square(tables[1]));
        view.tables.push_back(show(tables[0], Duels::picks(), "", 45));
        if (size > 3) view.tables.push_back(show(tables[3], {{"die"}, {"beats"}}, "", 20));
        if (found().cycles.size() > 1)
          view.tables.push_back(
              show(tables[2], {{"cycle"}, {"least_win", Look::chance, "weakest link"}}, "", 8));
        if (checking.trials > 0)
          view.findings.push_back(agreement(pointers_to(duels->checks), checking));
        return view;
      },
      [=] {
        return joined({heat_map(duels->set, duels->wins),
                       arrow_chart(duels->set, {{describe(match), &duels->wins}}, rule),
                       rounds_chart(duels->set, duels->wins, match, control)});
      });
  return report;
}

Report reversal(const DiceSet& set, Value max_dice, Rule rule, const Checking& checking,
                const Control& control) {
  const auto by_dice = share(win_matrices(set, max_dice, control));
  const auto all = share(std::vector<Duels>());
  Budget(control).reserve(real(max_dice) * real(set.size()) * 300);
  std::uint64_t simulations = 0;
  for (const WinMatrix& wins : *by_dice)
    all->emplace_back(Duels{set, {.dice = std::ssize(*all) + 1}, wins, rule})
        .play(checking, simulations, control);
  std::vector<validate::Check*> checks;
  for (Duels& duels : *all)
    std::ranges::copy(pointers_to(duels.checks), std::back_inserter(checks));
  std::vector<std::string> columns{"dice"};
  append(columns, all->front().columns());
  const Table pairs{"pairs", columns, [=](const RowSink& sink) {
                      check_rows(real(max_dice) * real(set.size()) * real(set.size() - 1) / 2,
                                 control.limits);
                      for (const Duels& duels : *all) {
                        if (!duels.fill({duels.match.dice}, sink)) return;
                      }
                    }};
  const auto found = share(flips(*by_dice, rule));
  const Table changes =
      table_of("flips", {"a", "b", "dice", "winner"}, found->size(), [=](std::size_t i) {
        const Flip& flip = (*found)[i];
        return Cells{set[flip.a].name(), set[flip.b].name(), flip.dice,
                     flip.winner ? Cell(set[*flip.winner].name()) : Cell()};
      });
  Report report{
      set.name(), {pairs, changes}, notes_on(set, control), correct(checks, checking.alpha)};
  present(
      report,
      [=] {
        View view{{fmt::format("{}: each player sums from 1 to {} rolls of one die.", set.name(),
                               max_dice)},
                  {show(pairs, Duels::picks(), "", 30),
                   show(changes, {{"a"}, {"b"}, {"dice"}, {"winner", Look::plain, "new winner"}},
                        "Where the winner changes:", 40)},
                  {flips_finding(set, *by_dice, *found, rule)}};
        if (checking.trials > 0) view.findings.push_back(agreement(checks, checking));
        return view;
      },
      [=] {
        if (max_dice < 2) return Charts{};
        return joined(
            {arrow_chart(
                 set, {{"one die each", by_dice->data()}, {"two dice each", &(*by_dice)[1]}}, rule),
             dice_count_chart(set, *by_dice)});
      });
  return report;
}

}  // namespace kybos::reports
