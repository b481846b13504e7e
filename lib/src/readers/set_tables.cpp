// Sets in tables: a row or a column for each die, or a row for each face.

#include <map>
#include <numeric>
#include <set>

#include "base/arithmetic.hpp"
#include "readers/readers.hpp"
#include "readers/set_plan.hpp"

namespace kybos::readers {
namespace {

std::string stem_of(const Column* column) { return without_number(column->header).stem; }

bool is_weight(std::string_view stem) {
  return is_among(stem, " w weight weights p prob probability chance count freq frequency ");
}

bool is_face(std::string_view stem) { return stem.starts_with("face") || stem.starts_with("side"); }

// Faces are listed in order, and are mostly different. Weights follow no order, or are mostly
// alike.
bool could_be_weights(const std::vector<WrittenDie>& dice) {
  std::set<Rational> sums;
  std::map<Rational, double> uses;
  double cells = 0;
  bool rising = true;
  bool falling = true;
  for (const WrittenDie& die : dice) {
    std::vector<Rational> numbers;
    for (const std::string& cell : die.cells)
      ++uses[numbers.emplace_back(cell_share(cell).value_or(-1))];
    sums.insert(std::accumulate(numbers.begin(), numbers.end(), Rational()));
    cells += as_double(numbers.size());
    rising = rising && std::is_sorted(numbers.begin(), numbers.end());
    falling = falling && std::is_sorted(numbers.rbegin(), numbers.rend());
  }
  if (uses.empty() || uses.begin()->first < 0) return false;
  const double commonest =
      std::ranges::max_element(uses, {}, [](auto& use) { return use.second; })->second / cells;
  if (sums.size() == 1 && (*sums.begin() == 100 || *sums.begin() == 1)) return true;
  if (rising || falling) return dice.size() > 1 && commonest > 0.55;
  return as_double(uses.size()) < cells && (sums.size() == 1 || commonest > 0.3);
}

// The columns whose headers differ only by a number, as "Face 1" and "Face 2" do.
Columns family_in(const Columns& columns, bool of_weights) {
  std::map<std::string, Columns> families;
  for (const Column* column : columns) {
    if (!column->header.empty() && is_weight(stem_of(column)) == of_weights)
      families[stem_of(column)].push_back(column);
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
  const bool expressions = sheet.top == Top::names && first.cells.size() <= 2 &&
                           is_notation(first.cells.back()) && !first[0].empty() &&
                           role_of(first[0]) == Role::other &&
                           !is_numeric(sheet.lines[sheet.titles + 1][0]);
  return expressions ? sheet.grid(false) : sheet.grid();
}

// What the columns of a table of dice hold, whichever way its dice run.
struct SetTable {
  Sheet& sheet;
  const Grid& grid;
  Columns asked;
  std::span<const Row> rows = grid.rows;
  const Column* name = nullptr;  // Of the rows
  Columns numbers{};             // Those that could hold faces or weights

  [[nodiscard]] bool numbers_rows(const Column& column) const {
    return column.role == Role::index || (grid.is_headed() && column.place == 0 &&
                                          column.header.empty() && column.numbers.count_up());
  }

  // By most of the rows, so that one mistyped face does not turn a column of faces into names.
  [[nodiscard]] bool has_words(const Column& column) const {
    const auto is_word = [&](const Row& row) {
      const std::string_view cell = row[column.place];
      const bool may_be_dice = column.place > 0 || grid.columns.size() == 1;
      return !cell.empty() && !is_numeric(cell) && !(may_be_dice && is_notation(cell));
    };
    return column.is_worded() && 2 * std::ranges::count_if(rows, is_word) > std::ssize(rows);
  }

  // Tells what is left out, and checks what is read.
  void use(Columns used, bool within_header) const {
    if (sheet.brackets == Brackets::none) sheet.require_clear_names();
    const std::size_t version = place_among(grid.header.cells, "version");
    for (const Row& row : rows) {
      if (within_header && grid.is_headed() && row.cells.size() > grid.header.cells.size())
        sheet.reader.fail_at(row.line, "there are more cells than the header has names.");
      if (version < grid.header.cells.size() && !row[version].empty() &&
          cell_value(row[version]) != set_version)
        sheet.reader.fail_at(row.line,
                             "the set's format version is {}, and this kybos reads up to {}.",
                             quote(row[version]), set_version);
    }
    if (rows.size() == grid.rows.size()) {
      for (const Row& row : grid.summaries) sheet.note_summary(row, "a die's faces");
    }
    used.insert(used.end(),
                {name, version < grid.columns.size() ? &grid.columns[version] : nullptr});
    sheet.note_unused(grid, used);
  }
};

const Column* name_column(const SetTable& table) {
  const std::vector<Column>& columns = table.grid.columns;
  const Brackets brackets = table.sheet.brackets;
  if (brackets == Brackets::dict || (brackets == Brackets::records && columns[0].header.empty()))
    return columns.data();
  const auto named = std::ranges::find_if(columns, [](const Column& column) {
    return column.has_role({Role::die, Role::owner});
  });
  if (named != columns.end()) return &*named;
  const bool after_numbers =
      columns.size() > 1 && table.numbers_rows(columns[0]) && !table.has_words(columns[0]);
  const Column& first = columns[after_numbers ? 1 : 0];
  return table.has_words(first) ? &first : nullptr;
}

SetTable table_of(Sheet& sheet, const SetOptions& options) {
  const Grid& grid = grid_of(sheet);
  SetTable table{sheet, grid, sheet.columns_named(grid, options.columns, "column")};
  // In the table that kybos writes, a die may be called Total.
  if (lower(grid.header[1]) == "faces" || sheet.brackets != Brackets::none)
    table.rows = {grid.rows.data(), grid.rows.size() + grid.summaries.size()};
  table.name = name_column(table);
  for (const Column& column : grid.columns) {
    // Where the rows have no names, "Level" and "Bonus" may be those of dice.
    const bool may_be_die = table.name == nullptr && column.place > 0 && column.is_numeric() &&
                            !column.numbers.count_up();
    const bool remark = table.numbers_rows(column) || column.has_role({Role::note, Role::batch});
    const bool aside = column.role == Role::total || lower(column.header) == "version" ||
                       (remark && !may_be_die) ||
                       (column.header.empty() ? column.filled == 0 && grid.summaries.empty()
                                              : table.has_words(column));
    if (&column != table.name && !aside) table.numbers.push_back(&column);
  }
  return table;
}

// The cells of these columns, for each row. A cell may hold a list.
std::vector<WrittenDie> dice_in_rows(const SetTable& table, const Columns& columns) {
  std::vector<WrittenDie> dice;
  for (const Row& row : table.rows) {
    WrittenDie& die = dice.emplace_back(WrittenDie{fmt::format("D{}", dice.size() + 1), row.line});
    for (const Column* column : columns) {
      if (column->place >= row.cells.size()) break;
      if (!row[column->place].empty()) die.cells.emplace_back(row[column->place]);
    }
    if (table.name != nullptr) die.name = row[table.name->place];
    if (table.name == nullptr && die.cells.size() == 1 && is_notation(die.cells[0]))
      die.name = die.cells[0];
  }
  return dice;
}

// With `values`, the cells are the weights of those.
std::vector<WrittenDie> dice_in_columns(const SetTable& table, const Columns& columns,
                                        const Column* values = nullptr) {
  std::vector<WrittenDie> dice;
  for (const Column* column : columns) {
    const std::string name =
        column->header.empty() ? fmt::format("D{}", dice.size() + 1) : column->header;
    WrittenDie& die =
        dice.emplace_back(WrittenDie{name, table.sheet.lines[table.sheet.titles].line});
    for (const Row& row : table.rows) {
      if (row[column->place].empty()) continue;
      die.add((values == nullptr ? "" : std::string(row[values->place]) + ":") +
                  row.cells[column->place],
              row.line);
    }
  }
  return dice;
}

std::string option(const char* layout) { return mention("layout", layout); }

// Whether the header names dice, and not their faces.
bool has_die_per_column(const SetTable& table) {
  const auto labels_face = [](std::string_view cell) {
    return is_face(lower(cell)) || is_number(cell);
  };
  const Columns& numbers = table.numbers;
  if (!table.grid.is_headed() || numbers.empty()) return false;
  // In "face,Red,Green" only the first column is about faces.
  const bool beside_faces = table.name == nullptr && numbers.size() > 1 &&
                            without_number(numbers[0]->header).number.empty() &&
                            numbers[0]->is_numeric();
  if (labels_face(numbers[beside_faces ? 1 : 0]->header)) return false;
  return table.name == nullptr || (!table.name->has_role({Role::die, Role::owner}) &&
                                   labels_face(table.rows[0][table.name->place]));
}

// Under headers that say nothing: the first column in which the rising faces of the rows stop.
const Column* end_of_order(const Columns& columns) {
  for (std::size_t i = 1; i < columns.size(); ++i) {
    const std::vector<double>& before = columns[i - 1]->numbers.list;
    const std::vector<double>& now = columns[i]->numbers.list;
    if (now.size() != before.size() || now.size() < 2 || columns[i]->header.empty()) break;
    if (!std::ranges::equal(before, now, std::less_equal{})) return i >= 4 ? columns[i] : nullptr;
  }
  return nullptr;
}

SetPlan plan_rows(const SetTable& table) {
  const Columns family = family_in(table.numbers, false);
  Columns weights = family_in(table.numbers, true);
  const auto is_list = [](const Column* column) {
    return !column->header.empty() && column->filled > 0 && !column->is_numeric() &&
           !is_weight(stem_of(column));
  };
  const bool has_list = std::ranges::count_if(table.numbers, is_list) == 1;
  Columns faces = table.asked;
  for (const Column* column : table.numbers) {
    const bool of_weights =
        column->has_role({Role::count, Role::share}) || is_one_of(column, weights);
    const bool of_faces = !family.empty() ? stem_of(column) == stem_of(family[0])
                          : has_list      ? is_list(column)
                                          : !of_weights;
    if (table.asked.empty() && (of_faces || column->header.empty())) faces.push_back(column);
    if (of_weights && column->content == Content::lists) weights = {column};
  }
  std::ranges::sort(faces, {}, &Column::place);
  const bool weak_family = !family.empty() && !is_face(stem_of(family[0])) &&
                           stem_of(family[0]).size() > 1 &&
                           2 * family.size() <= table.numbers.size() - weights.size();
  const Column* doubted = !table.asked.empty() ? nullptr
                          : weak_family        ? family[0]
                          : family.empty()     ? end_of_order(faces)
                                               : nullptr;
  const auto dice = [=] {
    if (doubted != nullptr)
      fail("{}: not every column beside {} may hold faces. Name those that do with {}, such as {}.",
           table.sheet.reader.name(), doubted->label, mention("column"),
           mention("column", fmt::format("{}..{}", faces[0]->place + 1,
                                         faces.back()->place + (weak_family ? 1 : 0))));
    Columns used = faces;
    used.insert(used.end(), weights.begin(), weights.end());
    table.use(used, false);
    std::vector<WrittenDie> found = dice_in_rows(table, faces);
    const std::vector<WrittenDie> weighed = dice_in_rows(table, weights);
    for (std::size_t i = 0; i < found.size(); ++i) {
      std::vector<std::string>& cells = found[i].cells;
      if (table.sheet.reader.separator() == ' ' || table.sheet.brackets != Brackets::none ||
          !weights.empty())
        cells = {join(cells, " ")};
      if (weights.empty()) continue;
      cells = cell_items(cells[0]);
      const auto each = cell_items(join(weighed[i].cells, " "));
      if (each.size() != cells.size())
        table.sheet.reader.fail_at(found[i].line, "this row has {}, but {}.",
                                   counted(cells.size(), "face"), counted(each.size(), "weight"));
      for (std::size_t j = 0; j < cells.size(); ++j) cells[j] += ":" + each[j];
    }
    return found;
  };
  SetPlan plan{"one in each row", option("rows"),
               answer<possible>("Each row could hold a die's faces"), dice};
  if (table.sheet.brackets == Brackets::lists || table.sheet.brackets == Brackets::dict)
    plan.answer = answer<declared>("Each list holds a die's faces");
  if (has_die_per_column(table)) plan.answer = answer<refused>("The header names the dice");
  if (faces.empty())
    plan.answer = answer<refused>("No column holds faces. Write it like 'Red: 1, 4, 4'");
  return plan;
}

// The header's numbers are values, and the rows say how often each die has them.
SetPlan plan_weight_rows(const SetTable& table) {
  Columns columns = family_in(table.numbers, false);
  const bool stemmed = columns.empty() && !(columns = family_in(table.numbers, true)).empty();
  if (!table.asked.empty()) columns = table.asked;
  const auto dice = [=] {
    table.use(columns, true);
    std::vector<WrittenDie> found = dice_in_rows(table, {});
    for (std::size_t i = 0; i < found.size(); ++i) {
      std::size_t place = 0;
      for (const Column* column : columns.empty() ? table.numbers : columns) {
        const std::string_view value = without_number(column->header).number;
        const std::string_view weight = table.rows[i][column->place];
        if (++place; !weight.empty())
          found[i].cells.push_back(fmt::format(
              "{}:{}", value.empty() ? std::to_string(place) : std::string(value), weight));
      }
    }
    return found;
  };
  Row values;
  for (const Column* column : columns) values.cells.push_back(column->header);
  SetPlan plan{"as a row of weights for each die", option("weights"), {}, dice};
  const bool numbered = !columns.empty() && numbers_in(values).list.size() == columns.size();
  const Numbers cells = numbers_in(columns);
  if (!numbered && !stemmed)
    plan.answer = answer<refused>("The header does not list values");
  else if (stemmed || lower(table.grid.header[0]).starts_with("value") ||
           !numbers_in(values).count_up() || table.sheet.brackets == Brackets::records ||
           (cells.largest() > 0 && cells.largest() < 1))
    plan.answer = answer<declared>("The header lists values, with their weights below");
  else if (could_be_weights(dice_in_rows(table, columns)))
    plan.answer =
        answer<possible>("The numbers could say how often a die has each value of the header");
  else
    plan.answer = answer<refused>("The rows are more like faces than weights");
  return plan;
}

// A column of faces for each die, and one of weights beside a column of values.
std::array<SetPlan, 2> plan_columns(const SetTable& table, const SetOptions& options) {
  const Columns labels = table.grid.where([&](const Column& column) {
    return column.is_numeric() && (column.has_role({Role::face, Role::roll}) ||
                                   (column.header.empty() && table.numbers_rows(column)));
  });
  const Column* values = labels.empty() ? nullptr : labels.back();
  Columns columns = table.asked.empty() ? table.numbers : table.asked;
  if (table.asked.empty())
    std::erase_if(columns, [&](const Column* column) {
      return column->role == Role::face || column == values;
    });
  SetPlan faces{"one in each column", option("columns"),
                answer<possible>("Each column could hold a die's faces"), [=] {
                  table.use(columns, true);
                  return dice_in_columns(table, columns);
                }};
  const bool bare = !table.grid.is_headed() && table.name == nullptr &&
                    table.sheet.brackets == Brackets::none && !columns.empty() &&
                    columns[0]->is_numeric();
  if (!bare && (!has_die_per_column(table) || columns.empty()))
    faces.answer = answer<refused>("No header names a die for each column");
  SetPlan weights{"as a column of weights for each die", values == nullptr ? "" : option("weights"),
                  answer<refused>("No column lists values"), [=] {
                    Columns used = columns;
                    used.push_back(values);
                    table.use(used, true);
                    return dice_in_columns(table, columns, values);
                  }};
  if (values == nullptr) return {faces, weights};
  const std::string word = lower(values->header);
  const bool numbers_faces =
      values->numbers.count_up() &&
      (values->role != Role::face || (is_face(word) && !word.ends_with("value")));
  const bool fractions = numbers_in(columns).largest() > 0 && numbers_in(columns).largest() < 1;
  if (faces.answer.standing == refused && options.layout != SetLayout::columns)
    return {faces, weights};
  if (!numbers_faces || fractions) {
    weights.answer =
        answer<declared>("{} lists values, with their weights beside them", values->label);
    if (options.layout == SetLayout::columns) weights.option = option("columns");
  } else if (could_be_weights(dice_in_columns(table, columns))) {
    weights.answer = answer<possible>("The numbers could say how often a die has each value of {}",
                                      values->label);
  }
  return {faces, weights};
}

// Each row has a die's name, one of its faces, and perhaps a weight.
SetPlan plan_long(const SetTable& table) {
  Columns faces =
      table.asked.empty() ? table.grid.with_role({Role::face, Role::roll}) : table.asked;
  if (faces.empty() && table.grid.is_headed())
    faces = table.grid.where([&](const Column& column) {
      return column.role == Role::other && is_one_of(&column, table.numbers);
    });
  Columns weights = table.grid.with_role({Role::count});
  if (weights.empty()) weights = table.grid.with_role({Role::share});
  // In "die,side,value" the sides are only numbered.
  if (faces.size() == 2 && faces[0]->role == Role::face && table.asked.empty())
    faces.erase(faces.begin() +
                (is_face(lower(faces[1]->header)) && !is_face(lower(faces[0]->header)) ? 1 : 0));
  const bool fits = table.name != nullptr && table.name->different < table.name->filled &&
                    faces.size() == 1 &&
                    (faces[0]->is_numeric() || !lower(faces[0]->header).ends_with('s'));
  if (!fits)
    return {"one face in each row",
            "",
            answer<refused>("No name comes again beside one column of faces"),
            {}};
  return {"one face in each row", option("rows"),
          answer<declared>("The names come again, beside the faces in {}", faces[0]->label), [=] {
            table.use({faces[0], weights.empty() ? nullptr : weights[0]}, false);
            std::vector<WrittenDie> dice;
            std::map<std::string_view, std::size_t> places;
            for (const Row& row : table.rows) {
              const auto [entry, fresh] = places.emplace(row[table.name->place], dice.size());
              if (fresh) dice.push_back({std::string(entry->first), row.line});
              const std::string weight =
                  weights.empty() ? "" : ":" + std::string(row[weights[0]->place]);
              for (const std::string& face : split(row[faces[0]->place], " "))
                dice[entry->second].add(face + weight, row.line);
            }
            return dice;
          }};
}

}  // namespace

std::vector<SetPlan> plan_set_tables(Sheet& sheet, const SetOptions& options) {
  if (grid_of(sheet).columns.empty()) return {};
  const SetTable table = table_of(sheet, options);
  if (table.rows.empty()) return {};
  const auto [columns, weight_columns] = plan_columns(table, options);
  return {plan_long(table), weight_columns, plan_weight_rows(table), columns, plan_rows(table)};
}

}  // namespace kybos::readers
