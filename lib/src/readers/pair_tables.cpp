#include "readers/pair_list.hpp"

namespace kybos::readers {
namespace {

// The columns of a table of pairs.
struct PairColumns {
  std::size_t first = 0;
  std::size_t second = 1;
  // In the `pairs` table of the matrix command, a third names the winner. Otherwise the first wins.
  std::optional<std::size_t> winner{};
};

std::optional<PairColumns> columns_in(const Row& header) {
  const auto place = [&](const char* name) {
    const std::size_t found = place_among(header.cells, name);
    return found < header.cells.size() ? std::optional(found) : std::nullopt;
  };
  if (place("a") && place("b") && place("winner"))
    return PairColumns{*place("a"), *place("b"), place("winner")};
  for (const auto& [wins, loses] :
       {std::pair{"winner", "loser"}, {"from", "to"}, {"source", "target"}}) {
    if (place(wins) && place(loses)) return PairColumns{*place(wins), *place(loses)};
  }
  const std::string second =
      header.cells.size() == 2 ? join(split(lower(header[1]), " "), "_") : "";
  if (place("loser") == 0U ||
      is_among(second, " loses_to loses_against beaten_by is_beaten_by weak_against "))
    return PairColumns{1, 0};
  return place("winner") == 0U || is_among(second, " beats defeats strong_against ")
             ? std::optional(PairColumns())
             : std::nullopt;
}

// A first row whose names never come again, above rows whose names do, is a header of some kind.
bool has_strange_header(std::span<const Row> rows) {
  std::map<std::string, std::size_t> uses;
  for (const Row& row : rows) {
    for (const std::string& cell : row.cells) ++uses[lower(cell)];
  }
  const auto is_apart = [&](const Row& row) {
    return uses[lower(row[0])] == 1 && uses[lower(row[1])] == 1;
  };
  return rows.size() > 2 && is_apart(rows[0]) && std::ranges::count_if(rows, is_apart) == 1;
}

void read_pairs(PairList& list, std::span<const Row> rows, const PairColumns& columns,
                std::size_t width) {
  for (const Row& row : rows) {
    std::string first(row[columns.first]);
    std::string second(row[columns.second]);
    if (first.starts_with('(') && first.find(')') == std::string::npos &&
        second.ends_with(')')) {  // (A,B)
      first = trim(first.substr(1));
      second = trim(second.substr(0, second.size() - 1));
    }
    const std::string winner(columns.winner ? row[*columns.winner] : first);
    if (columns.winner && winner.empty()) continue;
    if (first.empty() || second.empty() || row.cells.size() > width ||
        (winner != first && winner != second))
      list.fail_pair(row);
    list.add(winner, winner == first ? second : first, row.line);
  }
}

// {"A": ["B", "C"]}
void read_victims(PairList& list, std::span<const Row> rows) {
  for (const Row& row : rows) {
    list.place_of(row.cells[0]);
    for (const std::string& victim : std::span(row.cells).subspan(1))
      list.add(row.cells[0], victim, row.line);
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
bool is_matrix(std::span<const Row> rows) {
  const auto is_entry = [](const std::string& cell) { return !cell.empty() && matrix_entry(cell); };
  const auto fits = [&](const Row& row) {
    return std::ranges::count_if(row.cells, is_entry) >= 2 ||
           (rows[0][0].empty() && place_among(rows[0].cells, row[0]) < rows[0].cells.size());
  };
  return rows[0].cells.size() > 2 && !columns_in(rows[0]) &&
         2 * std::ranges::count_if(rows, fits) >= std::ssize(rows);
}

// The rows of a matrix, in the order of its dice. It adds those dice.
std::vector<const Row*> matrix_rows(PairList& list, std::span<const Row> rows, std::size_t skip) {
  const std::size_t size = rows[0].cells.size() - skip;
  for (std::size_t i = 0; i < size; ++i) {
    if (list.place_of(skip == 1 ? rows[0].cells[i + 1] : fmt::format("D{}", i + 1)) != i)
      list.sheet.reader.fail_at(rows[0].line, "two dice are named {}.", quote(rows[0][i + 1]));
  }
  std::vector<const Row*> ordered(size);
  for (std::size_t i = skip; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const std::size_t die = skip == 1 ? list.place_of(row.cells[0]) : i;
    if (die >= size || ordered[die] != nullptr)
      list.sheet.reader.fail_at(
          row.line,
          "a matrix has one row for each of its columns, which are {}. This row is another.",
          printable(listing({list.names.data(), list.names.data() + size})));
    if (row.cells.size() > size + skip || (skip == 0 && row.cells.size() < size))
      list.sheet.reader.fail_at(row.line, "this row has {}, but line {} has {}.",
                                counted(row.cells.size(), "cell"), rows[0].line, size + skip);
    ordered[die] = &row;
  }
  if (const auto lacking = std::ranges::find(ordered, nullptr); lacking != ordered.end())
    list.sheet.reader.fail_at(rows[0].line, "the matrix has a column {}, but no row for it.",
                              quote(list.names[lacking - ordered.begin()]));
  return ordered;
}

// A die beats another if its entry is the larger of their two.
void read_matrix(PairList& list, std::span<const Row> rows) {
  const std::size_t skip = std::ranges::all_of(rows[0].cells, is_number) ? 0 : 1;
  // pandas numbers the columns.
  if (skip == 0 && rows.size() == rows[0].cells.size() + 1 && count_up(numbers_in(rows[0])))
    rows = rows.subspan(1);
  const std::vector<const Row*> ordered = matrix_rows(list, rows, skip);
  const auto cell = [&](std::size_t a, std::size_t b) { return (*ordered[a])[b + skip]; };
  const auto entry = [&](std::size_t a, std::size_t b) {
    const auto number = matrix_entry(cell(a, b));
    if (!number)
      list.sheet.reader.fail_at(ordered[a]->line,
                                "{} is not a number. Write 1 where the row's die beats the "
                                "column's, and otherwise 0.",
                                quote(cell(a, b)));
    return *number;
  };
  for (std::size_t a = 0; a < ordered.size(); ++a) {
    for (std::size_t b = 0; b < ordered.size(); ++b) {
      if (a == b) continue;
      const Rational own = entry(a, b);
      if (sgn(own) >= 0 && own < 1 && !is_blank(cell(a, b)) && is_blank(cell(b, a))) {
        list.sheet.reader.fail_at(
            ordered[a]->line,
            "{} alone does not say whether {} beats {}. Fill in the other's entry too.",
            quote(cell(a, b)), quote(list.names[a]), quote(list.names[b]));
      }
      if (const Rational other = entry(b, a); own > other || (own == 1 && other == 1))
        list.add(list.names[a], list.names[b], ordered[a]->line);
    }
  }
}

}  // namespace

std::vector<Candidate> pair_tables(PairList& list) {
  Sheet& sheet = list.sheet;
  for (Row& row : sheet.rows) {  // "rock scissors"
    if (row.cells.size() == 1 && split(row[0], " ").size() == 2) row.cells = split(row[0], " ");
  }
  const bool titled = sheet.rows.size() > 2 && !columns_in(sheet.rows[0]) &&
                      columns_in(sheet.rows[1]) && !is_sentence(sheet.rows[0]);
  if (titled) sheet.note_title(sheet.rows[0]);
  const std::span<const Row> rows = std::span(sheet.rows).subspan(titled ? 1 : 0);
  const auto columns = columns_in(rows[0]);
  const bool is_dict = sheet.brackets == Brackets::dict;
  const bool matrix = !is_dict && is_matrix(rows);
  const bool cornered =
      sheet.reader.separator() != ' ' && (rows[0][0].empty() || lower(rows[0][0]) == "die");
  const auto read_plain = [=, &list, &sheet] {
    if (has_strange_header(rows) && !sheet.settings.contains("lines"))
      throw Doubt(rows[0].line, "these names never come again, so this line could be a header",
                  {from_line(rows[1].line), from_line(rows[0].line)});
    read_pairs(list, rows, {}, 2);
  };
  return {
      {"a matrix of the row's die against the column's",
       {},
       matrix ? Answer{cornered ? declared : possible, "It has three columns or more, of numbers"}
              : Answer{refused, "It is no square of numbers"},
       [=, &list] { read_matrix(list, rows); }},
      {"a list of those that each die beats",
       {},
       {is_dict ? declared : refused, is_dict ? "It is a dict" : "It is no dict"},
       [=, &list] { read_victims(list, rows); }},
      {"pairs under a header",
       {},
       columns && !is_dict ? Answer{declared, "The header says who wins"}
                           : Answer{refused, "No header says who wins"},
       [=, &list] { read_pairs(list, rows.subspan(1), *columns, rows[0].cells.size()); }},
      {"a winner and a loser in each row",
       {},
       matrix ? Answer{refused, "Its rows are not all pairs"}
              : Answer{possible, "Each row could be a pair"},
       read_plain}};
}

}  // namespace kybos::readers
