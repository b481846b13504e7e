#include "table/cells.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <charconv>

#include "base/formula.hpp"
#include "base/text.hpp"
#include "table/headers.hpp"

namespace kybos::table {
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

// The commonest cell needs no big integers, and a million rolls with nothing between them are one.
bool is_digits(std::string_view cell) {
  return !cell.empty() && std::ranges::all_of(cell, is_digit);
}

}  // namespace

std::string clean(std::string_view cell) {
  std::string text(cell);
  if (std::ranges::any_of(cell, is_continuation)) {
    for (const char* space : {"\u00a0", "\u2009", "\u202f", "\u3000"})
      boost::replace_all(text, space, " ");
    for (const char* invisible : {"\u200b", "\ufeff"}) boost::replace_all(text, invisible, "");
    boost::replace_all(text, "\u2212", "-");
    // The full-width signs, point and digits of East Asian keyboards.
    for (const char c : std::string_view("+-.0123456789"))
      boost::replace_all(text, std::string{'\xEF', '\xBC', char(c + 0x60)}, std::string{c});
  }
  return std::string(unguarded(trim(text)));
}

bool may_be_grouped(std::string_view cell) {
  return cell.size() <= 8 && (is_grouped_by(cell, ',') || is_grouped_by(cell, '.'));
}

std::optional<Rational> cell_number(std::string_view cell, bool groups) {
  if (cell.empty() || is_letter(cell[0])) return {};
  std::string text(cell);
  boost::replace_all(text, "\u2019", "'");
  for (const char mark : {',', '.', ' ', '\''}) {
    const char* points = mark == ',' ? "." : mark == '.' ? "," : ".,";
    const auto point = std::min(text.find_first_of(points), text.size());
    if (!is_grouped_by(std::string_view(text).substr(0, point), mark) ||
        (!groups && may_be_grouped(text)))
      continue;
    text.erase(std::remove(text.begin(), text.begin() + std::ptrdiff_t(point), mark),
               text.begin() + std::ptrdiff_t(point));
    break;
  }
  std::ranges::replace(text, ',', '.');
  return try_number(text);
}

std::optional<Value> cell_value(std::string_view cell) {
  if (!is_digits(cell)) return whole_value(cell_number(cell));
  Value value = 0;
  const bool fits =
      std::from_chars(cell.data(), cell.data() + cell.size(), value).ec == std::errc();
  return fits ? std::optional(value) : std::nullopt;
}

bool is_number(std::string_view cell) { return is_digits(cell) || cell_number(cell); }

bool is_decimal(std::string_view cell) {
  const auto number = is_digits(cell) ? std::nullopt : cell_number(cell);
  return number && number->get_den() != 1;
}

std::optional<double> cell_magnitude(std::string_view cell) {
  if (const auto faces = cell_faces(cell))
    return as_double(faces->first == lowest_value ? faces->second : faces->first);
  constexpr double most = 1e30;  // So that sums of squares stay finite
  if (is_digits(cell)) return most;
  if (cell.starts_with('(') && cell.ends_with("%)")) cell = cell.substr(1, cell.size() - 2);
  const auto number = with_percent(cell, [](auto text) { return cell_number(text, true); });
  return number ? std::optional(std::clamp(to_double(*number), -most, most)) : std::nullopt;
}

