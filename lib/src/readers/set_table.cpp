#include "readers/readers.hpp"
#include "readers/set_plan.hpp"

namespace kybos::readers {
namespace {

// Headers that differ only by a number, as "Face 1" and "Face 2" do, have one stem. So do letters
// and Roman numerals.
std::string stem_of(const Column& column) {
  const std::string header = lower(column.header);
  const bool numeral = header.find_first_not_of("ivx") == std::string::npos ||
                       (header.size() == 1 && is_letter(header[0]));
  return numeral && !header.empty() ? "a" : without_number(column.header).stem;
}

bool holds_weights(const Column& column) {
  if (column.header.find('%') != std::string::npos) return true;
  const auto [stem, number] = without_number(column.header);
  return number.empty() ? column.has_role({Role::count, Role::share})
                        : is_among(stem.substr(0, stem.find(' ')),
                                   " w weight p prob probability chance count freq ");
}

Columns largest_family(const Columns& columns) {
  std::map<std::string, Columns> families;
  for (const Column* column : columns) {
    if (!column->header.empty()) families[stem_of(*column)].push_back(column);
  }
  Columns largest;
  for (const auto& [stem, family] : families) {
    if (family.size() > std::max<std::size_t>(largest.size(), 1)) largest = family;
  }
  return largest;
}

// "Red,2d6" and "d6" are words, but no header.
const Grid& grid_of(Sheet& sheet) {
  const Row& first = sheet.rows[0];
  const bool is_die = sheet.top == Top::names && !first[0].empty() &&
                      role_of(first[0]) == Role::other && first.cells.size() <= 2 &&
                      is_notation(first.cells.back()) &&
                      (sheet.rows.size() == 1 || !is_numeric(sheet.rows[1][0]));
  return is_die ? sheet.grid(false) : sheet.grid();
}

// By most of the rows, so that one mistyped face does not turn a column of faces into names.
bool has_words(const Grid& grid, const Column& column) {
  const bool may_be_dice = column.place > 0 || grid.columns.size() == 1;
  const auto is_word = [&](const Row& row) {
    const std::string_view cell = row[column.place];
    return !cell.empty() && !is_numeric(cell) && !(may_be_dice && is_notation(cell));
  };
  return column.is_worded() &&
         2 * std::ranges::count_if(grid.rows, is_word) > std::ssize(grid.rows);
}

// The first face of four dice is often 1, 2, 3 and 4, so that alone does not number the rows.
bool numbers_rows(const Grid& grid, const Column& column) {
  return column.proof == Proof::counting && grid.is_headed() &&
         is_among(lower(column.header), column.place == 0 ? "  # no no. nr n " : "  # no no. nr ");
}

const Column* name_column(Sheet& sheet, const Grid& grid) {
  if (sheet.has_keys()) return grid.columns.data();
  if (const Columns named = grid.with_role({Role::die, Role::owner}); !named.empty())
    return named[0];
  const Columns words = those(grid.filled, [&](const Column& column) {
    return has_words(grid, column) &&
           (column.place == 0 ||
            (grid.is_headed() && column.proof == Proof::none && column.different == grid.height()));
  });
  return words.empty() ? nullptr : words[0];
}

// Under headers that say nothing: the columns from that at which the faces of some row stop rising.
Columns out_of_order(const Columns& columns) {
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const Numbers& before = columns[i - 1]->numbers;
    const Numbers& now = columns[i]->numbers;
    if (now.size() != before.size() || now.size() < 2) break;
    if (!std::ranges::equal(before, now, std::less_equal{}))
      return i >= 3 && (i >= 4 || !columns[i]->header.empty())
                 ? Columns(columns.begin() + std::ptrdiff_t(i), columns.end())
                 : Columns();
  }
  return {};
}

// Of columns that may be faces, those whose decimals look like something else.
Columns figures_among(const Grid& grid, const Columns& columns) {
  // Under headers that are words, a few among many whole ones may stand anywhere.
  Columns figures = those(columns, [](auto& column) { return has_decimals({&column}); });
  if (grid.is_headed() && 2 * figures.size() < columns.size()) return figures;
  figures.clear();
  std::vector<std::vector<std::string_view>> lists;
  for (const Column* column : columns) {
    auto& list = lists.emplace_back();
    for (const Row& row : grid.rows) list.push_back(row[column->place]);
  }
  for (const std::size_t place : unlike_faces(lists)) figures.push_back(columns[place]);
  return figures;
}

}  // namespace

SetTable::SetTable(Sheet& of) : sheet(of), grid(grid_of(of)) {
  if (grid.filled.empty()) fail("{} has a header, but no dice.", sheet.reader.name());
  name = name_column(sheet, grid);
  Columns numbers;
  for (const Column& column : grid.columns) {
    if ((column.has_role({Role::face, Role::roll}) ||
         (numbers_rows(grid, column) && column.header.empty())) &&
        column.is_numeric())
      values = &column;
    if (&column != name && column.proof != Proof::said &&
        !column.has_role({Role::total, Role::batch, Role::sides}) && !numbers_rows(grid, column) &&
        (column.header.empty() ? column.filled > 0 : !has_words(grid, column)))
      numbers.push_back(&column);
  }
  dice = those(numbers, [&](const Column& column) {
    return column.role != Role::face && &column != values;
  });
  const auto labels_face = [](std::string_view cell) {
    return speaks_of_faces(cell) || is_number(cell);
  };
  header_names_dice = grid.is_headed() && !dice.empty() && !labels_face(dice[0]->header) &&
                      (name == nullptr ||
                       (!name->names_dice() && !sheet.has_keys() &&
                        (name->place > dice[0]->place || labels_face(grid.rows[0][name->place]))));

  // The faces of a row are under a family of headers, or in one cell, or else in all its numbers.
  weights = those(numbers, holds_weights);
  numbers = those(numbers, std::not_fn(holds_weights));
  const Columns lists = those(numbers, [](auto& column) {
    return !column.header.empty() && column.filled > 0 && !column.is_numeric();
  });
  const Columns family = largest_family(numbers);
  const std::string stem = family.empty() ? "" : stem_of(*family[0]);
  faces = those(numbers, [&](const Column& column) {
    return column.header.empty() ||
           (family.empty() ? lists.size() != 1 || &column == lists[0] : stem_of(column) == stem);
  });
  if (lists.empty() && weights.size() > 1 && faces.size() < weights.size()) faces.clear();
  if (family.empty() || stem == "a") doubted = out_of_order(faces);
  if (family.empty() && faces.size() > 2 && !faces.back()->terms.empty() && grid.height() > 1)
    doubted = both(doubted, {faces.back()});
  if (sheet.brackets == Brackets::none && has_decimals(faces))
    doubted = both(doubted, those(figures_among(grid, faces), [&](const Column& column) {
                     return family.empty() || column.header.empty();
                   }));
  if (name == nullptr && faces.size() > 1 && faces[0]->proof == Proof::counting &&
      !grid.is_headed() && sheet.brackets == Brackets::none)
    doubted = both(doubted, {faces[0]});

  const Columns asked = sheet.columns_named(grid, "column");
  if (asked.empty()) return;
  dice = asked;
  weights = those(weights, [&](const Column& column) { return !is_one_of(&column, asked); });
  faces = both(asked, {});
  if (std::ranges::all_of(faces, [](const Column* column) { return holds_weights(*column); }))
    weights = std::exchange(faces, {});
}

}  // namespace kybos::readers
