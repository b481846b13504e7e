#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <vector>

#include "table/headers.hpp"

// The rows of a table under their header, with a profile of each column.
namespace kybos::table {

// The dice that are sold.
inline constexpr std::array usual_sides{2, 4, 6, 8, 10, 12, 20, 24, 30, 100, 120};

inline bool is_usual_die(double sides) { return std::ranges::count(usual_sides, sides) > 0; }

// Numbers in their order, for judging what they are. They are never results.
struct Numbers {
  std::vector<double> list{};

  [[nodiscard]] double smallest() const { return list.empty() ? 0 : std::ranges::min(list); }
  [[nodiscard]] double largest() const { return list.empty() ? 0 : std::ranges::max(list); }
  [[nodiscard]] bool rise() const;
  // Each is one more than the one before.
  [[nodiscard]] bool are_consecutive() const;
  // They are consecutive from 0 or 1.
  [[nodiscard]] bool count_up() const { return are_consecutive() && list[0] >= 0 && list[0] <= 1; }
  // They never fall, or they count up again and again, as the numbers of games and turns do.
  [[nodiscard]] bool have_pattern() const;
  // They reach as far over a usual die as so many rolls of it would, but for once in 1,000.
  [[nodiscard]] bool span_a_die() const;
  // The variance over the mean. It is about 1 for the counts of a fair die, and 3.2 for a d20.
  [[nodiscard]] double dispersion() const;
};

// What most cells of a column are.
enum class Content { nothing, numbers, row_numbers, dates, dice, lists, words };

struct Column {
  std::size_t place = 0;
  std::string header{};
  std::string label{};  // For messages
  Role role = Role::other;
  Content content = Content::nothing;
  std::size_t filled = 0;
  std::size_t different = 0;
  Numbers numbers{};
  bool numbers_rows = false;  // Its header says so, or it is R's or pandas's, which has none

  [[nodiscard]] bool is_numeric() const {
    return content == Content::numbers || content == Content::row_numbers;
  }
  [[nodiscard]] bool is_worded() const {
    return content == Content::words || content == Content::dice;
  }
  // Each whole number of some range stands in it once, in any order.
  [[nodiscard]] bool is_range() const;
  [[nodiscard]] bool names_dice() const {
    return has_role({Role::die, Role::owner, Role::batch, Role::person});
  }
  [[nodiscard]] bool has_role(std::initializer_list<Role> roles) const {
    return std::ranges::count(roles, role) > 0;
  }
};

using Columns = std::vector<const Column*>;

inline bool is_one_of(const Column* column, const Columns& columns) {
  return std::ranges::count(columns, column) > 0;
}
// The labels, as "'a', 'b' and column 3".
std::string labels_of(const Columns& columns, std::string_view last = "and");
// The numbers of all these columns.
Numbers numbers_in(const Columns& columns);

struct Grid {
  Row header;                      // Empty if there is none
  std::span<const Row> rows;       // Without the summaries at the end
  std::span<const Row> summaries;  // Those
  std::vector<const Row*> body;    // Without any summary, or the header again
  std::size_t height = 0;          // Of the body
  std::vector<Column> columns;     // Of the body
  const Column* sides = nullptr;   // The column that gives each row's die by its number of sides

  Grid(Row header_row, std::span<const Row> below, std::size_t margin, std::size_t most_columns);
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;

  [[nodiscard]] bool is_headed() const { return !header.cells.empty(); }
  // The columns that have cells, and of which this holds.
  template <typename Predicate>
  [[nodiscard]] Columns where(Predicate holds) const {
    Columns found;
    for (const Column& column : columns) {
      if (column.filled > 0 && holds(column)) found.push_back(&column);
    }
    return found;
  }
  [[nodiscard]] Columns with_role(std::initializer_list<Role> roles) const {
    return where([&](const Column& column) { return column.has_role(roles); });
  }
  // The number of different rows, if only these columns count.
  [[nodiscard]] std::size_t different(const Columns& some) const;
  // Whether rows that agree in these columns agree in the other too.
  [[nodiscard]] bool determines(Columns some, const Column* other) const;
};

}  // namespace kybos::table