std::optional<std::pair<Value, Value>> cell_faces(std::string_view cell) {
  if (const auto value = cell_value(cell)) return std::pair{*value, *value};
  if (std::ranges::none_of(cell, is_digit)) return {};
  const std::string text = lower(cell);
  // The number, if the cell has the form. In ">=N" that is what stands in the place of N.
  const auto bound_in = [&](std::string_view form) -> std::optional<Value> {
    const std::size_t at = form.find('N');
    if (!text.starts_with(form.substr(0, at)) || !text.ends_with(form.substr(at + 1))) return {};
    const auto value = cell_value(trim(text.substr(at, text.size() + 1 - form.size())));
    return value == lowest_value || value == highest_value ? std::nullopt : value;
  };
  for (const std::string_view form : {"N+", ">=N", "\u2265N", ">N", "Nor more", "Nand up"}) {
    if (const auto low = bound_in(form)) return std::pair{*low + (form == ">N"), highest_value};
  }
  for (const std::string_view form : {"N-", "<=N", "\u2264N", "<N", "Nor less", "Nor fewer"}) {
    if (const auto high = bound_in(form)) return std::pair{lowest_value, *high - (form == "<N")};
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

std::vector<std::string> cell_items(std::string_view cell) {
  const bool pair = cell.size() == 3 && is_digit(cell[0]) && is_digit(cell[2]);
  return split(cell, pair ? "-+,; " : "()[]{},; ");
}

bool is_numeric(std::string_view cell) {
  if (is_digits(cell)) return true;
  const auto parts = split(cell, "-/. ");
  if (is_date(cell) && parts.size() > 2 && (parts[0].size() == 4 || parts[2].size() == 4))
    return false;
  cell.remove_prefix(std::min(cell.find_first_not_of("[{("), cell.size()));
  return !cell.empty() &&
         (is_digit(cell[0]) || is_number(cell.substr(0, cell.find_first_of(" :")))) &&
         std::ranges::none_of(cell, is_letter);
}

bool is_date(std::string_view cell) {
  const auto parts = split(cell, "[]-/.:");
  const bool has_time = cell.find(':') != std::string_view::npos;
  // "1.5 2.5" is a list.
  return parts.size() >= (has_time ? 2 : 3) && is_digit(parts[0][0]) && is_digit(parts[1][0]) &&
         (has_time || parts[1].find_first_of(" ,;") == std::string::npos);
}

std::string_view without_emphasis(std::string_view cell) {
  while (cell.size() > 2 && cell[0] == cell.back() && cell.find_first_of("*_`") == 0)
    cell = cell.substr(1, cell.size() - 2);
  return cell;
}

std::string_view without_marker(std::string_view line) {
  const std::string_view first = line.substr(0, line.find_first_of(" \t"));
  const bool numbered = first.size() > 1 && (first.ends_with('.') || first.ends_with(')')) &&
                        std::ranges::all_of(first.substr(0, first.size() - 1), is_digit);
  return numbered || first == "-" || first == "*" || first == "\u2022" ? line.substr(first.size())
                                                                       : line;
}

std::string_view without_unit(std::string_view cell) {
  const std::string_view number = cell.substr(0, cell.find_first_not_of("0123456789,."));
  const std::string_view unit = trim(cell.substr(number.size()));
  const bool counts = !number.empty() && !unit.empty() &&
                      (is_count_word(unit) || (unit[0] == '(' && unit.ends_with("%)")));
  return counts ? number : cell;
}

bool is_count_word(std::string_view word) {
  return is_among(
      lower(word),
      " times time x \u00d7 rolls roll throws throw occurrences occurrence mal fois veces ");
}

std::optional<DiceWord> find_dice(std::string_view text) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (lower(text[at]) != 'd') continue;
    std::size_t start = at;
    std::size_t end = at + 1;
    while (start > 0 && is_digit(text[start - 1])) --start;
    while (end < text.size() && is_digit(text[end])) ++end;
    if (text[at + 1] == '%' || text[at + 1] == 'F') ++end;
    if (end > at + 1 && (start == 0 || !is_letter(text[start - 1])))
      return DiceWord{text.substr(start, at - start), text.substr(at + 1, end - at - 1)};
  }
  return {};
}

bool is_missing(std::string_view cell) {
  const std::string text = lower(clean(cell));
  return text.empty() || text == "na" || text == "n/a" || text == "nan" || text == "null" ||
         text == "absent";
}

}  // namespace kybos::table
