#include "input/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/text.hpp"

namespace kybos::input {
namespace {

// Whether the digits before a decimal mark are split by this mark into threes.
bool is_grouped_by(std::string_view whole, char mark) {
  if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
  if (whole.size() < 5 || whole.size() % 4 == 0 || whole[0] == '0') return false;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if ((whole.size() - i) % 4 == 0 ? whole[i] != mark : !is_digit(whole[i])) return false;
  }
  return true;
}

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

bool may_be_grouped(std::string_view cell) {
  return cell.size() <= 8 && (is_grouped_by(cell, ',') || is_grouped_by(cell, '.'));
}

std::optional<Rational> cell_number(std::string_view cell, bool groups) {
  if (cell.empty() || is_letter(cell[0])) return {};
  std::string text(cell);
  for (auto at = text.find("\u2019"); at != std::string::npos; at = text.find("\u2019", at))
    text.replace(at, 3, "'");
  for (const char mark : {',', '.', ' ', '\''}) {
    const auto point = std::min(text.find_first_of(mark == ','   ? "."
                                                   : mark == '.' ? ","
                                                                 : ".,"),
                                text.size());
    if (!is_grouped_by(std::string_view(text).substr(0, point), mark) ||
        (!groups && may_be_grouped(text)))
      continue;
    text.erase(std::remove(text.begin(), text.begin() + long(point), mark),
               text.begin() + long(point));
    break;
  }
  std::ranges::replace(text, ',', '.');
  return try_number(text);
}

std::optional<std::pair<Value, Value>> cell_faces(std::string_view cell) {
  if (const auto value = cell_value(cell)) return std::pair{*value, *value};
  if (std::ranges::none_of(cell, is_digit)) return {};
  struct Form {
    std::string_view before;
    std::string_view after;
    int direction;
    int step;
  };
  static constexpr std::array<Form, 12> forms{{{"", "+", 1, 0},
                                               {">=", "", 1, 0},
                                               {"\u2265", "", 1, 0},
                                               {">", "", 1, 1},
                                               {"", "or more", 1, 0},
                                               {"", "and up", 1, 0},
                                               {"", "-", -1, 0},
                                               {"<=", "", -1, 0},
                                               {"\u2264", "", -1, 0},
                                               {"<", "", -1, 1},
                                               {"", "or less", -1, 0},
                                               {"", "or fewer", -1, 0}}};
  const std::string text = lower(cell);
  for (const Form& form : forms) {
    if (!text.starts_with(form.before) || !text.ends_with(form.after)) continue;
    const auto value = cell_value(trim(std::string_view(text).substr(
        form.before.size(), text.size() - form.before.size() - form.after.size())));
    if (!value || *value == lowest_value || *value == highest_value) continue;
    return form.direction > 0 ? std::pair{*value + form.step, highest_value}
                              : std::pair{lowest_value, *value - form.step};
  }
  for (const std::string_view dash : {"..", " to ", "\u2013", "-"}) {
    const auto at = text.find(dash, 1);
    if (at == std::string::npos) continue;
    const auto low = cell_value(trim(text.substr(0, at)));
    const auto high = cell_value(trim(text.substr(at + dash.size())));
    if (low && high && *low < *high) return std::pair{*low, *high};
  }
  return {};
}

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
  if (words.size() == 2 && words[0] == "grand" && last == "total") return Role::total;
  if (has_word(" cumulative cum relative rel fx ", words[0])) return Role::note;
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
               "expected unnamed ",
               words[0]) ||
      last == "%")
    return Role::note;
  return Role::other;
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
  rows.erase(rows.begin(), rows.begin() + long(titles));
  std::size_t empty = 0;
  while (std::ranges::all_of(
      rows, [&](const Row& row) { return row.cells.size() > empty && row[empty].empty(); }))
    ++empty;
  for (Row& row : rows) row.cells.erase(row.cells.begin(), row.cells.begin() + long(empty));
  return empty;
}

bool counts_up(const std::vector<Row>& rows, std::size_t column) {
  const auto first = rows.empty() ? std::nullopt : cell_value(rows[0][column]);
  if (!first || *first < 0 || *first > 1) return false;
  Value next = *first;
  return std::ranges::all_of(rows,
                             [&](const Row& row) { return cell_value(row[column]) == next++; });
}

}  // namespace kybos::input
