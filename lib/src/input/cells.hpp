#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/arithmetic.hpp"
#include "input/table_reader.hpp"

// What the cells of a table mean, however they are spelled.
namespace kybos::input {

// Reads 3, +3, 3.0, 3,0, 1/2, 1 234 and 1.234,5. A lone mark before three digits, as in 1,234, is
// taken for a thousands separator only if `groups`.
std::optional<Rational> cell_number(std::string_view cell, bool groups = false);
// Whether it matters: the cell is like 1,234 or 1.234.
bool may_be_grouped(std::string_view cell);
inline bool is_number(std::string_view cell) { return cell_number(cell).has_value(); }
inline std::optional<Value> cell_value(std::string_view cell) {
  return whole_value(cell_number(cell));
}

// A face or a bin of faces: 3, 10+, >=10, 10 or more, <3, 3-5, 3..5.
std::optional<std::pair<Value, Value>> cell_faces(std::string_view cell);

// What a header says that its column holds.
enum class Role { other, die, face, count, index, total, note };
Role role_of(std::string_view header);

// Whether the row is a total, a mean or the like.
bool is_summary(const Row& row);

// Removes the lines above a table that are titles, and the columns to its left that are empty.
// It adds a sentence about the titles, and returns the number of those columns.
std::size_t remove_margins(std::vector<Row>& rows, std::vector<std::string>& understood);

// Whether the column counts up by one from 0 or 1.
bool counts_up(const std::vector<Row>& rows, std::size_t column);

}  // namespace kybos::input
