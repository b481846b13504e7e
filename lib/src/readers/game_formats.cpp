#include "readers/game_formats.hpp"

#include "base/arithmetic.hpp"

namespace kybos::readers {
namespace {

struct Written {
  std::string text;
  std::size_t line;
};

// `payoff(player, row, column)` is as the file has it. Choices without names get numbers later.
template <typename Payoff>
Payoffs constant_sum(Sheet& sheet, std::size_t rows, std::size_t columns, Payoff payoff,
                     std::string_view advice = {}) {
  const auto number = [&](const Written& cell) {
    const auto value = cell_number(cell.text);
    if (!value)
      sheet.reader.fail_at(cell.line, "{} is not a payoff. Write integers, decimals or fractions.",
                           quote(cell.text));
    return *value;
  };
  Payoffs payoffs{RationalMatrix(rows, columns)};
  const Rational total = number(payoff(0, 0, 0)) + number(payoff(1, 0, 0));
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < columns; ++j) {
      const Rational& own = payoffs.matrix(Eigen::Index(i), Eigen::Index(j)) =
          number(payoff(0, i, j));
      if (const Rational sum = own + number(payoff(1, i, j)); sum != total)
        sheet.reader.fail_at(
            payoff(1, i, j).line,
            "the game is not constant-sum, and kybos solves no others. The payoffs add up to {} in "
            "row {}, column {}, but to {} in the first cell.{}",
            sum.get_str(), i + 1, j + 1, total.get_str(), advice);
    }
  }
  sheet.note("The two players' payoffs always add up to {}.", total.get_str());
  return payoffs;
}

// lrs takes its numbers on any lines, and reads no further than it needs, so remarks may follow.
std::vector<Written> numbers_of_lrs(const Sheet& sheet) {
  std::vector<Written> numbers;
  for (const Row& row : sheet.lines) {
    if (!is_number(row.lead())) continue;
    for (const std::string& cell : row.cells) numbers.push_back({cell, row.line});
  }
  return numbers;
}

// How many matrices of the sizes that the first two numbers give follow them: 1, 2, or else 0.
std::size_t matrices_in(const std::vector<Written>& numbers) {
  if (numbers.size() < 3 || cell_value(numbers[0].text) < 1 || cell_value(numbers[1].text) < 1)
    return 0;
  const double matrices = as_double(numbers.size() - 2) / as_double(*cell_value(numbers[0].text)) /
                          as_double(*cell_value(numbers[1].text));
  return matrices == 1 || matrices == 2 ? std::size_t(matrices) : 0;
}

// What stands in round brackets, in twos. `name` becomes what stands before the first.
std::vector<Written> pairs_in(const Row& row, std::string* name = nullptr) {
  std::vector<Written> payoffs;
  for (auto open = row.raw.find('('); open != std::string::npos; open = row.raw.find('(', open)) {
    const auto close = std::min(row.raw.find(')', open), row.raw.size());
    const std::string_view inside = std::string_view(row.raw).substr(open + 1, close - open - 1);
    const auto two = split(inside, inside.find(';') == std::string_view::npos ? ", " : ";");
    if (two.size() == 2 && is_number(two[0])) {
      if (name != nullptr && payoffs.empty())
        *name = join(split(row.raw.substr(0, open), " \t,;|\""), " ");
      payoffs.insert(payoffs.end(), {{two[0], row.line}, {two[1], row.line}});
    }
    open = close;
  }
  return payoffs;
}

}  // namespace

bool is_gambit(std::string_view text) {
  return trim(text).starts_with("NFG ") || trim(text).starts_with("EFG ");
}

