// Tables as R and pandas print them, with spaces between their cells.

#include "table/sheet.hpp"

namespace kybos::table {
namespace {

// What pandas writes under a Series says what its values are.
void remove_footer(std::vector<Row>& rows) {
  const Row last = rows.back();
  const bool series = last.raw.find("dtype: ") != std::string::npos;
  if (rows.size() < 2 || !(series || last.raw.ends_with(" columns]"))) return;
  rows.pop_back();
  const bool counts = last[0] == "Name:" && last[1] == "count,";
  if (series && rows.size() > 2 && rows[0].cells.size() > 1 && is_wordy(rows[0]) &&
      rows[1].cells.size() == rows[0].cells.size() + 1) {
    // Under an index of several levels, a label that stays the same is not printed again.
    rows[0].cells.emplace_back(counts ? "count" : "series");
    for (std::size_t i = 2; i < rows.size(); ++i) {
      const std::vector<std::string>& above = rows[i - 1].cells;
      const auto kept = std::ptrdiff_t(std::min(rows[i].cells.size(), above.size()));
      rows[i].cells.insert(rows[i].cells.begin(), above.begin(), above.end() - kept);
    }
  } else if (counts) {
    if (rows.size() > 1 && rows[0].cells.size() == 1) rows.erase(rows.begin());
    rows.insert(rows.begin(), Row(rows[0].line, {"face", "count"}));
  }
}

// A table that is too wide for the screen goes on below, with the same labels on its rows.
void join_blocks(std::vector<Row>& rows) {
  if (rows.size() < 4 || rows[0].cells.size() + 1 != rows[1].cells.size()) return;
  const auto again = std::find_if(rows.begin() + 2, rows.end(),
                                  [&](const Row& row) { return row[0] == rows[1][0]; });
  const std::size_t height = again - rows.begin() - 1;  // With the header
  if (again == rows.end() || rows.size() % height != 0) return;
  for (std::size_t i = height; i < rows.size(); ++i) {
    const bool is_header = i % height == 0;
    if (is_header
            ? rows[i].cells.size() + 1 != rows[i + 1].cells.size() || rows[i].cells == rows[0].cells
            : rows[i][0] != rows[i % height][0])
      return;
  }
  for (std::size_t i = height; i < rows.size(); ++i) {
    std::vector<std::string>& cells = rows[i % height].cells;
    cells.insert(cells.end(), rows[i].cells.begin() + (i % height == 0 ? 0 : 1),
                 rows[i].cells.end());
  }
  rows.resize(height);
}

// R's table() has a line of faces above a line of counts, again and again if there are many.
void join_pairs_of_lines(std::vector<Row>& rows) {
  const std::size_t first = is_wordy(rows[0]) ? 1 : 0;
  if (rows.size() < first + 4 || (rows.size() - first) % 2 != 0) return;
  Row faces(rows[first].line, {});
  Row counts(rows[first + 1].line, {});
  for (std::size_t i = first; i < rows.size(); i += 2) {
    if (rows[i].cells.size() != rows[i + 1].cells.size()) return;
    append(faces.cells, rows[i].cells);
    append(counts.cells, rows[i + 1].cells);
  }
  if (rows[first].cells.size() < 10 || numbers_in(faces).size() < faces.cells.size() ||
      !rise(numbers_in(faces)))
    return;
  rows.resize(first);
  rows.insert(rows.end(), {Row(faces.line, faces.cells), Row(counts.line, counts.cells)});
}

}  // namespace

void require_all_printed(const Row& row) {
  const auto has = [&](const char* text) { return row.raw.find(text) != std::string::npos; };
  if (has("more rows") || has("more variables") || has("max.print") ||
      (row.cells.size() > 1 && std::ranges::count(row.cells, "...") > 0))
    throw Doubt(row.line, "part of the table was not printed. Save all of it as CSV", {});
}

void tidy_printed(std::vector<Row>& rows) {
  const auto is_prompt = [](const Row& row) { return row[0] == ">" || row[0] == ">>>"; };
  if (!std::ranges::all_of(rows, is_prompt)) std::erase_if(rows, is_prompt);
  for (Row& row : rows) {
    require_all_printed(row);
    if (row.cells.size() > 1 && row.cells.back() == "\\") row.cells.pop_back();
  }
  remove_footer(rows);
  join_blocks(rows);
  join_pairs_of_lines(rows);
  if (rows.size() < 2) return;
  if (rows[0][0] == "[,1]") {
    rows.erase(rows.begin());
  } else if (rows[1][0] == "[1,]") {  // Only the columns have names
    rows[0].cells.insert(rows[0].cells.begin(), "[1,]");
  } else if (rows.size() > 2 && rows[1].cells.size() == 1 && is_wordy(rows[1]) &&
             rows[2].cells.size() > 1 && !is_wordy(rows[2]) &&
             rows[2].cells.size() - rows[0].cells.size() <= 1) {
    // pandas gives the name of its index a line of its own.
    if (rows[0].cells.size() == rows[2].cells.size()) rows[0].cells.erase(rows[0].cells.begin());
    rows[0].cells.insert(rows[0].cells.begin(), rows[1].cells[0]);
    rows.erase(rows.begin() + 1);
  }
}

}  // namespace kybos::table
