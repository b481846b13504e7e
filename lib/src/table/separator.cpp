#include <algorithm>

#include "base/text.hpp"
#include "table/table_reader.hpp"

namespace kybos::table {
namespace {

// The first lines, with whatever is quoted replaced by one letter. So is the comma in R's [1,].
std::vector<std::string> outlines(std::string_view text, bool with_comments) {
  constexpr std::size_t most_lines = 200;
  std::vector<std::string> lines;
  std::string line;
  const auto end_line = [&] {
    const std::string_view content = trim(line);
    if (!content.empty() && (with_comments || !content.starts_with('#')) &&
        !content.starts_with("//"))
      lines.emplace_back(content);
    line.clear();
  };
  for (std::size_t i = 0; i < text.size() && lines.size() < most_lines; ++i) {
    const bool opens =
        text[i] == '"' &&
        (line.empty() || !(is_letter(line.back()) || is_digit(line.back())) || line.back() == 'Q');
    const auto close =
        opens && !line.starts_with('#') ? text.find('"', i + 1) : std::string_view::npos;
    if (close != std::string_view::npos) {
      line += 'Q';
      i = close;
    } else if (text[i] == '\n' || text[i] == '\r') {
      end_line();
    } else {
      const bool marks = text.substr(i, 2) == ",]" || (text[i] == ',' && line.ends_with('['));
      line += marks ? 'Q' : text[i];
    }
  }
  end_line();
  return lines;
}

// "3,0" is a whole number with a decimal comma.
bool is_whole_with_comma(std::string_view token) {
  const auto comma = token.find(',');
  return comma == std::string_view::npos ||
         (comma > 0 && is_digit(token[comma - 1]) && comma + 1 < token.size() &&
          token.find_first_not_of('0', comma + 1) == std::string_view::npos);
}

// A comma among the words of a title says nothing.
bool could_have_decimal_commas(const std::string& line) {
  const auto tokens = split(line, " \t");
  return std::ranges::all_of(tokens, [&](const std::string& token) {
    const bool word = &token != &tokens.back() && std::ranges::any_of(token, is_letter);
    return word || is_whole_with_comma(token);
  });
}

// "5 3 2" and "H T T" are several cells. "double six" is one.
bool has_spaced_cells(std::string_view line) {
  const auto tokens = split(line, " \t");
  return tokens.size() > 2 ||
         (tokens.size() == 2 && (is_digit(tokens[1].back()) || tokens[1].size() == 1 ||
                                 (tokens[0].ends_with(':') && is_digit(tokens[1][0]))));
}

}  // namespace

char guess_separator(std::string_view text) {
  std::vector<std::string> lines = outlines(text, false);
  if (lines.empty()) lines = outlines(text, true);
  const auto in_most = [&](auto has) {
    return 2 * std::ranges::count_if(lines, has) >= std::max<std::ptrdiff_t>(std::ssize(lines), 1);
  };
  const auto with = [](char c) {
    return [c](const std::string& line) { return line.find(c) != std::string::npos; };
  };
  const bool decimal_commas = std::ranges::all_of(lines, could_have_decimal_commas) &&
                              in_most([](const std::string& line) { return line.ends_with('0'); });
  if (in_most([](const std::string& line) { return line[0] == '|' && line.back() == '|'; }))
    return '|';
  for (const char c : {'\t', ';', ',', '|'}) {
    if (in_most(with(c)) && !(c == ',' && decimal_commas)) return c;
  }
  // Columns of very different lengths, or a few rolls under a long title.
  for (const char c : {'\t', ';', ','}) {
    const bool separates = std::ranges::any_of(lines, [&](const std::string& line) {
      const auto cells = split(line, std::string_view(&c, 1));
      const auto is_figure = [](const std::string& cell) {
        return is_digit(cell.back()) && cell.find(' ') == std::string::npos;
      };
      return with(c)(line) && !cells.empty() &&
             (is_figure(cells.back()) || (c != ',' && is_figure(cells[0])));
    });
    if (separates && !(c == ',' && decimal_commas)) return c;
  }
  if (in_most(has_spaced_cells)) return ' ';
  return decimal_commas ? '\n' : ',';
}

}  // namespace kybos::table
