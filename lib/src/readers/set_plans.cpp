// The readings of a table of dice: a row or a column for each die, of faces or of weights, or a row
// for each face.

#include <numeric>

#include "readers/looks.hpp"
#include "readers/readers.hpp"
#include "readers/set_plan.hpp"

namespace kybos::readers {
namespace {

// Checks the format's version, and that nothing but `data` and `others` holds dice.
void account_for(const SetTable& table, const Columns& data, Columns others) {
  const Grid& grid = table.grid;
  for (const Column* column : grid.filled) {
    if (lower(column->header) != "version") continue;
    others.push_back(column);
    for (const Row& row : grid.rows) {
      const Value version = cell_value(row[column->place]).value_or(0);
      if (!row[column->place].empty() && (version < 1 || version > decimal_set_version))
        table.sheet.reader.fail_at(row.line,
                                   "the set's format version is {}, and this kybos reads up to {}.",
                                   quote(row[column->place]), decimal_set_version);
    }
  }
  table.sheet.account_for_columns(grid, data, both(others, {table.name}));
}

std::vector<Numbers> numbers_of(const WrittenDice& dice) {
  std::vector<Numbers> lists;
  for (const WrittenDie& die : dice) {
    Numbers& list = lists.emplace_back();
    for (const std::string& cell : die.cells)
      list.push_back(to_double(cell_share(cell).value_or(-1)));
  }
  return lists;
}

// Whether they can be weights, and whether they are taken for such: fractions that add up to 1 or
// 100 are hardly ever faces.
Answer answer_as_weights(const WrittenDice& dice) {
  bool whole = true;
  bool complete = true;
  for (const Numbers& list : numbers_of(dice)) {
    if (list.empty() || std::ranges::min(list) < 0) return {refused, "Not every cell is a weight"};
    const double sum = std::accumulate(list.begin(), list.end(), 0.0);
    whole = whole && std::ranges::all_of(list, [](double x) { return x == std::trunc(x); });
    complete = complete && (std::abs(sum - 1) < 0.05 || std::abs(sum - 100) < 5);
  }
  return !whole && complete
             ? Answer{declared, "Its numbers are shares of a whole"}
             : Answer{possible, "The numbers could say how often a die has each value"};
}

// With `values`, one for each column, the cells are the weights of those.
WrittenDice dice_in_rows(const SetTable& table, const Columns& columns,
                         const std::vector<std::string>& values = {}) {
  WrittenDice dice;
  for (const Row& row : table.grid.rows) {
    WrittenDie die{fmt::format("D{}", dice.size() + 1), row.line};
    for (std::size_t i = 0; i < columns.size() && columns[i]->place < row.cells.size(); ++i) {
      const std::string& cell = row.cells[columns[i]->place];
      if (!cell.empty()) die.cells.push_back(values.empty() ? cell : values[i] + ":" + cell);
    }
    if (die.cells.size() == 1 && is_notation(die.cells[0])) die.name = die.cells[0];
    if (table.name != nullptr) die.name = row[table.name->place];
    dice.push_back(std::move(die));
  }
  return dice;
}

// With `values`, the cells are the weights of those.
WrittenDice dice_in_columns(const SetTable& table, const Column* values = nullptr) {
  WrittenDice dice;
  for (const Column* column : table.dice) {
    WrittenDie die{column->header, table.sheet.rows[0].line};
    if (die.name.empty()) die.name = fmt::format("D{}", dice.size() + 1);
    for (const Row& row : table.grid.rows) {
      const std::string cell(row[column->place]);
      if (!cell.empty())
        die.add(values == nullptr ? cell : std::string(row[values->place]) + ":" + cell, row.line);
    }
    dice.push_back(std::move(die));
  }
  return dice;
}

// Rows of decimals under dice that are otherwise whole may be their means, or the like.
void mind_figures(const SetTable& table, WrittenDice& dice) {
  if (table.sheet.brackets != Brackets::none || !has_decimals(table.dice)) return;
  std::vector<std::vector<std::string_view>> lists;
  for (const Row& row : table.grid.rows) {
    auto& list = lists.emplace_back();
    for (const Column* column : table.dice) list.push_back(row[column->place]);
  }
  for (const std::size_t place : unlike_faces(lists)) {
    const Row& row = table.grid.rows[place];
    if (!table.sheet.skips_total(row, "this row could hold faces, or figures such as means"))
      continue;
    table.sheet.note("Line {} is a summary.", row.line);
    for (WrittenDie& die : dice) {
      const auto found = std::ranges::find(die.lines, row.line);
      if (found == die.lines.end()) continue;
      die.cells.erase(die.cells.begin() + (found - die.lines.begin()));
      die.lines.erase(found);
    }
  }
}

WrittenDice read_columns(const SetTable& table, const Column* values) {
  const Grid& grid = table.grid;
  // A die may be called Bonus or Average, and one with no header may be none.
  table.sheet.doubt_columns(
      table.dice, those(grid.filled, [&](const Column& column) {
        const bool is_sum = !column.terms.empty() && column.proof == Proof::none;
        const bool unheaded =
            grid.is_headed() && column.header.empty() && is_one_of(&column, table.dice);
        const bool has_shares = values == nullptr && column.has_role({Role::count, Role::share}) &&
                                has_decimals({&column});
        return column.is_numeric() && (is_sum || unheaded || has_shares ||
                                       (column.proof == Proof::said && !count_up(column.numbers) &&
                                        lower(column.header) != "version"));
      }));
  const bool numbered = table.values != nullptr && count_up(table.values->numbers);
  account_for(table, table.dice, {numbered ? table.values : values});
  WrittenDice dice = dice_in_columns(table, values);
  if (values == nullptr) mind_figures(table, dice);
  return dice;
}

// Between spaces, the comma of 0,5 is a decimal comma.
std::vector<std::string> items_in(const std::vector<std::string>& cells) {
  const std::string text = join(cells, " ");
  const auto items = split(text, "()[]{}; ");
  const auto is_item = [](auto& item) { return !item.ends_with(',') && is_number(item); };
  return items.size() > 1 && std::ranges::all_of(items, is_item) ? items : cell_items(text);
}

// Decimal faces too can add up to about 1 or 100, so the reader is told where they look like faces.
void note_shares(Sheet& sheet, const WrittenDice& dice, bool are_listed,
                 const std::string& way_out) {
  if (sheet.settings.contains("layout") || answer_as_weights(dice).standing != declared ||
      (are_listed && odds_of_faces(numbers_of(dice)) < 0))
    return;
  sheet.note("Each die's numbers add up to about 1 or 100, as weights do. If they are faces, {}.",
             way_out);
}

WrittenDice read_rows(const SetTable& table) {
  // A single "weight" beside the faces is not that of each.
  const bool weighed = table.weights.size() > 1 ||
                       (!table.weights.empty() && table.weights[0]->content == Content::lists);
  table.sheet.doubt_columns(table.faces, table.doubted);
  // Beside "Face 1" and "Face 2", "Sides" says how many there are.
  const Columns sizes = those(table.grid.filled, [&](auto& column) {
    return table.faces.size() > 1 && is_among(lower(column.header), " sides faces ");
  });
  account_for(table, table.faces, weighed ? both(table.weights, sizes) : sizes);
  const bool by_sides = table.faces.size() == 1 && lower(table.faces[0]->header) == "sides";
  WrittenDice dice = dice_in_rows(table, table.faces);
  const WrittenDice weights = dice_in_rows(table, table.weights);
  for (std::size_t i = 0; i < dice.size(); ++i) {
    std::vector<std::string>& cells = dice[i].cells;
    if (table.sheet.reader.separator() == ' ' || table.sheet.brackets != Brackets::none)
      cells = {join(cells, " ")};
    if (by_sides && cells.size() == 1 && cell_value(cells[0])) cells[0].insert(0, "d");
    if (!weighed) continue;
    cells = items_in(cells);
    const auto each = items_in(weights[i].cells);
    if (each.size() != cells.size())
      table.sheet.reader.fail_at(dice[i].line, "this row has {}, but {}.",
                                 counted(cells.size(), "face"), counted(each.size(), "weight"));
    for (std::size_t j = 0; j < cells.size(); ++j) cells[j] += ":" + each[j];
  }
  return dice;
}

// Under "1,2,3" or "weight 1,weight 2". Without such a header the values are 1, 2, 3 and so on.
Candidate weight_rows(const SetTable& table, WrittenDice& dice) {
  const Columns& columns = table.faces.empty() ? table.weights : table.faces;
  Row values;
  for (const Column* column : columns) {
    const std::string number(without_number(column->header).number);
    values.cells.push_back(number.empty() ? std::to_string(values.cells.size() + 1) : number);
  }
  const bool listed =
      columns.size() > 1 && std::ranges::all_of(columns, [](auto column) {
        return is_number(column->header) || (without_number(column->header).number.empty() &&
                                             is_number(face_heading(column->header)));
      });
  // The keys of a dict are values, unless they count from 0, as pandas numbers rows.
  const bool said =
      (table.faces.empty() && columns.size() > 1) ||
      (listed && (!count_up(numbers_in(values)) || std::ranges::any_of(values.cells, is_decimal) ||
                  lower(table.grid.header[0]).starts_with("value") ||
                  (table.sheet.brackets == Brackets::records && values[0] != "0")));
  Answer answer = answer_as_weights(dice_in_rows(table, columns));
  if (answer.standing == possible && !listed) answer = {refused, "The header does not list values"};
  if (said) answer = {declared, "The header lists values, with their weights below"};
  if (table.header_names_dice && !said) answer = {refused, "The header names the dice"};
  return {"as a row of weights for each die", given("layout", "weights"), answer,
          [=, &table, &dice] {
            account_for(table, columns, {});
            if (!said)
              note_shares(table.sheet, dice_in_rows(table, columns), listed,
                          "give " + mention("layout", "rows"));
            dice = dice_in_rows(table, columns, values.cells);
          },
          [=, &table] { return -odds_of_faces(numbers_of(dice_in_rows(table, columns))); }};
}

Candidate weight_columns(const SetTable& table, WrittenDice& dice) {
  const Column* values = table.values;
  const bool by_columns = table.sheet.setting("layout") == "columns";
  Candidate candidate{"as a column of weights for each die",
                      {},
                      {refused, "No column lists values"},
                      [=, &table, &dice] { dice = read_columns(table, values); },
                      [&] { return -odds_of_faces(numbers_of(dice_in_columns(table))); }};
  if (values == nullptr || !(table.header_names_dice || by_columns)) return candidate;
  const bool said = !count_up(values->numbers) ||
                    (values->role == Role::face && (!speaks_of_faces(values->header) ||
                                                    lower(values->header).ends_with("value")));
  candidate.answer =
      said ? Answer{declared, values->label + " lists values, with their weights beside them"}
           : answer_as_weights(dice_in_columns(table));
  if (!said)
    candidate.read = [=, &table, &dice] {
      note_shares(table.sheet, dice_in_columns(table), true, "remove the column " + values->label);
      dice = read_columns(table, values);
    };
  candidate.option =
      given("layout", by_columns && candidate.answer.standing == declared ? "columns" : "weights");
  return candidate;
}

// Each row has a die's name, one of its faces, and perhaps a weight.
Candidate face_rows(const SetTable& table, WrittenDice& dice) {
  Columns faces = table.faces;
  const auto narrow_to = [&](auto holds) {
    if (!those(faces, holds).empty()) faces = those(faces, holds);
  };
  narrow_to([](const Column& column) { return column.has_role({Role::face, Role::roll}); });
  // In "die,side,value" the sides are only numbered.
  const Columns sides =
      those(faces, [](const Column& column) { return speaks_of_faces(column.header); });
  narrow_to([](const Column& column) { return !speaks_of_faces(column.header); });
  if (!table.grid.is_headed() || table.name == nullptr ||
      table.name->different == table.name->filled || faces.size() != 1 ||
      (!faces[0]->is_numeric() && lower(faces[0]->header).ends_with('s')))
    return {
        "one face in each row", {}, {refused, "No name comes again beside one column of faces"}};
  return {"one face in each row",
          given("layout", "rows"),
          {declared, "The names come again, beside the faces in " + faces[0]->label},
          [=, &table, &dice] {
            const Column* weight = table.weights.empty() ? nullptr : table.weights[0];
            account_for(table, faces,
                        both(both(sides, {weight}), table.grid.with_role({Role::share})));
            std::map<std::string_view, std::size_t> places;
            for (const Row& row : table.grid.rows) {
              const auto [entry, fresh] = places.emplace(row[table.name->place], dice.size());
              if (fresh) dice.push_back({std::string(entry->first), row.line});
              for (const std::string& value : split(row[faces[0]->place], " "))
                dice[entry->second].add(
                    weight == nullptr ? value : fmt::format("{}:{}", value, row[weight->place]),
                    row.line);
            }
          }};
}

}  // namespace

std::vector<Candidate> set_candidates(const SetTable& table, WrittenDice& dice) {
  const Brackets brackets = table.sheet.brackets;
  const bool bare = !table.grid.is_headed() && table.name == nullptr &&
                    brackets == Brackets::none && table.grid.height() > 1 && !table.dice.empty() &&
                    table.dice[0]->is_numeric();
  const Answer of_columns = bare || table.header_names_dice
                                ? Answer{possible, "Each column could hold a die's faces"}
                                : Answer{refused, "No header names a die for each column"};
  const bool runs =
      bare && table.dice.size() == 1 && std::ranges::min(table.dice[0]->numbers) >= 100;
  const bool names_last =
      table.name != nullptr && !table.faces.empty() && table.name->place > table.faces[0]->place;
  const Answer of_rows =
      table.faces.empty() ? Answer{refused, "No column holds faces. Write it like 'Red: 1, 4, 4'"}
      : table.header_names_dice && !names_last
          ? Answer{refused, "The header names the dice"}
          : Answer{possible, "Each row could hold a die's faces"};
  return {{"one in each row", given("layout", "rows"), of_rows, [&] { dice = read_rows(table); }},
          {"one in each column", given("layout", "columns"), of_columns,
           [&] { dice = read_columns(table, nullptr); }},
          {"one in each row", given("layout", "digits"),
           runs ? Answer{possible, "Each digit could be a face"}
                : Answer{refused, "It is no list of long numbers"},
           [&] { dice = read_rows(table); }},
          face_rows(table, dice),
          weight_columns(table, dice),
          weight_rows(table, dice)};
}

}  // namespace kybos::readers
