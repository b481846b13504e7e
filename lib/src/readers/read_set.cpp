#include <boost/algorithm/string/erase.hpp>

#include "readers/game_formats.hpp"
#include "readers/readers.hpp"
#include "readers/set_plan.hpp"
#include "values/faces.hpp"

namespace kybos::readers {
namespace {

// A spreadsheet that saves typed lines puts each piece in quotes. Markdown adds marks of its own.
std::string typed_text(const Row& row) {
  const bool quoted = row.raw.starts_with('"') && row[0].find(": ") != std::string_view::npos;
  return quoted ? join(row.cells, ", ")
                : boost::erase_all_copy(std::string(trim(without_marker(row.raw))), "**");
}

// Where the name ends in "Red: 1, 4, 4" or "Red = 2d6".
std::optional<std::size_t> typed_name_end(std::string_view line, char separator) {
  const auto mark = line.find_first_of(":=");
  if (mark == 0 || mark == std::string_view::npos || line.starts_with('"')) return {};
  const std::string_view name = trim(line.substr(0, mark));
  if (name.find(separator) != std::string_view::npos && separator != ' ') return {};
  // In "Red 1:5 4:1" the colon belongs to a weight.
  const bool weight = is_digit(line[mark - 1]) && mark + 1 < line.size() &&
                      is_digit(line[mark + 1]) &&
                      (name.find(' ') != std::string_view::npos || is_number(name));
  return weight ? std::nullopt : std::optional(mark);
}

WrittenDice typed_dice(Sheet& sheet) {
  WrittenDice dice;
  for (const Row& row : sheet.lines) {
    const std::string text = typed_text(row);
    const auto end = typed_name_end(text, sheet.reader.separator());
    const std::string faces(end ? trim(std::string_view(text).substr(*end + 1)) : "");
    const bool wordy = split(faces, " ").size() > 1
                           ? std::ranges::none_of(faces, is_digit) && !is_notation(faces)
                           : faces.empty();
    if (dice.empty() && wordy && &row != &sheet.lines.back() &&
        std::ranges::count_if(split(text, " ,;"), is_number) < 2)
      sheet.note_title(row);
    else if (end)
      dice.push_back(
          {std::string(without_emphasis(trim(text.substr(0, *end)))), row.line, {faces}});
    else
      sheet.reader.fail_at(row.line, "{} has no name. Write it like 'Red: 1, 4, 4'.", quote(text));
  }
  return dice;
}

Candidate typed_lines(Sheet& sheet, WrittenDice& dice) {
  const Row& first = sheet.lines[0];
  const bool headed = (role_of(first[0]) == Role::die || role_of(first[0]) == Role::owner) &&
                      first.cells.size() > 1 && first.raw.find_first_of(":=") == std::string::npos;
  const auto has_name = [&](const Row& row) {
    return typed_name_end(typed_text(row), sheet.reader.separator()).has_value();
  };
  const bool typed = !headed && sheet.brackets == Brackets::none &&
                     2 * std::ranges::count_if(sheet.lines, has_name) >= std::ssize(sheet.lines);
  return {"one on each line",
          typed ? given("layout", "rows") : Settings(),
          {typed ? declared : refused,
           fmt::format("{} lines are like 'Red: 1, 4, 4'", typed ? "Its" : "Few")},
          [&] { dice = typed_dice(sheet); }};
}

// In abccba the die a has the faces 1 and 6. Go First dice are published like that.
WrittenDice dice_of_letters(std::span<const Row> rows) {
  std::map<char, WrittenDie> dice;
  std::size_t face = 0;
  for (const Row& row : rows) {
    for (const char c : join(row.cells, "")) {
      if (!is_letter(c) && c != ' ') return {};
      if (c != ' ')
        dice.try_emplace(lower(c), WrittenDie{{c}, row.line})
            .first->second.add(std::to_string(++face), row.line);
    }
  }
  WrittenDice found;
  std::set<std::size_t> sizes;
  for (const auto& [letter, die] : dice) sizes.insert(found.emplace_back(die).cells.size());
  // A word is no set.
  const bool from_a = !dice.empty() && dice.rbegin()->first == 'a' + std::ssize(dice) - 1;
  return dice.size() > 1 && face > dice.size() && (from_a || sizes.size() == 1) ? found
                                                                                : WrittenDice{};
}

Candidate letters(Sheet& sheet, WrittenDice& dice) {
  const std::span lines(sheet.lines);
  std::size_t titles = 0;
  while (titles < std::min<std::size_t>(lines.size() - 1, 3) &&
         dice_of_letters(lines.subspan(titles)).empty())
    ++titles;
  const bool found =
      !dice_of_letters(lines.subspan(titles)).empty() &&
      std::ranges::all_of(lines.first(titles), [](const Row& row) {
        return 2 * std::ranges::count_if(row.cells, is_numeric) < std::ssize(row.cells);
      });
  return {"as a string of letters",
          {},
          {found ? declared : refused,
           fmt::format("It is {}a string such as abccba", found ? "" : "not ")},
          [=, &sheet, &dice] {
            for (const Row& row : lines.first(titles)) sheet.note_title(row);
            dice = dice_of_letters(lines.subspan(titles));
          }};
}

// "Red: 144444" has six faces, or one.
void mind_digits(const Sheet& sheet, WrittenDice& dice) {
  const auto is_run = [](const WrittenDie& die) {
    return die.cells.size() == 1 && die.cells[0].size() > 2 &&
           std::ranges::all_of(die.cells[0], is_digit);
  };
  if (!sheet.settings.contains("layout") &&
      2 * std::ranges::count_if(dice, is_run) > std::ssize(dice))
    throw Doubt(dice[0].line, "each digit could be a face",
                {given("layout", "digits"), given("layout", "rows")});
  if (sheet.setting("layout") != "digits") return;
  for (WrittenDie& die : dice) {
    const std::string digits = join(std::exchange(die.cells, {}), "");
    die.lines.clear();
    for (const char digit : digits) {
      if (digit != ' ') die.add({digit}, die.line);
    }
  }
}

Die die_of(const WrittenDie& die, const Sheet& sheet, const ParseOptions& options,
           const Limits& limits) {
  const auto at_line = [&](std::size_t line, auto make) {
    try {
      return make();
    } catch (const Error& error) {
      if (error.kind() != Error::Kind::input) throw;
      sheet.reader.fail_at(line, "{}", message_of(error));
    }
  };
  if (die.is_one_text())
    return at_line(die.line,
                   [&] { return die_from_text(die.name, die.cells[0], options, limits); });
  for (std::size_t i = 0; i < die.lines.size(); ++i)
    at_line(die.lines[i], [&] { check_face(die.cells[i]); });
  return at_line(die.line, [&] { return die_from_cells(die.name, die.cells, limits); });
}

// " with 6 faces" or " with 4 to 8 faces", which shows a reader if a face was lost or gained.
std::string sizes_of(const std::vector<Die>& dice) {
  std::set<std::size_t> sizes;
  for (const Die& die : dice) {
    const syntax::Die* plain = plain_die(die);
    if (plain == nullptr || plain->is_nested || plain->total() != gmp_operand(plain->faces.size()))
      return {};
    sizes.insert(plain->faces.size());
  }
  return " with " + (sizes.size() > 1 ? fmt::format("{} to ", *sizes.begin()) : "") +
         counted(*sizes.rbegin(), "face");
}

std::string read_dice(Sheet& sheet, ParseOptions parsing, const Limits& limits,
                      std::vector<Die>& dice) {
  const std::string& source = sheet.reader.name();
  if (is_gambit(sheet.reader.ahead()))
    fail("{} is a game of Gambit's, which {} reads.", source, mention("payoff"));
  sheet.read_lines();
  if (sheet.rows.empty())
    fail("{} holds no dice. Write one on each line, like 'Red: 1, 4, 4'.", source);
  WrittenDice written;
  std::vector candidates{typed_lines(sheet, written), letters(sheet, written)};
  std::optional<SetTable> table;
  if ((candidates[0].answer.standing == refused && candidates[1].answer.standing == refused) ||
      is_among(sheet.setting("layout"), " columns weights ")) {
    sheet.account_for_rows();
    const std::vector<Candidate> others = set_candidates(table.emplace(sheet), written);
    candidates.insert(candidates.begin(), others.begin(), others.end());
    parsing.is_saved =
        place_among(table->grid.header.cells, "version") < table->grid.header.cells.size();
  } else if (sheet.settings.contains("column")) {
    fail("{} is no table, so leave out {}.", source, mention("column"));
  }
  const std::string shape = read_best(sheet, candidates);
  if (!parsing.is_saved) mind_digits(sheet, written);
  mind_decimal_marks(sheet, written, parsing.is_saved);
  dice.clear();
  std::map<std::string, std::size_t> lines;  // Where each name stands
  std::vector<std::string> previews;
  for (const WrittenDie& die : written) {
    dice.push_back(die_of(die, sheet, parsing, limits));
    if (const auto [first, fresh] = lines.emplace(die.name, die.line); !fresh)
      sheet.reader.fail_at(die.line,
                           "the name {} was already used on line {}. Give each die its own.",
                           quote(die.name), first->second);
    if (sheet.is_trial)
      previews.push_back(shortened(die.name, 20) + ": " +
                         first_of(split(join(die.cells, " "), " "), 8, " "));
  }
  if (dice.empty()) fail("{} has a header, but no dice.", source);
  const std::string count = counted(dice.size(), "die", "dice") + sizes_of(dice);
  sheet.understood.insert(sheet.understood.begin(),
                          fmt::format("Read {} from {}, {}.", count, source, shape));
  return fmt::format("{}, {}. {}", count, shape, first_of(previews, 2, "; "));
}

}  // namespace

Reading<DiceSet> read_set(const InputFile& file, const SetOptions& options, const Limits& limits) {
  const Settings settings{{"layout", word_for(options.layout, "rows|columns|weights|digits")},
                          {"column", options.columns},
                          {"decimal_mark", word_for(options.decimal_mark, "point|comma")}};
  std::vector<Die> dice;
  auto understood =
      read_or_ask(file, options.file, settings, limits, options.explain,
                  [&](Sheet& sheet) { return read_dice(sheet, options.parse, limits, dice); });
  const std::string name =
      file.is_standard_input() ? "input" : printable(clean(file.path().stem().string()));
  return {DiceSet(name, std::move(dice)), std::move(understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<DiceSet> read_set(const std::filesystem::path& path, const SetOptions& options,
                          const Limits& limits) {
  return readers::spelled(readers::read_set(InputFile(path), options, limits));
}

}  // namespace kybos
