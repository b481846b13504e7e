// Sorts a table's numbers into dice as a plan would, and leaves the rest aside, so that every plan
// is judged on the same numbers.

#include "base/arithmetic.hpp"
#include "readers/log_plan.hpp"
#include "readers/looks.hpp"

namespace kybos::readers {
namespace {

// Of a name such as "d20 green" or "2d6". Beside a sign it may have a bonus, or only a number.
Range range_in(std::string_view name) {
  const auto dice = find_dice(name);
  const Value sides = dice ? cell_value(dice->sides).value_or(0) : 0;
  const Value count = dice ? cell_value(dice->count).value_or(1) : 0;
  if (sides < 4 || sides > 120 || count > 100 || name.find_first_of("+-") != std::string_view::npos)
    return {};
  return std::pair(sides % 10 == 0 && sides != 20 ? 0 : count, count * sides);
}

std::vector<Sample> samples_of(const LogPlan& plan, const LogOptions& options,
                               const std::string& log_name) {
  const bool by_column = plan.layout == LogLayout::columns || plan.layout == LogLayout::tally;
  std::map<std::pair<std::string, std::size_t>, Sample> dice;
  for (const Row& row : plan.grid->rows) {
    // A long row that is a copy of the last is no further evidence.
    if (row.cells.size() > 4 && &row != plan.grid->rows.data() && row.cells == (&row)[-1].cells)
      continue;
    std::string name;
    for (const Column* key : plan.naming.keys) name.append(row[key->place]) += ' ';
    for (const Column* column : plan.columns) {
      if (column->place >= row.cells.size()) break;
      const std::string_view cell = without_unit(row[column->place]);
      const auto number = cell_magnitude(cell);
      if (!number) continue;
      const std::size_t place = by_column                        ? column->place
                                : plan.layout == LogLayout::rows ? row.line
                                                                 : 0;
      const auto [entry, fresh] = dice.try_emplace({name, place});
      Sample& die = entry->second;
      if (fresh)
        die.range = options.range
                        ? options.range
                        : range_in(fmt::format("{}{} {}", name, column->header, log_name));
      if (plan.packing == Packing::characters) {
        for (const char digit : cell) die.numbers.push_back(digit - '0');
        continue;
      }
      die.numbers.push_back(*number);
      const auto face = plan.is_by_order()     ? as_double(die.numbers.size())
                        : plan.face != nullptr ? cell_magnitude(row[plan.face->place])
                                               : cell_magnitude(face_heading(column->header));
      if (face) die.faces.push_back(*face);
    }
  }
  std::vector<Sample> samples;
  for (auto& [key, die] : dice) samples.push_back(std::move(die));
  return samples;
}

// Counts without faces are rare, the more so the smaller they are, and have one for each outcome.
double prior_of_bare_counts(const std::vector<Sample>& dice) {
  double most = 0;
  for (const Sample& die : dice) {
    const double span = die.range ? as_double(gap(die.range->first, die.range->second)) : 0;
    if (const double size = as_double(die.numbers.size());
        die.range && (span > size || span + 1 < size))
      return -overwhelming - 2 * std::log(span + 1);
    most = std::max(most, std::ranges::max(die.numbers));
  }
  return std::log(most <= 6 ? 1e-5 : most <= 30 ? 0.03 : 0.3);
}

}  // namespace

double likelihood_of(const LogPlan& plan, const LogOptions& options, const std::string& log_name) {
  const std::vector<Sample> dice = samples_of(plan, options, log_name);
  double sum = plan.prior + (plan.is_of_counts() ? as_counts(dice) : as_rolls(dice));
  const Columns used = both(plan.columns, {plan.face});
  bool numbered = false;  // Rows are seldom numbered twice
  for (const Column* column : plan.grid->filled) {
    if (column->is_numeric() &&
        !std::ranges::binary_search(used, column->place, {}, &Column::place))
      sum += as_aside(column->numbers) -
             (count_up(column->numbers) && std::exchange(numbered, true) ? overwhelming : 0);
  }
  const Numbers header = numbers_in(plan.grid->header);
  if (plan.layout != LogLayout::rows && !header.empty()) sum += as_aside(header) - 2;
  if (plan.is_by_order()) sum += prior_of_bare_counts(dice);
  return sum;
}

}  // namespace kybos::readers
