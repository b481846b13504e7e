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

// The column that names the rows, if there is one. It may follow one that numbers them.
const Column* names_in(const Grid& grid) {
  const Column& first = grid.columns[0];
  const auto has_names = [](const Column& column) { return column.numbers.list.empty(); };
  if (first.numbers_rows && first.is_numeric() && grid.columns.size() > 2 &&
      has_names(grid.columns[1]))
    return &grid.columns[1];
  // Choices may be numbers, as under "Strategy,B1,B2" or "fingers,1,2".
  const bool heads_choices =
      first.numbers_rows || first.names_dice() || numbers_in(grid.header).count_up() ||
      first.header.find_first_of("/\\") != std::string::npos ||
      is_among(lower(first.header), " strategy strategies choice action option ");
  const bool numbered = first.numbers.count_up() && !is_number(first.header) && heads_choices;
  return has_names(first) || numbered || (grid.is_headed() && first.header.empty()) ? &first
                                                                                    : nullptr;
}

// Those after the names, as far as the header or the first row goes, but for totals and remarks.
Columns payoff_columns(const Grid& grid, const Column* names) {
  const std::size_t width =
      std::min(std::max(grid.header.cells.size(), grid.rows[0].cells.size()), grid.columns.size());
  Columns columns;
  for (std::size_t place = names == nullptr ? 0 : names->place + 1; place < width; ++place)
    columns.push_back(&grid.columns[place]);
  const auto is_aside = [](const Column* column) {
    return column->role == Role::total || (column->numbers.list.empty() && !column->header.empty());
  };
  while (columns.size() > 1 && is_aside(columns.back())) columns.pop_back();
  return columns;
}

RationalMatrix matrix_in(const TableReader& reader, std::span<const Row> rows,
                         const Columns& columns) {
  const bool points = shows_decimal_mark(rows, '.');
  const bool commas = shows_decimal_mark(rows, ',');
  const auto payoff_in = [&](const Row& row, std::size_t place) {
    const std::string_view cell = row[place];
    const bool comma = cell.find(',') != std::string_view::npos;
    if (may_be_grouped(cell) && comma && !points && !commas)
      reader.fail_at(row.line,
                     "{} could have a decimal comma or a thousands separator. Write it with a "
                     "decimal point or none.",
                     quote(cell));
    const auto number = with_percent(cell, [&](std::string_view text) {
      return cell_number(text, comma ? !commas : commas && !points);
    });
    if (!number)
      reader.fail_at(row.line,
                     "{} in column {} is not a payoff. Write integers, decimals or fractions.{}",
                     quote(cell), place + 1,
                     comma ? " Both players' payoffs go in brackets, as (1, -1)." : "");
    return *number;
  };
  RationalMatrix matrix(std::ssize(rows), std::ssize(columns));
  for (Eigen::Index i = 0; i < matrix.rows(); ++i) {
    for (Eigen::Index j = 0; j < matrix.cols(); ++j)
      matrix(i, j) = payoff_in(rows[i], columns[j]->place);
  }
  return matrix;
}

Payoffs read_matrix(Sheet& sheet, const Grid& grid) {
  const TableReader& reader = sheet.reader;
  if (grid.height == 0) fail("{} holds no payoffs.", reader.name());
  const Column* names = names_in(grid);
  Columns columns = payoff_columns(grid, names);
  const Row& first = grid.is_headed() ? grid.header : grid.rows[0];
  if (columns.empty())
    reader.fail_at(grid.rows[0].line, "{} is not a payoff. Write integers, decimals or fractions.",
                   quote(grid.rows[0][0]));
  const std::size_t skip = columns[0]->place;
  const std::size_t end = skip + columns.size();
  // A header may leave out the corner.
  const std::size_t shift = skip == 1 && first.cells.size() + 1 == end ? 1 : 0;
  Payoffs payoffs;
  for (const Row& row : grid.rows) {
    if (row.cells.size() < end || row.cells.size() > first.cells.size() + shift)
      reader.fail_at(row.line, "this row has {}, but line {} has {}.",
                     counted(row.cells.size() - std::min(skip, row.cells.size()), "payoff"),
                     first.line, std::min(first.cells.size() + shift, end) - skip);
    payoffs.rows.emplace_back(names == nullptr ? "" : row[names->place]);
  }
  for (const Column* column : columns)
    payoffs.columns.emplace_back(grid.header[column->place - shift]);
  payoffs.matrix = matrix_in(reader, grid.rows, columns);
  for (const Row& row : grid.summaries) sheet.note_summary(row, "a choice");
  columns.push_back(names);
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
