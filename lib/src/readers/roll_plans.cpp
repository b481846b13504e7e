// The readings of a log as single rolls: in a list, in columns, or in rows that name their die.

#include "readers/log_plan.hpp"

namespace kybos::readers {
namespace {

// A column of games, turns or ids follows a pattern where others do not, on a scale of its own, or
// it holds numbers that no die shows.
Columns without_bookkeeping(Columns columns) {
  const auto drop = [&](auto is_suspect) {
    if (!std::ranges::all_of(columns, is_suspect)) std::erase_if(columns, is_suspect);
  };
  drop([](const Column* column) { return column->content == Content::row_numbers; });
  drop([](const Column* column) { return column->numbers.smallest() > usual_sides.back(); });
  Columns random = columns;
  std::erase_if(random, [](const Column* column) { return column->numbers.have_pattern(); });
  const double top = numbers_in(random).largest();
  drop([&](const Column* column) {
    return column->numbers.have_pattern() && column->numbers.largest() != top;
  });
  return columns;
}

bool could_hold_rolls(const Grid& grid, const Column& column) {
  // A few cells beyond the others are mistakes, to be reported, and not one more die.
  const std::size_t width = (grid.is_headed() ? grid.header : grid.rows[0]).cells.size();
  const bool stray = column.place >= width && 2 * column.filled <= grid.height;
  const Numbers& numbers = column.numbers;
  const bool numbered = column.content == Content::row_numbers;
  const bool restarts = numbers.have_pattern() && !std::ranges::is_sorted(numbers.list) &&
                        !grid.with_role({Role::other, Role::face}).empty();
  // "Roll" may head the rolls, or their numbers.
  const bool numbers_rolls = column.role == Role::roll
                                 ? numbered || restarts || (numbers.count_up() && grid.height > 2)
                                 : numbered && column.place == 0 && column.role != Role::face;
  return (column.is_numeric() || column.content == Content::lists) && !stray && !numbers_rolls &&
         !column.numbers_rows && &column != grid.sides;
}

// The first of these kinds of column that the table has.
Columns roll_columns(const Grid& grid) {
  const auto numbers_as = [&](std::initializer_list<Role> roles) {
    return without_bookkeeping(grid.where([&](const Column& column) {
      return column.has_role(roles) && could_hold_rolls(grid, column);
    }));
  };
  const auto words_as = [&](std::initializer_list<Role> roles) {
    return grid.where([&](const Column& column) {
      return column.has_role(roles) && column.content == Content::words;
    });
  };
  // "Die 1" and "Die 2", or "roll" and "roll.1"
  Columns numbered = numbers_as({Role::other, Role::roll});
  std::erase_if(numbered, [](const Column* column) {
    return !is_among(without_number(column->header).stem, " die dice roll throw ");
  });
  if (numbered.size() > 1) return numbered;
  const Columns others = numbers_as({Role::other});
  const bool names_die = std::ranges::any_of(
      others, [](const Column* column) { return find_dice(column->header).has_value(); });
  for (const Columns& found :
       {numbers_as({Role::roll, Role::face}),
        names_die ? others : words_as({Role::roll, Role::face}), others, numbers_as({Role::total}),
        numbers_as({Role::die}), words_as({Role::other}), words_as({Role::die})}) {
    if (!found.empty()) return found;
  }
  return grid.where([&](const Column& /*column*/) { return grid.columns.size() == 1; });
}

// R starts each line of a list with the place of its first item.
bool is_printed_by_r(const Grid& grid) { return grid.rows[0][0] == "[1]"; }

// The stem that all these headers share, as "Die 1" and "Die 2" do.
std::string shared_stem(const Columns& columns) {
  const std::string stem = without_number(columns[0]->header).stem;
  const auto shares = [&](const Column* column) {
    return without_number(column->header).stem == stem;
  };
  return std::ranges::all_of(columns, shares) ? stem : "";
}

Standing standing_of(const LogPlan& plan, const LogOptions& options) {
  return !options.columns.empty() || plan.columns[0]->has_role({Role::roll, Role::face}) ? declared
                                                                                         : possible;
}

// Whether columns of words may name the die, though no header says so. They may not among nothing
// but words, or where the user has picked the rolls out of a diary.
bool may_guess_names(const Grid& grid, const LogOptions& options, const Columns& rolls) {
  if (options.columns.empty()) return rolls[0]->role != Role::other || !rolls[0]->is_worded();
  const Columns words = grid.where([&](const Column& column) {
    return column.content == Content::words && column.role != Role::note &&
           !is_one_of(&column, rolls);
  });
  return rolls.size() == 1 && words.size() <= 1;
}

// A die that has several rows may have several rolls in each, if the header says so.
LogPlan& judge_rows_of_rolls(LogPlan& plan) {
  const std::string stem = shared_stem(plan.columns);
  if (is_among(stem, " die dice ")) return plan.is(answer<refused>("Each column is called a die"));
  const auto is_declared = [](const Column* column) { return column->role == Role::face; };
  if (!is_among(stem, " roll throw ") && !std::ranges::all_of(plan.columns, is_declared))
    plan.naming.question = fmt::format("{} could hold the rolls. Choose with {}",
                                       labels_of(plan.columns, "or"), mention("column"));
  return plan;
}

LogPlan plan_grouped(Sheet& sheet, const LogOptions& options, const Columns& rolls) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::grouped, &grid, {}, rolls};
  if (rolls.empty()) return plan.lacks("rolls");
  const bool guesses = sheet.brackets != Brackets::list && may_guess_names(grid, options, rolls);
  plan.naming = naming_of(sheet, grid, options, rolls, guesses);
  const Columns& keys = plan.naming.keys;
  if (keys.empty()) {
    plan.naming.question = "say which column names the die with " + mention("group");
    return plan.is(answer<refused>("No column names the die"));
  }
  std::erase_if(plan.columns, [&](const Column* column) { return is_one_of(column, keys); });
  if (plan.columns.empty()) return plan.lacks("rolls");
  const bool row_each = grid.different(keys) == grid.height;
  if (row_each && plan.columns.size() == 1 && grid.height > 3 && groups_in(options).empty())
    return plan.is(answer<refused>("Each name has one roll, so all rolled one die"));
  plan.is({standing_of(plan, options), "The die is named in " + labels_of(keys)});
  if (!options.columns.empty() || plan.columns.size() == 1) return plan;
  if (!row_each) return judge_rows_of_rolls(plan);
  // "Amy: 3 4 4", in lines of any length
  plan.skips_first = !grid.is_headed() && keys == Columns{grid.columns.data()};
  if (plan.skips_first) plan.columns.clear();
  return plan;
}

