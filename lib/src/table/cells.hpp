#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arithmetic.hpp"

// What the cells of a table mean, however they are spelled.
namespace kybos::table {

// The cell with plain spaces and signs, and without the apostrophe that guards a formula.
std::string clean(std::string_view cell);

// Reads 3, +3, 3.0, 3,0, 1/2, 1 234 and 1.234,5. A lone mark before three digits, as in 1,234, is
// taken for a thousands separator only if `groups`.
std::optional<Rational> cell_number(std::string_view cell, bool groups = false);
// Whether it matters: the cell is like 1,234 or 1.234.
bool may_be_grouped(std::string_view cell);
std::optional<Value> cell_value(std::string_view cell);
bool is_number(std::string_view cell);
// Whether it is a number that is not whole.
bool is_decimal(std::string_view cell);
// Roughly, and whatever its size: a number, or where a bin of faces starts.
std::optional<double> cell_magnitude(std::string_view cell);

// As cell_number, and 50% is a half.
inline std::optional<Rational> cell_share(std::string_view cell) {
  return with_percent(cell, [](std::string_view text) { return cell_number(text); });
}

// A face or a bin of faces: 3, 10+, >=10, 10 or more, <3, 3-5, 3..5.
std::optional<std::pair<Value, Value>> cell_faces(std::string_view cell);

// The items of "[3, 4]", "3 4" or "3-1".
std::vector<std::string> cell_items(std::string_view cell);
// Whether it starts with a number and has no letters, as "4", "[1 4 4]" and "1:5" do, and is no
// date with a year.
bool is_numeric(std::string_view cell);
bool is_date(std::string_view cell);
// "P" for Markdown's **P**, _P_ and `P`.
std::string_view without_emphasis(std::string_view cell);
// Without the bullet or the number of an item in a list.
std::string_view without_marker(std::string_view line);
// "5" for "5 times", "5x" and "5 (8%)".
std::string_view without_unit(std::string_view cell);
bool is_count_word(std::string_view word);

// A word such as 2d6, d20, d% or 4dF. Its parts are views of the text.
struct DiceWord {
  std::string_view count;
  std::string_view sides;
};
std::optional<DiceWord> find_dice(std::string_view text);

// Whether the cell is empty, or says that there is nothing, as NA does.
bool is_missing(std::string_view cell);

}  // namespace kybos::table
