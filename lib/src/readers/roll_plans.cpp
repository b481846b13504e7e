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

// The first of these kinds of column that the table has.
Columns roll_columns(const Grid& grid) {
  const std::size_t width = (grid.is_headed() ? grid.header : grid.rows[0]).cells.size();
  const auto numbers_as = [&](std::initializer_list<Role> roles) {
    return without_bookkeeping(grid.where([&](const Column& column) {
      // A few cells beyond the others are mistakes, to be reported, and not one more die.
      const bool stray = column.place >= width && 2 * column.filled <= grid.height;
      const bool numbers_rows =
          column.place == 0 && column.content == Content::row_numbers && column.role != Role::face;
      return column.has_role(roles) && (column.is_numeric() || column.content == Content::lists) &&
             !stray && !numbers_rows &&
             !(column.role == Role::roll && column.numbers.rise() && grid.height > 3) &&
             !gives_sides(grid, column);
    }));
  };
  const auto words_as = [&](std::initializer_list<Role> roles) {
    return grid.where([&](const Column& column) {
      return column.has_role(roles) && column.content == Content::words;
    });
  };
  for (const Columns& found :
       {numbers_as({Role::roll, Role::face}), words_as({Role::roll, Role::face}),
        numbers_as({Role::other}), numbers_as({Role::total}), numbers_as({Role::die}),
        words_as({Role::other}), words_as({Role::die})}) {
    if (!found.empty()) return found;
  }
  return grid.where([&](const Column& /*column*/) { return grid.columns.size() == 1; });
}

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

LogPlan plan_grouped(Sheet& sheet, const LogOptions& options, const Columns& rolls) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::grouped, &grid, {}, rolls};
  if (rolls.empty()) return plan.lacks("rolls");
  const bool asked = !options.columns.empty();
  // Among nothing but words, none are more like names than the others.
  const bool all_words = !asked && rolls[0]->is_worded() && rolls[0]->role == Role::other;
  plan.naming = naming_of(sheet, grid, options, rolls, !all_words && options.columns.size() < 2);
  const Columns& keys = plan.naming.keys;
  if (!asked)
    std::erase_if(plan.columns, [&](const Column* column) { return is_one_of(column, keys); });
  if (plan.columns.empty()) return plan.lacks("rolls");
  if (keys.empty())
    plan.naming.question = "say which column names the die with " + mention("group");
  const bool given = !groups_in(options).empty();
  const bool row_each = grid.different(keys) == grid.height;
  const std::string stem = plan.columns.size() > 1 ? shared_stem(plan.columns) : "";
  // Where each pupil rolled once, all rolled one die, and "Die 1" and "Die 2" are two dice.
  if (keys.empty() || (!given && (row_each ? plan.columns.size() == 1 && grid.height > 3
                                           : !asked && is_among(stem, " die dice "))))
    return plan.is(answer<refused>("No column names the die"));
  plan.is({standing_of(plan, options), "The die is named in " + labels_of(keys)});
  if (asked || plan.columns.size() == 1) return plan;
  if (!grid.is_headed() && row_each && keys.size() == 1 && keys[0]->place == 0) {
    plan.columns.clear();  // "Amy: 3 4 4", with lines of any length
    plan.skips_first = true;
  } else if (!row_each && !is_among(stem, " roll throw ") &&
             std::ranges::count(plan.columns, Role::face, &Column::role) <
                 std::ssize(plan.columns)) {
    plan.naming.question = fmt::format("{} could hold the rolls. Choose with {}",
                                       labels_of(plan.columns, "or"), mention("column"));
  }
  return plan;
}

LogPlan plan_columns(Sheet& sheet, const LogOptions& options, const Columns& rolls,
                     const LogPlan& grouped) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::columns, &grid, {}, rolls};
  if (!groups_in(options).empty()) plan = grouped;
  if (rolls.empty()) return plan.lacks("rolls");
  if (grouped.answer.standing != refused)
    return plan.is(answer<refused>("{}", grouped.answer.reason));
  plan.naming.pooled = grouped.naming.pooled;
  const auto is_even = [&](const Row& row) {
    return row.cells.size() == grid.columns.size() && !row.raw.ends_with(sheet.reader.separator());
  };
  const bool could_be_list =
      options.columns.empty() &&
      (grid.is_headed() ? grid.header.cells.size() == 1
                        : rolls.size() == grid.columns.size() || sheet.brackets == Brackets::list ||
                              grid.rows[0][0] == "[1]");
  const bool few_even = !grid.is_headed() && sheet.brackets != Brackets::list && grid.height > 1 &&
                        rolls.size() > 1 && rolls.size() <= 4 &&
                        std::ranges::all_of(grid.rows, is_even);
  const bool ragged = !grid.is_headed() && options.columns.empty() && rolls[0]->place == 0 &&
                      !std::ranges::all_of(grid.rows, is_even);
  if ((could_be_list && !few_even) || ragged)
    return plan.is(answer<refused>("Nothing sets its columns apart"));
  return plan.is(
      {standing_of(plan, options), fmt::format("There are rolls in {}", labels_of(rolls))});
}

LogPlan plan_list(Sheet& sheet, const LogOptions& options, const Columns& rolls,
                  const LogPlan& grouped) {
  const Grid& grid = sheet.top == Top::labelled && options.layout == LogLayout::list
                         ? sheet.grid(false)
                         : sheet.grid();
  LogPlan plan{LogLayout::list, &grid, {}, sheet.columns_named(grid, options.columns, "column")};
  plan.skips_first = grid.rows[0][0] == "[1]";
  if (plan.skips_first || sheet.brackets == Brackets::list)
    return plan.is(answer<possible>("It is one list"));
  if (grid.header.cells.size() > 1)
    return plan.is(answer<refused>("The header names several columns"));
  const Columns others = grid.where([&](const Column& column) {
    return column.filled == grid.height && (column.place == 0 || grid.columns.size() <= 4) &&
           !is_one_of(&column, rolls);
  });
  if (!options.columns.empty() || grouped.answer.standing != refused ||
      (!others.empty() && !rolls.empty() && grid.height > 3))
    return plan.is(answer<refused>("Only some of its cells are rolls"));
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
