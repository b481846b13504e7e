#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "readers/open_set.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

// Where the name ends in "Red: 1, 4, 4" or "Red = 2d6".
std::optional<std::size_t> typed_name_end(std::string_view line, char separator) {
  const auto mark = line.find_first_of(":=");
  if (mark == 0 || mark == std::string_view::npos || line.starts_with('"')) return {};
  const std::string_view name = line.substr(0, mark);
  if (name.find_first_of(",;\t|") != std::string_view::npos &&
      name.find(separator) != std::string_view::npos && separator != ' ')
    return {};
  // In "Red 1:5 4:1" the colon belongs to a weight.
  const bool weight = is_digit(name.back()) && mark + 1 < line.size() && is_digit(line[mark + 1]) &&
                      (name.find(' ') != std::string_view::npos || is_number(name));
  return weight ? std::nullopt : std::optional(mark);
}

bool is_typed(const std::vector<Row>& rows, char separator) {
  const bool headed = role_of(rows[0][0]) == Role::die && rows[0].cells.size() > 1 &&
                      rows[0][0].find_first_of(":=") == std::string_view::npos;
  const auto has_name = [&](const Row& row) {
    return typed_name_end(row.raw, separator).has_value();
  };
  return !headed && 2 * std::ranges::count_if(rows, has_name) >= std::ssize(rows);
}

const char* read_typed(OpenSet& set, const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    const auto end = typed_name_end(row.raw, set.reader.separator());
    const std::string_view faces = end ? trim(std::string_view(row.raw).substr(*end + 1)) : "";
    const bool wordy = split(faces, " ").size() > 1
                           ? std::ranges::none_of(faces, is_digit) && !is_notation(faces)
                           : faces.empty();
    if (set.dice.empty() && wordy && &row != &rows.back() &&
        std::ranges::count_if(split(row.raw, " ,;"), is_number) < 2) {
      set.understood.push_back(fmt::format("Line {} is a title: {}.", row.line, quote(row.raw)));
      continue;
    }
    if (!end)
      set.reader.fail_at(
          row.line, fmt::format("{} has no name. Write it like 'Red: 1, 4, 4'.", quote(row.raw)));
    set.add(row.line, [&] {
      return die_from_text(std::string(trim(row.raw.substr(0, *end))), faces, set.options.parse,
                           set.limits);
    });
  }
  return "one on each line";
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

void OpenSet::add(std::size_t line, const std::function<Die()>& make) {
  try {
    dice.push_back(make());
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::input) throw;
    reader.fail_at(line, message_of(error));
  }
  if (const auto [first, fresh] = lines.emplace(dice.back().name(), line); !fresh) {
    reader.fail_at(line,
                   fmt::format("the name {} was already used on line {}. Give each die its own.",
                               quote(first->first), first->second));
  }
}

Reading<DiceSet> read_set(const InputFile& file, const SetOptions& options, const Limits& limits) {
  OpenSet set{TableReader(file), options, limits};
  std::vector<Row> rows = set.reader.rest(limits);
  if (rows.empty())
    fail("{} holds no dice. Write one on each line, like 'Red: 1, 4, 4'.", set.reader.name());
  // A spreadsheet that saves typed lines puts each piece in quotes.
  for (Row& row : rows) {
    if (row.raw.starts_with('"') && row[0].find(": ") != std::string_view::npos)
      row.raw = join(row.cells, ", ");
  }
  const char* shape = !options.layout && is_typed(rows, set.reader.separator())
                          ? read_typed(set, rows)
                          : read_set_table(set, std::move(rows));
  if (set.dice.empty()) fail("{} has a header, but no dice.", set.reader.name());
  set.understood.insert(
      set.understood.begin(),
      fmt::format("Read {}{} from {}, {}.", counted(set.dice.size(), "die", "dice"),
                  sizes_of(set.dice), set.reader.name(), shape));
  const std::string name = file.is_standard_input() ? "input" : clean(file.path().stem().string());
  return {DiceSet(name, std::move(set.dice)), std::move(set.understood)};
}

}  // namespace kybos::readers

namespace kybos {

Reading<DiceSet> read_set(const std::filesystem::path& path, const SetOptions& options,
                          const Limits& limits) {
  return readers::read_set(InputFile(path), options, limits);
}

}  // namespace kybos
