#include <set>

#include "base/arithmetic.hpp"
#include "readers/game_formats.hpp"
#include "readers/readers.hpp"

namespace kybos::readers {
namespace {

// Whether the file shows "." or "," to be its decimal mark, by using it where a thousands separator
// could not stand.
bool shows_decimal_mark(std::span<const Row> rows, char mark) {
  return std::ranges::any_of(rows, [&](const Row& row) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      const auto last = cell.find_last_of(".,");
      return last != std::string::npos && cell[last] == mark &&
             std::ranges::count(cell, mark) == 1 && !may_be_grouped(cell) && is_number(cell);
    });
  });
}

// The first column, if it names the rows, and the one after it, if that only numbers them.
std::size_t columns_of_names(const Grid& grid) {
  const auto has_names = [&](const Column& column) { return column.numbers.list.empty(); };
  const Column& first = grid.columns[0];
  const bool numbers_rows =
      grid.is_headed() &&
      (first.header.empty() || (first.numbers.count_up() &&
                                (first.role == Role::index || numbers_in(grid.header).count_up()) &&
                                !is_number(first.header)));
  if (numbers_rows && first.is_numeric() && grid.columns.size() > 2 && has_names(grid.columns[1]))
    return 2;
  return numbers_rows || has_names(first) ? 1 : 0;
}

Payoffs read_matrix(Sheet& sheet, const Grid& grid) {
  const TableReader& reader = sheet.reader;
  std::span<const Row> rows = grid.rows;
  if (grid.height == 0) fail("{} holds no payoffs.", reader.name());
  for (const Row& row : grid.summaries) sheet.note_summary(row, "a choice");
  const std::size_t skip = columns_of_names(grid);
  Columns columns;
  for (const Column& column : std::span(grid.columns).subspan(skip)) {
    const bool remark = column.numbers.list.empty() && !column.header.empty() &&
                        column.place + 1 == grid.columns.size() && column.place > skip;
    if (!remark && (column.place < rows[0].cells.size() || column.place < grid.header.cells.size()))
      columns.push_back(&column);
  }
  if (columns.empty())
    reader.fail_at(rows[0].line, "{} is not a payoff. Write integers, decimals or fractions.",
                   quote(rows[0][0]));
  const std::size_t width = std::max(columns.back()->place + 1, grid.header.cells.size());
  // A header may leave out the corner.
  const std::size_t shift = skip == 1 && grid.header.cells.size() + 1 == width ? 1 : 0;
  if (grid.is_headed() && grid.header.cells.size() + shift != width)
    reader.fail_at(rows[0].line, "this row has {}, but the header has {}.", counted(width, "cell"),
                   grid.header.cells.size());

  const bool points = shows_decimal_mark(rows, '.');
  const bool commas = shows_decimal_mark(rows, ',');
  const auto number_in = [&](std::string_view cell) {
    return cell_number(cell,
                       cell.find(',') != std::string_view::npos ? !commas : commas && !points);
  };
  Payoffs payoffs;
  for (const Row& row : rows) {
    if (row.cells.size() > width || row.cells.size() <= columns.back()->place)
      reader.fail_at(row.line, "this row has {}, but line {} has {}.",
                     counted(row.cells.size() - std::min(skip, row.cells.size()), "payoff"),
                     grid.is_headed() ? grid.header.line : rows[0].line, columns.size());
    payoffs.rows.emplace_back(skip > 0 ? row[skip - 1] : "");
  }
  payoffs.matrix.resize(std::ssize(rows), std::ssize(columns));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j) {
      const std::string_view cell = rows[i][columns[j]->place];
      if (may_be_grouped(cell) && cell.find(',') != std::string_view::npos && !points && !commas)
        reader.fail_at(rows[i].line,
                       "{} could have a decimal comma or a thousands separator. Write it with a "
                       "decimal point or none.",
                       quote(cell));
      const auto number = with_percent(cell, number_in);
      if (!number)
        reader.fail_at(rows[i].line,
                       "{} in column {} is not a payoff. Write integers, decimals or fractions.",
                       quote(cell), columns[j]->place + 1);
      payoffs.matrix(Eigen::Index(i), Eigen::Index(j)) = *number;
    }
  }
  for (const Column* column : columns)
    payoffs.columns.emplace_back(grid.header[column->place - shift]);
  if (skip > 0) columns.push_back(&grid.columns[skip - 1]);
  sheet.note_unused(grid, columns);
  return payoffs;
}

