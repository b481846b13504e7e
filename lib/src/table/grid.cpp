#include "table/grid.hpp"

#include <cmath>
#include <map>
#include <numeric>
#include <unordered_set>

#include "base/arithmetic.hpp"
#include "table/cells.hpp"

namespace kybos::table {
namespace {

// What the cell is. A number is added to the list.
Content content_of(std::string_view cell, Numbers& numbers) {
  if (const auto faces = cell_faces(cell)) {
    numbers.list.push_back(as_double(faces->first == lowest_value ? faces->second : faces->first));
    return Content::numbers;
  }
  if (const auto number = with_percent(cell, [](auto text) { return cell_number(text, true); })) {
    numbers.list.push_back(to_double(*number));
    return Content::numbers;
  }
  if (is_date(cell)) return Content::dates;
  if (const auto items = cell_items(cell); !items.empty() && std::ranges::all_of(items, is_number))
    return Content::lists;
  const auto dice = find_dice(cell);
  return dice && dice->count.data() == cell.data() ? Content::dice : Content::words;
}

void profile(Column& column, const std::vector<std::string_view>& cells) {
  std::unordered_set<std::string> seen;
  std::map<Content, std::size_t> votes{{Content::nothing, 0}};
  for (const std::string_view cell : cells) {
    seen.insert(lower(cell));
    ++votes[content_of(cell, column.numbers)];
  }
  column.filled = cells.size();
  column.different = seen.size();
  // Of pairs such as 3-1 and 1-3, about half pass for bins.
  votes[Content::lists] *= 3;
  column.content =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
  const Numbers& numbers = column.numbers;
  if (numbers.list.size() == cells.size() &&
      (cells.size() >= 8 ? numbers.rise() : cells.size() > 3 && numbers.count_up()))
    column.content = Content::row_numbers;
}

// Whether each of its numbers is the sum of those in two or more columns before it.
bool is_sum(const std::vector<Column>& columns, const Column& column) {
  constexpr std::size_t reach = 12;
  std::vector<double> rest = column.numbers.list;
  std::size_t terms = 0;
  for (std::size_t back = 1; back <= std::min(column.place, reach) && rest.size() >= 8; ++back) {
    const Column& term = columns[column.place - back];
    if (term.role == Role::index || term.numbers.list.size() != rest.size()) continue;
    std::ranges::transform(rest, term.numbers.list, rest.begin(), std::minus{});
    if (++terms > 1 && std::ranges::count(rest, 0) == std::ssize(rest)) return true;
  }
  return false;
}

}  // namespace

bool Numbers::rise() const {
  return !list.empty() && std::ranges::adjacent_find(list, std::greater_equal{}) == list.end();
}

bool Numbers::are_consecutive() const {
  return rise() && list.back() - list[0] + 1 == as_double(list.size());
}

bool Numbers::have_pattern() const {
  const auto jumps = [least = smallest()](double a, double b) { return b != a + 1 && b != least; };
  return list.size() >= 12 &&
         (std::ranges::is_sorted(list) || std::ranges::adjacent_find(list, jumps) == list.end());
}

bool Numbers::span_a_die() const {
  const auto sides = std::ranges::lower_bound(usual_sides, largest());
  return sides != usual_sides.end() && smallest() >= 1 &&
         std::pow((largest() - smallest() + 1) / *sides, as_double(list.size())) > 1e-3;
}

double Numbers::dispersion() const {
  const double sum = std::accumulate(list.begin(), list.end(), 0.0);
  const double squares = std::inner_product(list.begin(), list.end(), list.begin(), 0.0);
  return sum > 0 ? squares / sum - sum / as_double(list.size()) : 0;
}

bool Column::is_range() const {
  return numbers.list.size() == filled && different == filled &&
         numbers.largest() - numbers.smallest() + 1 == as_double(filled);
}

std::string labels_of(const Columns& columns, std::string_view last) {
  std::vector<std::string> labels;
  for (const Column* column : columns) labels.push_back(column->label);
  return listing(labels, last);
}

Numbers numbers_in(const Columns& columns) {
  Numbers all;
  for (const Column* column : columns)
    std::ranges::copy(column->numbers.list, std::back_inserter(all.list));
  return all;
}

Grid::Grid(Row header_row, std::span<const Row> below, std::size_t margin, std::size_t most_columns)
    : header(std::move(header_row)), rows(below) {
  while (!rows.empty() && is_summary(rows.back())) rows = rows.first(rows.size() - 1);
  summaries = below.subspan(rows.size());
  std::vector<std::vector<std::string_view>> cells(std::min(header.cells.size(), most_columns));
  for (const Row& row : rows) {
    if (is_summary(row) || row.cells == header.cells) continue;
    ++height;
    cells.resize(std::clamp(row.cells.size(), cells.size(), most_columns));
    for (std::size_t place = 0; place < std::min(row.cells.size(), cells.size()); ++place) {
      if (!is_missing(row[place])) cells[place].push_back(row[place]);
    }
  }
  // Among a, b, c and so on, f is no frequency.
  const bool lettered = std::ranges::count(header.cells, 1U, &std::string::size) > 2;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const std::string name(header[place]);
    Column& column = columns.emplace_back(Column{
        place, name, name.empty() ? fmt::format("column {}", place + margin + 1) : quote(name),
        lettered && name.size() == 1 && name != "#" ? Role::other : role_of(name)});
    profile(column, cells[place]);
    if (is_headed() && column.has_role({Role::other, Role::face}) && is_sum(columns, column))
      column.role = Role::total;
  }
}

std::size_t Grid::different(const Columns& some) const {
  std::unordered_set<std::string> seen;
  for (const Row& row : rows) {
    std::string key;
    for (const Column* column : some) key += lower(row[column->place]) + '\n';
    if (!is_summary(row) && row.cells != header.cells) seen.insert(key);
  }
  return seen.size();
}

bool Grid::determines(Columns some, const Column* other) const {
  const std::size_t without = different(some);
  some.push_back(other);
  return different(some) == without;
}

}  // namespace kybos::table
