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
  if (const auto number = cell_magnitude(cell)) {
    numbers.list.push_back(*number);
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
bool is_sum(const std::vector<Column>& columns, const Column& column, bool with_modifiers) {
  constexpr std::size_t reach = 12;
  std::vector<double> rest = column.numbers.list;
  std::size_t terms = 0;
  for (std::size_t back = 1; back <= std::min(column.place, reach) && rest.size() >= 8; ++back) {
    const Column& term = columns[column.place - back];
    const bool is_term = term.role != Role::index && (with_modifiers || term.role != Role::note);
    if (!is_term || term.numbers.list.size() != rest.size()) continue;
    std::ranges::transform(rest, term.numbers.list, rest.begin(), std::minus{});
    if (++terms > 1 && std::ranges::count(rest, 0) == std::ssize(rest)) return true;
  }
  return false;
}

// Whether it gives the number of sides of each row's die.
bool gives_sides(const Grid& grid, const Column& column) {
  const std::vector<double>& sides = column.numbers.list;
  if (!column.is_numeric() || column.numbers.smallest() < 2 || column.different == column.filled)
    return false;
  const auto [stem, number] = without_number(column.header);
  const std::string word = number.empty() ? stem.substr(stem.rfind(' ') + 1) : "none";
  const bool plainly_named = is_among(word, " sides faces ");
  const std::size_t beside = grid.with_role({Role::roll, Role::face, Role::dice_count}).size();
  if (plainly_named && beside > 1) return true;
  // Otherwise they are the sizes of usual dice, and the rolls of some column stay below them.
  const bool named = plainly_named || is_among(word, " size max d type die dice ");
  const bool varied = column.role == Role::other && column.different > 1 && sides.size() >= 20;
  const auto stays_below = [&](const Column& rolls) {
    return &rolls != &column &&
           rolls.has_role({Role::other, Role::roll, Role::face, Role::total}) &&
           std::ranges::equal(rolls.numbers.list, sides, std::less_equal{});
  };
  return (named || varied) && std::ranges::all_of(sides, is_usual_die) &&
         !grid.where(stays_below).empty();
}

// The roles that the cells give to columns, or take from them.
void revise_roles(Grid& grid) {
  const Row& header = grid.header;
  const bool lettered = std::ranges::count(header.cells, 1U, &std::string::size) > 2;
  for (Column& column : grid.columns) {
    // Among a, b, c and so on, f is no frequency.
    if (lettered && column.header.size() == 1 && column.header != "#") column.role = Role::other;
    if (column.has_role({Role::other, Role::face}) &&
        (is_sum(grid.columns, column, false) || is_sum(grid.columns, column, true)))
      column.role = Role::total;
    column.numbers_rows = column.role == Role::index ||
                          (column.place == 0 && column.header.empty() && column.numbers.count_up());
  }
  const auto sides = std::ranges::find_if(
      grid.columns, [&](const Column& column) { return gives_sides(grid, column); });
  if (sides == grid.columns.end()) return;
  grid.sides = &*sides;
  if (sides->role != Role::die) sides->role = Role::sides;
  // "count,sides,total"
  if (sides->place > 0 && sides[-1].role == Role::count) sides[-1].role = Role::dice_count;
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
  for (const int sides : usual_sides) {
    if (sides < largest()) continue;
    const double share = (largest() - smallest() + 1) / sides;
    return smallest() >= 1 && std::pow(share, as_double(list.size())) > 1e-3;
  }
  return false;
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
    body.push_back(&row);
    cells.resize(std::clamp(row.cells.size(), cells.size(), most_columns));
    for (std::size_t place = 0; place < std::min(row.cells.size(), cells.size()); ++place) {
      if (!is_missing(row[place])) cells[place].push_back(row[place]);
    }
  }
  height = body.size();
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const std::string name(header[place]);
    const std::string label =
        name.empty() ? fmt::format("column {}", place + margin + 1) : quote(name);
    profile(columns.emplace_back(Column{place, name, label, role_of(name)}), cells[place]);
  }
  if (is_headed()) revise_roles(*this);
}

std::size_t Grid::different(const Columns& some) const {
  std::unordered_set<std::string> seen;
  for (const Row* row : body) {
    std::string key;
    for (const Column* column : some) key += lower((*row)[column->place]) + '\n';
    seen.insert(key);
  }
  return seen.size();
}

bool Grid::determines(Columns some, const Column* other) const {
  const std::size_t without = different(some);
  some.push_back(other);
  return different(some) == without;
}

}  // namespace kybos::table
