// Logs that hold counts, with a row for each face or for each die.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "base/mention.hpp"
#include "readers/open_log.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

bool is_mean(std::string_view label) {
  const std::string text = lower(label);
  return std::ranges::any_of(std::array{"mean", "average", "avg", "mittel"}, [&](const char* word) {
    return text.find(word) != std::string::npos;
  });
}

bool is_sum(std::string_view label) { return role_of(label) == Role::total && !is_mean(label); }

class CountReader {
 public:
  explicit CountReader(OpenLog& log)
      : log_(log),
        plan_(log.plan),
        total_(std::ranges::find_if(plan_.header.cells, is_sum) - plan_.header.cells.begin()) {}

  void read(const std::vector<Row>& rows) {
    // 1.000 is a thousand, unless every count is written with three decimals.
    bool groups = false;
    for (const Row& row : rows) {
      for (const std::size_t column : plan_.columns) {
        groups = groups || (!row[column].empty() && !row[column].ends_with(".000") &&
                            !(row[column].ends_with(",000") && log_.reader.separator() == ';'));
      }
    }
    for (const Row& row : rows) {
      log_.check_width(row.cells.size(), row.line);
      const bool unnamed_last =
          &row == &rows.back() && plan_.layout == LogLayout::tally && row[plan_.face].empty() &&
          !sums_.empty() &&
          cell_number(row[sums_.begin()->first], groups) == Rational(sums_.begin()->second);
      if (role_of(row.lead()) == Role::note || is_absent(row))
        log_.understood.push_back(
            fmt::format("Line {} ({}) holds no counts.", row.line, quote(row.lead())));
      else if (is_summary(row) || unnamed_last)
        check_total(row, groups);
      else
        add_counts(row, groups);
    }
    if (blank_counts_ > 0)
      log_.understood.push_back(fmt::format(
          "{} taken as 0.", counted(blank_counts_, "empty count is", "empty counts are")));
  }

 private:
  [[nodiscard]] std::uint64_t count_at(const Row& row, std::size_t column, bool groups) const {
    const auto number = cell_number(row[column], groups);
    if (!number || number->get_den() != 1)
      log_.reader.fail_at(
          row.line,
          fmt::format(
              "{} is not a count. Write a whole number, or start the line with # to leave it out.",
              quote(row[column])));
    if (*number < 0)
      log_.reader.fail_at(row.line, fmt::format("the count {} is negative.", quote(row[column])));
    if (!fits_value(number->get_num()))
      log_.reader.fail_at(row.line,
                          fmt::format("the count {} does not fit 64 bits.", quote(row[column])));
    return to_count(number->get_num());
  }

  std::uint64_t add_count(const Row& row, std::size_t column, bool groups) {
    if (row[column].empty() || row[column] == "-") {
      ++blank_counts_;
      return 0;
    }
    const bool by_row = plan_.layout == LogLayout::rows;
    std::string name = by_row ? log_.name : log_.column_name(column);
    if (plan_.group) {
      if (row[*plan_.group].empty())
        log_.reader.fail_at(row.line, "this row does not name its die.");
      const bool counts_only = role_of(row[*plan_.group]) == Role::count;
      name = counts_only ? log_.name
                         : std::string(row[*plan_.group]) +
                               (by_row || plan_.columns.size() == 1 ? "" : " " + name);
    }
    std::string_view face = by_row ? face_heading(plan_.header[column]) : row[plan_.face];
    if (face.ends_with(':')) face.remove_suffix(1);
    if (face.empty())
      log_.reader.fail_at(row.line, fmt::format("the count {} has no face.", quote(row[column])));
    const std::uint64_t count = count_at(row, column, groups);
    Recorder& die = log_.dice[log_.die_named(name)];
    const std::size_t known = die.faces().size();
    LoggedFace& counted_face = die.learn(face, row.line, log_.reader);
    if (die.faces().size() == known) {
      log_.reader.fail_at(
          row.line, fmt::format("{} of {} was already counted on line {}. If a column names the "
                                "die, give it with {}.",
                                quote(face), quote(name), counted_face.line, mention("group")));
    }
    counted_face.count = count;
    sums_[column] += gmp_operand(count);
    return count;
  }

  // The row of a die that was never rolled.
  [[nodiscard]] bool is_absent(const Row& row) const {
    return plan_.layout == LogLayout::rows &&
           std::ranges::all_of(plan_.columns,
                               [&](std::size_t column) { return is_missing(row[column]); });
  }

  void add_counts(const Row& row, bool groups) {
    Integer sum;
    for (const std::size_t column : plan_.columns)
      sum += gmp_operand(add_count(row, column, groups));
    const auto stated = cell_number(row[total_], groups);
    if (total_ > 0 && plan_.columns.size() > 1 && stated && *stated != sum)
      log_.understood.push_back(
          fmt::format("The counts on line {} add up to {}, and not to its total, {}.", row.line,
                      sum.get_str(), quote(row[total_])));
  }

  void check_total(const Row& row, bool groups) {
    log_.understood.push_back(
        fmt::format("Line {} is a summary ({}), not a count.", row.line, quote(row.lead())));

    for (const auto& [column, sum] : sums_) {
      const auto stated = cell_number(row[column], groups);
      if (stated && *stated != sum && std::ranges::none_of(row.cells, is_mean)) {
        log_.understood.push_back(
            fmt::format("Its {} is not the sum of the counts above, which is {}.",
                        quote(row[column]), sum.get_str()));
      }
    }
  }

  OpenLog& log_;
  const LogPlan& plan_;
  std::size_t total_;  // The column of each row's total, or one past the header
  std::map<std::size_t, Integer> sums_;
  std::uint64_t blank_counts_ = 0;
};

}  // namespace

void read_counts(OpenLog& log, std::vector<Row> head) {
  for (Row& row : log.reader.rest(log.budget.control().limits)) {
    row.cells.erase(row.cells.begin(), row.cells.begin() + std::ptrdiff_t(std::min(
                                                               log.plan.margin, row.cells.size())));
    head.push_back(std::move(row));
  }
  CountReader(log).read(head);
}

}  // namespace kybos::readers
