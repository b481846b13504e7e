// The readings of a log as single rolls: in a list, in columns, or in rows that name their die.

#include "readers/log_plan.hpp"
#include "readers/looks.hpp"

namespace kybos::readers {
namespace {

// Beside others, such a column is more likely a sum, or the number of a game or of something else.
bool is_unlike_rolls(const Column& column) {
  const Numbers& numbers = column.numbers;
  return (numbers.size() > 3 && !column.terms.empty()) || count_in_rounds(numbers) ||
         !fit_a_usual_die(numbers) || (numbers.size() >= 12 && std::ranges::is_sorted(numbers)) ||
         (numbers.size() >= 3 && count_up(numbers));
}

// The first of these kinds of column that the table has.
Columns roll_columns(const Grid& grid) {
  const auto holding = [&](bool numbers, std::initializer_list<Role> roles) {
    return those(grid.with_role(roles), [&](const Column& column) {
      const bool numeric = column.is_numeric() || column.content == Content::lists;
      return column.proof == Proof::none && &column != grid.sides &&
             (!grid.is_headed() || column.place < grid.header.cells.size()) &&
             (numbers ? numeric : column.content == Content::words);
    });
  };
  // "Die 1" and "Die 2", or "roll" and "roll.1"
  const Columns family = those(holding(true, {Role::other, Role::roll}), [](const Column& column) {
    return is_among(without_number(column.header).stem, " die dice roll throw ");
  });
  const Columns others = holding(true, {Role::other});
  const Columns named =
      those(others, [](auto& column) { return find_dice(column.header).has_value(); });
  for (const Columns& found :
       {family.size() > 1 ? family : Columns(), holding(true, {Role::roll, Role::face}), named,
        holding(false, {Role::roll, Role::face}),
        others.size() > 1 ? those(others, std::not_fn(is_unlike_rolls)) : others, others,
        holding(true, {Role::total}), holding(true, {Role::die}), holding(false, {Role::other}),
        holding(false, {Role::die})}) {
    if (!found.empty()) return found;
  }
  const Columns rest = those(grid.filled, [](auto& column) { return column.proof != Proof::said; });
  return grid.filled.size() == 1 ? grid.filled : rest.size() == 1 ? rest : Columns();
}

LogPlan plan_grouped(const Sheet& sheet, const Grid& grid, const Columns& rolls) {
  LogPlan plan{LogLayout::grouped, &grid, rolls};
  if (rolls.empty()) return plan.lacks("rolls");
  // Among nothing but words, or where the user has picked several dice, no word is a name.
  const bool unnamed = sheet.brackets == Brackets::list ||
                       (sheet.settings.contains("column")
                            ? rolls.size() > 1 && grid.with_role({Role::die, Role::owner}).empty()
                            : rolls[0]->is_worded() && rolls[0]->role == Role::other);
  if (!unnamed || sheet.settings.contains("group"))
    plan.naming = naming_of(sheet, grid, both(rolls, {}));
  const Columns& keys = plan.naming.keys;
  std::erase_if(plan.columns, [&](const Column* column) { return is_one_of(column, keys); });
  if (plan.columns.empty()) return plan.lacks("rolls");
  if (keys.empty())
    return plan.is(refused, "No column names the die, as " + mention("group") + " would");
  // "Amy: 3 4 4"
  plan.is_ragged = !grid.is_headed() && keys == Columns{grid.columns.data()} &&
                   grid.different(keys) == grid.height() && !sheet.settings.contains("column") &&
                   std::ranges::all_of(grid.filled, [&](const Column* column) {
                     return column == keys[0] ||
                            (!column->is_worded() && (column->terms.empty() || grid.height() < 3));
                   });
  if (plan.is_ragged) plan.columns = {grid.filled.begin() + 1, grid.filled.end()};
  return plan.is(possible, "The die is named in " + labels_of(keys));
}

// Without a header, columns are seldom dice unless they are few.
LogPlan plan_columns(const Sheet& sheet, LogPlan plan) {
  const Grid& grid = *plan.grid;
  plan.layout = LogLayout::columns;
  if (plan.columns.empty()) return plan;
  if (plan.answer.standing != refused) return plan.is(refused, plan.answer.reason);
  const bool even = grid.height() > 1 && std::ranges::all_of(grid.rows, [&](const Row& row) {
                      return row.cells.size() == grid.columns.size() &&
                             !row.raw.ends_with(sheet.reader.separator());
                    });
  const bool apart =
      grid.is_headed()
          ? grid.header.cells.size() > 1 || grid.filled.size() > 1
          : sheet.brackets != Brackets::list && grid.filled.size() > 1 &&
                (even || plan.columns.size() < std::min<std::size_t>(grid.filled.size(), 3));
  if (!apart && !sheet.settings.contains("column"))
    return plan.is(refused, "Nothing sets its columns apart");
  if (!grid.is_headed() && plan.columns.size() > 4) plan.prior = -2 * overwhelming;
  return plan.is(possible, "There are rolls in " + labels_of(plan.columns));
}

LogPlan plan_list(Sheet& sheet, const LogPlan& grouped) {
  const bool asked = sheet.setting("layout") == "list";
  const Grid& grid = sheet.top == Top::labelled && asked ? sheet.grid(false) : sheet.grid();
  LogPlan plan{LogLayout::list, &grid, sheet.columns_named(grid, "column")};
  if (!plan.columns.empty()) return plan.is(refused, "Each column that is given is a die");
  const bool one_list = sheet.brackets == Brackets::list || grid.filled.size() == 1;
  plan.columns =
      those(grid.filled, [&](auto& column) { return one_list || column.proof == Proof::none; });
  plan.is_ragged = plan.columns == grid.filled && (!grid.is_headed() || grid.columns.size() > 1);
  if (grid.header.cells.size() > 1 ||
      (grid.is_headed() && grid.header.cells.size() + 1 == grid.columns.size()))
    return plan.is(refused, "The header names several columns");
  const auto differs = [&](const Column* column) {
    return grid.height() > 2 && column->is_worded() != grouped.columns[0]->is_worded() &&
           column->filled > 1;
  };
  if (!one_list && (grouped.answer.standing != refused || plan.columns.size() < 2 ||
                    (!grouped.columns.empty() && std::ranges::any_of(plan.columns, differs))))
    return plan.is(refused, "Only some of its columns hold rolls");
  return plan.is(possible, "Every cell could be a roll");
}

// Digits are laid out as whole rolls are.
LogPlan plan_digits(LogPlan plan, const LogOptions& options) {
  std::string all;
  std::size_t cells = 0;
  std::set<std::size_t> lengths;
  for (const Row& row : plan.grid->rows) {
    for (const Column* column : plan.columns) {
      if (column->place >= row.cells.size()) break;
      if (is_missing(row[column->place])) continue;
      ++cells;
      all += row[column->place];
      lengths.insert(row[column->place].size());
    }
  }
  const auto only = [&](const char* allowed) {
    return all.find_first_not_of(allowed) == std::string::npos;
  };
  plan.packing = Packing::characters;
  if (all.size() > 5 * cells && only("HTht"))
    return plan.is(declared, "Its cells are runs of H and T");
  // Any number has digits from 0 to 9, so those tell only where no count is that long.
  const bool any_digit = options.range || all.size() > 9 * cells || only("01");
  if (10 * all.size() < 19 * cells || !only(any_digit ? "0123456789" : "12345678") ||
      (options.range && options.range->second > 9))
    return plan.is(refused, "Its cells are not runs of a die's digits");
  if (all.size() <= 2 * cells) plan.prior = -overwhelming;
  if (lengths.size() > 2) plan.prior = -overwhelming - as_double(cells);
  return plan.is(plan.answer.standing, "Each digit could be a roll");
}

}  // namespace

std::vector<LogPlan> plan_rolls(Sheet& sheet, const LogOptions& options) {
  const Grid& grid = sheet.grid();
  const Columns asked = sheet.columns_named(grid, "column");
  const LogPlan grouped = plan_grouped(sheet, grid, asked.empty() ? roll_columns(grid) : asked);
  std::vector plans{plan_list(sheet, grouped), plan_columns(sheet, grouped), grouped};
  for (LogPlan& plan : plans) {
    if (sheet.brackets == Brackets::list ||
        std::ranges::count(plan.columns, Content::lists, &Column::content) > 0)
      plan.packing = Packing::items;
  }
  const auto standing = [](const LogPlan& plan) { return plan.answer.standing; };
  plans.push_back(plan_digits(std::ranges::max(plans, {}, standing), options));
  if (grouped.naming.keys.empty()) plans[2].columns.clear();
  return plans;
}

}  // namespace kybos::readers
