#include <algorithm>

#include "readers/pair_list.hpp"
#include "readers/readers.hpp"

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
    list.sheet.note("Taken as dice of their own, perhaps by mistake: {}. Commas separate names.",
                    listing(odd));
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
    sheet.reader.fail_at(line, "{} cannot beat itself.", quote(winner));
  if (const auto other = lines.find({pair.second, pair.first}); other != lines.end()) {
    sheet.reader.fail_at(line, "{} beats {} here, but line {} says the opposite.", quote(winner),
                         quote(loser), other->second);
  }
  constexpr std::size_t most_pairs = 10'000'000;
  if (lines.size() == most_pairs)
    refuse("{} has more than {} pairs. No option raises this.", sheet.reader.name(),
           grouped(most_pairs));
  lines.emplace(pair, line);
}

void PairList::fail_pair(const Row& row) const {
  sheet.reader.fail_at(row.line, "{} is not a pair. Write it like 'A beats B'.", quote(row.raw));
}

Reading<Pairings> read_pairings(const InputFile& file, const Limits& limits, bool explain) {
  Sheet sheet(TableReader(file), limits);
  PairList list{sheet};
  const auto require = [&](bool any) {
    if (!any)
      fail("{} holds no pairs. Write one on each line, like 'A beats B'.", sheet.reader.name());
  };
  require(!sheet.lines.empty());
  std::vector<Candidate> candidates = pair_tables(list);
  // Under a header, a sign such as > is part of a name.
  const bool headed = !is_sentence(sheet.lines[sheet.titles]) &&
                      std::ranges::any_of(candidates, [](const Candidate& each) {
                        return each.answer.standing == declared;
                      });
  const bool worded = !headed && std::ranges::any_of(sheet.lines, is_sentence);
  for (Candidate& each : candidates) {
    if (worded) each.answer = answer<refused>("Its lines are sentences");
  }
  candidates.push_back({"sentences", "",
                        worded ? answer<declared>("Its lines are like 'A beats B'")
                               : answer<refused>("Its lines are not like 'A beats B'"),
                        [&] {
                          read_sentences(list);
                          note_compound_names(list);
                        }});
  const std::string shape = read_survivor(sheet, candidates, "", explain);
  require(!list.lines.empty());
  std::vector<Pairings::Pair> pairs;
  for (const auto& entry : list.lines) pairs.push_back(entry.first);
  sheet.understood.insert(
      sheet.understood.begin(),
      fmt::format("Read {} among {} dice from {}{}.", counted(pairs.size(), "pair"),
                  list.names.size(), sheet.reader.name(),
                  shape.starts_with("a matrix") ? ", as " + shape : ""));
  return {Pairings(std::move(list.names), std::move(pairs)), std::move(sheet.understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<Pairings> read_pairings(const std::filesystem::path& path, const Limits& limits) {
  return readers::read_pairings(InputFile(path), limits);
}

}  // namespace kybos
