#include "table/brackets.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"

namespace kybos::table {
namespace {

// Where the matrix starts: at once, or after "A =" or "array(".
std::optional<std::size_t> matrix_start(std::string_view line) {
  const auto start = line.find_first_of("[{");
  if (start == std::string_view::npos) return {};
  const std::string_view before = trim(line.substr(0, start));
  const auto is_wordy = [](char c) { return is_letter(c) && lower(c) != 'e'; };
  const bool introduced = before.empty() || before.ends_with('=') || before.ends_with('(');
  return introduced && std::ranges::none_of(line.substr(start), is_wordy) ? std::optional(start)
                                                                          : std::nullopt;
}

int depth_of(const std::vector<Row>& lines, std::size_t start) {
  int depth = 0;
  int deepest = 0;
  for (const Row& line : lines) {
    for (const char c : std::string_view(line.raw).substr(std::exchange(start, 0))) {
      if (c == '[' || c == '{' || c == '(') deepest = std::max(deepest, ++depth);
      if (c == ']' || c == '}' || c == ')') --depth;
    }
  }
  return deepest;
}

}  // namespace

void remove_brackets(std::vector<Row>& rows) {
  const auto start = rows.empty() ? std::nullopt : matrix_start(rows[0].raw);
  if (!start) return;
  const int depth = depth_of(rows, *start);
  if (depth > 2) return;
  const std::vector<Row> lines = std::exchange(rows, {});
  // Inner brackets end the rows if there are any, and otherwise semicolons and lines do.
  const char* ends = depth == 2 ? "]})" : "]});";
  Row row;
  for (const Row& line : lines) {
    const std::string text = line.raw + (depth == 2 && &line != &lines.back() ? "" : "]");
    for (std::size_t at = &line == lines.data() ? *start : 0; at < text.size();) {
      const std::size_t end = std::min(text.find_first_of(ends, at), text.size());
      if (row.cells.empty()) row.line = line.line;
      std::ranges::move(split(text.substr(at, end - at), "[{(,; \t"),
                        std::back_inserter(row.cells));
      if (end < text.size() && !row.cells.empty()) {
        row.raw = join(row.cells, ",");
        rows.push_back(std::exchange(row, {}));
      }
      at = end + 1;
    }
  }
}

}  // namespace kybos::table
