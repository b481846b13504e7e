#include "table/headers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "table/cells.hpp"

namespace kybos::table {
namespace {

bool has_word(std::string_view list, std::string_view word) {
  return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

// Lower case, without the marks and units that headers carry.
std::vector<std::string> words_of(std::string_view header) {
  std::string text;
  for (std::size_t i = 0; i < header.size() && header[i] != '('; ++i) {
    if (i > 0 && header[i] != lower(header[i]) && header[i - 1] >= 'a') text += ' ';  // camelCase
    text += lower(header[i]);
  }
  return split(text, " _-.:");
}

bool is_title(const Row& row, const std::vector<Row>& rows, std::size_t width) {
  const auto place = static_cast<std::size_t>(&row - rows.data());
  if (place + 1 == rows.size() || cell_faces(row.lead())) return false;
  const Row& next = rows[place + 1];
  const auto is_wordy = [](const Row& each) { return std::ranges::none_of(each.cells, is_number); };
  // Above one column of numbers, every line of words but the last is a title.
  if (width == 1)
    return is_wordy(next) && place + 2 < rows.size() &&
           (cell_faces(rows.back().lead()) || row.lead().find(' ') != std::string_view::npos) &&
           place < 6;
  if (row.filled() == 1) return true;
  if (!is_wordy(row)) return false;
  // Of two lines of words above the numbers, the second is the header.
  const bool plain = std::ranges::all_of(
      row.cells, [](const std::string& cell) { return role_of(cell) == Role::other; });
  const bool above_header = std::ranges::none_of(next.raw, is_digit) && place + 2 < rows.size() &&
                            !is_wordy(rows[place + 2]);
  const bool misfits =
      row.filled() != width && row.filled() + 1 != width && row.filled() != next.filled();
  return (plain && above_header) ||
         (misfits && is_wordy(next) && next.filled() + 1 >= width && next.filled() <= width);
}

}  // namespace

Role role_of(std::string_view header) {
  const auto words = words_of(header);
  if (words.empty()) return Role::other;
  // A single letter is more likely the name of a die, unless it is written as in a textbook.
  if (header.size() == 1 && header != lower(header)) return Role::other;
  const std::string& last = words.back();
  if (has_word(" total totals sum summe gesamt insgesamt totale totaal somme suma mean average avg "
               "mittelwert ",
               words[0]) &&
      (words.size() == 1 || !is_digit(last[0])))
    return Role::total;
  if (has_word(" total totals average mean ", last)) return Role::total;
  if (header == "EV" ||
      has_word(" cumulative cum relative rel fx expected expectation median variance stdev ",
               words[0]))
    return Role::note;
  if (has_word(
          " die dice name würfel wuerfel dado dé colour color player student pupil group team ",
          words[0]) &&
      (words.size() == 1 || has_word(" type name id label colour color ", last))) {
    return Role::die;
  }
  const bool numbered = words.size() > 1 && has_word(" # no nr num number id index ", last);
  if (header == "#" || (numbered && has_word(" roll throw trial toss row obs wurf ", words[0])) ||
      has_word(" obs observation index idx id no nr trial row i time timestamp date datetime datum "
               "round ",
               last)) {
    return Role::index;
  }
  if (has_word(
          " count counts frequency frequencies freq f n times tally observed occurrences weight "
          "anzahl häufigkeit ",
          last) ||
      (words.size() > 2 && words[0] == "number" && words[1] == "of" &&
       has_word(" rolls throws ", last))) {
    return Role::count;
  }
  if (has_word(" face faces side sides value values result results outcome outcomes pips score "
               "augenzahl ergebnis ",
               last))
    return Role::face;
  if (has_word(" note notes comment comments remark remarks percent percentage % share proportion "
               "unnamed ",
               words[0]) ||
      last == "%")
    return Role::note;
  return Role::other;
}

std::string_view face_heading(std::string_view header) {
  const std::string word = lower(header.substr(0, 4));
  const std::string_view rest = trim(header.substr(word.size()));
  return (word == "face" || word == "side") && is_number(rest) ? rest : header;
}

bool is_summary(const Row& row) {
  const auto word = std::ranges::find_if(
      row.cells, [](const std::string& cell) { return !cell.empty() && !is_number(cell); });
  return word != row.cells.end() && role_of(*word) == Role::total;
}

std::size_t remove_margins(std::vector<Row>& rows, std::vector<std::string>& understood) {
  if (rows.empty()) return 0;
  std::map<std::size_t, std::size_t> widths;
  for (const Row& row : rows) ++widths[row.filled()];
  std::size_t width = 0;
  for (const auto& [each, count] : widths) {
    if (width == 0 || count >= widths[width]) width = each;
  }
  std::size_t titles = 0;
  for (; is_title(rows[titles], rows, width); ++titles) {
    understood.push_back(
        fmt::format("Line {} is a title: {}.", rows[titles].line, quote(rows[titles].lead())));
  }
  rows.erase(rows.begin(), rows.begin() + std::ptrdiff_t(titles));
  std::size_t empty = 0;
  while (std::ranges::all_of(
      rows, [&](const Row& row) { return row.cells.size() > empty && row[empty].empty(); }))
    ++empty;
  for (Row& row : rows)
    row.cells.erase(row.cells.begin(), row.cells.begin() + std::ptrdiff_t(empty));
  return empty;
}

void detach_names(std::vector<Row>& rows, const TableReader& reader) {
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
      rows, [](const Row& row) { return row[0].find(':') != std::string_view::npos; });
  if (!marked && std::set(names.begin(), names.end()).size() < names.size()) return;
  // A spreadsheet writes no space after its separators, so there the number may belong to the name.
  if (!marked && rows[0].raw.find(std::string{reader.separator(), ' '}) == std::string::npos) {
    reader.fail_at(rows[0].line, fmt::format("{} could be a name, or a name and a first number. "
                                             "Put it in quotes, or a colon after the name.",
                                             quote(rows[0][0])));
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::vector<std::string>& cells = rows[i].cells;
    cells[0].erase(0, cells[0].rfind(' ') + 1);
    cells.insert(cells.begin(), names[i]);
  }
}

bool counts_up(const std::vector<Row>& rows, std::size_t column) {
  const auto first = rows.empty() ? std::nullopt : cell_value(rows[0][column]);
  if (!first || *first < 0 || *first > 1) return false;
  Value next = *first;
  return std::ranges::all_of(rows,
                             [&](const Row& row) { return cell_value(row[column]) == next++; });
}

}  // namespace kybos::table
