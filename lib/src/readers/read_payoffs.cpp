#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "readers/readers.hpp"
#include "table/brackets.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

// Which of "." and "," the file shows to be its decimal mark, by using it where a thousands
// separator could not stand.
bool shows_decimal_mark(const std::vector<Row>& rows, char mark) {
  return std::ranges::any_of(rows, [&](const Row& row) {
    return std::ranges::any_of(row.cells, [&](const std::string& cell) {
      const auto last = cell.find_last_of(".,");
      return last != std::string::npos && cell[last] == mark &&
             std::ranges::count(cell, mark) == 1 && !may_be_grouped(cell) && is_number(cell);
    });
  });
}

void check_unique(const TableReader& reader, const std::vector<std::string>& names) {
  std::set<std::string> seen;
  for (const std::string& name : names) {
    if (!seen.insert(name).second)
      fail("{}: two choices of one player are named {}.", reader.name(), quote(name));
  }
}

bool is_payoff(std::string_view cell) { return is_number(trim(cell.substr(0, cell.find('%')))); }

// Takes the header off the rows, if there is one, and returns it.
Row take_header(std::vector<Row>& rows) {
  const Row& first = rows.front();
  const bool has_header =
      rows.size() > 1 && (first[0].empty() || std::ranges::none_of(first.cells, is_payoff));
  if (!has_header) return {};
  Row header = first;
  rows.erase(rows.begin());
  return header;
}

}  // namespace

Reading<Payoffs> read_payoffs(const InputFile& file, const Limits& limits) {
  TableReader reader(file);
  std::vector<Row> rows = reader.rest(limits);
  remove_brackets(rows);
  if (rows.empty()) fail("{} holds no payoffs.", reader.name());
  Reading<Payoffs> reading;
  remove_margins(rows, reading.understood);
  if (const Row& last = rows.back(); std::ranges::count(last.raw, '(') > 1 &&
                                     last.raw.find_last_not_of("]},; ") == last.raw.rfind(')'))
    reader.fail_at(last.line,
                   "the game is zero-sum, so give only the row player's payoff in each cell, "
                   "without brackets.");
  const Row header = take_header(rows);
  if (rows.size() > 1 && is_summary(rows.back())) {
    reading.understood.push_back(fmt::format("Line {} is a summary ({}), not a choice.",
                                             rows.back().line, quote(rows.back().lead())));
    rows.pop_back();
  }
  const bool named_rows =
      (!header.cells.empty() && header[0].empty()) ||
      std::ranges::none_of(rows, [](const Row& row) { return is_payoff(row[0]); });
  const std::size_t skip = named_rows ? 1 : 0;
  const std::size_t width = rows[0].cells.size();
  if (width == skip)
    reader.fail_at(rows[0].line,
                   fmt::format("{} is not a payoff. Write integers, decimals or fractions.",
                               quote(rows[0][0])));
  if (!header.cells.empty() && header.cells.size() != width &&
      header.cells.size() != width - skip) {
    reader.fail_at(rows[0].line, fmt::format("this row has {}, but the header has {}.",
                                             counted(width, "cell"), header.cells.size()));
  }

  const bool points = shows_decimal_mark(rows, '.');
  const bool commas = shows_decimal_mark(rows, ',');
  const auto payoff_at = [&](const Row& row, std::size_t column) {
    const bool percent = row[column].ends_with('%');
    const std::string_view cell =
        trim(row[column].substr(0, row[column].size() - (percent ? 1 : 0)));
    const bool comma = cell.find(',') != std::string_view::npos;
    if (may_be_grouped(cell) && comma && !points && !commas) {
      reader.fail_at(row.line, fmt::format("{} could have a decimal comma or a thousands "
                                           "separator. Write it with a decimal point or none.",
                                           quote(cell)));
    }
    const auto number = cell_number(cell, comma ? !commas : commas && !points);
    if (!number)
      reader.fail_at(
          row.line,
          fmt::format("{} in column {} is not a payoff. Write integers, decimals or fractions.{}",
                      quote(cell), column + 1,
                      &row == rows.data() && column == 0
                          ? " A header of numbers needs an empty first cell."
                          : ""));
    return percent ? Rational(*number / 100) : *number;
  };
  Payoffs& payoffs = reading.content;
  for (const Row& row : rows) {
    if (row.cells.size() != width) {
      reader.fail_at(row.line, fmt::format("this row has {}, but line {} has {}.",
                                           counted(row.cells.size() - skip, "payoff"), rows[0].line,
                                           width - skip));
    }
    payoffs.rows.push_back(named_rows && !row[0].empty() ? row.cells[0]
                                                         : std::to_string(payoffs.rows.size() + 1));
  }
  payoffs.matrix.resize(std::ssize(rows), Eigen::Index(width - skip));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = skip; j < width; ++j)
      payoffs.matrix(Eigen::Index(i), Eigen::Index(j - skip)) = payoff_at(rows[i], j);
  }
  for (std::size_t j = skip; j < width; ++j) {
    const std::string_view name =
        header.cells.empty() ? "" : header[j + header.cells.size() - width];
    payoffs.columns.push_back(name.empty() ? std::to_string(j - skip + 1) : std::string(name));
  }
  check_unique(reader, payoffs.rows);
  check_unique(reader, payoffs.columns);
  reading.understood.insert(
      reading.understood.begin(),
      fmt::format("Read a {} by {} game from {}. The row player gains the payoffs.", rows.size(),
                  width - skip, reader.name()));
  return reading;
}

}  // namespace kybos::readers

namespace kybos {

Reading<Payoffs> read_payoffs(const std::filesystem::path& path, const Limits& limits) {
  return readers::read_payoffs(InputFile(path), limits);
}

}  // namespace kybos
