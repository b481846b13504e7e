#include <map>
#include <set>

#include "notation/build.hpp"
#include "readers/readers.hpp"
#include "readers/set_plan.hpp"

namespace kybos::readers {
namespace {

// A spreadsheet that saves typed lines puts each piece in quotes.
std::string typed_text(const Row& row) {
  const bool quoted = row.raw.starts_with('"') && row[0].find(": ") != std::string_view::npos;
  return quoted ? join(row.cells, ", ") : row.raw;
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

std::vector<WrittenDie> typed_dice(Sheet& sheet) {
  sheet.forget_titles();
  std::vector<WrittenDie> dice;
  for (const Row& row : sheet.lines) {
    const std::string text = typed_text(row);
    const auto end = typed_name_end(text, sheet.reader.separator());
    const std::string faces(end ? trim(std::string_view(text).substr(*end + 1)) : "");
    const bool wordy = split(faces, " ").size() > 1
                           ? std::ranges::none_of(faces, is_digit) && !is_notation(faces)
                           : faces.empty();
    if (dice.empty() && wordy && &row != &sheet.lines.back() &&
        std::ranges::count_if(split(text, " ,;"), is_number) < 2)
      sheet.note_title(row.line, text);
    else if (end)
      dice.push_back({std::string(trim(text.substr(0, *end))), row.line, {faces}});
    else
      sheet.reader.fail_at(row.line, "{} has no name. Write it like 'Red: 1, 4, 4'.", quote(text));
  }
  return dice;
}

SetPlan plan_typed(Sheet& sheet) {
  const Row& first = sheet.lines[0];
  const bool headed = (role_of(first[0]) == Role::die || role_of(first[0]) == Role::owner) &&
                      first.cells.size() > 1 &&
                      first[0].find_first_of(":=") == std::string_view::npos;
  const auto has_name = [&](const Row& row) {
    return typed_name_end(typed_text(row), sheet.reader.separator()).has_value();
  };
  const bool typed = !headed && sheet.brackets == Brackets::none &&
                     2 * std::ranges::count_if(sheet.lines, has_name) >= std::ssize(sheet.lines);
  return {"one on each line",
          {},
          typed ? answer<declared>("Its lines have a name, a colon and faces")
                : answer<refused>("Few lines are like 'Red: 1, 4, 4'"),
          [&] { return typed_dice(sheet); }};
}

// In abccba the die a has the faces 1 and 6. Go First dice are published like that.
std::vector<WrittenDie> dice_of_letters(std::span<const Row> rows) {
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
  std::vector<WrittenDie> found;
  std::set<std::size_t> sizes;
  for (const auto& [letter, die] : dice) sizes.insert(found.emplace_back(die).cells.size());
  // A word is no set.
  const bool from_a = !dice.empty() && dice.rbegin()->first == 'a' + std::ssize(dice) - 1;
  return dice.size() > 1 && face > dice.size() && (from_a || sizes.size() == 1)
             ? found
             : std::vector<WrittenDie>{};
}

SetPlan plan_letters(Sheet& sheet) {
  const std::span lines(sheet.lines);
  std::size_t titles = 0;
  constexpr std::size_t most_titles = 3;
  while (titles < std::min(lines.size() - 1, most_titles) &&
         dice_of_letters(lines.subspan(titles)).empty())
    ++titles;
  const auto read = [=, &sheet] {
    sheet.forget_titles();
    for (const Row& row : lines.first(titles)) sheet.note_title(row.line, row.raw);
    return dice_of_letters(lines.subspan(titles));
  };
  return {"as a string of letters",
          {},
          dice_of_letters(lines.subspan(titles)).empty()
              ? answer<refused>("It is not a string such as abccba")
              : answer<declared>("It has nothing but letters that come again"),
          read};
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
  if (die.cells.size() == 1 && (die.lines.empty() || is_notation(die.cells[0])))
    return at_line(die.line,
                   [&] { return die_from_text(die.name, die.cells[0], options, limits); });
  for (std::size_t i = 0; i < die.lines.size(); ++i) {
    if (!cell_value(die.cells[i]))
      at_line(die.lines[i], [&] { return die_from_cells("die", {die.cells[i], "0"}, limits); });
  }
  return at_line(die.line, [&] { return die_from_cells(die.name, die.cells, limits); });
}

std::string option_for(std::optional<SetLayout> layout) {
  constexpr std::array words{"rows", "columns", "weights"};
  return layout ? mention("layout", words.at(std::size_t(*layout))) : "";
}

// " with 6 faces" or " with 4 to 8 faces", which shows a reader if a face was lost or gained.
std::string sizes_of(const std::vector<Die>& dice) {
  std::set<std::size_t> sizes;
  for (const Die& die : dice) {
    const syntax::Die* plain = syntax::plain_die(*tree(die.roll()));
    if (plain == nullptr || plain->is_nested() || plain->total() != plain->faces.size()) return {};
    sizes.insert(plain->faces.size());
  }
  return " with " + (sizes.size() > 1 ? fmt::format("{} to ", *sizes.begin()) : "") +
         counted(*sizes.rbegin(), "face");
}

}  // namespace

Reading<DiceSet> read_set(const InputFile& file, const SetOptions& options, const Limits& limits) {
  Sheet sheet(TableReader(file), limits, {.but_typed = true});
  const std::string& source = sheet.reader.name();
  if (sheet.lines.empty())
    fail("{} holds no dice. Write one on each line, like 'Red: 1, 4, 4'.", source);
  std::vector<SetPlan> plans{plan_typed(sheet), plan_letters(sheet)};
  const bool is_text = plans[0].answer.standing == declared || plans[1].answer.standing == declared;
  if (is_text && !options.layout && !options.columns.empty())
    fail("{} is no table, so leave out {}.", source, mention("column"));
  const SetTable table(sheet, options.columns);
  for (SetPlan& plan : plans_for(table, options.layout)) {
    if (is_text) plan.answer.standing = std::min(plan.answer.standing, possible);
    plans.push_back(std::move(plan));
  }
  ParseOptions parsing = options.parse;
  parsing.is_saved = !table.versions().empty();
  std::vector<Die> dice;
  std::map<std::string, std::size_t> lines;  // Where each name stands
  std::vector<Candidate> candidates;
  for (const SetPlan& plan : plans) {
    candidates.push_back(
        {"dice, " + plan.shape, option_for(plan.layout), plan.answer, [&] {
           for (const WrittenDie& die : plan.dice()) {
             dice.push_back(die_of(die, sheet, parsing, limits));
             if (const auto [first, fresh] = lines.emplace(die.name, die.line); !fresh)
               sheet.reader.fail_at(
                   die.line, "the name {} was already used on line {}. Give each die its own.",
                   quote(die.name), first->second);
           }
           if (dice.empty()) fail("{} has a header, but no dice.", source);
         }});
  }
  const std::string shape =
      read_survivor(sheet, candidates, option_for(options.layout), options.explain);
  sheet.understood.insert(sheet.understood.begin(),
                          fmt::format("Read {}{} from {}, {}.", counted(dice.size(), "die", "dice"),
                                      sizes_of(dice), source, shape.substr(shape.find(' ') + 1)));
  const std::string name = file.is_standard_input() ? "input" : clean(file.path().stem().string());
  return {DiceSet(name, std::move(dice)), std::move(sheet.understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<DiceSet> read_set(const std::filesystem::path& path, const SetOptions& options,
                          const Limits& limits) {
  return readers::spelled(readers::read_set(InputFile(path), options, limits));
}

}  // namespace kybos
