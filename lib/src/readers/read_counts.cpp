// Logs that hold counts, with a row for each face or for each die.

#include <map>

#include "readers/open_log.hpp"

namespace kybos::readers {
namespace {

bool is_mean(std::string_view label) {
  const std::string text = lower(label);
  return std::ranges::any_of(std::array{"mean", "average", "avg", "mittel"}, [&](const char* word) {
    return text.find(word) != std::string::npos;
  });
}

class CountReader {
 public:
  explicit CountReader(OpenLog& log) : log_(log), sheet_(log.sheet), plan_(log.plan) {}

  void read() {
    const Grid& grid = *plan_.grid;
    // 1.000 is a thousand, unless every count is written with three decimals.
    for (const Row& row : grid.rows) {
      for (const Column* column : plan_.columns) {
        const std::string_view cell = row[column->place];
        groups_ = groups_ || !(cell.empty() || cell.ends_with(".000") ||
                               (cell.ends_with(",000") && sheet_.reader.separator() == ';'));
      }
    }
    for (const Row& row : grid.rows) take(row, sheet_.whole && &row == &grid.rows.back());
    for (const Row& row : grid.summaries) take(row, false);
    for (RowView view; sheet_.next(view);) take(Row(view), false);
    if (blanks_ > 0)
      sheet_.note("{} taken as 0.", counted(blanks_, "empty count is", "empty counts are"));
  }

 private:
  void take(const Row& row, bool last) {
    if (!is_summary(row)) log_.check_width(row.cells.size(), row.line);
    const auto is_blank = [&](const Column* column) { return is_missing(row[column->place]); };
    const auto adds_up = [&](const auto& sum) {
      return cell_number(row[sum.first], groups_) == Rational(sum.second);
    };
    const bool unnamed = plan_.face != nullptr ? row[plan_.face->place].empty()
                                               : plan_.grid->height > 2 &&
                                                     (row[0].empty() || plan_.naming.keys.empty());
    const bool unnamed_total =
        last && unnamed && !sums_.empty() && std::ranges::all_of(sums_, adds_up);
    const Role lead = role_of(row.lead());
    const bool by_row = plan_.layout == LogLayout::rows;
    if ((by_row && std::ranges::all_of(plan_.columns, is_blank)) ||
        (row.lead().size() > 1 && lead == Role::share) ||
        (lead == Role::note && (by_row || plan_.face == nullptr || plan_.face->is_numeric())))
      sheet_.note("Line {} ({}) holds no counts.", row.line, quote(row.lead()));
    else if (is_summary(row) || unnamed_total)
      check_total(row);
    else
      add_counts(row);
  }

  [[nodiscard]] std::uint64_t count_in(std::string_view cell, std::size_t line) const {
    const auto number = cell_number(cell, groups_);
    if (!number || number->get_den() != 1)
      sheet_.reader.fail_at(
          line,
          "{} is not a count. Write a whole number, or start the line with # to leave it out.",
          quote(cell));
    if (*number < 0) sheet_.reader.fail_at(line, "the count {} is negative.", quote(cell));
    if (!fits_value(number->get_num()))
      sheet_.reader.fail_at(line, "the count {} does not fit 64 bits.", quote(cell));
    return to_count(number->get_num());
  }

  std::uint64_t add_count(const Row& row, const Column& column) {
    const std::string_view cell = row[column.place];
    const bool by_row = plan_.layout == LogLayout::rows;
    const bool blank = cell.empty() || cell == "-";
    blanks_ += blank ? 1 : 0;
    if (blank && !plan_.is_by_order()) return 0;
    Recorder& die = log_.dice[log_.die_of(row, by_row ? nullptr : &column)];
    std::string face = plan_.is_by_order() ? std::to_string(die.faces().size() + 1)
                                           : std::string(by_row ? face_heading(column.header)
                                                                : row[plan_.face->place]);
    if (face.ends_with(':')) face.pop_back();
    if (face.empty()) sheet_.reader.fail_at(row.line, "the count {} has no face.", quote(cell));
    const std::uint64_t count = blank ? 0 : count_in(cell, row.line);
    const std::size_t known = die.faces().size();
    LoggedFace& counted_face = die.learn(face, row.line, sheet_.reader);
    if (die.faces().size() == known)
      sheet_.reader.fail_at(
          row.line,
          "{} of {} was already counted on line {}. If a column names the die, give it with {}.",
          quote(face), quote(die.name()), counted_face.line, mention("group"));
    log_.grow(600);
    sums_[column.place] += gmp_operand(count);
    return counted_face.count = count;
  }

  void add_counts(const Row& row) {
    Integer sum;
    for (const Column* column : plan_.columns) sum += gmp_operand(add_count(row, *column));
    if (plan_.columns.size() < 2) return;
    for (const Column* total : totals_) {
      const auto stated = cell_number(row[total->place], groups_);
      if (stated && *stated != sum && total != plan_.face && !is_mean(total->header))
        sheet_.note("The counts on line {} add up to {}, and not to its total, {}.", row.line,
                    sum.get_str(), quote(row[total->place]));
    }
  }

  void check_total(const Row& row) {
    sheet_.note_summary(row, "a count");
    for (const auto& [place, sum] : sums_) {
      const auto stated = cell_number(row[place], groups_);
      if (stated && *stated != sum && std::ranges::none_of(row.cells, is_mean))
        sheet_.note("Its {} is not the sum of the counts above, which is {}.", quote(row[place]),
                    sum.get_str());
    }
  }

  OpenLog& log_;
  Sheet& sheet_;
  const LogPlan& plan_;
  Columns totals_ = plan_.grid->with_role({Role::total});
  bool groups_ = false;  // 1.000 is a thousand
  std::map<std::size_t, Integer> sums_;
  std::uint64_t blanks_ = 0;
};

}  // namespace

void read_counts(OpenLog& log) { CountReader(log).read(); }

}  // namespace kybos::readers
