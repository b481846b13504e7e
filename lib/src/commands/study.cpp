#include "commands/study.hpp"

#include <set>

#include "base/budget.hpp"
#include "base/parallel.hpp"
#include "commands/checking.hpp"
#include "contest/win_counts.hpp"
#include "kybos/exact.hpp"
#include "notation/build.hpp"
#include "report/charts.hpp"
#include "sample/source.hpp"

namespace kybos::reports {
namespace {

// The pairs of a large set are too many to simulate, so those among a few random dice stand for
// them.
DiceSet dice_to_simulate(const DiceSet& set, std::uint64_t seed) {
  constexpr std::size_t most_whole = 12;
  constexpr std::size_t sample_size = 6;
  if (set.size() <= most_whole) return set;
  sample::StreamSource random;
  random.start(seed, 0);
  std::set<std::size_t> chosen;
  while (chosen.size() < sample_size) chosen.insert(random.up_to(set.size() - 1));
  std::vector<Die> dice;
  for (const std::size_t die : chosen) dice.push_back(set[die]);
  return {set.name(), std::move(dice)};
}

std::vector<Die> with_sum(const DiceSet& set) {
  std::vector<Die> rolls(set.begin(), set.end());
  if (set.size() == 1) return rolls;
  std::vector<syntax::NodePtr> terms;
  for (const Die& die : set) terms.push_back(tree(die.roll()));
  const std::string name = join(set.names(), " + ");
  rolls.emplace_back(
      name, ExpressionAccess::make(make_operation(syntax::Operation::sum, std::move(terms)), name));
  return rolls;
}

}  // namespace

Study::Study(const DiceSet& set, const Checking& checking, std::uint64_t& simulations,
             const Control& control)
    : checking_(checking),
      control_(without_progress(control)),
      whole_(make_shared_value(Duels{set, {}, win_matrix(set, {}, control_), Rule::margin})),
      structure_(kybos::structure(whole_->wins, Rule::margin, control_)),
      dice_(dice_to_simulate(set, checking.seed)),
      rolls_(with_sum(dice_)) {
  Budget budget(control_);
  HeldMemory tables(budget);
  for (const Die& die : rolls_) {
    const Distribution& exact = exact_.emplace_back(distribution(die.roll(), control_));
    // Each outcome gets a row of the table `distributions`, with an interval.
    tables.add(as_double(exact.size()) * (700 + log2_of(exact.total()) / 2));
    Budget(control_).spend(as_double(exact.size()) * 5000);
    Tally tally = kybos::simulate(
        die.roll(), samplings_.emplace_back(sampling_for(checking, simulations++)), control_);
    Fit fit = chi_square(tally, exact, checking.alpha);
    roll_checks_.push_back({std::move(tally), std::move(fit)});
  }
  for (const Match match : {Match{1, 1}, Match{2, 1}, Match{1, 10}}) {
    matches_.push_back(
        make_shared_value(Duels{dice_, match, win_matrix(dice_, match, control_), Rule::margin}));
    matches_.back()->play(checking, simulations, control_);
  }
  constexpr std::size_t most_in_game = 100;
  game_ = solve_dice(set.size() <= most_in_game ? set : dice_, {}, control_);
  game_->play(checking, simulations, control_);
}

std::vector<std::pair<std::string, Check*>> Study::checks() {
  std::vector<std::pair<std::string, Check*>> all;
  for (std::size_t i = 0; i < rolls_.size(); ++i)
    all.emplace_back("distribution of " + rolls_[i].name(), &roll_checks_[i]);
  for (const auto& duels : matches_) {
    auto check = duels->checks.begin();
    for (std::size_t a = 0; a < dice_.size(); ++a) {
      for (std::size_t b = a + 1; b < dice_.size(); ++b)
        all.emplace_back(fmt::format("{} against {} with {}", dice_[a].name(), dice_[b].name(),
                                     describe(duels->match)),
                         &*check++);
    }
  }
  for (std::size_t i = 0; i < game_->bouts.size(); ++i)
    all.emplace_back(
        fmt::format("game: {} against {}", game_->bouts[i].row, game_->bouts[i].column),
        &game_->checks[i]);
  return all;
}

std::string Study::reversal() const {
  if (is_sampled() || !structure_.strongest ||
      !reverses(*structure_.strongest, matches_[1]->wins, Rule::margin))
    return {};
  return fmt::format("With two dice each, the cycle {} runs the other way.",
                     describe(set(), *structure_.strongest));
}

Table Study::distributions() const {
  std::vector<Cells> rows;
  for (std::size_t i = 0; i < rolls_.size(); ++i) {
    for (const auto& [value, weight] : exact_[i]) {
      const Tally& tally = roll_checks_[i].tally;
      append(rows.emplace_back(Cells{rolls_[i].name(), value, Ways{weight, exact_[i].total()},
                                     tally.count(value)}),
             share_cells(tally, value, checking_.alpha));
    }
  }
  return table_of("distributions",
                  {"die", "outcome", "probability", "observed", "share", "low", "high"},
                  std::move(rows));
}

View Study::view() const {
  View view{{}, {}, structure_findings(set(), structure_, Rule::margin)};
  if (is_sampled()) {
    view.lead.push_back(fmt::format(
        "This set has {} pairs, so they are sampled: the simulations cover the pairs among {}. The "
        "matrix and the cycles cover all {} dice{}.",
        grouped(set().size() * (set().size() - 1) / 2), listing(dice_.names()), set().size(),
        game_->payoffs.rows.size() == set().size() ? ", as does the game" : ""));
  }
  if (!is_sampled() && structure_.strongest) {
    const std::size_t a = structure_.strongest->dice[0];
    const std::size_t b = structure_.strongest->dice[1];
    const Duel one = matches_[0]->wins.duel(a, b);
    const Duel ten = matches_[2]->wins.duel(a, b);
    view.findings.push_back(
        fmt::format("The edge of {} over {} grows from {} in one round to {} in a match of ten.",
                    set()[a].name(), set()[b].name(), percent(ways_of(one.win - one.loss)),
                    percent(ways_of(ten.win - ten.loss))));
  }
  if (const std::string turned = reversal(); !turned.empty()) view.findings.push_back(turned);
  view.findings.push_back(value_finding(*game_));
  view.tables.push_back(dice(dice_).presentation->view().tables[0]);
  for (const auto& duels : matches_)
    view.tables.push_back(show(pairs_table(duels, control_.limits), Duels::picks(),
                               "With " + describe(duels->match) + ":", 21));
  return view;
}

Charts Study::charts() const {
  const Charts arrows = is_sampled()
                            ? arrow_chart(set(), {{"one die each", &whole_->wins}}, Rule::margin)
                            : arrow_chart(set(),
                                          {{"one die each", &matches_[0]->wins},
                                           {"two dice each", &matches_[1]->wins}},
                                          Rule::margin);
  return joined(
      {arrows, heat_map(set(), whole_->wins), rounds_chart(dice_, matches_[0]->wins, {}, control_),
       dice_count_chart(dice_, win_matrices(dice_, is_sampled() ? 4 : 10, control_)),
       strategy_chart("strategies", "Optimal strategies", game_->payoffs.rows, game_->solution.row),
       fit_chart("fit", rolls_.back().name(), &exact_.back(), roll_checks_.back().tally),
       convergence_chart(rolls_.back().roll(), exact_.back(), samplings_.back(), control_),
       is_sampled() ? Charts{} : net_charts(set())});
}

Report Study::report(const std::shared_ptr<Study>& study) {
  const Limits& limits = study->control_.limits;
  const auto& matches = study->matches_;
  const Report game = game_report(study->game_, study->checking_);
  Report report{
      study->set().name(),
      {dice(study->set()).tables[0], study->distributions(), pairs_table(matches[0], limits),
       renamed(pairs_table(matches[1], limits), "pairs_two_dice"),
       renamed(pairs_table(matches[2], limits), "pairs_ten_rounds"), matrix_table(study->whole_),
       renamed(matrix_table(matches[1]), "matrix_two_dice"),
       renamed(matrix_table(matches[2]), "matrix_ten_rounds"),
       cycles_table(study->set(), [study]() -> const Structure& { return study->structure(); }),
       game.table("strategies"), renamed(game.table("summary"), "game"), game.table("replies"),
       game.table("play")},
      game.notes};
  present(
      report, [study] { return study->view(); }, [study] { return study->charts(); });
  return report;
}

}  // namespace kybos::reports
