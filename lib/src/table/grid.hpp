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
using Numbers = std::vector<double>;

bool rise(const Numbers& numbers);
// Each is one more than the one before.
bool are_consecutive(const Numbers& numbers);
// They are consecutive from 0 or 1.
bool count_up(const Numbers& numbers);
// There are a dozen or more, and they count up again and again, as the turns of games do.
bool count_in_rounds(const Numbers& numbers);
// Those of the cells that are faces.
Numbers numbers_in(const Row& row);

// What most cells of a column are.
enum class Content { nothing, numbers, dates, dice, lists, words };

// What shows that a column's numbers are not data. Without any, a reading may not leave them out.
// It is `said` by its header, or by an option.
enum class Proof { none, said, counting, dates, sum };

struct Column {
  std::size_t place = 0;
  std::string header{};
  std::string label{};  // For messages
  std::string key{};    // For an option: its header if that is plain, or else its number
  Role role = Role::other;
  Content content = Content::nothing;
  Proof proof = Proof::none;
  std::size_t filled = 0;
  std::size_t different = 0;
  std::size_t line = 0;  // Of its first number, or 0
  Numbers numbers{};
  std::vector<std::size_t> terms{};  // The places of the columns whose sum it is

  [[nodiscard]] bool is_numeric() const { return content == Content::numbers; }
  [[nodiscard]] bool is_worded() const {
    return content == Content::words || content == Content::dice;
  }
  [[nodiscard]] bool is_unexplained() const { return line > 0 && proof == Proof::none; }
  [[nodiscard]] bool could_group() const { return different > 1 && 4 * different <= filled; }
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
// Those of both, once each, from the left, and without any that is null.
Columns both(Columns some, const Columns& others);
// Those of which this holds.
template <typename Predicate>
Columns those(Columns columns, Predicate holds) {
  std::erase_if(columns, [&](const Column* column) { return !std::invoke(holds, *column); });
  return columns;
}
// The labels, as "'a', 'b' and column 3".
std::string labels_of(const Columns& columns, std::string_view last = "and");
// What an option calls them: "a", "b" and "3..7".
std::vector<std::string> keys_of(const Columns& columns);

struct Grid {
  Row header;  // Empty if there is none
  std::span<const Row> rows;
  std::vector<Column> columns;
  Columns filled;                 // Those that have cells
  const Column* sides = nullptr;  // The column that gives each row's die by its number of sides

  // Where rows have been `skipped`, a column that counts them has gaps.
  Grid(Row header_row, std::span<const Row> below, std::size_t margin, std::size_t most_columns,
       bool skipped);
  Grid(const Grid&) = delete;
  Grid& operator=(const Grid&) = delete;

  [[nodiscard]] bool is_headed() const { return !header.cells.empty(); }
  [[nodiscard]] std::size_t height() const { return rows.size(); }
  [[nodiscard]] Columns with_role(std::initializer_list<Role> roles) const {
    return those(filled, [&](const Column& column) { return column.has_role(roles); });
  }
  // The number of different rows, if only these columns count.
  [[nodiscard]] std::size_t different(const Columns& some) const;
  // Whether rows that agree in these columns agree in the other too.
  [[nodiscard]] bool determines(const Columns& some, const Column* other) const {
    return different(both(some, {other})) == different(some);
  }
};

}  // namespace kybos::table
