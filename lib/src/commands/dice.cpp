// The reports whose main table is `dice`: a set, the catalogue, and what a search found.
#include "base/mention.hpp"
#include "commands/sweep.hpp"
#include "kybos/catalog.hpp"
#include "readers/readers.hpp"
#include "report/charts.hpp"
#include "report/tables.hpp"

namespace kybos::reports {
namespace {

Table dice_table(const std::optional<DiceSet>& set) {
  const auto kept = make_shared_value(set);
  return table_of("dice", {"name", "faces", "version"}, set ? set->size() : 0,
                  [kept](std::size_t i) {
                    return Cells{(**kept)[i].name(), (**kept)[i].faces(), readers::set_version};
                  });
}

ShownTable shown_dice(const Table& dice) { return show(dice, {{"name"}, {"faces"}}, "", 70); }

std::vector<std::string> search_findings(const SearchResult& result) {
  if (result.status == SearchStatus::impossible)
    return {"Impossible: no such dice exist, however long the search."};
  if (!result.dice)
    return {"Out of time: no such dice were found, though they may exist. " + mention("time") +
            " allows longer."};
  if (!result.found())
    return {fmt::format(
        "Out of time: these dice are the nearest miss, with {} the wrong way. {} allows longer.",
        counted(result.wrong_pairs, "pair"), mention("time"))};
  if (!result.bound)
    return {fmt::format(
        "Found, and checked exactly: every pair goes the right way, and wins at least {}.",
        chance(result.least_win))};
  return {fmt::format("Each die beats the next, and the weakest link wins {}.",
                      chance(result.least_win)),
          result.status == SearchStatus::proved_best
              ? "This is proved best."
              : fmt::format("This is the best found, and not proved best. No such dice exceed {}.",
                            chance(*result.bound)),
          result.smallest_values ? "No cycle as strong has a lower highest face."
                                 : "The faces are the smallest that the search found."};
}

}  // namespace

Report dice(const DiceSet& set, const Control& control) {
  Report report{set.name(), {dice_table(set)}, notes_on(set, control)};
  present(
      report,
      [table = report.tables[0]] {
        return View{{}, {shown_dice(table)}};
      },
      [set] { return net_charts(set); });
  return report;
}

Report catalog(const std::optional<std::string>& name, const Control& control) {
  const auto entries = catalog_entries();
  if (name) {
    const DiceSet set = kybos::catalog(*name);
    const CatalogEntry& entry = *std::ranges::find(entries, set.name(), &CatalogEntry::name);
    std::vector<std::string> lead{entry.title + "."};
    for (const std::string& source : entry.sources) lead.push_back("Source: " + source);
    return introduced(dice(set, control), lead);
  }
  const Table sets = table_of(
      "sets", {"name", "dice", "title", "source"}, entries.size(), [entries](std::size_t i) {
        return Cells{entries[i].name, kybos::catalog(entries[i].name).size(), entries[i].title,
                     join(entries[i].sources, "; ")};
      });
  Report report{"The catalogue", {sets}};
  present(report, [sets] { return View{{}, {show(sets, {{"name"}, {"dice"}, {"title"}})}}; });
  return report;
}

Report search(const SearchResult& result) {
  const bool proved =
      result.status == SearchStatus::proved_best || result.status == SearchStatus::impossible;
  const Cells summary{result.dice ? exactly(result.least_win) : Cell(),
                      proved,
                      std::string(to_string(result.status)),
                      result.bound ? exactly(*result.bound) : Cell(),
                      result.bound ? Cell(result.smallest_values) : Cell(),
                      result.dice ? Cell(result.wrong_pairs) : Cell()};
  Report report{"Search",
                {dice_table(result.dice), table_of("summary",
                                                   {"least_win", "proved", "status", "bound",
                                                    "smallest_values", "wrong_pairs"},
                                                   {summary})}};
  report.failed = !result.found();
  present(
      report,
      [result, table = report.tables[0]] {
        return View{{}, {shown_dice(table)}, search_findings(result)};
      },
      [result] {
        if (!result.dice) return Charts{};
        const WinMatrix wins = win_matrix(*result.dice);
        return joined({heat_map(*result.dice, wins),
                       arrow_chart(*result.dice, {{"one die each", &wins}}, Rule::margin),
                       net_charts(*result.dice)});
      });
  return report;
}

}  // namespace kybos::reports
