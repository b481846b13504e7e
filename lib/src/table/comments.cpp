// Lines that start with #. One that has the shape of the table's rows may be one of them.

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "table/sheet.hpp"

namespace kybos::table {
namespace {

// "wnn" for a word and two or more numbers, "wn" for a word and one, and nothing for no number.
std::string shape_of(const Row& row) {
  std::string shape;
  for (const std::string& cell : row.cells) {
    const char kind = is_numeric(cell) ? 'n' : 'w';
    if (!cell.empty() && !(kind == 'n' && shape.ends_with("nn"))) shape += kind;
  }
  return is_wordy(row) ? "" : shape;
}

Row row_of(std::size_t line, std::string_view text, char separator) {
  std::vector<std::string> cells;
  boost::split(cells, text, boost::is_any_of(std::string{separator}),
               separator == ' ' ? boost::token_compress_on : boost::token_compress_off);
  for (std::string& cell : cells) std::erase(cell, '"');
  return Row(RowView{line, text, {cells.begin(), cells.end()}});
}

// "#1" and "#ff8800" are names.
bool starts_with_name(std::string_view text) {
  const auto end = std::min(text.find_first_not_of("0123456789abcdefABCDEF", 1), text.size());
  return end > 1 && (end == 7 || text.find_first_not_of("0123456789", 1) == end) &&
         (end == text.size() || !is_letter(text[end]));
}

}  // namespace

std::optional<Row> Sheet::as_data(const RowView& comment) const {
  const std::string_view text = trim(comment.raw);
  Row named = row_of(comment.line, text, reader.separator());
  Row row =
      row_of(comment.line, trim(text.substr(std::min(text.find_first_not_of('#'), text.size()))),
             reader.separator());
  const auto fits = [&](const Row& each) {
    if (shapes_.empty()) return shape_of(each).ends_with('n');
    // One of its numbers may be mistyped.
    return shapes_.contains(shape_of(each)) ||
           (2 * std::ranges::count_if(each.cells, is_numeric) > std::ssize(each.cells) &&
            widths_.contains(each.cells.size()));
  };
  const std::string answer = setting("comments");
  if (answer == "skip") return {};
  if (starts_with_name(text) && fits(named)) return named;
  if (!fits(row)) return {};
  if (answer == "read") return row;
  throw Doubt(comment.line, "this line starts with #, but has the shape of the others",
              {given("comments", "skip"), given("comments", "read")});
}

void Sheet::settle_comments(const std::vector<Row>& comments) {
  for (const Row& row : lines) {
    shapes_.insert(shape_of(row));
    widths_.insert(row.cells.size());
  }
  shapes_.erase("");
  // R Markdown puts ## before every line that R prints.
  const bool all_marked = lines.empty() && std::ranges::all_of(comments, [](const Row& row) {
                            return row.raw.starts_with("## ");
                          });
  for (const Row& comment : comments) {
    if (reader.separator() == ' ') require_all_printed(comment);
    if (all_marked)
      lines.push_back(row_of(comment.line, trim(comment.raw.substr(2)), reader.separator()));
    else if (auto row = as_data(comment.view()))
      lines.push_back(std::move(*row));
  }
  if (!comments.empty()) std::ranges::sort(lines, {}, &Row::line);
}

}  // namespace kybos::table
