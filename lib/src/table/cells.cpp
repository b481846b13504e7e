#include "table/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"
#include "table/decoder.hpp"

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

std::optional<double> cell_magnitude(std::string_view cell) {
  if (const auto faces = cell_faces(cell))
    return as_double(faces->first == lowest_value ? faces->second : faces->first);
  constexpr double most = 1e30;  // So that sums of squares stay finite
  if (is_digits(cell)) return most;
  const auto number = with_percent(cell, [](auto text) { return cell_number(text, true); });
  return number ? std::optional(std::clamp(to_double(*number), -most, most)) : std::nullopt;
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

std::vector<std::string> cell_items(std::string_view cell) {
  const bool pair = cell.size() == 3 && is_digit(cell[0]) && is_digit(cell[2]);
  return split(cell, pair ? "-+,; " : "()[]{},; ");
}

bool is_numeric(std::string_view cell) {
  cell.remove_prefix(std::min(cell.find_first_not_of("[{("), cell.size()));
  return !cell.empty() &&
         (is_digit(cell[0]) || is_number(cell.substr(0, cell.find_first_of(" :")))) &&
         std::ranges::none_of(cell, is_letter);
}

bool is_date(std::string_view cell) {
  const auto parts = split(cell, "[]-/.:");
  return parts.size() >= (cell.find(':') == std::string_view::npos ? 3 : 2) &&
         is_digit(parts[0][0]) && is_digit(parts[1][0]);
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
