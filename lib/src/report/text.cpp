// The readable view on a terminal.

#include <algorithm>
#include <cmath>
#include <ostream>

#include "base/arithmetic.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "kybos/render.hpp"
#include "report/cells.hpp"
#include "report/numerals.hpp"
#include "report/shown.hpp"
#include "report/told_apart.hpp"

namespace kybos::render {
namespace {

constexpr std::size_t line_width = 100;

std::string bar(double share, std::size_t longest) {
  static const std::vector<std::string> eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto length = static_cast<std::size_t>(std::lround(share * as_double(8 * longest)));
  std::string text;
  for (std::size_t i = 0; i < length / 8; ++i) text += "█";
  return text + eighths[length % 8];
}

void write_paragraph(std::ostream& out, const std::string& text) {
  std::size_t used = 0;
  for (const std::string& word : split(printable(text), " ")) {
    if (used > 0) out << (used + 1 + width(word) > line_width ? "\n  " : " ");
    used = (used + 1 + width(word) > line_width ? 1 : used) + 1 + width(word);
    out << word;
  }
  out << '\n';
}

// The header and the cells of one column, padded to one width.
std::vector<std::string> column_texts(const ShownTable& table, std::size_t column,
                                      const std::string& header) {
  const ColumnStyle style = table.styles[column];
  const auto bars = static_cast<std::size_t>(std::ranges::count(table.styles, ColumnStyle::bar));
  std::vector<std::string> texts{printable(header)};
  std::size_t percent_width = 0;
  for (const auto& row : table.rows) {
    const Cell& cell = row[column];
    texts.push_back(style == ColumnStyle::bar
                        ? bar(std::get<double>(cell), 30 / bars)
                        : shown(cell, style == ColumnStyle::chance ? ColumnStyle::percent : style));
    percent_width = std::max(percent_width, width(texts.back()));
  }
  for (std::size_t i = 0; style == ColumnStyle::chance && i < table.rows.size(); ++i) {
    const auto* ways = std::get_if<Ways>(&table.rows[i][column]);
    const std::string exact = ways != nullptr ? short_fraction(*ways) : "";
    if (!exact.empty())
      texts[i + 1].insert(0, exact + std::string(1 + percent_width - width(texts[i + 1]), ' '));
  }
  const std::size_t widest = width(std::ranges::max(texts, {}, width));
  const bool right = is_numeric(table, column) && style != ColumnStyle::bar;
  for (std::string& text : texts) text.insert(right ? 0 : text.size(), widest - width(text), ' ');
  return texts;
}

std::vector<std::string> lines_under(const std::vector<std::string>& headers,
                                     const ShownTable& table) {
  std::vector<std::string> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < headers.size(); ++column) {
    const auto texts = column_texts(table, column, headers[column]);
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += "  " + texts[i];
  }
  return lines;
}

std::vector<std::string> lines_with_cut_headers(const ShownTable& table, std::size_t most) {
  std::vector<std::string> headers = told_apart(table.columns, most);
  for (std::size_t column = 0; column < headers.size(); ++column) {
    if (!is_numeric(table, column)) headers[column] = table.columns[column];
  }
  return lines_under(headers, table);
}

// Long headers over numbers are cut as little as lets the table fit a line. One that cannot fit
// has them cut only so far that they are still easy to read.
std::vector<std::string> lines_of_table(const ShownTable& table) {
  constexpr std::size_t shortest = 16;
  constexpr std::size_t easy = 28;
  std::vector<std::string> lines = lines_under(table.columns, table);
  if (std::ranges::all_of(table.columns, [](auto& header) { return width(header) <= shortest; }))
    return lines;
  for (std::size_t most = 48; most >= shortest && width(lines[0]) > line_width; most -= 4)
    lines = lines_with_cut_headers(table, most);
  return width(lines[0]) > line_width ? lines_with_cut_headers(table, easy) : lines;
}

void write_table(std::ostream& out, const ShownTable& table, const Spelling& spelling) {
  if (!table.caption.empty()) write_paragraph(out, table.caption);
  for (const std::string& line : lines_of_table(table))
    out << line.substr(0, line.find_last_not_of(' ') + 1) << '\n';
  if (table.cut) out << "  ... and more rows, which " << spelling({"format", "csv"}) << " gives.\n";
}

ShownTable first_rows(const Table& table, std::size_t most_rows) {
  ShownTable result{"", table.columns, std::vector(table.columns.size(), ColumnStyle::plain)};
  table.fill([&](const std::vector<Cell>& row) {
    result.cut = result.rows.size() == most_rows;
    if (!result.cut) result.rows.push_back(row);
    return !result.cut;
  });
  return result;
}

}  // namespace

