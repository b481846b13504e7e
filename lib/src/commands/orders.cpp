// kybos orders: who goes first, and in what order, when all roll at once.

#include <fmt/format.h>

#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/checking.hpp"
#include "commands/shared/duels.hpp"
#include "commands/shared/orders_view.hpp"
#include "commands/shared/sweep.hpp"
#include "contest/order_counts.hpp"
#include "contest/win_counts.hpp"
#include "play/choices.hpp"
#include "play/play_orders.hpp"

namespace kybos::reports::orders_command {
namespace {

constexpr std::string_view rolled_columns = "simulated, low, high";
constexpr TableLayout summary_layout{.name = "summary",
                                     .columns = "first_fair, place_fair, order_fair, tied",
                                     .extended_by = "trials",
                                     .extra_columns = "simulated_tied, low, high"};
constexpr TableLayout orders_layout{.name = "orders",
                                    .columns = "order, probability",
                                    .extended_by = "trials",
                                    .extra_columns = rolled_columns};
constexpr TableLayout places_layout{.name = "places",
                                    .columns = "die, place, probability",
                                    .extended_by = "trials",
                                    .extra_columns = rolled_columns};

// What the tables are made from.
struct Ranking {
  DiceSet set;
  Checking checking;
  Control control;
  Turns turns;
  std::vector<FinishingOrder> orders{};  // Empty if they are given only on request
  std::optional<PlayedOrders> played{};

