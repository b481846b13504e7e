#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/arithmetic.hpp"
#include "kybos/report.hpp"
#include "program/result_type.hpp"
#include "report/numerals.hpp"

// Puts a row of a table together from values of any type.
namespace kybos::reports {

using Cells = std::vector<Cell>;

template <typename T>
Cell to_cell(T value) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>)
    return to_integer(value);
  else
    return Cell(std::move(value));
}

inline Cell to_cell(const Rational& value) { return ways_of(value); }

inline Cell to_cell(const Bounded& number) {
  return number.is_exact() ? to_cell(number.value) : Cell(approximate(number));
}

// An outcome as it is: a whole number, a decimal or a label.
inline Cell outcome_cell(const Scalar& outcome) {
  const auto* number = std::get_if<Rational>(&outcome);
  if (number == nullptr) return std::get<std::string>(outcome);
  return number->get_den() == 1 ? Cell(number->get_num()) : Cell(Decimal{*number});
}

// The outcome that has this code.
inline Cell outcome_cell(const program::ResultType& type, Value code) {
  if (type.kind() == ResultKind::number) return to_cell(code);
  std::vector<Scalar> parts = type.read(code);
  return parts.size() == 1 ? outcome_cell(parts[0]) : Cell(Tuple{std::move(parts)});
}

// The text of a cell that is written as text, and not as a number.
inline std::optional<std::string> text_in(const Cell& cell) {
  if (const auto* tuple = std::get_if<Tuple>(&cell)) return program::text_of(tuple->parts);
  const auto* text = std::get_if<std::string>(&cell);
  return text != nullptr ? std::optional(*text) : std::nullopt;
}

// The cell of a verdict that the bounds do not settle.
inline constexpr const char* undecided = "undecided";

// A number of ways that may be off by a chance. It is not reduced, since that can be dear.
inline Cell to_cell(Ways ways, const Rational& error) {
  if (error == 0) return ways;
  return Approximate{ratio(ways.count, ways.total), to_double(error)};
}

template <typename T>
Cell to_cell(std::optional<T> value) {
  return value ? to_cell(std::move(*value)) : Cell();
}

template <typename T>
void add_cells(Cells& row, T&& value) {
  if constexpr (std::is_same_v<std::remove_cvref_t<T>, Cells>) {
    Cells more = std::forward<T>(value);
    row.insert(row.end(), std::move_iterator(more.begin()), std::move_iterator(more.end()));
  } else {
    row.push_back(to_cell(std::forward<T>(value)));
  }
}

// A cell for each value. An empty optional gives an empty cell, and Cells are spliced in.
template <typename... T>
Cells cells(T&&... values) {
  Cells row;
  row.reserve(sizeof...(T));
  (add_cells(row, std::forward<T>(values)), ...);
  return row;
}

// The value, or an empty cell where it does not apply.
template <typename T>
Cell cell_if(bool applies, T&& value) {
  return applies ? to_cell(std::forward<T>(value)) : Cell();
}

}  // namespace kybos::reports
