#include "table/sheet.hpp"

#include "base/arithmetic.hpp"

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

}  // namespace

void Sheet::read_lines(bool only_head) {
  streams_ = only_head;
  if (!only_head) reader.keep_all();
  const bool long_list = only_head && is_long_list(reader.ahead());
  if (long_list) reader.pass_over(1);
  brackets = long_list ? Brackets::list : read_brackets(reader, setting("sheet"), limits_, lines);
  whole = brackets != Brackets::none && !long_list;
  std::vector<Row> comments;
  std::size_t text = 0;
  bool continues = false;
  for (RowView view; !whole && (!only_head || (lines.size() < head_rows && text < head_bytes));
       continues = view.cut) {
    if ((whole = !reader.next(view))) break;
    text += view.raw.size() + 1;
    if (!only_head) reader.reserve(150 * as_double(text) + 300 * as_double(lines.size()), limits_);
    if (Row row(view); continues) {
      lines.back().raw += reader.separator() + row.raw;
      append(lines.back().cells, row.cells);
    } else {
      (view.commented ? comments : lines).push_back(std::move(row));
    }
  }
  std::erase_if(lines, [](const Row& row) { return row.filled() == 0; });
  settle_comments(comments);
  rows = lines;
  // What is doubtful or notable about the table does not matter if the lines are read as text.
  const std::vector<std::string> before = std::exchange(understood, {});
  try {
    if (!rows.empty()) find_table();
  } catch (const Doubt& doubt) {
    doubt_ = doubt;
    rows = lines;
    top = Top::data;
    margin = 0;
  }
  table_notes_ = std::exchange(understood, before);
  for (std::optional<Grid>& made : grids_) made.reset();
}

void Sheet::account_for_rows() {
  if (doubt_) throw Doubt(*doubt_);
  append(understood, std::exchange(table_notes_, {}));
}

void Sheet::account_for_columns(const Grid& of, const Columns& data, const Columns& others) {
  const Columns used = both(data, others);
  const Columns unused = those(of.filled, [&](const Column& column) {
    return !std::ranges::binary_search(used, column.place, {}, &Column::place);
  });
  doubt_columns(data, those(unused, &Column::is_unexplained));
  if (!unused.empty()) note("Not used: {}.", labels_of(unused));
}

void Sheet::doubt_columns(const Columns& data, const Columns& doubted) const {
  if (doubted.empty() || settings.contains("column")) return;
  const Columns sure =
      those(data, [&](const Column& column) { return !is_one_of(&column, doubted); });
  std::vector<Settings> ways{{{"column", keys_of(sure)}},
                             {{"column", keys_of(both(data, doubted))}}};
  for (const Column* column : doubted.size() > 3 ? Columns() : doubted) {
    ways.push_back({{"column", keys_of(both(sure, {column}))}});
    if (streams_) ways.push_back(given("column", column->key));
    if (streams_ && column->could_group() && !settings.contains("group"))
      ways.push_back(given("group", column->key));
  }
  for (const Column* column : streams_&& data.size() <= 3 ? data : Columns())
    ways.push_back(given("column", column->key));
  std::erase_if(ways, [](const Settings& way) { return way.begin()->second.empty(); });
  throw Doubt(doubted[0]->line,
              fmt::format("nothing says what the numbers in {} are", labels_of(doubted)), ways);
}

const Grid& Sheet::grid(bool headed) {
  std::optional<Grid>& made = grids_[headed ? 1 : 0];
  if (!made) {
    made.emplace(headed ? rows[0] : Row(), std::span(rows).subspan(headed ? 1 : 0), margin,
                 streams_ ? most_streamed_columns + 1 : SIZE_MAX, bool(wanted_));
    for (Column& column : made->columns) {
      if (std::ranges::count(tested_, column.place) > 0 &&
          !column.has_role({Role::roll, Role::face}))
        column.proof = Proof::said;
    }
  }
  return *made;
}

std::size_t Sheet::place_named(const Grid& of, const std::string& name,
                               const std::string& parameter) const {
  const std::vector<std::string>& headers = of.header.cells;
  const std::size_t place = place_among(headers, name);
  if (place < std::min(headers.size(), of.columns.size())) return place;
  const Value number = cell_value(name).value_or(0);
  if (number > Value(margin) && number <= Value(margin + of.columns.size()))
    return number - margin - 1;
  fail("{}: {} has no column {}. {}", mention(parameter), reader.name(), quote(name),
       headers.empty() ? fmt::format("Give a number from 1 to {}.", margin + of.columns.size())
                       : "Its columns are " + printable(listing(headers)) + ".");
}

Columns Sheet::columns_named(const Grid& of, const std::string& parameter) const {
  const auto is_header = [&](const std::string& name) {
    return place_among(of.header.cells, name) < of.header.cells.size();
  };
  Columns found;
  if (!settings.contains(parameter)) return found;
  for (const std::string& list : settings.at(parameter)) {
    for (const std::string& name : is_header(list) ? std::vector{list} : split(list, ",")) {
      const auto dots = is_header(name) ? std::string::npos : name.find("..");
      const std::size_t first = place_named(of, name.substr(0, dots), parameter);
      const std::size_t last =
          dots == std::string::npos ? first : place_named(of, name.substr(dots + 2), parameter);
      for (std::size_t place = std::min(first, last); place <= std::max(first, last); ++place) {
        if (!is_one_of(&of.columns[place], found)) found.push_back(&of.columns[place]);
      }
    }
  }
  return found;
}

void Sheet::keep_rows(std::function<bool(const RowView&)> wanted,
                      std::vector<std::size_t> by_columns) {
  tested_ = std::move(by_columns);
  wanted_ = std::move(wanted);
  const auto is_unwanted = [&](const Row& row) { return !wanted_(row.view()); };
  const auto first = rows.begin() + (top == Top::data ? 0 : 1);
  rows.erase(std::remove_if(first, rows.end(), is_unwanted), rows.end());
  std::size_t text = 0;
  for (RowView view; rows.size() < head_rows && text < head_bytes && next(view);) {
    text += view.raw.size();
    if (Row row(view); top == Top::data || row.cells != rows[0].cells)
      rows.push_back(std::move(row));
  }
  whole = whole || (!is_trial && rows.size() < head_rows && text < head_bytes);
  for (std::optional<Grid>& made : grids_) made.reset();
}

// Makes a line after the head a row of the table, if it is one.
bool Sheet::admit(RowView& row) {
  if (row.commented) {
    const auto data = as_data(row);
    if (!data) return false;
    row = (uncommented_ = *data).view();
  }
  const auto start = row.cells.begin() + std::min(margin_of(row[0]), std::ssize(row.cells));
  if (!has_marks_ && !std::all_of(row.cells.begin(), start, std::mem_fn(&std::string_view::empty)))
    throw Doubt(row.line, "this row has a cell to the left of the table",
                {given("lines", fmt::format("1..{}", row.line - 1))});
  row.cells.erase(row.cells.begin(), start);
  return !row.cells.empty() && (!wanted_ || wanted_(row));
}

}  // namespace kybos::table