// Without a header, columns are dice only if there are a few, or others stand beside them.
bool has_columns_apart(const Sheet& sheet, const Grid& grid, const Columns& rolls) {
  if (grid.is_headed()) return grid.header.cells.size() > 1;
  if (sheet.brackets == Brackets::list || is_printed_by_r(grid)) return false;
  const bool even = std::ranges::all_of(grid.rows, [&](const Row& row) {
    return row.cells.size() == grid.columns.size() && !row.raw.ends_with(sheet.reader.separator());
  });
  if (rolls.size() < grid.columns.size())
    return rolls[0]->place > 0 || (even && grid.columns.size() <= 4);
  return even && grid.height > 1 && rolls.size() > 1 && rolls.size() <= 4;
}

LogPlan plan_columns(Sheet& sheet, const LogOptions& options, const Columns& rolls,
                     const LogPlan& grouped) {
  LogPlan plan =
      groups_in(options).empty() ? LogPlan{LogLayout::columns, grouped.grid, {}, rolls} : grouped;
  if (plan.columns.empty()) return plan.lacks("rolls");
  if (grouped.answer.standing != refused) return plan.is({refused, grouped.answer.reason});
  if (options.columns.empty() && !has_columns_apart(sheet, *plan.grid, rolls))
    return plan.is(answer<refused>("Nothing sets its columns apart"));
  plan.naming.pooled = grouped.naming.pooled;
  return plan.is({standing_of(plan, options), "There are rolls in " + labels_of(rolls)});
}

LogPlan plan_list(Sheet& sheet, const LogOptions& options, const Columns& rolls,
                  const LogPlan& grouped) {
  const Grid& grid = sheet.top == Top::labelled && options.layout == LogLayout::list
                         ? sheet.grid(false)
                         : sheet.grid();
  LogPlan plan{LogLayout::list, &grid, {}, sheet.columns_named(grid, options.columns, "column")};
  plan.skips_first = is_printed_by_r(grid);
  if (plan.skips_first || sheet.brackets == Brackets::list)
    return plan.is(answer<possible>("It is one list"));
  if (grid.header.cells.size() > 1)
    return plan.is(answer<refused>("The header names several columns, of which {} picks some",
                                   mention("column")));
  const Columns others = grid.where([&](const Column& column) {
    return column.filled == grid.height && (column.place == 0 || grid.columns.size() <= 4) &&
           !is_one_of(&column, rolls);
  });
  if (!options.columns.empty() || grouped.answer.standing != refused ||
      (!others.empty() && !rolls.empty() && grid.height > 3))
    return plan.is(
        answer<refused>("Only some of its cells are rolls, which {} names", mention("column")));
  return plan.is(answer<possible>("Every cell could be a roll"));
}

}  // namespace

std::vector<LogPlan> plan_rolls(Sheet& sheet, const LogOptions& options) {
  const Grid& grid = sheet.grid();
  const Columns rolls = options.columns.empty()
                            ? roll_columns(grid)
                            : sheet.columns_named(grid, options.columns, "column");
  const LogPlan grouped = plan_grouped(sheet, options, rolls);
  std::vector plans{plan_list(sheet, options, rolls, grouped),
                    plan_columns(sheet, options, rolls, grouped), grouped};
  const bool lists = sheet.brackets == Brackets::list ||
                     std::ranges::count(rolls, Content::lists, &Column::content) > 0;
  // Digits are laid out as whole rolls are. If that is in doubt, they are of one die.
  LogPlan digits =
      std::ranges::max(plans, {}, [](const LogPlan& plan) { return plan.answer.standing; });
  const Answer of_digits = answer_of_digits(plans[1], options.range);
  digits.packing = Packing::characters;
  digits.answer =
      of_digits.standing == refused ? of_digits : Answer{digits.answer.standing, of_digits.reason};
  for (LogPlan& plan : plans) {
    if (lists) plan.packing = Packing::items;
    if (digits.answer.standing != refused) plan.is(answer<refused>("A cell holds several rolls"));
  }
  plans.push_back(digits);
  return plans;
}

}  // namespace kybos::readers
