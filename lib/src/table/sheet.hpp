#pragma once

#include <functional>
#include <optional>
#include <set>

#include "table/doubt.hpp"
#include "table/grid.hpp"
#include "table/literal.hpp"

namespace kybos::table {

// What the first row of a table is.
enum class Top {
  data,
  names,     // A header of words
  labelled,  // A header of numbers, after a label such as "Die" or an empty cell
};

// The sum of some numbers, and how many they are.
struct Totals {
  double sum = 0;
  double count = 0;
};

// A file, described once for all its readings.
class Sheet {
 public:
  static constexpr std::size_t most_streamed_columns = 10'000;

  Sheet(TableReader text, Settings given, const Limits& limits, bool trial)
      : reader(std::move(text)), settings(std::move(given)), is_trial(trial), limits_(limits) {}
  Sheet(const Sheet&) = delete;
  Sheet& operator=(const Sheet&) = delete;

  TableReader reader;
  Settings settings;
  bool is_trial;  // It is read only to show what an answer would give, so its start is enough
  bool is_workbook = false;  // So its numbers have decimal points
  Brackets brackets = Brackets::none;
  std::vector<Row> lines;  // As they were read
  std::vector<Row> rows;   // Of the table: without titles, summaries and the margin
  std::size_t margin = 0;  // Columns on the left that are empty, or hold R's marks such as [26]
  Top top = Top::data;
  bool whole = true;                     // No rows follow those in `lines`
  std::vector<std::string> understood;   // Sentences for the user
  std::vector<std::string> explanation;  // And those that say why each reading was taken or left

  // Reads all lines, or with `only_head` the first, after which `next` gives the others. Then it
  // finds the table among them.
  void read_lines(bool only_head = false);
  // Every reading of the table calls these. They ask about numbers that are left out with no proof.
  // `data` are the columns that an option would name, and `others` are in use too.
  void account_for_rows();
  void account_for_columns(const Grid& of, const Columns& data, const Columns& others);
  // Asks whether these columns are data too, unless an option has said which are.
  void doubt_columns(const Columns& data, const Columns& doubted) const;

  // The table with its first row as the header or as data. A reading may disagree with `top`.
  const Grid& grid(bool headed);
  const Grid& grid() { return grid(top != Top::data); }
  [[nodiscard]] std::string setting(const std::string& parameter) const {
    return setting_in(settings, parameter);
  }
  // The columns that a setting gives by headers, by numbers from 1, or by runs such as 2..7.
  [[nodiscard]] Columns columns_named(const Grid& of, const std::string& parameter) const;
  [[nodiscard]] std::size_t place_named(const Grid& of, const std::string& name,
                                        const std::string& parameter) const;
  // Whether the first column holds the keys of a dict.
  [[nodiscard]] bool has_keys() const {
    return brackets == Brackets::dict || (brackets == Brackets::records && rows[0][0].empty());
  }

  // Leaves out the other rows, now and in `next`. Grids that were made before are gone.
  void keep_rows(std::function<bool(const RowView&)> wanted, std::vector<std::size_t> by_columns);
  // The next row after those in `lines`. False at the end.
  bool next(RowView& row) {
    while (!whole && !is_trial && reader.next(row)) {
      if ((is_plain() && !row.commented) || admit(row)) return true;
    }
    return false;
  }
  // Whether the reader's rows are the table's as they stand.
  [[nodiscard]] bool is_plain() const { return margin == 0 && !wanted_; }
  // Whether the row is the header again, or a summary that these totals bear out. It asks about a
  // summary that they do not.
  bool is_aside(const Row& row, const std::function<std::vector<Totals>()>& totals);
  // Asks whether a row is a summary, unless an option has said so.
  [[nodiscard]] bool skips_total(const Row& row, const char* doubt) const;

  template <typename... Args>
  void note(fmt::format_string<Args...> format, Args&&... args) {
    constexpr std::size_t most_sentences = 40;
    if (understood.size() < most_sentences)
      understood.push_back(fmt::format(format, std::forward<Args>(args)...));
  }
  void note_title(const Row& row) {
    note("Line {} is a title: {}.", row.line, quote(row.filled() == 1 ? row.lead() : row.raw));
  }

 private:
  bool admit(RowView& row);
  // A line of R's that was wrapped again has no mark.
  [[nodiscard]] std::ptrdiff_t margin_of(std::string_view first_cell) const {
    return has_marks_ && !(first_cell.starts_with('[') && first_cell.ends_with(']'))
               ? 0
               : std::ptrdiff_t(margin);
  }
  // In comments.cpp.
  [[nodiscard]] std::optional<Row> as_data(const RowView& comment) const;
  void settle_comments(const std::vector<Row>& comments);
  // In find_table.cpp.
  void find_table();
  void require_one_table() const;
  void remove_titles();
  void remove_margin();
  void detach_names();
  // In summaries.cpp.
  void remove_summaries();

  Limits limits_;
  bool streams_ = false;
  bool has_marks_ = false;        // The margin is R's
  std::set<std::string> shapes_;  // Of the lines that hold numbers
  std::set<std::size_t> widths_;  // Of all lines
  std::optional<Doubt> doubt_;    // About the rows
  std::vector<std::string> table_notes_;
  Row uncommented_;
  std::function<bool(const RowView&)> wanted_;
  std::vector<std::size_t> tested_;  // The places of the columns that say which are wanted
  std::array<std::optional<Grid>, 2> grids_;
};

// In summaries.cpp: whether its label calls the row a total, a mean or the like.
bool is_summary(const Row& row);

// These are in top.cpp.
bool has_roles(const Row& row);
std::size_t count_titles(std::span<const Row> rows, char separator);
bool is_row_of_units(std::span<const Row> rows, std::size_t place);
Top top_of(std::span<const Row> rows);

// In printed.cpp, for a table as R or pandas prints it: makes plain rows of it, and refuses a line
// that stands for rows or columns that were left out.
void tidy_printed(std::vector<Row>& rows);
void require_all_printed(const Row& row);

}  // namespace kybos::table
