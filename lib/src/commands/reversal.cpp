// kybos reversal: where the winner of a pair changes as each player sums more dice.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/sweep.hpp"
#include "contest/win_counts.hpp"
#include "kybos/reports.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace reversal_command {
namespace {

constexpr Parameter<Value> most_dice{.name = "max_dice",
                                     .placeholder = "M",
                                     .help = "Try from 1 to M dice each",
                                     .default_text = "10"};

constexpr TableLayout pairs_by_dice_layout{.name = "pairs",
                                           .columns = "dice, a, b, win, tie, loss, winner",
                                           .extended_by = "trials",
                                           .extra_columns = pairs_layout.extra_columns};
constexpr TableLayout flips_layout{.name = "flips", .columns = "a, b, dice, winner"};

struct Reversal {
  DiceSet set;
  Rule rule;
  std::vector<WinMatrix> by_dice;
  std::vector<Duels> duels;  // The same matrices, with their checks
  std::vector<Flip> flips;
};
using ReversalPtr = std::shared_ptr<const Reversal>;

Table pairs_by_dice_table(const ReversalPtr& data, const Checking& checking, const Limits& limits) {
  return table_of({pairs_by_dice_layout, checking.trials > 0}, [=](const RowSink& sink) {
    check_rows(as_double(data->duels.size()) * data->duels[0].pairs(), limits);
    for (const Duels& duels : data->duels) {
      if (!fill_pairs(duels, checking.alpha, cells(duels.match.dice), sink)) return;
    }
  });
}

Table flips_table(const ReversalPtr& data) {
  return table_of(flips_layout, data->flips.size(), [data](std::size_t i) {
    const DiceSet& set = data->set;
    const Flip& flip = data->flips[i];
    return cells(set[flip.a].name(), set[flip.b].name(), flip.dice,
                 winner_cell(set, {flip.winner, flip.is_decided}));
  });
}

std::string flips_finding(const DiceSet& set, const std::vector<WinMatrix>& by_dice,
                          const std::vector<Flip>& found, Rule rule) {
  if (!std::ranges::all_of(by_dice, [&](const WinMatrix& wins) { return is_decided(wins, rule); }))
    return undecided_finding();
  if (found.empty())
    return fmt::format("No pair changes its winner with up to {} each.",
                       counted(by_dice.size(), "die", "dice"));
  std::string text = fmt::format("With up to {} dice each, a pair's winner changes {}.",
                                 by_dice.size(), counted(found.size(), "time"));
  const auto cycle = structure(by_dice[0], rule).strongest;
  for (std::size_t m = 1; cycle && m < by_dice.size(); ++m) {
    if (reverses(*cycle, by_dice[m], rule))
      return text + fmt::format(" The whole cycle {} reverses with {} dice.",
                                shortened(describe(set, *cycle), 300), m + 1);
  }
  return text;
}

View reversal_view(const Reversal& data, const Report& report) {
  return {{fmt::format("{}: each player sums from 1 to {} rolls of one die.", data.set.name(),
                       data.by_dice.size())},
          {shown_pairs(report.table("pairs"), "", 30),
           show(report.table("flips"),
                {{"a"}, {"b"}, {"dice"}, {"winner", ColumnStyle::plain, "new winner"}},
                "Where the winner changes:", 40)},
          {flips_finding(data.set, data.by_dice, data.flips, data.rule)}};
}

Charts reversal_charts(const Reversal& data) {
  if (data.by_dice.size() < 2) return {};
  return joined(
      {arrow_chart(data.set,
                   {{"one die each", data.by_dice.data()}, {"two dice each", &data.by_dice[1]}},
                   data.rule),
       dice_count_chart(data.set, data.by_dice)});
}

Report answer(const DiceSet& set, Value max_dice, Rule rule, const Checking& checking,
              const Control& control) {
  const OneJob job;
  const auto data = make_shared_value(Reversal{set, rule, win_matrices(set, max_dice, control)});
  Confirmation confirmation = confirmation_of(checking);
  data->duels = duels_by_dice(set, data->by_dice, rule, confirmation, control);
  data->flips = flips(data->by_dice, rule);
  stats::Family checks;
  for (Duels& duels : data->duels) stats::add_to_family(checks, duels.checks);

  Report report{set.name(),
                {pairs_by_dice_table(data, checking, control.limits), flips_table(data)},
                notes_on(set)};
  report.rejected = stats::apply_holm_correction(checks, checking.alpha);
  present(
      report,
      [=] {
        View view = reversal_view(*data, report);
        if (checking.trials > 0) view.findings.push_back(agreement(checks, checking));
        return view;
      },
      [data] { return reversal_charts(*data); });
  return report;
}

Report run(Invocation& in) {
  const DiceSet set = in.get(shared::set);
  const Checking checking = checking_of(in, in.get(shared::trials));
  return answer(set, in.get(most_dice), in.get(shared::rule), checking, in.control());
}

}  // namespace

Command declare() {
  return {.name = "reversal",
          .topic = Topic::sets,
          .summary = "Where the winner changes as more dice are rolled",
          .example = "reversal rowett --max-dice 3",
          .parameters = {shared::set, most_dice, shared::rule, shared::trials, shared::seed,
                         shared::engine, shared::alpha, shared::check},
          .tables = {pairs_by_dice_layout, flips_layout},
          .run = run};
}

}  // namespace reversal_command

Report reversal(const DiceSet& set, Value max_dice, Rule rule, const Checking& checking,
                const Control& control) {
  return reversal_command::answer(set, max_dice, rule, checking, control);
}

}  // namespace kybos::reports
