#include "readers/set_table.hpp"

#include <map>

#include "readers/readers.hpp"

namespace kybos::readers {
namespace {

std::string stem_of(const Column* column) { return without_number(column->header).stem; }

bool holds_weights(const Column* column) {
  const bool is_numbered = !without_number(column->header).number.empty();
  return is_numbered ? is_among(stem_of(column), " w weight p prob probability chance count freq ")
                     : column->has_role({Role::count, Role::share});
}

// The most columns whose headers differ only by a number, as "Face 1" and "Face 2" do.
Columns largest_family(const Columns& columns) {
  std::map<std::string, Columns> families;
  for (const Column* column : columns) {
    if (!column->header.empty()) families[stem_of(column)].push_back(column);
  }
  Columns largest;
  for (const auto& [stem, family] : families) {
    if (family.size() > std::max<std::size_t>(largest.size(), 1)) largest = family;
  }
  return largest;
}

// "Red,2d6" and "d6" are words, but no header.
const Grid& grid_of(Sheet& sheet) {
  const Row& first = sheet.lines[sheet.titles];
  const bool could_be_name = !first[0].empty() && role_of(first[0]) == Role::other;
  const bool is_die = sheet.top == Top::names && could_be_name && first.cells.size() <= 2 &&
                      is_notation(first.cells.back()) &&
                      !is_numeric(sheet.lines[sheet.titles + 1][0]);
  return is_die ? sheet.grid(false) : sheet.grid();
}

// By most of the rows, so that one mistyped face does not turn a column of faces into names.
bool has_words(const SetTable& table, const Column& column) {
  const bool may_be_dice = column.place > 0 || table.grid.columns.size() == 1;
  const auto is_word = [&](const Row& row) {
    const std::string_view cell = row[column.place];
    return !cell.empty() && !is_numeric(cell) && !(may_be_dice && is_notation(cell));
  };
  return column.is_worded() &&
         2 * std::ranges::count_if(table.rows, is_word) > std::ssize(table.rows);
}

const Column* name_column(const SetTable& table) {
  const std::vector<Column>& columns = table.grid.columns;
  if (table.sheet.has_keys()) return columns.data();
  if (const Columns named = table.grid.with_role({Role::die, Role::owner}); !named.empty())
    return named[0];
  if (has_words(table, columns[0])) return columns.data();
  return columns[0].numbers_rows && columns.size() > 1 && has_words(table, columns[1]) ? &columns[1]
                                                                                       : nullptr;
}

// Beside headers such as "step 1" and "step 2", words that differ in every row may be names, in
// whichever column they stand.
const Column* possible_name_column(const SetTable& table, const Columns& numbers) {
  const Columns found = table.grid.where([&](const Column& column) {
    return column.role == Role::other && has_words(table, column) &&
           column.different == table.grid.height;
  });
  return found.empty() || largest_family(numbers).empty() ? nullptr : found[0];
}

// The columns that could hold faces or weights.
Columns number_columns(const SetTable& table) {
  Columns found;
  for (const Column& column : table.grid.columns) {
    // Where the rows have no names, "Level" and "Bonus" may be those of dice.
    const bool may_be_die = table.name == nullptr && column.place > 0 && column.is_numeric() &&
                            !column.numbers.count_up();
    const bool is_remark =
        (column.numbers_rows || column.has_role({Role::note, Role::batch})) && !may_be_die;
    const bool is_words = !column.header.empty() && has_words(table, column);
    const bool is_gap = column.header.empty() && column.filled == 0 && table.grid.summaries.empty();
    if (&column != table.name && column.role != Role::total && lower(column.header) != "version" &&
        !is_remark && !is_words && !is_gap)
      found.push_back(&column);
  }
  return found;
}

// Under headers that say nothing: the column at which the faces of some row stop rising.
const Column* end_of_order(const Columns& columns) {
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const std::vector<double>& before = columns[i - 1]->numbers.list;
    const std::vector<double>& now = columns[i]->numbers.list;
    if (now.size() != before.size() || now.size() < 2 || columns[i]->header.empty()) break;
    if (!std::ranges::equal(before, now, std::less_equal{})) return i >= 4 ? columns[i] : nullptr;
  }
  return nullptr;
}

// The faces of a row are under a family of headers, or in one cell, or else in all its numbers.
void find_face_columns(SetTable& table, Columns numbers) {
  std::ranges::copy_if(numbers, std::back_inserter(table.weights), holds_weights);
  std::erase_if(numbers, holds_weights);
  const Columns family = largest_family(numbers);
  const auto is_list = [](const Column* column) {
    return !column->header.empty() && column->filled > 0 && !column->is_numeric();
  };
  const bool one_list = std::ranges::count_if(numbers, is_list) == 1;
  const std::string stem = family.empty() ? "" : stem_of(family[0]);
  std::ranges::copy_if(numbers, std::back_inserter(table.faces), [&](const Column* column) {
    return column->header.empty() ||
           (family.empty() ? !one_list || is_list(column) : stem_of(column) == stem);
  });
  if (family.empty()) table.doubted = end_of_order(table.faces);
  // In "low,mid1,mid2,high" the family is not all.
  if (stem.size() > 1 && !speaks_of_faces(stem) && 2 * family.size() <= numbers.size())
    table.doubted =
        *std::ranges::find_if_not(numbers, [&](auto each) { return is_one_of(each, family); });
  if (table.asked.empty()) return;
  table.faces = table.asked;
  table.doubted = nullptr;
  std::ranges::sort(table.faces, {}, &Column::place);
  std::erase_if(table.weights, [&](auto each) { return is_one_of(each, table.asked); });
}

void find_die_columns(SetTable& table, const Columns& numbers) {
  for (const Column& column : table.grid.columns) {
    const bool lists =
        column.has_role({Role::face, Role::roll}) || (column.numbers_rows && column.header.empty());
    if (lists && column.is_numeric()) table.values = &column;
  }
  std::ranges::copy_if(numbers, std::back_inserter(table.dice), [&](const Column* column) {
    return column->role != Role::face && column != table.values;
  });
  const auto labels_face = [](std::string_view cell) {
    return speaks_of_faces(cell) || is_number(cell);
  };
  const bool rows_are_faces =
      table.name == nullptr || (!table.name->has_role({Role::die, Role::owner}) &&
                                labels_face(table.rows[0][table.name->place]));
  table.header_names_dice = table.grid.is_headed() && rows_are_faces && !table.dice.empty() &&
                            !labels_face(table.dice[0]->header);
  if (!table.asked.empty()) table.dice = table.asked;
}

}  // namespace

