#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "table/grid.hpp"
#include "table/literal.hpp"

namespace kybos::table {

// What the first row under the titles is.
enum class Top {
  data,
  names,     // A header of words
  labelled,  // A header of numbers, after a label such as "Die" or an empty cell
  numbers,   // Rising numbers, which may be a header or data
};

struct SheetOptions {
  bool is_table = true;    // Otherwise it has no lines, and its reading takes the reader's text
  bool streams = false;    // It is described by its first rows, and `next` gives the others
  bool but_typed = false;  // Lines such as "Red = [1, 4, 4]" stay as they are
};

// A file, described once for all its readings.
class Sheet {
 public:
  static constexpr std::size_t most_streamed_columns = 10'000;

  Sheet(TableReader text, const Limits& limits, const SheetOptions& options = {});
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  TableReader reader;
  Brackets brackets = Brackets::none;
  std::vector<Row> lines;  // The titles, and then the table
  std::size_t titles = 0;
  std::size_t margin = 0;  // Empty columns on the left, which the rows leave out
  Top top = Top::data;
  bool whole = true;                    // No rows follow those in `lines`
  std::vector<std::string> understood;  // Sentences for the user. The first are about the titles.

  // The table with its first row as the header or as data. A reading may disagree with `top`.
  const Grid& grid(bool headed);
  const Grid& grid() { return grid(top == Top::names || top == Top::labelled); }
  // The columns that a user means by headers, by numbers from 1, or by runs such as 2..7.
  [[nodiscard]] Columns columns_named(const Grid& of, const std::vector<std::string>& names,
                                      std::string_view parameter) const;
  // Whether the first column holds the keys of a dict.
  [[nodiscard]] bool has_keys() const {
    return brackets == Brackets::dict || (brackets == Brackets::records && lines[0][0].empty());
  }
  // The header, and what each column holds.
  std::string description();
  // Fails if "Red 1" in "Red 1,4,4" could be a name, or a name and a number.
  void require_clear_names() const;

  // Leaves out the other rows, now and in `next`. Grids that were made before are gone.
  void keep_rows(std::function<bool(const RowView&)> wanted);
  // The next row after those in `lines`. False at the end.
  bool next(RowView& row) { return !whole && (is_plain() ? reader.next(row) : next_wanted(row)); }
  // Whether the reader's rows are the table's as they stand.
  [[nodiscard]] bool is_plain() const { return margin == 0 && !wanted_; }

  template <typename... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    understood.push_back(fmt::format(format, std::forward<Args>(args)...));
  }
  void note_title(std::size_t line, std::string_view text) {
    note("Line {} is a title: {}.", line, quote(text));
  }
  // Takes back what was said of the titles, for a reading that does not see the file as a table.
  void forget_titles() {
    understood.erase(understood.begin(), understood.begin() + std::ptrdiff_t(titles));
  }
  void note_summary(const Row& row, std::string_view not_a);
  void note_unused(const Grid& of, const Columns& used);

 private:
  void read_lines(bool only_head);
  bool next_wanted(RowView& row);
  void remove_margin();
  void detach_names();

  Limits limits_;
  SheetOptions options_;
  bool unclear_names_ = false;
  std::function<bool(const RowView&)> wanted_;
  std::array<std::optional<Grid>, 2> grids_;
};

// The number of rows that are titles, and what the first row of a table is. These are in top.cpp.
std::size_t count_titles(std::span<const Row> rows, char separator);
Top top_of(std::span<const Row> rows);
// The numbers in a row, without its label.
Numbers numbers_in(const Row& row);

}  // namespace kybos::table
