#include <array>
#include <map>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "input/cells.hpp"
#include "input/readers.hpp"

namespace kybos::input {
namespace {

struct Verb {
  std::string_view text;
  bool forward;
};

constexpr std::array<Verb, 9> verbs{{{" beats ", true},
                                     {" beat ", true},
                                     {" defeats ", true},
                                     {" loses to ", false},
                                     {"->", true},
                                     {"=>", true},
                                     {"\u2192", true},
                                     {">", true},
                                     {"<", false}}};

// The first verb in the text, and where it stands.
std::pair<const Verb*, std::size_t> find_verb(std::string_view text) {
  std::pair<const Verb*, std::size_t> first{nullptr, text.size()};
  const std::string lowered = lower(text);
  for (const Verb& verb : verbs) {
    if (const auto at = lowered.find(verb.text); at < first.second) first = {&verb, at};
  }
  return first;
}

std::vector<std::string> names_in(std::string text) {
  for (auto at = text.find(" and "); at != std::string::npos; at = text.find(" and ", at))
    text.replace(at, 5, ",");
  return split(text, ",{}\"");
}

class PairingsReader {
 public:
  explicit PairingsReader(TableReader reader) : reader_(std::move(reader)) {}

  Reading<Pairings> read(const Limits& limits) {
    std::vector<Row> rows = reader_.rest(limits);
    const auto has_verb = [](const Row& row) {
      return find_verb(sentence_of(row)).first != nullptr;
    };
    if (std::ranges::any_of(rows, has_verb)) {
      for (const Row& row : rows) {
        if (lines_.empty() && !has_verb(row))
          understood_.push_back(fmt::format("Line {} is a title: {}.", row.line, quote(row.raw)));
        else
          read_sentences(row);
      }
    } else if (!rows.empty()) {
      read_table(rows);
    }
    if (lines_.empty())
      fail("{} holds no pairs. Write one on each line, like 'A beats B'.", reader_.name());
    std::vector<Pairings::Pair> pairs;
    for (const auto& entry : lines_) pairs.push_back(entry.first);
    understood_.insert(understood_.begin(),
                       fmt::format("Read {} among {} dice from {}.", counted(pairs.size(), "pair"),
                                   names_.size(), reader_.name()));
    return {Pairings(std::move(names_), std::move(pairs)), std::move(understood_)};
  }

 private:
  // A verb may have a cell to itself.
  static std::string sentence_of(const Row& row) {
    return row.cells.size() == 3 && find_verb(" " + row.cells[1] + " ").second <= 1
               ? join(row.cells, " ")
               : row.raw;
  }

  // "A beats B beats C" and "A beats B, C; B beats C".
  void read_sentences(const Row& row) {
    for (std::string text : split(sentence_of(row), ";")) {
      if (text.ends_with('.')) text.pop_back();
      auto [verb, at] = find_verb(text);
      std::vector<std::string> left = names_in(text.substr(0, at));
      do {
        if (verb == nullptr || left.empty()) fail_pair(row);
        const bool forward = verb->forward;
        text.erase(0, at + verb->text.size());
        std::tie(verb, at) = find_verb(text);
        std::vector<std::string> right = names_in(text.substr(0, at));
        if (right.empty()) fail_pair(row);
        if (verb != nullptr && right.size() > 1)
          reader_.fail_at(row.line,
                          "this line can be read in two ways. Put a semicolon or a new line "
                          "between its statements.");
        for (const std::string& a : left) {
          for (const std::string& b : right) add(forward ? a : b, forward ? b : a, row.line);
        }
        left = std::move(right);
      } while (verb != nullptr);
    }
  }

  void read_table(std::vector<Row>& rows) {
    remove_margins(rows, understood_);
    const std::string first = lower(rows[0][0]);
    const std::string second = lower(rows[0][1]);
    const bool has_header = first == "winner" || first == "loser" || second == "beats" ||
                            (first == "from" && second == "to");
    // The `pairs` table of the matrix command names the winner of a and b.
    const auto winner = static_cast<std::size_t>(std::ranges::find(rows[0].cells, "winner") -
                                                 rows[0].cells.begin());
    const bool has_winners = first == "a" && second == "b" && winner < rows[0].cells.size();
    for (std::size_t i = has_header || has_winners ? 1 : 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      if (has_winners && row[winner].empty()) continue;
      if (row[0].empty() || row[1].empty() ||
          (has_winners ? row[winner] != row[0] && row[winner] != row[1]
                       : row.cells.size() > (has_header ? rows[0].cells.size() : 2)))
        fail_pair(row);
      const bool forward = has_winners ? row[winner] == row[0] : first != "loser";
      add(row.cells[forward ? 0 : 1], row.cells[forward ? 1 : 0], row.line);
    }
  }

  [[noreturn]] void fail_pair(const Row& row) const {
    reader_.fail_at(row.line,
                    fmt::format("{} is not a pair. Write it like 'A beats B'.", quote(row.raw)));
  }

  std::size_t place_of(const std::string& name) {
    const auto [entry, fresh] = places_.emplace(lower(name), names_.size());
    if (fresh) names_.push_back(name);
    return entry->second;
  }

  void add(const std::string& winner, const std::string& loser, std::size_t line) {
    const Pairings::Pair pair{place_of(winner), place_of(loser)};
    if (pair.first == pair.second)
      reader_.fail_at(line, fmt::format("{} cannot beat itself.", quote(winner)));
    if (const auto other = lines_.find({pair.second, pair.first}); other != lines_.end()) {
      reader_.fail_at(line, fmt::format("{} beats {} here, but line {} says the opposite.",
                                        quote(winner), quote(loser), other->second));
    }
    constexpr std::size_t most_pairs = 10'000'000;
    if (lines_.size() == most_pairs)
      refuse("{} has more than {} pairs. No option raises this.", reader_.name(),
             grouped(most_pairs));
    lines_.emplace(pair, line);
  }

  TableReader reader_;
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> places_;
  std::map<Pairings::Pair, std::size_t> lines_;
  std::vector<std::string> understood_;
};

}  // namespace

Reading<Pairings> read_pairings(TableReader reader, const Limits& limits) {
  return PairingsReader(std::move(reader)).read(limits);
}

}  // namespace kybos::input

namespace kybos {

Reading<Pairings> read_pairings(const std::filesystem::path& path, const Limits& limits) {
  return input::read_pairings(input::TableReader(input::Decoder(path)), limits);
}

}  // namespace kybos
