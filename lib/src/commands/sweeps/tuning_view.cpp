#include "commands/sweeps/tuning_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "commands/shared/dist_view.hpp"
#include "commands/sweeps/sweep_view.hpp"
#include "exact/sweep.hpp"
#include "program/expression.hpp"
#include "report/charts.hpp"

namespace kybos::reports {
namespace {

using design::RankedResult;

// The text of a variant, and which of its combinations that is.
std::pair<const SweptText&, std::size_t> source_of(const Tuning& tuning, std::size_t variant) {
  auto text = tuning.texts.begin();
  while (variant >= text->combinations.size()) variant -= (text++)->combinations.size();
  return {*text, variant};
}

std::string name_of_candidate(const Tuning& tuning, const RankedResult& candidate) {
  std::vector<std::string> parts = value_texts(tuning.values(candidate.variant));
  if (tuning.has_several_results() || parts.empty())
    parts.insert(parts.begin(), shortened(without_variations(*candidate.title), 60));
  return join(parts, ", ");
}

std::string sentence_on_nearest(const Tuning& tuning) {
  const RankedResult& best = tuning.ranking.candidates[0];
  const std::string name = name_of_candidate(tuning, best);
  const bool is_hit = best.miss == Bounded{};
  if (tuning.like) {
    const std::string model = shortened(tuning.like->title(), 60);
    if (is_hit) return fmt::format("With {}, it rolls exactly like {}.", name, model);
    return fmt::format(
        "Nearest to {} is {}, which misses by {}. That is the most by which the chance of any "
        "event differs.",
        model, name, chance(best.miss));
  }
  const bool is_chance = tuning.is_chance();
  const auto written = [&](const Bounded& mean) {
    return !is_chance        ? rounded(mean)
           : mean.is_exact() ? percent(ways_of(mean.value))
                             : chance(mean);
  };
  const char* quantity = is_chance ? "chance" : "mean";
  const std::string target = is_chance ? fmt::format("{:.8g}%", to_double(100 * *tuning.mean))
                                       : fmt::format("{:.10g}", to_double(*tuning.mean));
  if (is_hit) return fmt::format("With {}, the {} is exactly {}.", name, quantity, target);
  return fmt::format("Nearest to a {} of {} is {}, with {}.", quantity, target, name,
                     written(*best.mean));
}

// Those that the order of the table would make look worse than the first.
void add_ties(const Tuning& tuning, View& view) {
  const std::vector<RankedResult>& all = tuning.ranking.candidates;
  std::size_t ties = 0;
  bool is_sure = all[0].miss.is_exact();
  for (std::size_t i = 1; i < all.size(); ++i) {
    if (all[i].miss.low() > all[0].miss.high()) continue;
    ++ties;
    is_sure = is_sure && all[i].miss.is_exact();
  }
  if (ties == 0) return;
  view.lead.push_back(fmt::format("{} {} just as near{}.", counted(ties, "other"),
                                  !is_sure    ? "may come"
                                  : ties == 1 ? "comes"
                                              : "come",
                                  is_sure ? "" : ", since the bounds on their figures overlap"));
}

// Such a name may be misspelt.
void add_idle_names(const Tuning& tuning, View& view) {
  const std::vector<RankedResult>& all = tuning.ranking.candidates;
  const NameValues best = tuning.values(all[0].variant);
  std::map<std::string, std::size_t> alike;  // Ties that differ from the best in only this name
  for (std::size_t i = 1; i < all.size() && all[i].miss == all[0].miss; ++i) {
    if (all[i].mean != all[0].mean || all[i].title != all[0].title) continue;
    NameValues other = tuning.values(all[i].variant);
    std::erase_if(other, [&](const auto& entry) { return std::ranges::count(best, entry) > 0; });
    if (other.size() == 1) ++alike[other.begin()->first];
  }
  for (const auto& [name, values] : source_of(tuning, all[0].variant).first.combinations.names()) {
    if (values.size() > 1 && alike[name] + 1 == values.size())
      view.lead.push_back(fmt::format("The value of {} makes no difference there.", name));
  }
}

// If every mean falls on one side of the target, the ranges are what is wrong.
void add_warning_on_reach(const Tuning& tuning, View& view) {
  const std::vector<RankedResult>& ranked = tuning.ranking.candidates;
  if (!tuning.mean || ranked.front().miss == ranked.back().miss) return;
  const auto all_are = [&](auto holds) {
    return std::ranges::all_of(tuning.ranking.candidates, holds, &RankedResult::mean);
  };
  const bool are_low = all_are([&](const auto& mean) { return mean->high() < *tuning.mean; });
  if (!are_low && !all_are([&](const auto& mean) { return mean->low() > *tuning.mean; })) return;
  view.lead.push_back(fmt::format("All are {} the target, so wider ranges may come nearer.",
                                  are_low ? "below" : "above"));
}

ShownTable nearest_few(const Tuning& tuning) {
  constexpr std::size_t most_rows = 12;
  const std::vector<RankedResult>& all = tuning.ranking.candidates;
  const std::set<std::string> names = tuning.names();
  const bool has_several = tuning.has_several_results();
  const ColumnStyle style = tuning.is_chance() ? ColumnStyle::percent : ColumnStyle::plain;
  ShownTable table{
      .caption = all.size() > most_rows
                     ? fmt::format("The nearest {} of {}:", most_rows, grouped(all.size()))
                     : "From the nearest:",
      .columns = {names.begin(), names.end()}};
  if (has_several) table.columns.emplace_back("expression");
  table.styles.resize(table.columns.size(), ColumnStyle::plain);
  append(table.columns, {tuning.is_chance() ? "chance" : "mean", "miss"});
  table.styles.insert(table.styles.end(), {style, tuning.like ? ColumnStyle::percent : style});
  for (std::size_t i = 0; i < std::min(all.size(), most_rows); ++i) {
    table.rows.push_back(cells(value_cells(tuning.values(all[i].variant), names),
                               has_several ? cells(without_variations(*all[i].title)) : Cells(),
                               all[i].mean, all[i].miss));
  }
  return table;
}

// What is drawn against the names: each mean, or each distance. A larger job has no such chart.
SweepSummary landscape(const Tuning& tuning) {
  constexpr std::size_t most_drawn = 2500;
  const std::vector<RankedResult>& all = tuning.ranking.candidates;
  if (all.size() > most_drawn || tuning.has_several_results()) return SweepSummary({});
  Measure measure{shortened(without_variations(*all[0].title), 50), tuning.like ? Quantity::distance
                                                                    : tuning.is_chance()
                                                                        ? Quantity::chance
                                                                        : Quantity::mean};
  if (tuning.like) measure.title += " from " + shortened(tuning.like->title(), 30);
  for (const RankedResult& each : all)
    measure.entries[tuning.values(each.variant)] = {tuning.like ? each.miss : *each.mean};
  SweepSummary summary({std::move(measure)});
  if (tuning.mean) summary.target = to_double(*tuning.mean);
  return summary.names.size() > 2 ? SweepSummary({}) : summary;
}

Charts nearest_beside_model(const Tuning& tuning) {
  if (!tuning.like) return {};
  const Sweep both({tuning.result(tuning.ranking.candidates[0]), *tuning.like});
  return dist_charts(
      {both, exact::distributions_of(both.rolls(), tuning.control), tuning.control.limits});
}

SweepAccount account_of_tuning(const Tuning& tuning) {
  View view{{sentence_on_nearest(tuning)}, {nearest_few(tuning)}, {}};
  add_ties(tuning, view);
  add_idle_names(tuning, view);
  add_warning_on_reach(tuning, view);
  return {.summary = landscape(tuning), .opening = std::move(view)};
}

}  // namespace

std::size_t Tuning::variants() const {
  std::size_t count = 0;
  for (const SweptText& text : texts) count += text.combinations.size();
  return count;
}

NameValues Tuning::values(std::size_t variant) const {
  const auto [text, combination] = source_of(*this, variant);
  return text.parsed ? text.parsed->options().values : text.combinations[combination];
}

Expression Tuning::read(std::size_t variant) const {
  const auto [text, combination] = source_of(*this, variant);
  return play ? ExpressionAccess::with_play(text.read(combination), *play) : text.read(combination);
}

Expression Tuning::result(const RankedResult& candidate) const {
  return read(candidate.variant).results(control).at(candidate.result);
}

std::set<std::string> Tuning::names() const {
  std::set<std::string> all;
  for (std::size_t first = 0; const SweptText& text : texts) {
    for (const auto& entry : values(first)) all.insert(entry.first);
    first += text.combinations.size();
  }
  return all;
}

bool Tuning::has_several_results() const {
  return texts.size() > 1 || std::ranges::any_of(ranking.candidates, [](const RankedResult& each) {
           return each.result > 0;
         });
}

bool Tuning::is_chance() const {
  if (mean && (*mean < 0 || *mean > 1)) return false;
  return std::ranges::all_of(ranking.candidates, &RankedResult::is_yes_or_no);
}

void present_tuning(Report& report, const std::shared_ptr<const Tuning>& tuning) {
  present_sweep(
      report, [tuning] { return account_of_tuning(*tuning); },
      [tuning] { return nearest_beside_model(*tuning); });
}

}  // namespace kybos::reports
