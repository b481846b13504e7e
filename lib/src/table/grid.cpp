#include "table/grid.hpp"

#include <map>
#include <unordered_set>

#include "base/arithmetic.hpp"

namespace kybos::table {
namespace {

// What the cell is. A number is added to the list.
Content content_of(std::string_view cell, Numbers& numbers) {
  if (const auto number = cell_magnitude(without_unit(cell))) {
    numbers.push_back(*number);
    return Content::numbers;
  }
  if (is_date(cell)) return Content::dates;
  if (const auto items = cell_items(cell); !items.empty() && std::ranges::all_of(items, is_number))
    return Content::lists;
  const auto dice = find_dice(cell);
  return dice && dice->count.data() == cell.data() ? Content::dice : Content::words;
}

void profile(Column& column, const std::vector<const Row*>& rows) {
  std::unordered_set<std::string> seen;
  std::map<Content, std::size_t> votes{{Content::nothing, 0}};
  for (const Row* row : rows) {
    const std::string_view cell = (*row)[column.place];
    const Content content = content_of(cell, column.numbers);
    seen.insert(lower(cell));
    votes[content] += content == Content::lists ? 3 : 1;  // Of pairs, 1-3 passes for a bin
    if (column.line == 0 && (content == Content::numbers || content == Content::lists))
      column.line = row->line;
    if (without_unit(cell) != cell) column.role = Role::count;
    if (column.header.empty() && (cell.ends_with('%') || (cell[0] == '(' && cell.ends_with("%)"))))
      column.role = Role::share;
  }
  column.filled = rows.size();
  column.different = seen.size();
  column.content =
      std::ranges::max_element(votes, {}, [](auto vote) { return vote.second; })->first;
}

// The places of two or more columns before it, with or without notes, whose sum it is in each row.
std::vector<std::size_t> terms_of(const Grid& grid, const Column& column, bool with_notes) {
  const std::size_t reach = column.role == Role::total || &column == grid.filled.back() ? 200 : 6;
  const auto number = [](const Row& row, std::size_t place) {
    return cell_magnitude(row[place]).value_or(0);
  };
  std::vector<std::size_t> terms;
  const auto adds_up = [&](const Row& row) {
    double rest = number(row, column.place);
    for (const std::size_t term : terms) rest -= number(row, term);
    return std::abs(rest) < 1e-9;
  };
  for (std::size_t back = 1; back <= std::min(column.place, reach); ++back) {
    const Column& term = grid.columns[column.place - back];
    if (!term.is_numeric() ||
        (term.proof != Proof::none && !(with_notes && term.role == Role::note)))
      continue;
    terms.push_back(term.place);
    if (terms.size() > 1 && std::ranges::all_of(grid.rows, adds_up)) return terms;
  }
  return {};
}

// Whether it gives the number of sides of each row's die.
bool gives_sides(const Grid& grid, const Column& column) {
  const Numbers& sides = column.numbers;
  if (!column.is_numeric() || std::ranges::min(sides) < 2 || column.different == column.filled)
    return false;
  const auto [stem, number] = without_number(column.header);
  const std::string word = number.empty() ? stem.substr(stem.rfind(' ') + 1) : "none";
  const bool plainly_named = is_among(word, " sides faces ");
  if (plainly_named && grid.with_role({Role::roll, Role::face, Role::dice_count}).size() > 1)
    return true;
  // Otherwise they are the sizes of usual dice, and the rolls of some column stay below them.
  const auto stays_below = [&](const Column* rolls) {
    return rolls != &column && std::ranges::equal(rolls->numbers, sides, std::less_equal{});
  };
  return (plainly_named || is_among(word, " size max d type die dice ")) &&
         std::ranges::all_of(sides, is_usual_die) &&
         std::ranges::any_of(grid.with_role({Role::other, Role::roll, Role::face, Role::total}),
                             stays_below);
}

// The roles that the cells and their neighbours give to columns, or take from them.
void revise_roles(Grid& grid) {
  const bool lettered = std::ranges::count(grid.header.cells, 1U, &std::string::size) > 2;
  for (Column& column : grid.columns) {
    // Among a, b, c and so on, f is no frequency.
    if (column.header.size() == 1 && (lettered || (column.place == 0 && column.header == "#")))
      column.role = Role::other;
    // An "id" that comes again and again may be that of a die, unless it is a "game id".
    const std::string_view subject =
        std::string_view(column.header).substr(0, column.header.size() - 2);
    if (column.role == Role::index && lower(column.header).ends_with("id") &&
        column.could_group() && role_of(subject) == Role::other)
      column.role = Role::other;
    if (column.place == 0 || grid.rows.empty()) continue;
    Column& before = grid.columns[column.place - 1];
    if (!grid.is_headed() && column.different <= 2 && is_count_word(grid.rows[0][column.place]))
      before.role = Role::count;
    // The interval of a share, as kybos writes it.
    if (before.has_role({Role::share, Role::note}) && is_among(column.header, " low high "))
      column.role = Role::note;
  }
  const auto sides = std::ranges::find_if(
      grid.columns, [&](const Column& column) { return gives_sides(grid, column); });
  if (sides == grid.columns.end()) return;
  grid.sides = &*sides;
  if (sides->role != Role::die) sides->role = Role::sides;
  // "count,sides,total"
  if (sides->place > 0 && sides[-1].role == Role::count) sides[-1].role = Role::dice_count;
}

// A few rolls can count 1, 2, 3 by chance, so a short column needs its place or its header too.
bool counts_rows(const Grid& grid, const Column& column, bool skipped) {
  const Numbers& numbers = column.numbers;
  const bool first = column.place == 0;
  const bool marked = grid.is_headed() && (is_among(lower(column.header), " # no no. nr n i ") ||
                                           (first && column.header.empty()));
  if (numbers.size() != grid.height()) return false;
  if (count_in_rounds(numbers)) return marked || column.role == Role::roll;
  if (numbers.size() >= 8) return skipped ? rise(numbers) : are_consecutive(numbers);
  return count_up(numbers) && (marked || numbers.size() >= (first ? 4 : 5));
}

// Whether they are seconds or milliseconds since 1970, in order and within some years.
bool are_times(const Numbers& numbers) {
  const double seconds = numbers[0] > 1e11 ? numbers[0] / 1000 : numbers[0];
  return numbers.size() > 2 && seconds > 1e9 && seconds < 4e9 && std::ranges::is_sorted(numbers) &&
         numbers.back() < 1.2 * numbers[0];
}

void prove(const Grid& grid, Column& column, bool skipped) {
  const bool says_sum = column.has_role({Role::total, Role::face});
  if (column.is_numeric()) {
    column.terms = terms_of(grid, column, false);
    if (column.terms.empty()) column.terms = terms_of(grid, column, true);
  }
  if (column.has_role({Role::index, Role::note, Role::mean}))
    column.proof = Proof::said;
  else if (counts_rows(grid, column, skipped))
    column.proof = Proof::counting;
  else if (column.content == Content::dates || (column.is_numeric() && are_times(column.numbers)))
    column.proof = Proof::dates;
  // A "result" may be a sum by chance.
  else if (says_sum && !column.terms.empty() && (column.role == Role::total || grid.height() >= 8))
    column.proof = Proof::sum;
}

}  // namespace

bool rise(const Numbers& numbers) {
  return !numbers.empty() &&
         std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
}

bool are_consecutive(const Numbers& numbers) {
  const auto jumps = [](double a, double b) { return b - a != 1; };
  return !numbers.empty() && std::ranges::adjacent_find(numbers, jumps) == numbers.end();
}

bool count_up(const Numbers& numbers) {
  return are_consecutive(numbers) && (numbers[0] == 0 || numbers[0] == 1);
}

bool count_in_rounds(const Numbers& numbers) {
  const auto jumps = [&](double a, double b) { return b != a + 1 && b != numbers[0]; };
  return numbers.size() >= 12 && !std::ranges::is_sorted(numbers) &&
         std::ranges::adjacent_find(numbers, jumps) == numbers.end();
}

Numbers numbers_in(const Row& row) {
  Numbers numbers;
  for (const std::string& cell : row.cells) {
    if (cell_faces(cell)) numbers.push_back(*cell_magnitude(cell));
  }
  return numbers;
}

bool Column::is_range() const {
  return is_numeric() && numbers.size() == filled && different == filled &&
         std::ranges::max(numbers) - std::ranges::min(numbers) + 1 == as_double(filled);
}

Columns both(Columns some, const Columns& others) {
  some.insert(some.end(), others.begin(), others.end());
  std::erase(some, nullptr);
  std::ranges::sort(some, {}, &Column::place);
  some.erase(std::unique(some.begin(), some.end()), some.end());
  return some;
}

std::string labels_of(const Columns& columns, std::string_view last) {
  std::vector<std::string> labels;
  for (const Column* column : columns) labels.push_back(column->label);
  return listing(labels, last);
}

std::vector<std::string> keys_of(const Columns& columns) {
  std::vector<std::string> keys;
  for (std::size_t first = 0, last = 0; first < columns.size(); first = ++last) {
    while (last + 1 < columns.size() && columns[last + 1] == columns[last] + 1) ++last;
    if (last < first + 2) last = first;
    keys.push_back(columns[first]->key + (last > first ? ".." + columns[last]->key : ""));
  }
  return keys;
}

Grid::Grid(Row header_row, std::span<const Row> below, std::size_t margin, std::size_t most_columns,
           bool skipped)
    : header(std::move(header_row)), rows(below) {
  std::vector<std::vector<const Row*>> cells(std::min(header.cells.size(), most_columns));
  for (const Row& row : rows) {
    cells.resize(std::clamp(row.cells.size(), cells.size(), most_columns));
    for (std::size_t place = 0; place < std::min(row.cells.size(), cells.size()); ++place) {
      if (!is_missing(row[place])) cells[place].push_back(&row);
    }
  }
  std::map<std::string, std::size_t> uses;
  for (const std::string& name : header.cells) ++uses[name];
  columns.reserve(cells.size());
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const std::string name(header[place]);
    const std::string number = std::to_string(place + margin + 1);
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    const bool by_name = uses[name] == 1 && !name.empty() && std::ranges::all_of(name, is_plain);
    Column& column =
        columns.emplace_back(Column{place, name, name.empty() ? "column " + number : quote(name),
                                    by_name                 ? name
                                    : uses.contains(number) ? "0" + number
                                                            : number,
                                    role_of(name)});
    profile(column, cells[place]);
    if (column.filled > 0) filled.push_back(&column);
  }
  revise_roles(*this);
  for (Column& column : columns) {
    if (column.filled > 0) prove(*this, column, skipped);
  }
}

std::size_t Grid::different(const Columns& some) const {
  std::unordered_set<std::string> seen;
  for (const Row& row : rows) {
    std::string key;
    for (const Column* column : some) key += lower(row[column->place]) + '\n';
    seen.insert(key);
  }
  return seen.size();
}

}  // namespace kybos::table
