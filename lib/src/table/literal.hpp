#pragma once

#include <string>
#include <vector>

#include "table/table_reader.hpp"

// Lists and dicts, in JSON or in the brackets of Python, NumPy, R, MATLAB and Mathematica.
namespace kybos::table {

struct Literal {
  std::string key{};   // In a dict
  std::string text{};  // Of a number or a string
  char bracket = 0;    // The one that opens a list or a dict
  std::size_t line = 0;
  std::size_t row = 0;  // It changes with each line and each semicolon
  bool is_quoted = false;
  std::vector<Literal> items{};

  [[nodiscard]] bool is_container() const { return bracket != 0; }
};

// Whether a comment starts here, or the fence around text that was pasted from Markdown.
inline bool starts_remark(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//") || text.starts_with("```");
}

// Everything in the text that the reader holds, as the items of one list.
Literal parse_literals(const TableReader& reader);

// What the brackets say about the rows that they hold.
enum class Brackets {
  none,
  list,     // All cells belong to one list
  lists,    // Each row is a list
  dict,     // Each row is a key and its values
  records,  // The first row holds the keys of the others
};

// If the reader's text is nothing but lists or dicts, this gives their rows. If it holds several
// tables, `path` has the keys that lead to one, as in "players.0.rolls".
Brackets read_brackets(TableReader& reader, const std::string& path, const Limits& limits,
                       std::vector<Row>& rows);

// In literal_code.cpp, which knows what R, Python and JavaScript put around a literal.
inline constexpr std::string_view keywords = " const let var export ";
// Whether all that stands outside brackets introduces them, as "const A =" and "array" do.
bool is_bracketed(std::string_view text);
// What a call such as c(1, 2) or array([1, 2], dtype=int) stands for.
Literal value_of_call(std::string_view name, Literal arguments, const TableReader& reader);

}  // namespace kybos::table
