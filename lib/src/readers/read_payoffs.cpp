#include "base/arithmetic.hpp"
#include "readers/game_formats.hpp"
#include "readers/readers.hpp"

namespace kybos::readers {
namespace {

bool is_extreme(std::string_view label) {
  return is_among(lower(label), " min max minimum maximum minima maxima maximin minimax ");
}

// The column that names the rows, if there is one. It may follow one that numbers them.
const Column* names_in(const Grid& grid) {
  const Column& first = grid.columns[0];
  const bool unnamed = grid.is_headed() &&
                       (first.header.empty() || first.header == "#" || first.role == Role::index);
  if (unnamed && first.is_numeric() && grid.columns.size() > 2 && grid.columns[1].numbers.empty())
    return &grid.columns[1];
  // Choices may be numbers, as under "Strategy,B1,B2" or "fingers,1,2".
  const bool heads_choices =
      first.names_dice() || count_up(numbers_in(grid.header)) ||
      first.header.find_first_of("/\\") != std::string::npos ||
      is_among(lower(first.header), " strategy strategies choice action option ");
  return first.numbers.empty() || unnamed || (heads_choices && !is_number(first.header)) ? &first
                                                                                         : nullptr;
}

// Those after the names, but for totals and remarks at the end.
Columns payoff_columns(const Sheet& sheet, const Grid& grid, const Column* names) {
  if (sheet.settings.contains("column")) return sheet.columns_named(grid, "column");
  Columns columns;
  for (const Column& column :
       std::span(grid.columns).subspan(names == nullptr ? 0 : names->place + 1))
    columns.push_back(&column);
  const auto is_aside = [&](const Column* column) {
    return column->has_role({Role::total, Role::mean, Role::note}) ||
           (column->numbers.empty() && !column->header.empty());
  };
  while (columns.size() > 1 && is_aside(columns.back())) columns.pop_back();
  return columns;
}

Payoffs read_matrix(Sheet& sheet, const Grid& grid) {
  const TableReader& reader = sheet.reader;
  sheet.account_for_rows();
  if (grid.height() == 0) fail("{} holds no payoffs.", reader.name());
  const Column* names = names_in(grid);
  const Columns columns = payoff_columns(sheet, grid, names);
  if (columns.empty())
    reader.fail_at(grid.rows[0].line, "{} is not a payoff. Write integers, decimals or fractions.",
                   quote(grid.rows[0][0]));
  const Row& first = grid.rows[0];
  // Textbooks put the best and the worst of each choice around a matrix.
  if (const Row& last = grid.rows.back();
      is_extreme(last[0]) && !is_extreme(first[0]) && !sheet.settings.contains("lines"))
    throw Doubt(last.line, "this row may be no choice",
                {given("lines", fmt::format("1..{}", last.line - 1)), from_line(1)});
  for (const Row& row : grid.rows) {
    if (row.cells.size() != first.cells.size() &&
        std::min(row.cells.size(), first.cells.size()) <= columns.back()->place)
      reader.fail_at(row.line, "this row has {}, but line {} has {}.",
                     counted(row.cells.size(), "cell"), first.line, first.cells.size());
  }
  // A choice may be called Average, and a column with no header or a sum may be none.
  sheet.doubt_columns(columns, those(grid.filled, [&](const Column& column) {
                        return column.is_numeric() && column.place > 0 && grid.is_headed() &&
                               column.proof != Proof::sum &&
                               (column.role == Role::mean || column.header.empty() ||
                                (&column == columns.back() && is_extreme(column.header)) ||
                                (!column.terms.empty() && grid.height() > 2));
                      }));
  sheet.account_for_columns(grid, columns,
                            {names, names == nullptr ? nullptr : grid.columns.data()});
  const std::span telling = sheet.is_workbook ? std::span<const Row>() : grid.rows;
  const char separator = decimal_mark_of(sheet, telling) == "point" ? ',' : '.';
  Payoffs payoffs{RationalMatrix(std::ssize(grid.rows), std::ssize(columns))};
  for (const Column* column : columns) payoffs.columns.push_back(column->header);
  for (const Row& row : grid.rows) {
    for (Eigen::Index j = 0; j < payoffs.matrix.cols(); ++j) {
      const std::string_view cell = row[columns[j]->place];
      const auto number = with_percent(cell, [&](std::string_view text) {
        return cell_number(text, text.find(separator) != std::string_view::npos);
      });
      if (!number)
        reader.fail_at(row.line,
                       "{} in column {} is not a payoff. Write integers, decimals or fractions.{}",
                       quote(cell), sheet.margin + columns[j]->place + 1,
                       cell.find(',') != std::string_view::npos
                           ? " Both players' payoffs go in brackets, as (1, -1)."
                           : "");
      payoffs.matrix(std::ssize(payoffs.rows), j) = *number;
    }
    payoffs.rows.emplace_back(names == nullptr ? "" : row[names->place]);
  }
  return payoffs;
}

// A line that counts up is a header of column numbers, or a coincidence. In "1,2,3", "4,5,6" and
// "3,1,2" the rows are all of one make.
Answer answer_of_header(const Sheet& sheet) {
  const std::vector<Row>& rows = sheet.rows;
  const Row& first = rows[0];
  const auto is_payoff = [](const std::string& cell) { return cell_share(cell).has_value(); };
  const Numbers numbers = numbers_in(first);
  const auto is_alike = [&](const Row& row) {
    const Numbers below = numbers_in(row);
    return (are_consecutive(below) && below[0] > numbers.back()) ||
           (below.size() > 2 && std::ranges::is_permutation(below, numbers));
  };
  if (rows.size() < 2 || sheet.brackets == Brackets::dict) return {refused, "No line is a header"};
  if (first[0].empty() || std::ranges::none_of(first.cells, is_payoff) ||
      (!is_payoff(first.cells[0]) && (sheet.top == Top::labelled || is_payoff(rows[1].cells[0]) ||
                                      first[0].find_first_of("/\\") != std::string_view::npos)))
    return {declared, fmt::format("Line {} names the columns", first.line)};
  if (numbers.size() > 1 && count_up(numbers) && sheet.brackets == Brackets::none &&
      rows.size() > 2 && !std::all_of(rows.begin() + 1, rows.end(), is_alike))
    return {possible, fmt::format("Line {} counts up, as the numbers of columns do", first.line)};
  return {refused, fmt::format("Line {} holds payoffs", first.line)};
}

// Choices without names get their numbers.
void complete_names(std::vector<std::string>& names, Eigen::Index size, const Sheet& sheet) {
  names.resize(size);
  std::set<std::string> seen;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) names[i] = std::to_string(i + 1);
    if (!seen.insert(names[i]).second)
      fail("{}: two choices of one player are named {}.", sheet.reader.name(), quote(names[i]));
  }
}

