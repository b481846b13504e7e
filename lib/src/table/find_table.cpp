// Finds the table among a file's lines. A line that holds data is left out only with a proof, and
// otherwise there is a doubt, which the setting "lines" ends.

#include <map>

#include "base/arithmetic.hpp"
#include "table/sheet.hpp"

namespace kybos::table {
namespace {

bool is_figure(const std::string& cell) { return is_numeric(cell) && !is_date(cell); }

// A sentence may have a number or two in it, and so may a line such as "Trials,60" or "May 2024".
bool holds_data(const Row& row, char separator) {
  const std::vector<std::string> words = split(join(row.cells, " "), " ");
  const auto are_figures = [](auto& a, auto& b) { return is_number(a) && is_number(b); };
  if (std::ranges::adjacent_find(words, are_figures) != words.end()) return true;
  const std::size_t figures = std::ranges::count_if(row.cells, is_figure);
  if (figures == 0 || (separator == ' ' && words.size() > 2 * figures + 1)) return false;
  if (figures > 1 || is_numeric(row.lead())) return true;
  const Role role = role_of(lower(row.lead()));
  const Value year = cell_value(row.cells.back()).value_or(0);
  return (role < Role::roll || role == Role::face) && (year < 1990 || year > 2100);
}

// "Kitchen table" is more like a title than a header, even above two columns.
bool reads_as_title(const Row& row) {
  const auto is_filler = [](const std::string& word) {
    return is_among(lower(word), " my our the of on in for with from test data table ");
  };
  const auto is_capital = [](const std::string& word) {
    return word.substr(0, 1) != lower(word.substr(0, 1));
  };
  const bool sentence = row.cells.size() > 1 && is_capital(row.cells[0]) && !has_roles(row) &&
                        std::none_of(row.cells.begin() + 1, row.cells.end(), is_capital);
  return row.raw == join(row.cells, " ") && (sentence || std::ranges::any_of(row.cells, is_filler));
}

// A title that is as wide as the header may be the header, above a row of remarks.
bool could_head(const Row& title, const Row& header) {
  const bool repeats =
      std::set(header.cells.begin(), header.cells.end()).size() < header.cells.size();
  return is_wordy(title) && is_wordy(header) &&
         title.filled() >= std::max<std::size_t>(header.filled(), 2) &&
         (repeats || !has_roles(header));
}

// R and pandas give the column of row names no header.
bool lacks_corner(const Grid& grid) {
  if (grid.columns.size() != grid.header.cells.size() + 1 || grid.height() < 2) return false;
  const Column& first = grid.columns[0];
  return grid.columns.back().filled == grid.height() && first.different == grid.height() &&
         (count_up(first.numbers) || (first.is_worded() && first.role == Role::other));
}

// The same under a header of numbers.
bool is_cross_table(std::span<const Row> rows) {
  const std::size_t width = rows[0].cells.size();
  const auto is_named = [&](const Row& row) {
    return row.cells.size() == width + 1 && !row[0].empty() && !is_numeric(row[0]);
  };
  return rows.size() > 1 && width > 1 && numbers_in(rows[0]).size() == width &&
         rise(numbers_in(rows[0])) && std::ranges::all_of(rows.subspan(1), is_named);
}

}  // namespace

void Sheet::find_table() {
  if (brackets != Brackets::none) {
    top = brackets == Brackets::records ? Top::names
          : brackets == Brackets::lists ? top_of(rows)
                                        : Top::data;
    if (whole) remove_summaries();
    return;
  }
  if (reader.separator() == ' ') tidy_printed(rows);
  for (Row& row : rows) {  // "3: 12" and "3) 12"
    if (row[0].size() > 1 && row.cells.size() > 1 &&
        (row[0].ends_with(':') ||
         (row[0].ends_with(')') && is_number(row[0].substr(0, row[0].size() - 1)))))
      row.cells[0].pop_back();
  }
  if (!settings.contains("lines")) require_one_table();
  remove_titles();
  remove_margin();
  if (rows.empty()) return;
  if (whole) detach_names();
  if (is_cross_table(rows)) rows[0].cells.insert(rows[0].cells.begin(), "");
  top = brackets == Brackets::list ? Top::data : top_of(rows);
  if (top == Top::names && reader.separator() == ' ' && reads_as_title(rows[0]) &&
      !settings.contains("lines"))
    throw Doubt(rows[0].line, "this line could be a title or a header",
                {from_line(rows[1].line), from_line(rows[0].line)});
  remove_summaries();
  if (top == Top::names && lacks_corner(grid())) rows[0].cells.insert(rows[0].cells.begin(), "");
}

// Under some data, another table starts with a header, or after a gap with words or a new width.
void Sheet::require_one_table() const {
  std::vector<std::string> tables;
  std::vector<std::string> bodies;  // The same, but only the first has its header
  const Row* header = nullptr;
  std::set<std::size_t> widths;  // Of the data since `start`
  std::size_t start = rows[0].line;
  std::size_t body = start;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    const bool data = holds_data(row, reader.separator());
    const bool gap = i > 0 && row.line > rows[i - 1].line + 1;
    const bool heads =
        has_roles(row) && row.filled() > 1 && (!data || (gap && count_up(numbers_in(row))));
    const bool strange =
        !data || (header != nullptr && header->filled() > 1 && !widths.contains(row.filled()));
    if (!widths.empty() && (heads || (gap && strange)) &&
        (!is_summary(row) || count_up(numbers_in(row))) &&
        (header == nullptr || row.cells != header->cells) && row.cells != rows[0].cells &&
        std::ranges::none_of(row.cells,
                             [](auto& cell) { return !cell.empty() && is_missing(cell); })) {
      tables.push_back(fmt::format("{}..{}", start, rows[i - 1].line));
      bodies.push_back(fmt::format("{}..{}", body, rows[i - 1].line));
      start = row.line;
      widths.clear();
    }
    if (widths.empty() && !tables.empty()) body = row.line;
    if (widths.empty() && tables.empty() && !data) header = &row;
    if (data) widths.insert(row.filled());
  }
  if (tables.size() + (widths.empty() ? 0 : 1) < 2) return;
  if (!widths.empty()) tables.push_back(fmt::format("{}..", start));
  if (!widths.empty()) bodies.push_back(fmt::format("{}..", body));
  std::vector<Settings> ways;
  for (const std::string& table : tables) ways.push_back(given("lines", table));
  if (tables.size() < 100) ways.push_back(given("lines", join(bodies, ",")));
  throw Doubt(0, fmt::format("it holds {} tables", tables.size()), ways);
}

