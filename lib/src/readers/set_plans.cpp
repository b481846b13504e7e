// The readings of a table of dice: a row or a column for each die, of faces or of weights, or a row
// for each face.

#include <map>
#include <numeric>
#include <set>

#include "base/arithmetic.hpp"
#include "readers/readers.hpp"
#include "readers/set_plan.hpp"
#include "readers/set_table.hpp"

namespace kybos::readers {
namespace {

using Dice = std::vector<WrittenDie>;

// Faces are listed in order, and are mostly different. Weights follow no order, or are mostly
// alike.
bool could_be_weights(const Dice& dice) {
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

bool are_fractions(const Columns& columns) {
  const double largest = numbers_in(columns).largest();
  return largest > 0 && largest < 1;
}

// With `values`, one for each column, the cells are the weights of those.
Dice dice_in_rows(const SetTable& table, const Columns& columns,
                  const std::vector<std::string>& values = {}) {
  Dice dice;
  for (const Row& row : table.rows) {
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
Dice dice_in_columns(const SetTable& table, const Column* values = nullptr) {
  Dice dice;
  for (const Column* column : table.dice) {
    WrittenDie die{column->header, table.sheet.lines[table.sheet.titles].line};
    if (die.name.empty()) die.name = fmt::format("D{}", dice.size() + 1);
    for (const Row& row : table.rows) {
      const std::string_view cell = row[column->place];
      if (!cell.empty())
        die.add(
            values == nullptr ? std::string(cell) : fmt::format("{}:{}", row[values->place], cell),
            row.line);
    }
    dice.push_back(std::move(die));
  }
  return dice;
}

Dice read_rows(const SetTable& table) {
  const TableReader& reader = table.sheet.reader;
  if (table.doubted != nullptr)
    fail(
        "{}: {} may or may not hold faces. Name the columns that do with {}, or a run of them such "
        "as {}.",
        reader.name(), table.doubted->label, mention("column"), mention("column", "2..7"));
  // A single "weight" beside the faces is that of the whole die.
  const bool weighed = table.weights.size() > 1 ||
                       (!table.weights.empty() && table.weights[0]->content == Content::lists);
  Columns used = table.faces;
  if (weighed) used.insert(used.end(), table.weights.begin(), table.weights.end());
  table.use(used, false);
  const bool by_sides = table.faces.size() == 1 && lower(table.faces[0]->header) == "sides";
  Dice dice = dice_in_rows(table, table.faces);
  const Dice weights = dice_in_rows(table, table.weights);
  for (std::size_t i = 0; i < dice.size(); ++i) {
    std::vector<std::string>& cells = dice[i].cells;
    if (reader.separator() == ' ' || table.sheet.brackets != Brackets::none)
      cells = {join(cells, " ")};
    if (by_sides && cells.size() == 1 && cell_value(cells[0])) cells[0].insert(0, "d");
    if (!weighed) continue;
    cells = cell_items(join(cells, " "));
    const auto each = cell_items(join(weights[i].cells, " "));
    if (each.size() != cells.size())
      reader.fail_at(dice[i].line, "this row has {}, but {}.", counted(cells.size(), "face"),
                     counted(each.size(), "weight"));
    for (std::size_t j = 0; j < cells.size(); ++j) cells[j] += ":" + each[j];
  }
  return dice;
}

Answer answer_of_rows(const SetTable& table) {
  if (table.faces.empty())
    return answer<refused>("No column holds faces. Write it like 'Red: 1, 4, 4'");
  if (table.header_names_dice && !table.runs_either_way)
    return answer<refused>("The header names the dice");
  if (table.sheet.brackets == Brackets::lists || table.sheet.brackets == Brackets::dict)
    return answer<declared>("Each list holds a die's faces");
  return answer<possible>("Each row could hold a die's faces");
}

Answer answer_of_columns(const SetTable& table) {
  const bool bare = !table.grid.is_headed() && table.name == nullptr &&
                    table.sheet.brackets == Brackets::none && !table.dice.empty() &&
                    table.dice[0]->is_numeric();
  return bare || table.header_names_dice ? answer<possible>("Each column could hold a die's faces")
                                         : answer<refused>("No header names a die for each column");
}

// Under "1,2,3" or "weight 1,weight 2", which the user may also say of headers without numbers.
SetPlan plan_weight_rows(const SetTable& table) {
  const Columns& columns = table.faces.empty() ? table.weights : table.faces;
  Row values;
  for (const Column* column : columns) {
    const std::string number(without_number(column->header).number);
    values.cells.push_back(number.empty() ? std::to_string(values.cells.size() + 1) : number);
  }
  SetPlan plan{"as a row of weights for each die", SetLayout::weights,
               answer<refused>("The header does not list values"), [=, &table] {
                 table.use(columns, true);
                 return dice_in_rows(table, columns, values.cells);
               }};
  const auto is_value = [](const Column* column) { return is_number(column->header); };
  if (columns.size() < 2 || !(table.faces.empty() || std::ranges::all_of(columns, is_value)))
    return plan;
  // The keys of a dict are values, unless they count from 0, as pandas numbers rows.
  const bool keys = table.sheet.brackets == Brackets::records;
  const bool only_numbers_faces = numbers_in(values).count_up() && !table.faces.empty() &&
                                  !lower(table.grid.header[0]).starts_with("value") &&
                                  (!keys || values[0] == "0");
  if (!only_numbers_faces || are_fractions(columns))
    plan.answer = answer<declared>("The header lists values, with their weights below");
  else if (keys || could_be_weights(dice_in_rows(table, columns)))
    plan.answer =
        answer<possible>("The numbers could say how often a die has each value of the header");
  else
    plan.answer = answer<refused>("The rows are more like faces than weights");
  return plan;
}

SetPlan plan_weight_columns(const SetTable& table, std::optional<SetLayout> given) {
  const Column* values = table.values;
  SetPlan plan{"as a column of weights for each die",
               {},
               answer<refused>("No column lists values"),
               [=, &table] {
                 Columns used = table.dice;
                 used.push_back(values);
                 table.use(used, true);
                 return dice_in_columns(table, values);
               }};
  if (values == nullptr || !(table.header_names_dice || given == SetLayout::columns)) return plan;
  plan.layout = SetLayout::weights;
  const bool says_values = values->role == Role::face && (!speaks_of_faces(values->header) ||
                                                          lower(values->header).ends_with("value"));
  if (says_values || !values->numbers.count_up() || are_fractions(table.dice)) {
    plan.answer =
        answer<declared>("{} lists values, with their weights beside them", values->label);
    if (given == SetLayout::columns) plan.layout = given;
  } else if (could_be_weights(dice_in_columns(table))) {
    plan.answer = answer<possible>("The numbers could say how often a die has each value of {}",
                                   values->label);
  } else {
    plan.answer = answer<refused>("The columns are more like faces than weights");
  }
  return plan;
}

Dice read_long(const SetTable& table, const Column* face) {
  const Column* weight = table.weights.empty() ? nullptr : table.weights[0];
  table.use({face, weight}, false);
  Dice dice;
  std::map<std::string_view, std::size_t> places;
  for (const Row& row : table.rows) {
    const auto [entry, fresh] = places.emplace(row[table.name->place], dice.size());
    if (fresh) dice.push_back({std::string(entry->first), row.line});
    for (const std::string& value : split(row[face->place], " "))
      dice[entry->second].add(
          weight == nullptr ? value : fmt::format("{}:{}", value, row[weight->place]), row.line);
  }
  return dice;
}

// Each row has a die's name, one of its faces, and perhaps a weight.
SetPlan plan_long(const SetTable& table) {
  Columns faces = table.faces;
  const auto narrow_to = [&](auto holds) {
    if (std::ranges::any_of(faces, holds)) std::erase_if(faces, std::not_fn(holds));
  };
  narrow_to([](const Column* column) { return column->has_role({Role::face, Role::roll}); });
  // In "die,side,value" the sides are only numbered.
  narrow_to([](const Column* column) { return !speaks_of_faces(column->header); });
  const bool names_recur =
      table.grid.is_headed() && table.name != nullptr && table.name->different < table.name->filled;
  if (!names_recur || faces.size() != 1 ||
      (!faces[0]->is_numeric() && lower(faces[0]->header).ends_with('s')))
    return {"one face in each row",
            {},
            answer<refused>("No name comes again beside one column of faces"),
            {}};
  return {"one face in each row", SetLayout::rows,
          answer<declared>("The names come again, beside the faces in {}", faces[0]->label),
          [=, &table] { return read_long(table, faces[0]); }};
}

}  // namespace

std::vector<SetPlan> plans_for(const SetTable& table, std::optional<SetLayout> given) {
  const auto read_columns = [&] {
    table.use(table.dice, true);
    return dice_in_columns(table);
  };
  return {plan_long(table),
          plan_weight_columns(table, given),
          plan_weight_rows(table),
          {"one in each column", SetLayout::columns, answer_of_columns(table), read_columns},
          {"one in each row", SetLayout::rows, answer_of_rows(table),
           [&] { return read_rows(table); }}};
}

}  // namespace kybos::readers
