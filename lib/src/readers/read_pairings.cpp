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

std::string read_list(Sheet& sheet, std::optional<Pairings>& pairings) {
  sheet.read_lines();
  PairList list{sheet};
  std::string shape;
  if (!sheet.rows.empty()) {
    std::vector<Candidate> candidates = pair_tables(list);
    // Under a header, a sign such as > is part of a name.
    const auto is_declared = [](const Candidate& each) { return each.answer.standing == declared; };
    const bool worded =
        std::ranges::any_of(sheet.lines, is_sentence) &&
        (is_sentence(sheet.rows[0]) || std::ranges::none_of(candidates, is_declared));
    if (!worded) sheet.account_for_rows();
    for (Candidate& each : candidates) {
      if (worded) each.answer = {refused, "Its lines are sentences"};
    }
    candidates.push_back({"sentences",
                          {},
                          {worded ? declared : refused,
                           fmt::format("Its lines are {}like 'A beats B'", worded ? "" : "not ")},
                          [&] {
                            read_sentences(list);
                            note_compound_names(list);
                          }});
    shape = read_best(sheet, candidates);
  }
  if (list.lines.empty())
    fail("{} holds no pairs. Write one on each line, like 'A beats B'.", sheet.reader.name());
  std::vector<Pairings::Pair> pairs;
  for (const auto& entry : list.lines) pairs.push_back(entry.first);
  const std::string size =
      fmt::format("{} among {} dice", counted(pairs.size(), "pair"), list.names.size());
  sheet.understood.insert(sheet.understood.begin(),
                          fmt::format("Read {} from {}{}.", size, sheet.reader.name(),
                                      shape.starts_with("a matrix") ? ", as " + shape : ""));
  pairings.emplace(list.names, pairs);
  return fmt::format("{}. {} beats {}", size, quote(list.names[pairs[0].first]),
                     quote(list.names[pairs[0].second]));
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

Reading<Pairings> read_pairings(const InputFile& file, const Limits& limits,
                                const FileOptions& options, bool explain) {
  std::optional<Pairings> pairings;
  auto understood = read_or_ask(file, options, {}, limits, explain,
                                [&](Sheet& sheet) { return read_list(sheet, pairings); });
  return {std::move(*pairings), std::move(understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<Pairings> read_pairings(const std::filesystem::path& path, const Limits& limits,
                                const FileOptions& options) {
  return readers::spelled(readers::read_pairings(InputFile(path), limits, options));
}

}  // namespace kybos
