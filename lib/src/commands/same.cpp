// kybos same: whether two expressions have the same distribution, and how far apart they are.

#include <fmt/format.h>

#include <algorithm>

#include "base/budget.hpp"
#include "base/mention.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dist_view.hpp"
#include "commands/shared/parameters.hpp"
#include "commands/sweeps/sweep_view.hpp"
#include "exact/sweep.hpp"
#include "exact/two_rolls.hpp"
#include "values/tail.hpp"

namespace kybos::reports::same_command {
namespace {

constexpr TableLayout same_layout = swept_layout("same", "same, distance");

// The two expressions under one combination of values.
struct Compared {
  NameValues values;
  Expression first;
  Expression second;
  exact::Difference difference;
};
using Comparisons = std::shared_ptr<const std::vector<Compared>>;

std::string finding(const exact::Difference& difference) {
  if (difference.is_none == true) return "The same: every outcome has the same chance in both.";
  const std::string distance = chance(difference.distance);
  if (!difference.is_none)
    return fmt::format(
        "Undecided: a roll has no longest length or was computed in floating point. Within their "
        "bounds the two are the same, and the chances of any event differ by {}. If they differ, a "
        "smaller {} or {} settles it.",
        distance, mention("tail"), mention("arithmetic", "exact"));
  if (difference.distance.low() == 0)
    return fmt::format(
        "Not the same: their means or variances differ, though the chances of any event differ by "
        "{}.",
        distance);
  return fmt::format(
      "Not the same: the chances of some event differ by {}, their total variation distance.",
      distance);
}

Table same_table(const Comparisons& all) {
  Heading heading(same_layout);
  std::set<std::string> names;
  for (const auto& entry : all->front().values) names.insert(entry.first);
  for (const std::string& name : names) add_own_column(heading, name, "set_");
  return table_of(std::move(heading), all->size(), [all, names](std::size_t i) {
    const auto& [is_none, distance] = (*all)[i].difference;
    return cells(is_none ? Cell(*is_none) : Cell(undecided), distance,
                 value_cells((*all)[i].values, names));
  });
}

std::vector<std::string> findings_of_sweep(const std::vector<Compared>& all) {
  const auto name = [](const Compared& each) { return join(value_texts(each.values), ", "); };
  std::vector<std::string> alike;
  std::vector<std::string> open;
  for (const Compared& each : all) {
    if (each.difference.is_none != false)
      (each.difference.is_none ? alike : open)
          .push_back(each.values.size() > 1 ? "(" + name(each) + ")" : name(each));
  }
  if (alike.size() == all.size()) return {"The same, for all these values."};
  std::vector<std::string> findings;
  if (!alike.empty()) findings.push_back("The same with " + listing(alike) + ".");
  if (!open.empty())
    findings.push_back("Undecided with " + listing(open) + ", since " + why_undecided());
  if (!findings.empty()) return findings;
  const Compared& nearest = *std::ranges::min_element(
      all, {},
      [](const Compared& each) -> const Rational& { return each.difference.distance.value; });
  return {fmt::format("Never the same. They are nearest with {}, at a distance of {}.",
                      name(nearest), chance(nearest.difference.distance))};
}

SweepAccount account_of_sweep(const std::vector<Compared>& all, const Sweep& first_pair) {
  Measure measure{fmt::format("{} from {}", quote(without_variations(all[0].first.title())),
                              quote(without_variations(all[0].second.title()))),
                  Quantity::distance};
  for (const Compared& each : all) measure.entries[each.values] = {each.difference.distance};
  SweepAccount account{.summary = SweepSummary({std::move(measure)}),
                       .restated = first_pair.restated()};
  append(account.opening.findings, findings_of_sweep(all));
  return account;
}

void present_pair(Report& report, const Sweep& pair, const exact::Difference& difference,
                  const Control& control) {
  const auto both = computed_once([=] {
    return Distributions{pair, exact::distributions_of(pair.rolls(), control), control.limits};
  });
  present(
      report,
      [=] {
        View view = pair.restated();
        view.findings = {finding(difference)};
        return view;
      },
      [both] { return dist_charts(both()); });
  amend(report, [&](Presentation& presentation) {
    presentation.outcome_curves = [both] { return dist_curves(both()); };
  });
}

// A name that either text varies has its values in both.
std::vector<Compared> compare(Invocation& in) {
  SweptText first = in.swept_texts(shared::first).at(0);
  SweptText second = in.swept_texts(shared::second).at(0);
  first.combinations.add(second.combinations);
  second.combinations = first.combinations;
  const std::vector<Expression> firsts = first.read_all();
  const std::vector<Expression> seconds = second.read_all();
  const std::size_t count = first.combinations.size();
  const Control control = count > 1 ? without_progress(in.control()) : in.control();
  const OneJob job;
  const Budget budget(control);
  std::vector<Compared> all;
  for (std::size_t i = 0; i < count; ++i) {
    const Expression one = in.one_result(firsts[i]);
    const Expression other = in.one_result(seconds[i]);
    all.push_back(
        {first.combinations[i], one, other, exact::difference_between(one, other, control)});
    budget.forecast(0, as_double(i + 1), as_double(count));
    if (count > 1 && in.control().progress)
      in.control().progress({.fraction = as_double(i + 1) / as_double(count)});
  }
  return all;
}

Report run(Invocation& in) {
  const Comparisons all = make_shared_value(compare(in));
  const Sweep pair({all->front().first, all->front().second});
  Report report{"Two distributions", {same_table(all)}, pair.notes()};
  if (all->size() == 1)
    present_pair(report, pair, all->front().difference, in.control());
  else
    present_sweep(report, [all, pair] { return account_of_sweep(*all, pair); });
  return report;
}

}  // namespace

Command declare() {
  return {.name = "same",
          .topic = Topic::rolls,
          .summary = "Whether two expressions have the same distribution",
          .example = "same 2d6 sicherman.A+sicherman.B",
          .parameters = {shared::first, shared::second, common::sweep},
          .tables = {same_layout},
          .run = run};
}

}  // namespace kybos::reports::same_command
