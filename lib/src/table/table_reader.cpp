#include "table/table_reader.hpp"

#include <algorithm>
#include <utility>

#include "base/arithmetic.hpp"

namespace kybos::table {
namespace {

// A longer line is handed over in pieces, so that memory stays constant.
constexpr std::ptrdiff_t longest_piece = 1 << 22;

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// Part of the line that Markdown or a person draws under a header: --- or :--: or ====.
bool is_rule(std::string_view cell, char separator) {
  const auto is_stroke = [](char c) { return c == '-' || c == '=' || c == ':'; };
  return (cell.size() != 1 || separator == '|') && std::ranges::all_of(cell, is_stroke);
}

}  // namespace

Row::Row(const RowView& view) : line(view.line), raw(clean(view.raw)) {
  for (const std::string_view cell : view.cells) cells.push_back(clean(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

std::size_t Row::filled() const { return cells.size() - std::ranges::count(cells, ""); }

std::string_view Row::lead() const {
  const auto found =
      std::ranges::find_if(cells, [](const std::string& cell) { return !cell.empty(); });
  return found == cells.end() ? "" : std::string_view(*found);
}

TableReader::TableReader(Decoder& decoder, char separator) : decoder_(decoder) {
  do {  // A chunk may hold nothing but lines that were left out.
    line_ += std::ranges::count(buffer_, '\n');
    at_ = buffer_.size();
    refill();
  } while (!exhausted_ && trim(buffer_).empty());
  // Excel's own way to name the separator.
  if (buffer_.size() > 5 && lower(buffer_.substr(0, 4)) == "sep=" && is_line_end(buffer_[5])) {
    separator = buffer_[4];
    at_ = 5;
  }
  separator_ = separator != 0 ? separator : guess_separator(buffer_);
  for (const char c : {'\0', '\n', '\r', separator_})
    ends_cell_[static_cast<unsigned char>(c)] = true;
  if (separator_ == ' ') ends_cell_['\t'] = true;
}

void TableReader::reserve(double bytes, const Limits& limits) const {
  if (bytes > limits.memory)
    refuse("{} is too large to hold in {:g} bytes. Raise the limit with {}.", name(), limits.memory,
           mention("max_memory"));
}

void TableReader::hold_all(const Limits& limits) {
  constexpr double bytes_per_character = 100;  // Once it is parsed
  keep_all();
  while (!exhausted_ && decoder_.read(buffer_, line_))
    reserve(bytes_per_character * as_double(buffer_.size()), limits);
}

void TableReader::refill() {
  buffer_.erase(0, std::exchange(at_, 0));
  if (std::ssize(buffer_) > 4 * longest_piece) {
    fail_at(line_, "a cell is longer than 16 MB. Look for a quotation mark that is never closed.");
  }
  exhausted_ = !decoder_.read(buffer_, line_);
  if (exhausted_) buffer_ += "\n\n";
}

bool TableReader::next(RowView& row) {
  while (!exhausted_ || at_ + 1 < buffer_.size()) {
    const Scan found = scan(row);

    if (found == Scan::row) return true;
    if (found != Scan::incomplete) continue;
    if (exhausted_) fail_at(line_, "a quotation mark is never closed.");
    // The line is scanned again from its start, so read as much again as there is of it.
    const std::size_t wanted = std::min<std::size_t>(2 * (buffer_.size() - at_), 4 * longest_piece);
    do {
      refill();
    } while (!exhausted_ && buffer_.size() < wanted);
  }
  return false;
}

RowView TableReader::next_piece(std::string_view mark) {
  std::size_t size = 0;
  while ((size = ahead().find(mark, 1)) == std::string_view::npos && !exhausted_) refill();
  const RowView piece{line_, ahead().substr(0, size)};
  at_ += piece.raw.size();
  line_ += std::ranges::count(piece.raw, '\n');
  return piece;
}

// "#" alone in the first cell is the name of a column, and "#N/A" is a mishap.
bool TableReader::is_comment(const char* at) const {
  if (at[0] != '#') return at[1] == at[0];  // "//", or the fence around text pasted from Markdown
  const std::string_view text(at, std::min<std::size_t>(buffer_.data() + buffer_.size() - at, 7));
  const auto names_error = [&](std::string_view error) { return text.starts_with(error); };
  return (at[1] != separator_ || at[2] == separator_ || separator_ == ' ' || separator_ == '\n') &&
         std::ranges::none_of(std::array{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!"},
                              names_error);
}

inline TableReader::Scan TableReader::finish_line(RowView& row, const char* end,
                                                  std::size_t inner_lines) {
  // After a carriage return it takes two more bytes to see where the line ends.
  if (*end == '\0' || (*end == '\r' && (end[1] == '\0' || end[2] == '\0'))) return Scan::incomplete;
  row.line = line_;
  row.raw = {buffer_.data() + at_, end};
  row.cut = mid_line_ = !is_line_end(*end);
  if (row.cut && cut_line_ == 0) cut_line_ = line_;
  if (*end == '\r' && end[1] == '\r' && end[2] == '\n') ++end;
  if (*end == '\r' && end[1] == '\n') ++end;
  at_ = end + 1 - buffer_.data();
  line_ += inner_lines + (row.cut ? 0 : 1);
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  if (!row.cells.empty() && is_digit(row.cells.back()[0]) && separator_ != '|') return Scan::row;
  if (separator_ == '|') std::ranges::transform(row.cells, row.cells.begin(), without_emphasis);
  const auto is_drawn = [&](std::string_view cell) { return is_rule(cell, separator_); };
  return std::ranges::all_of(row.cells, is_drawn) ? Scan::blank : Scan::row;
}

// The buffer ends in a '\0', which ends a cell and means that more must be read.
TableReader::Scan TableReader::scan(RowView& row) {
  const char* const start = buffer_.data() + at_;
  const char* at = start;
  row.cells.clear();
  row.commented = false;
  std::size_t inner_lines = 0;
  while (true) {
    while (*at == ' ' || (*at == '\t' && separator_ != '\t')) ++at;
    if ((*at == '#' || *at == '/' || *at == '`') && row.cells.empty() && !mid_line_ &&
        is_comment(at)) {
      const char* const first = at;
      while (*at != '\0' && !is_line_end(*at)) ++at;
      if ((row.commented = *first == '#')) row.cells.emplace_back(first, at - first);
      break;
    }
    const char* after_quote = *at == '"' ? quoted_cell(at, row, inner_lines) : at;
    if (after_quote == nullptr) return Scan::incomplete;
    if (after_quote == at) {
      const char* const first = at;
      while (!ends_cell_[static_cast<unsigned char>(*at)]) ++at;
      const char* last = at;
      while (last > first && (last[-1] == ' ' || last[-1] == '\t')) --last;
      row.cells.emplace_back(first, last - first);
    } else {
      at = after_quote;
    }
    if (*at == '\0' || is_line_end(*at) || at - start > longest_piece) break;
    ++at;
  }
  return finish_line(row, at, inner_lines);
}

// Returns the end of the cell, null if more must be read, or `at` if the quotes are just text.
const char* TableReader::quoted_cell(const char* at, RowView& row, std::size_t& inner_lines) {
  if (row.cells.empty()) unquoted_.clear();
  const char* close = at + 1;
  bool doubled = false;
  for (; *close != '"' || close[1] == '"'; ++close) {
    if (*close == '\0') return nullptr;
    if (*close == '"') {
      doubled = true;
      ++close;
    }
  }
  const char* end = close + 1;
  while (separator_ != ' ' && *end == ' ') ++end;
  if (!ends_cell_[static_cast<unsigned char>(*end)]) return at;
  std::string_view text(at + 1, close);
  inner_lines += std::ranges::count(text, '\n');
  if (doubled) {
    constexpr std::size_t most_kept = 1U << 22U;  // More than one piece of a line can hold
    if (unquoted_.size() > most_kept) unquoted_.pop_front();
    std::string& plain = unquoted_.emplace_back();
    for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) plain += text[i];
    text = plain;
  }
  row.cells.push_back(trim(text));
  return end;
}

}  // namespace kybos::table
