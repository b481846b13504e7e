#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "readers/pair_list.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

// The `pairs` table of the matrix command names the winner of a and b.
std::optional<std::size_t> winner_column(const Row& header) {
  const std::size_t column = place_among(header.cells, "winner");
  const bool found =
      lower(header[0]) == "a" && lower(header[1]) == "b" && column < header.cells.size();
  return found ? std::optional(column) : std::nullopt;
}

// If the row is a header: whether the first column holds the winners.
std::optional<bool> header_direction(const Row& row) {
  static const std::set<std::string> losing{"loses to", "loses against", "beaten by",
                                            "is beaten by"};
  const std::string first = lower(row[0]);
  const std::string second = lower(row[1]);
  if (first == "loser" || (row.cells.size() == 2 && losing.contains(second))) return false;
  const bool winning = winner_column(row) || first == "winner" ||
                       (row.cells.size() == 2 && (second == "beats" || second == "defeats")) ||
                       (first == "from" && second == "to") ||
                       (first == "source" && second == "target");
  return winning ? std::optional(true) : std::nullopt;
}

// A first row whose names never come again, above rows whose names do, is a header of some kind.
bool has_strange_header(const std::vector<Row>& rows) {
  std::map<std::string, std::size_t> uses;
  for (const Row& row : rows) {
    for (const std::string& cell : row.cells) ++uses[lower(cell)];
  }
  const auto is_apart = [&](const Row& row) {
    return uses[lower(row[0])] == 1 && uses[lower(row[1])] == 1;
  };
  return rows.size() > 2 && is_apart(rows[0]) && std::ranges::count_if(rows, is_apart) == 1;
}

void read_pairs(PairList& list, std::vector<Row> rows) {
  for (Row& row : rows) {  // (A,B)
    if (row.cells.size() == 2 && row[0].starts_with('(') &&
        row[0].find(')') == std::string_view::npos && row[1].ends_with(')'))
      row.cells =
          split(row.cells[0].substr(1) + "\n" + row.cells[1].substr(0, row[1].size() - 1), "\n");
  }
  const auto direction = header_direction(rows[0]);
  if (!direction && has_strange_header(rows))
    list.reader.fail_at(rows[0].line, fmt::format("{} could be a header or a pair. Put the header "
                                                  "winner,loser in its place, or above it.",
                                                  quote(rows[0].raw)));
  const auto winner = winner_column(rows[0]);
  for (std::size_t i = direction ? 1 : 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    if (winner && row[*winner].empty()) continue;
    if (row[0].empty() || row[1].empty() ||
        (winner ? row[*winner] != row[0] && row[*winner] != row[1]
                : row.cells.size() > (direction ? rows[0].cells.size() : 2)))
      list.fail_pair(row);
    const bool forward = winner ? row[*winner] == row[0] : direction.value_or(true);
    list.add(row.cells[forward ? 0 : 1], row.cells[forward ? 1 : 0], row.line);
  }
}

bool is_blank(std::string_view cell) { return cell.empty() || cell == "-"; }

std::optional<Rational> matrix_entry(std::string_view cell) {
  if (is_blank(cell)) return Rational();
  if (const std::string word = lower(cell); word == "w" || word == "l")
    return Rational(word == "w" ? 1 : -1);
  return cell_share(cell);
}

// Three columns or more, mostly of numbers or with the names of the rows above them.
bool is_matrix(const std::vector<Row>& rows) {
  const auto is_entry = [](const std::string& cell) { return !cell.empty() && matrix_entry(cell); };
  const auto fits = [&](const Row& row) {
    return std::ranges::count_if(row.cells, is_entry) >= 2 ||
           (rows[0][0].empty() && place_among(rows[0].cells, row[0]) < rows[0].cells.size());
  };
  return rows[0].cells.size() > 2 && !header_direction(rows[0]) &&
         2 * std::ranges::count_if(rows, fits) >= std::ssize(rows);
}

// The rows of a matrix, in the order of its dice. It adds those dice.
std::vector<const Row*> matrix_rows(PairList& list, const std::vector<Row>& rows,
                                    std::size_t skip) {
  const std::size_t size = rows[0].cells.size() - skip;
  for (std::size_t i = 0; i < size; ++i) {
    if (list.place_of(skip == 1 ? rows[0].cells[i + 1] : fmt::format("D{}", i + 1)) != i)
      list.reader.fail_at(rows[0].line,
                          fmt::format("two dice are named {}.", quote(rows[0][i + 1])));
  }
  std::vector<const Row*> ordered(size);
  for (std::size_t i = skip; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const std::size_t die = skip == 1 ? list.place_of(row.cells[0]) : i;
    if (die >= size || ordered[die] != nullptr)
      list.reader.fail_at(
          row.line,
          fmt::format(
              "a matrix has one row for each of its columns, which are {}. This row is another.",
              printable(listing({list.names.data(), list.names.data() + size}))));
    if (row.cells.size() > size + skip || (skip == 0 && row.cells.size() < size))
      list.reader.fail_at(
          row.line, fmt::format("this row has {}, but line {} has {}.",
                                counted(row.cells.size(), "cell"), rows[0].line, size + skip));
    ordered[die] = &row;
  }
  if (const auto lacking = std::ranges::find(ordered, nullptr); lacking != ordered.end())
    list.reader.fail_at(rows[0].line, fmt::format("the matrix has a column {}, but no row for it.",
                                                  quote(list.names[lacking - ordered.begin()])));
  return ordered;
}

// A die beats another if its entry is the larger of their two.
void read_matrix(PairList& list, const std::vector<Row>& rows) {
  const std::size_t skip = std::ranges::all_of(rows[0].cells, is_number) ? 0 : 1;
  const std::vector<const Row*> ordered = matrix_rows(list, rows, skip);
  const auto cell = [&](std::size_t a, std::size_t b) { return (*ordered[a])[b + skip]; };
  const auto entry = [&](std::size_t a, std::size_t b) {
    const auto number = matrix_entry(cell(a, b));
    if (!number)
      list.reader.fail_at(ordered[a]->line,
                          fmt::format("{} is not a number. Write 1 where the row's die beats the "
                                      "column's, and otherwise 0.",
                                      quote(cell(a, b))));
    return *number;
  };
  for (std::size_t a = 0; a < ordered.size(); ++a) {
    for (std::size_t b = 0; b < ordered.size(); ++b) {
      if (a == b) continue;
      const Rational own = entry(a, b);
      if (sgn(own) >= 0 && own < 1 && !is_blank(cell(a, b)) && is_blank(cell(b, a))) {
        list.reader.fail_at(
            ordered[a]->line,
            fmt::format("{} alone does not say whether {} beats {}. Fill in the other's entry too.",
                        quote(cell(a, b)), quote(list.names[a]), quote(list.names[b])));
      }
      if (const Rational other = entry(b, a); own > other || (own == 1 && other == 1))
        list.add(list.names[a], list.names[b], ordered[a]->line);
    }
  }
  list.shape = ", as a matrix of the row's die against the column's";
}

}  // namespace

bool has_pair_header(const std::vector<Row>& rows, char separator) {
  if (header_direction(rows[0])) return !is_sentence(rows[0]);
  return separator != ' ' && (rows[0][0].empty() || lower(rows[0][0]) == "die") && is_matrix(rows);
}

void read_pair_table(PairList& list, std::vector<Row> rows) {
  remove_margins(rows, list.understood);
  if (is_matrix(rows))
    read_matrix(list, rows);
  else
    read_pairs(list, std::move(rows));
}

}  // namespace kybos::readers
