#include <cmath>

#include "readers/open_log.hpp"

namespace kybos::readers {
namespace {

// NaN for a word or a date. Nearly every other cell is plain digits, and needs no big integers.
inline double number_in(std::string_view cell) {
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  const std::size_t start = cell.starts_with('-') ? 1 : 0;
  std::uint64_t whole = 0;
  std::size_t end = start;
  for (; end < cell.size() && is_digit(cell[end]); ++end) whole = 10 * whole + (cell[end] - '0');
  if (end == start) return none;
  if (end == cell.size() && start == 0) return static_cast<double>(static_cast<Value>(whole));
  const bool has_decimals = end < cell.size() && (cell[end] == '.' || cell[end] == ',') &&
                            cell.find(cell[end], end + 1) == std::string_view::npos;
  return end == cell.size() || has_decimals ? cell_magnitude(cell).value_or(none) : none;
}

}  // namespace

Watch::Watch(const OpenLog& log)
    : plan_(log.plan), width_(plan_.grid->columns.size()), last_(width_, -HUGE_VAL) {
  const Columns used = both(plan_.columns, plan_.others());
  if (plan_.is_ragged || log.sheet.settings.contains("column")) width_ = SIZE_MAX;
  quiet_width_ = plan_.naming.constant.empty() ? width_ : 0;
  for (const Column& column : plan_.grid->columns) {
    if (width_ == SIZE_MAX || column.proof == Proof::said ||
        column.has_role({Role::note, Role::index, Role::share}) || column.names_dice() ||
        std::ranges::binary_search(used, column.place, {}, &Column::place))
      continue;
    left_out_.push_back(&column);
    quiet_width_ = std::min(quiet_width_, column.place);
  }
}

inline bool Watch::holds(const Column& column, const RowView& row) {
  double number = number_in(row[column.place]);
  if (std::isnan(number)) return true;
  if (column.proof == Proof::counting)  // It may start again
    return std::exchange(last_[column.place], number) < number || number <= 1;
  if (column.proof != Proof::sum) return column.proof == Proof::dates && number > 9e8;
  for (const std::size_t place : column.terms) {
    if (const double term = number_in(row[place]); !std::isnan(term)) number -= term;
  }
  return std::abs(number) < 1e-9;
}

void Watch::doubt_number(std::size_t line, const Column* column) const {
  const auto with = [&](const Column* more) {
    return Settings{{"column", keys_of(both(plan_.columns, {more}))}};
  };
  throw Doubt(line,
              column == nullptr ? "this row has a number beside the table"
                                : "nothing says what the number in " + column->label + " is",
              {with(nullptr), with(column)});
}

void Watch::check_cells(const RowView& row, std::size_t die) {
  for (const Column* column : left_out_) {
    if (!holds(*column, row)) doubt_number(row.line, column);
  }
  for (std::size_t place = width_; place < row.cells.size(); ++place) {
    if (!std::isnan(number_in(row[place]))) doubt_number(row.line, nullptr);
  }
  if (!plan_.naming.constant.empty()) check_groups(row, die);
}

void Watch::check_groups(const RowView& row, std::size_t die) {
  const Columns& constant = plan_.naming.constant;
  if (die >= groups_.size()) groups_.resize(die + 1);
  for (std::size_t i = 0; i < constant.size(); ++i) {
    const std::string_view cell = row[constant[i]->place];
    if (i == groups_[die].size()) groups_[die].emplace_back(cell);
    if (cell != groups_[die][i] && lower(clean(cell)) != lower(clean(groups_[die][i])))
      throw Doubt(row.line, constant[i]->label + " tells groups of rolls apart",
                  ways_to_group(plan_, {constant[i]}));
  }
}

}  // namespace kybos::readers
