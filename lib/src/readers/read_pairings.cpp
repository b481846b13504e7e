#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "readers/pair_list.hpp"
#include "readers/readers.hpp"
#include "table/brackets.hpp"

namespace kybos::readers {
namespace {

// A name with another name among its words is more likely a remark that was taken for a die.
void note_compound_names(PairList& list) {
  std::vector<std::string> odd;
  for (const std::string& name : list.names) {
    const auto words = split(lower(name), " ");
    if (words.size() > 1 && std::ranges::any_of(words, [&](const std::string& word) {
          return list.places.contains(word);
        }))
      odd.push_back(quote(name));
  }
  if (!odd.empty())
    list.understood.push_back(
        fmt::format("Taken as dice of their own, perhaps by mistake: {}. Commas separate names.",
                    listing(odd)));
}

}  // namespace

std::size_t PairList::place_of(const std::string& name) {
  const auto [entry, fresh] = places.emplace(lower(name), names.size());
  if (fresh) names.push_back(name);
  return entry->second;
}

void PairList::add(const std::string& winner, const std::string& loser, std::size_t line) {
  const Pairings::Pair pair{place_of(winner), place_of(loser)};
  if (pair.first == pair.second)
    reader.fail_at(line, fmt::format("{} cannot beat itself.", quote(winner)));
  if (const auto other = lines.find({pair.second, pair.first}); other != lines.end()) {
    reader.fail_at(line, fmt::format("{} beats {} here, but line {} says the opposite.",
                                     quote(winner), quote(loser), other->second));
  }
  constexpr std::size_t most_pairs = 10'000'000;
  if (lines.size() == most_pairs)
    refuse("{} has more than {} pairs. No option raises this.", reader.name(), grouped(most_pairs));
  lines.emplace(pair, line);
}

void PairList::fail_pair(const Row& row) const {
  reader.fail_at(row.line,
                 fmt::format("{} is not a pair. Write it like 'A beats B'.", quote(row.raw)));
}

Reading<Pairings> read_pairings(const InputFile& file, const Limits& limits) {
  PairList list{TableReader(file)};
  std::vector<Row> rows = list.reader.rest(limits);
  remove_brackets(rows);
  if (std::ranges::any_of(rows, is_sentence) && !has_pair_header(rows, list.reader.separator())) {
    read_sentences(list, rows);
    note_compound_names(list);
  } else if (!rows.empty()) {
    read_pair_table(list, std::move(rows));
  }
  if (list.lines.empty())
    fail("{} holds no pairs. Write one on each line, like 'A beats B'.", list.reader.name());
  std::vector<Pairings::Pair> pairs;
  for (const auto& entry : list.lines) pairs.push_back(entry.first);
  list.understood.insert(
      list.understood.begin(),
      fmt::format("Read {} among {} dice from {}{}.", counted(pairs.size(), "pair"),
                  list.names.size(), list.reader.name(), list.shape));
  return {Pairings(std::move(list.names), std::move(pairs)), std::move(list.understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<Pairings> read_pairings(const std::filesystem::path& path, const Limits& limits) {
  return readers::read_pairings(InputFile(path), limits);
}

}  // namespace kybos