  // The cells simulated, low and high, if the dice were rolled.
  [[nodiscard]] Cells rolled(const auto& tally_of, std::size_t value) const {
    if (!played) return {};
    const Tally& tally = tally_of(*played);
    return tally.trials() > 0 ? share_cells(tally, static_cast<Value>(value), checking.alpha)
                              : Cells(3);
  }
};
using RankingPtr = std::shared_ptr<const Ranking>;

bool has_few_orders(const DiceSet& set, const Control& control) {
  constexpr std::size_t most_dice = 8;
  if (set.size() > most_dice || number_of_orders(set.size()) > control.limits.rows) return false;
  Budget budget(control);
  return steps_to_list_orders(sums_of(set, 1, budget).dice) <= control.limits.work / 10;
}

void fill_orders(const Ranking& ranking, const RowSink& sink) {
  std::size_t rank = 0;
  const auto give = [&](const std::vector<std::size_t>& order, const Ways& chance) {
    return sink(cells(join(names_of(ranking.set, order), " "), to_cell(chance, ranking.turns.error),
                      ranking.rolled(std::mem_fn(&PlayedOrders::orders), rank++)));
  };
  for (const FinishingOrder& order : ranking.orders) {
    if (!give(order.dice, ways_of(order.probability))) return;
  }
  if (!ranking.orders.empty()) return;
  check_rows(number_of_orders(ranking.set.size()), ranking.control.limits);
  Budget budget(ranking.control);
  const Rolls dice = sums_of(ranking.set, 1, budget).dice;
  budget.expect(steps_to_list_orders(dice));
  for_each_order(dice, budget, [&](const auto& order, const Integer& count, const Integer& total) {
    return give(order, {count, total});
  });
}

std::vector<Table> ranking_tables(const RankingPtr& ranking) {
  const bool is_rolled = ranking->played.has_value();
  const Turns& turns = ranking->turns;
  const auto verdict = [&](TurnFairness kind, std::optional<bool> holds) {
    return turns.undecided.contains(kind) ? Cell(undecided) : to_cell(holds);
  };
  const Table summary =
      table_of({summary_layout, is_rolled},
               {cells(verdict(TurnFairness::first, turns.first_fair),
                      verdict(TurnFairness::place, turns.place_fair),
                      verdict(TurnFairness::order, turns.order_fair),
                      turns.tied ? to_cell(Bounded{*turns.tied, turns.error}) : Cell(),
                      ranking->rolled(std::mem_fn(&PlayedOrders::ties), 1))});
  Table orders = table_of({orders_layout, is_rolled},
                          [ranking](const RowSink& sink) { fill_orders(*ranking, sink); });
  orders.on_request = ranking->orders.empty();
  const std::size_t size = ranking->set.size();
  const Table places = table_of({places_layout, is_rolled}, size * size, [=](std::size_t i) {
    const std::size_t die = i / size;
    const std::size_t place = i % size;
    const auto of_die = [&](const PlayedOrders& all) -> const Tally& { return all.places[die]; };
    return cells(ranking->set[die].name(), place + 1,
                 Bounded{ranking->turns.places(Eigen::Index(die), Eigen::Index(place)),
                         ranking->turns.error},
                 ranking->rolled(of_die, place));
  });
  return {summary, orders, places};
}

// Tests the orders, each die's places and the ties, and adds the table of those tests.
std::string add_tests(Report& report, const Ranking& ranking) {
  std::vector<std::string> subjects;
  std::vector<stats::Check> checks;
  const auto test = [&](std::string subject, const Tally& tally, const auto& chances) {
    subjects.push_back(std::move(subject));
    checks.push_back(stats::make_check(
        tally, distribution_within({chances.begin(), chances.end()}, ranking.turns.error),
        ranking.checking.alpha));
  };
  std::vector<Rational> of_orders;
  for (const FinishingOrder& order : ranking.orders) of_orders.push_back(order.probability);
  if (!of_orders.empty()) test("the order", ranking.played->orders, of_orders);
  for (std::size_t die = 0; die < ranking.set.size(); ++die)
    test("the place of " + ranking.set[die].name(), ranking.played->places[die],
         ranking.turns.places.row(Eigen::Index(die)));
  if (const auto& tied = ranking.turns.tied)
    test("a tie", ranking.played->ties, std::vector<Rational>{1 - *tied, *tied});

  const stats::Family family = stats::family_of(checks);
  report.rejected = stats::apply_holm_correction(family, ranking.checking.alpha);
  std::vector<Cells> rows;
  for (std::size_t i = 0; i < checks.size(); ++i)
    rows.push_back(check_cells(subjects[i], checks[i], ranking.checking.seed));
  report.tables.push_back(table_of(checks_layout, std::move(rows)));
  return agreement(family, ranking.checking);
}

std::vector<std::string> notes_on_gaps(const TurnOrder& turns) {
  std::vector<std::string> notes;
  if (!turns.order_fair)
    notes.push_back(
        "order_fair is empty: the orders that were tried are fair, and the rest are past " +
        mention("max_work") + ".");
  if (!turns.tied)
    notes.push_back("tied is empty: too many different dice share values. " + mention("trials") +
                    " estimates it.");
  return notes;
}

Report answer(const DiceSet& set, const Checking& checking, const Control& control) {
  Confirmation confirmation = confirmation_of(checking);
  const auto ranking = make_shared_value(Ranking{set, checking, control, turns_of(set, control)});
  if (has_few_orders(set, control)) ranking->orders = finishing_orders(set, control);
  if (confirmation.is_wanted())
    ranking->played =
        play_orders(set, !ranking->orders.empty(), confirmation.next_sampling(), control);

  Report report{set.name(), ranking_tables(ranking), notes_on(set)};
  append(report.notes, notes_on_gaps(ranking->turns));
  const std::string tested = ranking->played ? add_tests(report, *ranking) : "";
  present(
      report,
      [ranking, tested, listed = report.table("orders")] {
        View view = orders_view(ranking->set, ranking->turns, ranking->orders, listed);
        if (!tested.empty()) view.findings.push_back(tested);
        return view;
      },
      [ranking] { return places_chart(ranking->set, ranking->turns); });
  return report;
}

Report run(Invocation& in) {
  const DiceSet set = in.get(shared::set);
  return answer(set, checking_of(in, in.get(shared::trials)), in.control());
}

}  // namespace

Command declare() {
  return {.name = "orders",
          .topic = Topic::sets,
          .summary = "Who goes first: the chance of each place and order when all roll at once",
          .example = "orders go-first --trials 1e6",
          .parameters = {shared::set, shared::trials, shared::seed, shared::engine, shared::alpha,
                         shared::check},
          .tables = {summary_layout, orders_layout, places_layout, checks_layout},
          .run = run};
}

}  // namespace kybos::reports::orders_command
