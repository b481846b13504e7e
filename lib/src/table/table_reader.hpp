#pragma once

#include <array>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "kybos/control.hpp"
#include "table/cells.hpp"
#include "table/decoder.hpp"

namespace kybos::table {

// One row, as views that last until the next is read. Cells are trimmed and unquoted but not
// cleaned, and empty ones at the end are left off.
struct RowView {
  std::size_t line = 0;
  std::string_view raw;
  std::vector<std::string_view> cells;
  bool cut = false;        // The line is so long that it goes on in the next row
  bool commented = false;  // It starts with #, and all of it is in one cell

  // Empty past the end.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? cells[column] : std::string_view();
  }
};

// A row that owns its text, with cleaned cells.
struct Row {
  std::size_t line = 0;
  std::string raw;
  std::vector<std::string> cells;

  Row() = default;
  explicit Row(const RowView& view);
  Row(std::size_t at_line, std::vector<std::string> texts)
      : line(at_line), raw(join(texts, " ")), cells(std::move(texts)) {}

  [[nodiscard]] RowView view() const { return {line, raw, {cells.begin(), cells.end()}}; }
  // Empty past the end.
  [[nodiscard]] std::string_view operator[](std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
  // The number of cells that are not empty.
  [[nodiscard]] std::size_t filled() const;
  // The first of them.
  [[nodiscard]] std::string_view lead() const;
};

// The one reader of tables, for logs, sets, payoffs and pairings. It works out the separator, takes
// any line end, and passes over empty rows and // comments. It holds one chunk at a time.
class TableReader {
 public:
  // Without a separator, it is worked out from the text.
  explicit TableReader(Decoder& decoder, char separator = 0);

  // False at the end.
  bool next(RowView& row);
  // The next piece of a text that is no table: all that comes before the next `mark`, which starts
  // the piece after. It has no cells, and is empty at the end.
  RowView next_piece(std::string_view mark);
  // Hands over the next lines while they are bare digits and `take` accepts them, within one chunk.
  // Logs with a roll on each line are mostly such lines, and this reads them twice as fast.
  template <typename Take>
  void take_bare_numbers(Take take) {
    const char* at = buffer_.data() + at_;
    while (!mid_line_) {
      const char* end = at;
      while (is_digit(*end)) ++end;
      const char* newline = *end == '\r' ? end + 1 : end;
      if (end == at || *newline != '\n' || !take(std::string_view(at, end))) break;
      at = newline + 1;
      ++line_;
    }
    at_ = at - buffer_.data();
  }
  // The text that is held and not yet read: at first a chunk, and after `hold_all` the whole file.
  [[nodiscard]] std::string_view ahead() const { return std::string_view(buffer_).substr(at_); }
  void pass_over(std::size_t bytes) { at_ += bytes; }
  void hold_all(const Limits& limits);
  // Lets all of the text be read again, and not only its start.
  void keep_all() { decoder_.keep_all(); }
  // Refuses a file whose content would take these bytes.
  void reserve(double bytes, const Limits& limits) const;

  [[nodiscard]] const std::string& name() const { return decoder_.name(); }
  [[nodiscard]] double fraction() const { return decoder_.fraction(); }
  // The first line that was handed over in pieces, or 0.
  [[nodiscard]] std::size_t cut_line() const { return cut_line_; }
  // ' ' for runs of spaces, and '\n' if there is one column.
  [[nodiscard]] char separator() const { return separator_; }

  // Throws an input error that names the file and the line.
  template <typename... Args>
  [[noreturn]] void fail_at(std::size_t line, fmt::format_string<Args...> format,
                            Args&&... args) const {
    const std::string message = fmt::format(format, std::forward<Args>(args)...);
    throw_error(Error::Kind::input, fmt::format("{}, line {}: {}", name(), line, message), line);
  }

 private:
  enum class Scan { row, blank, incomplete };

  void refill();
  Scan scan(RowView& row);
  [[gnu::always_inline]] inline Scan finish_line(RowView& row, const char* end,
                                                 std::size_t inner_lines);
  const char* quoted_cell(const char* at, RowView& row, std::size_t& inner_lines);
  [[nodiscard]] bool is_comment(const char* at) const;

  Decoder& decoder_;
  std::string buffer_;
  std::size_t at_ = 0;
  std::size_t line_ = 1;
  std::size_t cut_line_ = 0;
  bool exhausted_ = false;
  bool mid_line_ = false;

  char separator_ = ',';
  std::array<bool, 256> ends_cell_{};
  std::deque<std::string> unquoted_;
};

// The separator that the start of a file suggests.
char guess_separator(std::string_view text);

}  // namespace kybos::table
