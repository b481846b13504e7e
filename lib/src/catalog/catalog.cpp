// The published sets, which are read from text files that the build puts into the library. parse()
// is here because an expression may name one of their dice.

#include "kybos/catalog.hpp"

#include <fmt/ranges.h>

#include "anydice/read.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "catalog/catalog_files.hpp"
#include "catalog/records.hpp"
#include "notation/build.hpp"
#include "notation/parser.hpp"
#include "program/expression.hpp"
#include "readers/readers.hpp"
#include "strategy/game.hpp"

namespace kybos {
namespace {

std::optional<syntax::Die> look_up(std::string_view word, std::string& advice) {
  const auto dot = word.find('.');
  const CatalogFile* file = find_catalog_file(word.substr(0, dot));
  if (file == nullptr) {
    advice = catalog_advice(word.substr(0, dot));
    return {};
  }
  // Only the one line is parsed, since some sets are large.
  const std::string wanted = lower(word.substr(dot + 1)) + ":";
  for (const std::string& line : file->dice_lines()) {
    if (!lower(line.substr(0, wanted.size())).starts_with(wanted)) continue;
    syntax::Die die =
        die_of(tree(readers::die_from_text("die", line.substr(wanted.size()), {}, {}).roll()));
    die.label = fmt::format("{}.{}", file->name, line.substr(0, wanted.size() - 1));
    return die;
  }
  fail("{} has no die {}. Its dice are {}.", file->name, quote(word.substr(dot + 1)),
       listing(catalog(file->name).names()));
}

std::string first_die(std::string_view set) {
  const CatalogFile* file = find_catalog_file(set);
  return file == nullptr ? "" : fmt::format("{}.{}", file->name, catalog(file->name)[0].name());
}

}  // namespace

const CatalogFile* find_catalog_file(std::string_view name) {
  const auto found = std::ranges::find(catalog_files(), lower(name), &CatalogFile::name);
  return found == catalog_files().end() ? nullptr : &*found;
}

bool is_published(const DiceSet& set) {
  if (find_catalog_file(set.name()) == nullptr) return false;
  return std::ranges::equal(set, catalog(set.name()), [](const Die& a, const Die& b) {
    return a.name() == b.name() && a.faces() == b.faces();
  });
}

std::string catalog_advice(std::string_view name) {
  std::vector<std::string> names;
  for (const CatalogFile& file : catalog_files()) names.emplace_back(file.name);
  const std::string near = suggestion(name, names);
  return near.empty() ? " " + mention_command("catalog") + " lists the sets." : near;
}

std::vector<std::string> CatalogFile::field(std::string_view key) const {
  std::vector<std::string> values;
  const std::string start = fmt::format("# {}:", key);
  for (const std::string& line : split(text, "\n")) {
    if (line.starts_with(start))
      values.emplace_back(trim(std::string_view(line).substr(start.size())));
  }
  return values;
}

std::vector<std::string> CatalogFile::dice_lines() const {
  std::vector<std::string> lines = split(text, "\n");
  std::erase_if(lines, [](const std::string& line) { return line.starts_with('#'); });
  for (const std::vector<Value>& faces : faces_of_segment(*this))
    lines.push_back(fmt::format("D{}: {}", lines.size(), fmt::join(faces, " ")));
  return lines;
}

std::vector<CatalogEntry> catalog_entries() {
  std::vector<CatalogEntry> entries;
  for (const CatalogFile& file : catalog_files()) {
    entries.push_back({std::string(file.name), file.field("title").at(0), file.field("source")});
  }
  return entries;
}

DiceSet catalog(std::string_view name) {
  const CatalogFile* file = find_catalog_file(name);
  if (file == nullptr) fail("the catalogue has no set {}.{}", quote(name), catalog_advice(name));
  return readers::read_set({file->name, join(file->dice_lines(), "\n")}, {}, {}).content;
}

Expression parse(std::string_view text, const ParseOptions& options, const Limits& limits) {
  syntax::Parser parser(text, options, limits, {look_up, first_die});
  std::optional<syntax::Parsed> parsed;
  try {
    parsed = parser.parse();
  } catch (const Error& error) {
    // Only what is no text of kybos's can be one of AnyDice's.
    auto calculation = anydice::read(text, options, limits, error);
    if (!calculation) throw;
    return ExpressionAccess::make(std::move(calculation), text, options);
  }
  return ExpressionAccess::make(*parsed, options, strategy::strategist_for);
}

}  // namespace kybos