std::string shown(const Cell& cell, ColumnStyle style) {
  if (const auto text = reports::text_in(cell)) return shortened(*text, 120);
  if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "yes" : "no";
  if (const auto* whole = std::get_if<Integer>(&cell))
    return words_in(*whole) > 2 ? rounded(Ways{*whole, 1}) : whole->get_str();
  if (const auto* outcome = std::get_if<Decimal>(&cell)) return decimal_text(outcome->value);
  if (const auto* p = std::get_if<PValue>(&cell)) return rounded(*p);
  if (const auto* number = std::get_if<double>(&cell))
    return style == ColumnStyle::plain ? rounded(*number) : percent(*number);
  if (const auto* near = std::get_if<Approximate>(&cell))
    return style == ColumnStyle::plain ? rounded(*near) : percent(*near);
  const auto* ways = std::get_if<Ways>(&cell);
  if (ways == nullptr) return {};
  if (style == ColumnStyle::plain) return rounded(*ways);
  const std::string exact = style == ColumnStyle::chance ? short_fraction(*ways) : "";
  return exact.empty() ? percent(*ways) : exact + " = " + percent(*ways);
}

bool is_numeric(const ShownTable& table, std::size_t column) {
  return std::ranges::any_of(table.rows, [&](const auto& row) {
    return !reports::text_in(row[column]) && !std::holds_alternative<bool>(row[column]) &&
           row[column].index() != 0;
  });
}

void spell_view(View& view, const Spelling& spelling) {
  for (auto* sentences : {&view.lead, &view.findings}) {
    for (std::string& sentence : *sentences) sentence = spell(sentence, spelling);
  }
}

View view_of(const Report& report) {
  View view;
  if (!report.presentation) {
    for (const Table& table : report.tables) view.tables.push_back(first_rows(table, 200));
    return view;
  }
  view = report.presentation->view();
  const auto& understood = report.presentation->understood;
  view.lead.insert(view.lead.begin(), understood.begin(), understood.end());
  spell_view(view, report.presentation->spelling);
  return view;
}

void write_text(std::ostream& out, const Table& table, const Spelling& spelling) {
  write_table(out, first_rows(table, 100'000), spelling);
}

}  // namespace kybos::render

namespace kybos {

void write_text(std::ostream& out, const Report& report) {
  const View view = render::view_of(report);
  const Spelling spelling = report.presentation ? report.presentation->spelling : spell_for_cpp;
  const char* gap = "";
  for (const std::string& line : view.lead) render::write_paragraph(out, line);
  for (const std::string& line : view.listing) out << printable(line) << '\n';
  if (!view.lead.empty() || !view.listing.empty()) gap = "\n";
  for (const ShownTable& table : view.tables) {
    if (!table.rows.empty()) render::write_table(out << std::exchange(gap, "\n"), table, spelling);
  }
  if (!view.findings.empty()) out << gap;
  for (const std::string& line : view.findings) render::write_paragraph(out, line);
}

void write_text(std::ostream& out, const Table& table) {
  render::write_text(out, table, spell_for_cpp);
}

}  // namespace kybos