void Sheet::remove_titles() {
  for (std::size_t i = 1; i + 1 < std::min<std::size_t>(rows.size(), 10); ++i) {
    if (!is_row_of_units(rows, i)) continue;
    note("Line {} holds units.", rows[i].line);
    rows.erase(rows.begin() + std::ptrdiff_t(i));
  }
  const std::size_t titles = count_titles(rows, reader.separator());
  if (titles > 0 && titles + 1 < rows.size() && reader.separator() != ' ' &&
      !settings.contains("lines") && could_head(rows[titles - 1], rows[titles]))
    throw Doubt(
        rows[titles].line, "this line or the one above could be the header",
        {from_line(rows[titles].line),
         given("lines", fmt::format("{},{}..", rows[titles - 1].line, rows[titles + 1].line))});
  for (const Row& title : std::span(rows).first(titles)) {
    if (holds_data(title, reader.separator()))
      throw Doubt(title.line, "this line holds numbers, but stands above the table",
                  {from_line(rows[titles].line)});
    note_title(title);
  }
  rows.erase(rows.begin(), rows.begin() + std::ptrdiff_t(titles));
  // Remarks under a table of numbers.
  const auto last = std::find_if(rows.rbegin(), rows.rend(), [&](const Row& row) {
    return holds_data(row, reader.separator()) || split(row.raw, " ").size() < 3;
  });
  if (!whole || last == rows.rbegin() || last == rows.rend() || is_wordy(*last) ||
      last.base()->line == last->line + 1)
    return;
  note("From line {} on there are only remarks.", last.base()->line);
  rows.erase(last.base(), rows.end());
}

void Sheet::remove_margin() {
  // R starts each line with the place of its first item, or with the number of its row.
  has_marks_ = rows[0][0] == "[1]" || rows[0][0] == "[1,]";
  if (rows[0][0] == "[1]") brackets = Brackets::list;
  margin = has_marks_ ? 1 : 0;
  const auto is_blank = [&](const Row& row) { return row[margin].empty(); };
  while (!has_marks_ && std::ranges::all_of(rows, is_blank)) ++margin;
  for (Row& row : rows) row.cells.erase(row.cells.begin(), row.cells.begin() + margin_of(row[0]));
  std::erase_if(rows, [](const Row& row) { return row.cells.empty(); });
}

// In "Red 1, 4, 4" the first cell holds a name and a number. If every row is like that, and the
// names differ without their numbers, each number gets a cell of its own.
void Sheet::detach_names() {
  std::vector<std::string> names;
  bool marked = true;
  for (const Row& row : rows) {
    const std::string_view cell = row[0];
    const auto space = cell.rfind(' ');
    if (space == std::string_view::npos || row.cells.size() < 3 || row.raw.starts_with('"') ||
        is_number(cell.substr(0, space)) || !is_number(cell.substr(space + 1)) ||
        !is_number(row[1]))
      return;
    names.emplace_back(cell.substr(0, cell.find_last_not_of(" -:=", space) + 1));
    marked = marked && cell.find_first_of(":=") != std::string_view::npos;
  }
  if (!marked && std::set(names.begin(), names.end()).size() < names.size()) return;
  // A spreadsheet writes no space after its separators, so there the number may belong to the name.
  if (!marked && rows[0].raw.find(std::string{reader.separator(), ' '}) == std::string::npos)
    throw Doubt(rows[0].line,
                quote(rows[0][0]) +
                    " could be a name, or a name and a first number. Put it in "
                    "quotes, or a colon after the name",
                {});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::vector<std::string>& cells = rows[i].cells;
    cells[0].erase(0, cells[0].rfind(' ') + 1);
    cells.insert(cells.begin(), names[i]);
  }
}

}  // namespace kybos::table