bool speaks_of_faces(std::string_view header) {
  return lower(header).starts_with("face") || lower(header).starts_with("side");
}

SetTable::SetTable(Sheet& of, const std::vector<std::string>& column_names)
    : sheet(of),
      grid(grid_of(of)),
      rows(grid.rows),
      asked(of.columns_named(grid, column_names, "column")) {
  if (grid.height == 0) return;
  // In the table that kybos writes, a die may be called Total.
  if (lower(grid.header[1]) == "faces" || sheet.brackets != Brackets::none)
    rows = {rows.data(), rows.size() + grid.summaries.size()};
  name = name_column(*this);
  const Columns numbers = number_columns(*this);
  find_face_columns(*this, numbers);
  find_die_columns(*this, numbers);
  if (name != nullptr) return;
  name = possible_name_column(*this, numbers);
  runs_either_way = name != nullptr;
}

Columns SetTable::versions() const {
  return grid.where([](const Column& column) { return lower(column.header) == "version"; });
}

void SetTable::use(Columns used, bool within_header) const {
  sheet.require_clear_names();
  const Columns versions = this->versions();
  for (const Row& row : rows) {
    if (within_header && grid.is_headed() && row.cells.size() > grid.header.cells.size())
      sheet.reader.fail_at(row.line, "there are more cells than the header has names.");
    const std::string_view version = versions.empty() ? "" : row[versions[0]->place];
    if (!version.empty() && cell_value(version) != set_version)
      sheet.reader.fail_at(row.line,
                           "the set's format version is {}, and this kybos reads up to {}.",
                           quote(version), set_version);
  }
  if (rows.size() == grid.rows.size()) {
    for (const Row& row : grid.summaries) sheet.note_summary(row, "a die's faces");
  }
  used.insert(used.end(), {name, versions.empty() ? nullptr : versions[0]});
  sheet.note_unused(grid, used);
}

}  // namespace kybos::readers
