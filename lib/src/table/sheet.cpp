#include "table/sheet.hpp"

#include <set>

#include "base/arithmetic.hpp"
#include "table/cells.hpp"

namespace kybos::table {
namespace {

// A log is described by this much of it. Tallies are far shorter.
constexpr std::size_t head_rows = 5000;
constexpr std::size_t head_bytes = 1U << 20U;

// A list of numbers that is too long to hold.
bool is_long_list(std::string_view text) {
  return text.size() > 100'000 && text[0] == '[' &&
         text.find_first_not_of("-0123456789, \t\r\n", 1) == std::string_view::npos;
}

// R's write.table gives the column of row names no header.
bool lacks_corner(const Grid& grid) {
  if (grid.columns.size() != grid.header.cells.size() + 1 || grid.height < 2) return false;
  const Column& first = grid.columns[0];
  return grid.columns.back().filled == grid.height && first.different == grid.height &&
         (first.numbers.count_up() || (first.is_worded() && first.role == Role::other));
}

}  // namespace

Sheet::Sheet(TableReader text, const Limits& limits, const SheetOptions& options)
    : reader(std::move(text)), limits_(limits), options_(options) {
  if (!options.is_table) return;
  const bool long_list = options.streams && is_long_list(reader.ahead());
  if (long_list) reader.pass_over(1);
  brackets = long_list ? Brackets::list : read_brackets(reader, options.but_typed, limits, lines);
  whole = brackets != Brackets::none && !long_list;
  read_lines(options.streams);
  if (lines.empty()) return;
  if (brackets == Brackets::none) {
    titles = count_titles(lines, reader.separator());
    remove_margin();
    if (whole) detach_names();
  }
  for (const Row& title : std::span(lines).first(titles))
    note_title(title.line, reader.separator() == ' ' ? title.raw : title.lead());
  if (brackets == Brackets::none || brackets == Brackets::lists)
    top = top_of(std::span(lines).subspan(titles));
  if (brackets == Brackets::records) top = Top::names;
  if (top == Top::names && lacks_corner(grid())) {
    lines[titles].cells.insert(lines[titles].cells.begin(), "");
    grids_[1].reset();
  }
}

void Sheet::read_lines(bool only_head) {
  double bytes = 0;
  std::size_t text = 0;
  bool continues = false;
  for (RowView view; !only_head || (lines.size() < head_rows && text < head_bytes);
       continues = view.cut) {
    if (!next(view)) {
      whole = true;
      break;
    }
    text += view.raw.size();
    bytes += 200 + 40 * as_double(view.raw.size() + view.cells.size());
    if (!only_head) reader.reserve(bytes, limits_);
    if (Row row(view); continues) {
      lines.back().raw += reader.separator() + row.raw;
      append(lines.back().cells, row.cells);
    } else {
      lines.push_back(std::move(row));
    }
  }
  std::erase_if(lines, [](const Row& row) { return row.filled() == 0; });
  for (std::optional<Grid>& made : grids_) made.reset();
}

void Sheet::remove_margin() {
  const std::span rows = std::span(lines).subspan(titles);
  while (std::ranges::all_of(rows, [&](const Row& row) { return row[margin].empty(); })) ++margin;
  for (Row& row : rows)
    row.cells.erase(row.cells.begin(), row.cells.begin() + std::ptrdiff_t(margin));
}

// In "Red 1, 4, 4" the first cell holds a name and a number. If every row is like that, and the
// names differ without their numbers, each number gets a cell of its own.
void Sheet::detach_names() {
  const std::span rows = std::span(lines).subspan(titles);
  std::vector<std::string> names;
  for (const Row& row : rows) {
    const std::string_view cell = row[0];
    const auto space = cell.rfind(' ');
    if (space == std::string_view::npos || row.cells.size() < 3 || row.raw.starts_with('"') ||
        is_number(cell.substr(0, space)) || !is_number(cell.substr(space + 1)) ||
        !is_number(row[1]))
      return;
    names.emplace_back(cell.substr(0, cell.find_last_not_of(" -:=", space) + 1));
  }
  const bool marked = std::ranges::all_of(
      rows, [](const Row& row) { return row[0].find_first_of(":=") != std::string_view::npos; });
  if (!marked && std::set(names.begin(), names.end()).size() < names.size()) return;
  // A spreadsheet writes no space after its separators, so there the number may belong to the name.
  unclear_names_ =
      !marked && rows[0].raw.find(std::string{reader.separator(), ' '}) == std::string::npos;
  for (std::size_t i = 0; i < rows.size() && !unclear_names_; ++i) {
    std::vector<std::string>& cells = rows[i].cells;
    cells[0].erase(0, cells[0].rfind(' ') + 1);
    cells.insert(cells.begin(), names[i]);
  }
}

void Sheet::require_clear_names() const {
  if (unclear_names_)
    reader.fail_at(lines[titles].line,
                   "{} could be a name, or a name and a first number. Put it in quotes, or a colon "
                   "after the name.",
                   quote(lines[titles][0]));
}

const Grid& Sheet::grid(bool headed) {
  std::optional<Grid>& made = grids_[headed ? 1 : 0];
  if (!made) {
    made.emplace(headed ? lines[titles] : Row(),
                 std::span(lines).subspan(titles + (headed ? 1 : 0)), margin,
                 options_.streams ? most_streamed_columns + 1 : SIZE_MAX);
  }
  return *made;
}

std::string Sheet::description() {
  if (lines.empty()) return "The file is no table.";
  constexpr std::array contents{"nothing", "numbers", "row numbers", "dates",
                                "dice",    "lists",   "words"};
  std::vector<std::string> columns;
  for (const Column& column : grid().columns) {
    const Numbers& numbers = column.numbers;
    columns.push_back(
        fmt::format("{} has {}", column.label, contents.at(std::size_t(column.content))));
    if (column.is_numeric())
      columns.back() += fmt::format(" from {:g} to {:g}", numbers.smallest(), numbers.largest());
  }
  return fmt::format(
      "In {}{} under {}, {}.", whole ? "" : "the first ", counted(grid().height, "row"),
      grid().is_headed() ? fmt::format("the header on line {}", grid().header.line) : "no header",
      listing(columns));
}

Columns Sheet::columns_named(const Grid& of, const std::vector<std::string>& names,
                             std::string_view parameter) const {
  const std::vector<std::string>& headers = of.header.cells;
  const auto is_header = [&](const std::string& name) {
    return place_among(headers, name) < std::min(headers.size(), of.columns.size());
  };
  const auto place_of = [&](const std::string& name) -> std::size_t {
    if (is_header(name)) return place_among(headers, name);
    const Value number = cell_value(name).value_or(0);
    if (number > Value(margin) && number <= Value(margin + of.columns.size()))
      return number - margin - 1;
    fail("{}: {} has no column {}. {}", mention(parameter), reader.name(), quote(name),
         headers.empty() ? fmt::format("Give a number from 1 to {}.", margin + of.columns.size())
                         : "Its columns are " + printable(listing(headers)) + ".");
  };
  Columns found;
  for (const std::string& name : names) {
    const auto dots = is_header(name) ? std::string::npos : name.find("..");
    const std::size_t first = place_of(name.substr(0, dots));
    const std::size_t last = dots == std::string::npos ? first : place_of(name.substr(dots + 2));
    for (std::size_t place = std::min(first, last); place <= std::max(first, last); ++place) {
      if (!is_one_of(&of.columns[place], found)) found.push_back(&of.columns[place]);
    }
  }
  return found;
}

void Sheet::keep_rows(std::function<bool(const RowView&)> wanted) {
  wanted_ = std::move(wanted);
  const auto first = lines.begin() + std::ptrdiff_t(titles + (grid().is_headed() ? 1 : 0));
  lines.erase(
      std::remove_if(first, lines.end(), [&](const Row& row) { return !wanted_(row.view()); }),
      lines.end());
  read_lines(true);
}

bool Sheet::next_wanted(RowView& row) {
  while (reader.next(row)) {
    const auto start = row.cells.begin() + std::ptrdiff_t(std::min(margin, row.cells.size()));
    if (!std::all_of(row.cells.begin(), start, std::mem_fn(&std::string_view::empty))) {
      if (!is_summary(Row(row)))
        reader.fail_at(row.line, "this row has a cell to the left of the table.");
      note_summary(Row(row), "a roll");
      continue;
    }
    row.cells.erase(row.cells.begin(), start);
    if (!wanted_ || wanted_(row)) return true;
  }
  return false;
}

void Sheet::note_summary(const Row& row, std::string_view not_a) {
  constexpr std::size_t most_sentences = 20;
  if (understood.size() < most_sentences)
    note("Line {} is a summary ({}), not {}.", row.line, quote(row.lead()), not_a);
}

void Sheet::note_unused(const Grid& of, const Columns& used) {
  const std::set<const Column*> taken(used.begin(), used.end());
  const Columns unused = of.where([&](const Column& column) { return !taken.contains(&column); });
  if (!unused.empty()) note("Not used: {}.", labels_of(unused));
}

}  // namespace kybos::table