std::string read_game(Sheet& sheet, const Limits& limits, Payoffs& payoffs) {
  const std::string& source = sheet.reader.name();
  std::string shape = "a game of Gambit's";
  if (is_gambit(sheet.reader.ahead())) {
    payoffs = read_gambit(sheet, limits);
  } else {
    sheet.read_lines();
    if (sheet.rows.empty()) fail("{} holds no payoffs.", source);
    const Answer paired = answer_of_paired(sheet);
    shape = read_best(
        sheet,
        {{"both players' payoffs in each cell", {}, paired, [&] { payoffs = read_paired(sheet); }},
         {"a matrix under a header", given("first_line", "header"),
          paired.standing == declared ? Answer{refused, paired.reason} : answer_of_header(sheet),
          [&] { payoffs = read_matrix(sheet, sheet.grid(true)); }},
         {"a matrix",
          given("first_line", "payoffs"),
          {possible, "Every line could be a row of payoffs"},
          [&] { payoffs = read_matrix(sheet, sheet.grid(false)); }},
         {"sizes and then payoffs, as in lrs", given("first_line", "sizes"), answer_of_sized(sheet),
          [&] { payoffs = read_sized(sheet); }}});
  }
  complete_names(payoffs.rows, payoffs.matrix.rows(), sheet);
  complete_names(payoffs.columns, payoffs.matrix.cols(), sheet);
  const std::string size = fmt::format("{} by {}", payoffs.rows.size(), payoffs.columns.size());
  sheet.understood.insert(
      sheet.understood.begin(),
      fmt::format("Read a {} game from {}. The row player gains the payoffs.", size, source));
  std::vector<std::string> first;
  for (const Rational& payoff : payoffs.matrix.row(0)) first.push_back(payoff.get_str());
  return fmt::format("{}, {}. The first row is {}", shape, size, first_of(first, 6));
}

}  // namespace

Reading<Payoffs> read_payoffs(const InputFile& file, const Limits& limits,
                              const PayoffOptions& options) {
  const Settings settings{{"first_line", word_for(options.first_line, "payoffs|header|sizes")},
                          {"decimal_mark", word_for(options.decimal_mark, "point|comma")},
                          {"column", options.columns}};
  Reading<Payoffs> reading;
  reading.understood =
      read_or_ask(file, options.file, settings, limits, options.explain,
                  [&](Sheet& sheet) { return read_game(sheet, limits, reading.content); });
  return reading;
}

}  // namespace kybos::readers

namespace kybos {

Reading<Payoffs> read_payoffs(const std::filesystem::path& path, const Limits& limits,
                              const PayoffOptions& options) {
  return readers::spelled(readers::read_payoffs(InputFile(path), limits, options));
}

}  // namespace kybos
