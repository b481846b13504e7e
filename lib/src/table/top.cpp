// What stands above the data of a table: titles, and a header.

#include <map>
#include <set>

#include "table/sheet.hpp"

namespace kybos::table {
namespace {

// Whether one of the next few rows is a header, so that the first is none.
bool has_header_below(std::span<const Row> rows, std::size_t width) {
  const auto fits = [&](const Row& row) {
    return row.filled() == width || row.filled() + 1 == width;
  };
  for (std::size_t i = 1; i + 1 < std::min<std::size_t>(rows.size(), 8); ++i) {
    const Row& header = rows[i];
    if (!is_wordy(header) || is_wordy(rows[i + 1]) || !fits(header) ||
        header.cells == rows[0].cells || is_summary(header))
      continue;
    // "Trials,60" may stand above a header that is plainly one.
    if (has_roles(header) ||
        (is_wordy(rows[0]) && is_wordy(rows[1]) && !(has_roles(rows[0]) && fits(rows[0]))))
      return true;
  }
  return false;
}

// `rows` start with the one in question, and most of the table's have `width` cells.
bool is_title(std::span<const Row> rows, std::size_t width, char separator) {
  if (rows.size() < 2 || cell_faces(rows[0].lead())) return false;
  const Row& row = rows[0];
  const Row& next = rows[1];
  // A sentence falls into any number of cells, of which a few may be numbers.
  const std::size_t numbers = std::ranges::count_if(row.cells, is_numeric);
  const bool apart = row.filled() + 1 < width || (separator == ' ' && row.filled() > width);
  const bool sentence = separator == ' ' ? 2 * numbers < row.filled() && !is_numeric(row[1])
                                         : numbers == 0 && !has_roles(row);
  if (apart && sentence && row.filled() != next.filled()) return true;
  // Above one column of numbers, every line of words but the last is a title. Above one of words,
  // a title has more of them.
  const auto words = [](const Row& each) { return split(each.lead(), " ").size(); };
  if (width == 1)
    return is_wordy(next) && !is_numeric(next.lead()) && rows.size() > 2 &&
           (is_numeric(rows.back().lead()) || words(row) > words(rows.back()));
  const bool heads_column = row.cells.size() == 2 && next.filled() == 2 && is_number(next[0]);
  return row.filled() == 1 ? !heads_column : has_header_below(rows, width);
}

// The rolls of a coin are words too, but they come again further down.
bool holds_names(std::span<const Row> rows) {
  const Row& first = rows[0];
  if (!is_wordy(first)) return false;
  std::set<std::string> words;
  std::ptrdiff_t excess_of_numbers = 0;
  for (const Row& row : rows.subspan(1, std::min<std::size_t>(rows.size() - 1, 5000))) {
    if ((row.cells == first.cells && first.cells.size() > 1) || is_summary(row)) continue;
    for (const std::string& cell : row.cells) {
      if (cell.empty()) continue;
      excess_of_numbers += is_numeric(cell) ? 1 : -1;
      if (!is_numeric(cell)) words.insert(lower(cell));
    }
  }
  return excess_of_numbers > 0 || std::ranges::none_of(first.cells, [&](const std::string& cell) {
           return words.contains(lower(cell));
         });
}

// Whether the first cell heads a column, so that the numbers beside it are headers too.
bool has_label(std::span<const Row> rows) {
  const std::string corner = lower(rows[0][0]);
  const Numbers numbers = numbers_in(rows[0]);
  if (std::set(numbers.begin(), numbers.end()).size() < numbers.size()) return false;
  if (corner.empty()) {  // Above names or row numbers, and not where one roll is missing
    std::set<std::string_view> names;
    return std::ranges::all_of(
        rows, [&](const Row& row) { return row[0].empty() || names.insert(row[0]).second; });
  }
  // "Die A has sides" above "Die B has sides" is no label, and nor is "Dice:" before some rolls.
  const auto words = split(corner, " ");
  const auto below = split(lower(rows[1][0]), " ");
  if (words.size() == below.size() && words[0] == below[0]) return false;
  const Role role = role_of(rows[0][0]);
  if (role == Role::die || role == Role::owner || role == Role::face)
    return rise(numbers) || rows[0].raw.find(':') == std::string::npos;
  return role != Role::other && role != Role::total && count_up(numbers);
}

}  // namespace

// Whether it has a word that plainly heads a table of dice.
bool has_roles(const Row& row) {
  constexpr std::array roles{Role::die, Role::owner, Role::roll, Role::face, Role::count};
  return std::ranges::find_first_of(row.cells, roles, {}, role_of) != row.cells.end();
}

// Between a header and numbers: "pips,pips", "(n),(%)", or a tibble's "<int>".
bool is_row_of_units(std::span<const Row> rows, std::size_t place) {
  const Row& row = rows[place];
  const Row& above = rows[place - 1];
  const auto is_unit = [&](const std::string& cell) {
    return cell.empty() || cell.find_first_of("(<[-\u2013") == 0 ||
           is_among(lower(cell), " pips dots spots eyes points pts units times % ") ||
           (std::ranges::count(row.cells, cell) > 1 &&
            (role_of(cell) == Role::other ||
             std::ranges::count(row.cells, cell) == std::ssize(above.cells)));
  };
  return is_wordy(row) && is_wordy(above) && !is_wordy(rows[place + 1]) &&
         above.filled() >= row.filled() && above.cells.size() <= row.cells.size() + 1 &&
         std::ranges::all_of(row.cells, is_unit);
}

std::size_t count_titles(std::span<const Row> rows, char separator) {
  std::map<std::size_t, std::size_t> widths;
  for (const Row& row : rows) ++widths[row.filled()];
  const std::size_t width =
      std::ranges::max_element(widths, {}, [&](auto each) {
        return std::tuple(each.second, each.first == rows.back().filled(), each.first);
      })->first;
  const std::size_t most = width == 1 ? 6 : rows.size();
  std::size_t titles = 0;
  while (titles < most && is_title(rows.subspan(titles), width, separator)) ++titles;
  return titles;
}

Top top_of(std::span<const Row> rows) {
  if (rows.size() < 2) return Top::data;
  if (holds_names(rows)) return Top::names;
  return has_label(rows) ? Top::labelled : Top::data;
}

}  // namespace kybos::table