// With a header, and without. A line that counts up is a header of column numbers, or a
// coincidence.
std::pair<Answer, Answer> answers_of_matrix(Sheet& sheet) {
  const std::span<const Row> rows = std::span(sheet.lines).subspan(sheet.titles);
  const Row& first = rows[0];
  const auto is_payoff = [](const std::string& cell) { return cell_share(cell).has_value(); };
  const bool worded = rows.size() > 1 && sheet.brackets != Brackets::dict &&
                      (first[0].empty() || std::ranges::none_of(first.cells, is_payoff));
  const bool numbered = (sheet.top == Top::numbers || sheet.top == Top::labelled) &&
                        numbers_in(first).count_up() && rows.size() > 2 &&
                        sheet.brackets == Brackets::none;
  const bool cornered = numbered && !is_payoff(first.cells[0]) &&
                        (sheet.top == Top::labelled || is_payoff(rows[1].cells[0]) ||
                         first[0].find_first_of("/\\") != std::string_view::npos);
  if (worded || cornered)
    return {answer<declared>("Line {} names the columns", first.line),
            answer<refused>("Line {} does not hold payoffs", first.line)};
  Answer plain = answer<possible>("Every line could be a row of payoffs");
  const auto uneven = std::ranges::find_if(sheet.grid(false).rows, [&](const Row& row) {
    return row.cells.size() != first.cells.size();
  });
  if (uneven != sheet.grid(false).rows.end())
    plain = {refused,
             fmt::format("This row has {}, but line {} has {}",
                         counted(uneven->cells.size(), "cell"), first.line, first.cells.size()),
             uneven->line};
  return {numbered ? answer<possible>("Line {} counts up, as the numbers of columns do", first.line)
                   : answer<refused>("Line {} holds payoffs", first.line),
          plain};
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

}  // namespace

Reading<Payoffs> read_payoffs(const InputFile& file, const Limits& limits,
                              const PayoffOptions& options) {
  TableReader text(file);
  const bool gambit = is_gambit(text.ahead());
  Sheet sheet(std::move(text), limits, {.is_table = !gambit});
  if (!gambit && sheet.lines.empty()) fail("{} holds no payoffs.", sheet.reader.name());
  constexpr std::array first_lines{"payoffs", "header", "sizes"};
  const auto option = [&](FirstLine line) {
    return mention("first_line", first_lines.at(std::size_t(line)));
  };
  Payoffs payoffs;
  std::vector<Candidate> candidates{{"a game of Gambit's", "",
                                     gambit ? answer<declared>("It starts as one")
                                            : answer<refused>("It does not start with NFG"),
                                     [&] { payoffs = read_gambit(sheet, limits); }}};
  if (!gambit) {
    const auto [headed, plain] = answers_of_matrix(sheet);
    const Answer paired = answer_of_paired(sheet);
    const Answer of_pairs = answer<refused>("Its cells are pairs");
    candidates.insert(
        candidates.end(),
        {{"both players' payoffs in each cell", "", paired, [&] { payoffs = read_paired(sheet); }},
         {"a matrix under a header", option(FirstLine::header),
          paired.standing == declared ? of_pairs : headed,
          [&] { payoffs = read_matrix(sheet, sheet.grid(true)); }},
         {"a matrix", option(FirstLine::payoffs), plain,
          [&] { payoffs = read_matrix(sheet, sheet.grid(false)); }},
         {"a line of sizes above the payoffs, as in lrs", option(FirstLine::sizes),
          answer_of_sized(sheet), [&] { payoffs = read_sized(sheet); }}});
  }
  read_survivor(sheet, candidates, options.first_line ? option(*options.first_line) : "",
                options.explain);
  complete_names(payoffs.rows, payoffs.matrix.rows(), sheet);
  complete_names(payoffs.columns, payoffs.matrix.cols(), sheet);
  sheet.understood.insert(
      sheet.understood.begin(),
      fmt::format("Read a {} by {} game from {}. The row player gains the payoffs.",
                  payoffs.rows.size(), payoffs.columns.size(), sheet.reader.name()));
  return {std::move(payoffs), std::move(sheet.understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<Payoffs> read_payoffs(const std::filesystem::path& path, const Limits& limits) {
  return read_payoffs(path, limits, {});
}

Reading<Payoffs> read_payoffs(const std::filesystem::path& path, const Limits& limits,
                              const PayoffOptions& options) {
  return readers::spelled(readers::read_payoffs(InputFile(path), limits, options));
}

}  // namespace kybos
