#include <charconv>

#include "base/arithmetic.hpp"
#include "readers/open_log.hpp"

namespace kybos::readers {
namespace {

// Quickly for a word, a date or a plain number, which nearly every cell is.
std::optional<double> number_in(std::string_view cell) {
  Value whole = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), whole);
  if (error != std::errc()) return {};
  if (end == cell.data() + cell.size()) return as_double(whole);
  return (*end == '.' || *end == ',') &&
                 cell.find(*end, end + 1 - cell.data()) == std::string_view::npos
             ? cell_magnitude(cell)
             : std::nullopt;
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

bool Watch::holds(const Column& column, const RowView& row) {
  const auto number = number_in(row[column.place]);
  if (!number) return true;
  if (column.proof == Proof::counting)  // It may start again
    return std::exchange(last_[column.place], *number) < *number || *number <= 1;
  if (column.proof != Proof::sum) return column.proof == Proof::dates && *number > 9e8;
  double sum = 0;
  for (const std::size_t term : column.terms) sum += number_in(row[term]).value_or(0);
  return std::abs(sum - *number) < 1e-9;
}

void Watch::check_cells(const RowView& row, std::size_t die) {
  const auto columns = [&](const Column* more) {
    return Settings{{"column", keys_of(both(plan_.columns, {more}))}};
  };
  for (const Column* column : left_out_) {
    if (!holds(*column, row))
      throw Doubt(row.line, "nothing says what the number in " + column->label + " is",
                  {columns(nullptr), columns(column)});
  }
  for (std::size_t place = width_; place < row.cells.size(); ++place) {
    if (number_in(row[place]))
      throw Doubt(row.line, "this row has a number beside the table", {columns(nullptr)});
  }
  const Columns& constant = plan_.naming.constant;
  if (die >= groups_.size() && !constant.empty()) groups_.resize(die + 1);
  for (std::size_t i = 0; i < constant.size(); ++i) {
    const std::string_view cell = row[constant[i]->place];
    if (i == groups_[die].size()) groups_[die].emplace_back(cell);
    if (cell != groups_[die][i] && lower(clean(cell)) != lower(clean(groups_[die][i])))
      throw Doubt(row.line, constant[i]->label + " tells groups of rolls apart",
                  ways_to_group(plan_, {constant[i]}));
  }
}

}  // namespace kybos::readers
