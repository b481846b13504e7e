// The readings of a log whose cells or lines hold several rolls: as digits, or in a bot's brackets.

#include "base/arithmetic.hpp"
#include "readers/log_plan.hpp"

namespace kybos::readers {

Answer answer_of_digits(const LogPlan& plan, const Range& model) {
  std::size_t cells = 0;
  std::string all;
  for (const Row* row : plan.grid->body) {
    for (const Column* column : plan.columns) {
      if (column->place >= row->cells.size()) break;
      if (is_missing(row->cells[column->place])) continue;
      all += row->cells[column->place];
      ++cells;
    }
  }
  const double length = as_double(all.size()) / as_double(std::max<std::size_t>(cells, 1));
  const auto only = [&](const char* allowed) {
    return all.find_first_not_of(allowed) == std::string::npos;
  };
  if (length > 5 && only("HTht")) return answer<possible>("Its cells are runs of H and T");
  if (length < 1.9 || !only("0123456789"))
    return answer<refused>("Its cells are not runs of digits");
  const double largest = numbers_in(plan.columns).largest();
  const auto [low, high] = std::ranges::minmax(all);
  if (model && largest <= as_double(model->second))
    return answer<refused>("The model can show its numbers as they are");
  if (model && model->second <= 9 && low - '0' >= model->first && high - '0' <= model->second)
    return answer<possible>("The model can show each digit, but not the numbers");
  // Eight rolls of a d100 have only the digits 1 to 6 once in 3,500 times.
  const bool of_dice = all.size() >= 16 && largest > 30 &&
                       (only("123456") || (length > 3 && (only("01") || only("12345678"))));
  const bool fits_no_number = length > 19;
  return of_dice || fits_no_number
             ? answer<possible>("Its digits could be rolls, and its numbers are no die's")
             : answer<refused>("Its digits are not those of a small die");
}

std::vector<Throw> throws_in(std::string_view line) {
  std::vector<Throw> throws;
  while (const auto dice = find_dice(line)) {
    const char* const start = dice->count.data();
    line.remove_prefix(dice->sides.data() + dice->sides.size() - line.data());
    constexpr std::size_t longest_gap = 40;
    const std::size_t open = line.substr(0, longest_gap).find_first_of("([");
    if (open == std::string_view::npos || find_dice(line.substr(0, open))) continue;
    const std::size_t close = line.find_first_of(")]", open);
    if (close == std::string_view::npos) break;
    // Bots mark high, low and dropped dice with * and ~.
    Throw each{"d" + std::string(dice->sides),
               split(line.substr(open, close - open), "([,;|+ \t*~_!\""), !dice->count.empty()};
    const std::string_view formula(start, line.data() + open);
    line.remove_prefix(close);
    const auto count =
        std::size_t(std::max<Value>(cell_value(dice->count).value_or(std::ssize(each.rolls)), 1));
    // One number is the whole result if there are several dice, or a bonus that no sum follows.
    const bool has_bonus = formula.find_first_of("+-") != std::string_view::npos &&
                           std::ranges::none_of(line.substr(0, longest_gap), is_digit);
    if (each.rolls.size() == 1 && (count > 1 || has_bonus))
      each.die = split(formula, ":=,;")[0];
    else if (each.rolls.size() < count)  // Those are only the dice that were kept
      continue;
    else  // Any more are the bonus
      each.rolls.resize(count);
    if (std::ranges::all_of(each.rolls, is_number)) throws.push_back(std::move(each));
  }
  return throws;
}

LogPlan plan_chat(Sheet& sheet, const LogOptions& options) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::chat, &grid};
  plan.naming.keys = sheet.columns_named(grid, groups_in(options), "group");
  std::size_t lines = 0;
  bool counted = false;
  for (const Row& line : sheet.lines) {
    const std::vector<Throw> throws = throws_in(line.raw);
    lines += throws.empty() ? 0 : 1;
    counted = counted || std::ranges::any_of(throws, &Throw::counted);
  }
  if (10 * lines <= sheet.lines.size() || (lines == 1 && sheet.lines.size() > 1))
    return plan.is(answer<refused>("Few lines have dice with their rolls, such as 2d6 (3, 5)"));
  const auto is_declared = [](const Column& column) {
    return column.is_numeric() && column.has_role({Role::roll, Role::face, Role::count});
  };
  if (!options.columns.empty() || !grid.where(is_declared).empty())
    return plan.is(answer<refused>("A column of numbers is named as the rolls"));
  // "d20 (2)" could be the name of a second d20.
  plan.excludes_rolls = counted;
  return plan.is(
      {counted ? declared : possible, "Its lines have dice with their rolls in brackets"});
}

}  // namespace kybos::readers
