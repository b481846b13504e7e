// kybos catalog: the list of the built-in sets, or the dice of one with its sources.

#include <algorithm>

#include "base/text.hpp"
#include "catalog/catalog_files.hpp"
#include "commands/registry/command.hpp"
#include "commands/shared/dice.hpp"
#include "kybos/catalog.hpp"

namespace kybos::reports::catalog_command {
namespace {

constexpr Parameter<std::optional<std::string>> name{
    .name = "name", .placeholder = "NAME", .help = "A set in the catalogue", .positional = true};

constexpr TableLayout sets_layout{
    .name = "sets", .columns = "name, dice, title, source", .only_without = "name"};
constexpr TableLayout one_set_layout{
    .name = dice_layout.name, .columns = dice_layout.columns, .only_with = "name"};

Report list_of_sets() {
  const std::vector<CatalogEntry> entries = catalog_entries();
  const Table sets = table_of(sets_layout, entries.size(), [entries](std::size_t i) {
    const CatalogEntry& entry = entries[i];
    return cells(entry.name, find_catalog_file(entry.name)->dice_lines().size(), entry.title,
                 join(entry.sources, "; "));
  });
  Report report{"The catalogue", {sets}};
  present(report, [sets] { return View{.tables = {show(sets, {{"name"}, {"dice"}, {"title"}})}}; });
  return report;
}

Report one_set(const DiceSet& set) {
  const std::vector<CatalogEntry> entries = catalog_entries();
  const CatalogEntry& entry = *std::ranges::find(entries, set.name(), &CatalogEntry::name);
  std::vector<std::string> lead{entry.title + "."};
  for (const std::string& source : entry.sources) lead.push_back("Source: " + source);
  Report report = dice_report(set);
  introduce(report, lead);
  return report;
}

Report run(Invocation& in) {
  const std::optional<std::string> wanted = in.get(name);
  return wanted ? one_set(kybos::catalog(*wanted)) : list_of_sets();
}

}  // namespace

Command declare() {
  return {.name = "catalog",
          .topic = Topic::sets,
          .summary = "The built-in sets, or the dice of one",
          .example = "catalog grime",
          .parameters = {name},
          .tables = {sets_layout, one_set_layout},
          .run = run};
}

}  // namespace kybos::reports::catalog_command
