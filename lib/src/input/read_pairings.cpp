#include <array>
#include <map>

#include "core/fail.hpp"
#include "core/text.hpp"
#include "input/cells.hpp"
#include "input/headers.hpp"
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

// The `pairs` table of the matrix command names the winner of a and b.
std::optional<std::size_t> winner_column(const Row& header) {
  const std::size_t column = place_among(header.cells, "winner");
  const bool found =
      lower(header[0]) == "a" && lower(header[1]) == "b" && column < header.cells.size();
  return found ? std::optional(column) : std::nullopt;
}

bool is_header(const Row& row) {
  const std::string first = lower(row[0]);
  const std::string second = lower(row[1]);
  return winner_column(row) || first == "winner" || first == "loser" ||
         (second == "beats" && row.cells.size() == 2) || (first == "from" && second == "to");
}

std::optional<Rational> matrix_entry(std::string_view cell) {
  if (cell.empty() || cell == "-") return Rational();
  return with_percent(cell, [](std::string_view text) { return cell_number(text); });
}

// Three columns or more, mostly of numbers.
bool is_matrix(const std::vector<Row>& rows) {
  const auto has_entries = [](const Row& row) {
    return std::ranges::count_if(row.cells, [](const std::string& cell) {
             return !cell.empty() && matrix_entry(cell);
           }) >= 2;
  };
  return rows[0].cells.size() > 2 && !is_header(rows[0]) &&
         2 * std::ranges::count_if(rows, has_entries) >= std::ssize(rows);
}

class PairingsReader {
 public:
  explicit PairingsReader(TableReader reader) : reader_(std::move(reader)) {}

  Reading<Pairings> read(const Limits& limits) {
    std::vector<Row> rows = reader_.rest(limits);
    if (!rows.empty() && !is_headed(rows) && std::ranges::any_of(rows, has_verb)) {
      for (const Row& row : rows) {
        if (lines_.empty() && !has_verb(row))
          understood_.push_back(fmt::format("Line {} is a title: {}.", row.line, quote(row.raw)));
        else
          read_sentences(row);
      }
    } else if (!rows.empty()) {
      remove_margins(rows, understood_);
      if (is_matrix(rows))
        read_matrix(rows);
      else
        read_table(rows);
    }
    if (lines_.empty())
      fail("{} holds no pairs. Write one on each line, like 'A beats B'.", reader_.name());
    std::vector<Pairings::Pair> pairs;
    for (const auto& entry : lines_) pairs.push_back(entry.first);
    understood_.insert(understood_.begin(), fmt::format("Read {} among {} dice from {}{}.",
                                                        counted(pairs.size(), "pair"),
                                                        names_.size(), reader_.name(), shape_));
    return {Pairings(std::move(names_), std::move(pairs)), std::move(understood_)};
  }

 private:
  // A verb may have a cell to itself.
  static std::string sentence_of(const Row& row) {
    return row.cells.size() == 3 && find_verb(" " + row.cells[1] + " ").second <= 1
               ? join(row.cells, " ")
               : row.raw;
  }

  static bool has_verb(const Row& row) { return find_verb(sentence_of(row)).first != nullptr; }

  // Under the header of a table, a sign such as > is part of a name.
  [[nodiscard]] bool is_headed(const std::vector<Row>& rows) const {
    if (is_header(rows[0])) return !has_verb(rows[0]);
    return reader_.separator() != ' ' && (rows[0][0].empty() || lower(rows[0][0]) == "die") &&
           is_matrix(rows);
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

  void read_table(const std::vector<Row>& rows) {
    const bool has_header = is_header(rows[0]);
    const auto winner = winner_column(rows[0]);
    for (std::size_t i = has_header ? 1 : 0; i < rows.size(); ++i) {
      const Row& row = rows[i];
      if (winner && row[*winner].empty()) continue;
      if (row[0].empty() || row[1].empty() ||
          (winner ? row[*winner] != row[0] && row[*winner] != row[1]
                  : row.cells.size() > (has_header ? rows[0].cells.size() : 2)))
        fail_pair(row);
      const bool forward = winner ? row[*winner] == row[0] : lower(rows[0][0]) != "loser";
      add(row.cells[forward ? 0 : 1], row.cells[forward ? 1 : 0], row.line);
    }
  }

  // The rows of a matrix, in the order of its dice. It adds those dice.
  std::vector<const Row*> matrix_rows(const std::vector<Row>& rows, std::size_t skip) {
    const std::size_t size = rows[0].cells.size() - skip;
    for (std::size_t i = 0; i < size; ++i) {
      if (place_of(skip == 1 ? rows[0].cells[i + 1] : fmt::format("D{}", i + 1)) != i)
        reader_.fail_at(rows[0].line, fmt::format("two dice are named {}.", quote(rows[0][i + 1])));
    }
    std::vector<const Row*> ordered(size);
    for (std::size_t i = skip; i < rows.size(); ++i) {
      const Row& row = rows[i];
      const std::size_t die = skip == 1 ? place_of(row.cells[0]) : i;
      if (die >= size || ordered[die] != nullptr)
        reader_.fail_at(
            row.line,
            fmt::format(
                "a matrix has one row for each of its columns, which are {}. This row is another.",
                printable(listing({names_.data(), names_.data() + size}))));
      if (row.cells.size() > size + skip || (skip == 0 && row.cells.size() < size))
        reader_.fail_at(row.line,
                        fmt::format("this row has {}, but line {} has {}.",
                                    counted(row.cells.size(), "cell"), rows[0].line, size + skip));
      ordered[die] = &row;
    }
    if (const auto lacking = std::ranges::find(ordered, nullptr); lacking != ordered.end())
      reader_.fail_at(rows[0].line, fmt::format("the matrix has a column {}, but no row for it.",
                                                quote(names_[lacking - ordered.begin()])));
    return ordered;
  }

  // A die beats another if its entry is the larger of their two.
  void read_matrix(const std::vector<Row>& rows) {
    const std::size_t skip = std::ranges::all_of(rows[0].cells, is_number) ? 0 : 1;
    const std::vector<const Row*> ordered = matrix_rows(rows, skip);
    const auto entry = [&](std::size_t a, std::size_t b) {
      const std::string_view cell = (*ordered[a])[b + skip];
      const auto number = matrix_entry(cell);
      if (!number)
        reader_.fail_at(ordered[a]->line, fmt::format("{} is not a number. Write 1 where the row's "
                                                      "die beats the column's, and otherwise 0.",
                                                      quote(cell)));
      return *number;
    };
    for (std::size_t a = 0; a < ordered.size(); ++a) {
      for (std::size_t b = 0; b < ordered.size(); ++b) {
        if (a == b) continue;
        const Rational own = entry(a, b);
        if (const Rational other = entry(b, a); own > other || (own == 1 && other == 1))
          add(names_[a], names_[b], ordered[a]->line);
      }
    }
    shape_ = ", as a matrix of the row's die against the column's";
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
  const char* shape_ = "";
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