// NFG 1 R "title" {players} {choices} "remark", and then the payoffs of each cell, or else
// {outcomes} and the number of each cell's. The first player's choice changes fastest.
Payoffs read_gambit(Sheet& sheet, const Limits& limits) {
  const TableReader& reader = sheet.reader;
  sheet.reader.hold_all(limits);
  const std::vector<Literal> items = parse_literals(reader).items;
  if (items[0].text == "EFG")
    reader.fail_at(
        1, "this is a game tree. Have Gambit convert it to a strategic game, an .nfg file.");
  if (items.size() < 7 || items[4].items.size() != 2 || items[5].items.size() != 2)
    reader.fail_at(
        1, R"(kybos solves games of two players, as in NFG 1 R "title" {{ "A" "B" }} {{ 2 3 }}.)");
  std::array<std::vector<std::string>, 2> names;
  std::array<double, 2> sizes{};
  for (std::size_t player = 0; player < 2; ++player) {
    const Literal& choices = items[5].items[player];
    std::map<std::string, int> uses;  // Gambit allows two choices of one name
    for (const Literal& choice : choices.items) {
      const int use = choice.text.empty() ? 1 : ++uses[choice.text];
      names.at(player).push_back(use == 1 ? choice.text : fmt::format("{} ({})", choice.text, use));
    }
    sizes.at(player) = as_double(cell_value(choices.text).value_or(std::ssize(choices.items)));
  }
  std::span cells = std::span(items).subspan(items[6].is_quoted ? 7 : 6);
  const Literal* outcomes = !cells.empty() && cells[0].is_container() ? cells.data() : nullptr;
  if (outcomes != nullptr) cells = cells.subspan(1);
  const double wanted = sizes[0] * sizes[1] * (outcomes == nullptr ? 2 : 1);
  if (sizes[0] < 1 || sizes[1] < 1 || as_double(cells.size()) != wanted)
    reader.fail_at(items.back().line,
                   "a {:g} by {:g} game needs {:g} numbers here, but there are {}.", sizes[0],
                   sizes[1], wanted, cells.size());
  const auto rows = std::size_t(sizes[0]);
  Payoffs payoffs = constant_sum(
      sheet, rows, std::size_t(sizes[1]), [&](std::size_t player, std::size_t i, std::size_t j) {
        const Literal& cell =
            cells[outcomes == nullptr ? 2 * (j * rows + i) + player : j * rows + i];
        const auto number = cell_value(cell.text);
        if (outcomes == nullptr || number == 0) return Written{cell.text, cell.line};
        if (!(number > 0 && number <= std::ssize(outcomes->items)) ||
            outcomes->items[*number - 1].items.size() != 3)
          reader.fail_at(cell.line,
                         "{} is not the number of an outcome with a name and two payoffs.",
                         quote(cell.text));
        const Literal& payoff = outcomes->items[*number - 1].items[1 + player];
        return Written{payoff.text, payoff.line};
      });
  return {std::move(payoffs.matrix), names[0], names[1]};
}

Answer answer_of_sized(const Sheet& sheet) {
  const std::vector<Written> numbers = numbers_of_lrs(sheet);
  const std::size_t matrices = sheet.brackets == Brackets::none ? matrices_in(numbers) : 0;
  if (matrices == 0)
    return {refused, "The numbers after its first two do not fill a game of those sizes"};
  const auto on_line = [&](std::size_t line) {
    return std::ranges::count(numbers, line, &Written::line);
  };
  const std::size_t line = numbers[0].line;
  const auto is_wide = [](const Row& row) {
    return is_number(row.lead()) && row.cells.size() != 2;
  };
  // A matrix of two columns could start with any two numbers.
  if (on_line(line) == 2 &&
      (std::ranges::any_of(sheet.lines, is_wide) || (matrices == 2 && numbers.size() > 6)))
    return {declared, "Its first line has the sizes of what follows"};
  const bool plausible = on_line(line) == 2 ? cell_value(numbers[0].text) > 1 && numbers.size() > 4
                                            : matrices == 2 || on_line(line) == std::ssize(numbers);
  return {plausible ? possible : refused,
          "Its first two numbers could be the sizes of what follows"};
}

Payoffs read_sized(Sheet& sheet) {
  const std::vector<Written> numbers = numbers_of_lrs(sheet);
  if (matrices_in(numbers) == 0)
    fail("{} does not start with the sizes of the payoffs that follow.", sheet.reader.name());
  const auto rows = std::size_t(*cell_value(numbers[0].text));
  const auto columns = std::size_t(*cell_value(numbers[1].text));
  return constant_sum(
      sheet, rows, columns,
      [&](std::size_t player, std::size_t i, std::size_t j) {
        const std::size_t place = 2 + (player * rows + i) * columns + j;
        if (place < numbers.size()) return numbers[place];
        const Written& own = numbers[2 + i * columns + j];
        return Written{Rational(-cell_number(own.text).value_or(0)).get_str(), own.line};
      },
      fmt::format(" If line {} holds payoffs and not sizes, give {}.", numbers[0].line,
                  mention("first_line", "payoffs")));
}

Answer answer_of_paired(const Sheet& sheet) {
  const bool paired = !pairs_in(sheet.lines.back()).empty();
  return {paired ? declared : refused,
          fmt::format("Its cells are {}pairs such as (1, -1)", paired ? "" : "not ")};
}

Payoffs read_paired(Sheet& sheet) {
  std::vector<std::vector<Written>> rows;
  std::vector<std::string> names;
  std::vector<std::string> header;
  for (const Row& row : sheet.lines) {
    std::string name;
    const std::vector<Written> pairs = pairs_in(row, &name);
    if (pairs.empty() && rows.empty()) {
      header = split(join(row.cells, "\n"), "\n");
      continue;
    }
    if (!rows.empty() && pairs.size() != rows[0].size())
      sheet.reader.fail_at(row.line, "this row has {}, but the first has {}.",
                           counted(pairs.size() / 2, "pair"), rows[0].size() / 2);
    rows.push_back(pairs);
    names.push_back(name);
  }
  const std::size_t columns = rows[0].size() / 2;
  if (header.size() == columns + 1) header.erase(header.begin());
  if (header.size() != columns) header.clear();
  const auto payoff = [&](std::size_t player, std::size_t i, std::size_t j) {
    return rows[i][2 * j + player];
  };
  return {constant_sum(sheet, rows.size(), columns, payoff).matrix, names, header};
}

}  // namespace kybos::readers
