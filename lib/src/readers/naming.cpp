// Which columns of a log say what die a row is about.

#include "readers/log_plan.hpp"

namespace kybos::readers {
namespace {

// Words that come again, and that do not just follow from the roll, as "hit" and "miss" do.
bool could_name(const Grid& grid, const Column& column, const Columns& taken) {
  if (column.content != Content::words || column.filled < grid.height ||
      !column.has_role({Role::other, Role::batch, Role::person}))
    return false;
  if (column.different == grid.height)  // Then it names rows of several rolls, or nothing
    return !grid.is_headed() || (column.place == 0 && taken.size() > 1);
  const bool could_follow = taken.size() == 1 && column.different > 1 &&
                            grid.height >= std::max<std::size_t>(20, 2 * taken[0]->different);
  return !could_follow || !grid.determines(taken, &column);
}

std::string question_among(const Sheet& sheet, const Columns& keys) {
  const auto option = [&](const Column* key) {
    return mention("group", key->header.empty() ? std::to_string(sheet.margin + key->place + 1)
                                                : printable(key->header));
  };
  return fmt::format(
      "{} could name the die. Choose one, as in {}, or give {} {} if they name it together",
      labels_of(keys, "or"), option(keys[1]), option(keys[0]), option(keys[1]));
}

// The columns that are not yet taken, by what they might say of the die.
struct Namers {
  Columns kinds;   // They hold d20, or numbers of sides
  Columns dice;    // A header calls them the die, or its set or brand beside that
  Columns owners;  // A header calls them a name, of the die or of whoever rolled it
  Columns words;   // They could be names

  Namers(const Grid& grid, const Columns& taken) {
    const bool has_die = !grid.with_role({Role::die}).empty();
    for (const Column* column : grid.where([&](auto& each) { return !is_one_of(&each, taken); })) {
      const bool tells_apart = column->role == Role::batch && column->different > 1;
      if (column == grid.sides || (column->content == Content::dice && column->role != Role::owner))
        kinds.push_back(column);
      if (column->role == Role::die || (has_die && tells_apart)) dice.push_back(column);
      if (column->role == Role::owner) owners.push_back(column);
      if (could_name(grid, *column, taken)) words.push_back(column);
    }
  }
};

// Several `rivals`, or one beside a column that is called the die, leave a question.
void choose_keys(Naming& naming, const Sheet& sheet, const Grid& grid, const Namers& namers,
                 Columns rivals) {
  const auto mixes_kinds = [&](const Column* column) {
    return naming.kind != nullptr && !grid.determines({column}, naming.kind);
  };
  if (namers.dice.size() + rivals.size() > 1)
    std::erase_if(rivals, [](const Column* rival) { return rival->different == 1; });
  // Whoever rolls several kinds of dice names none of them.
  if (namers.dice.empty()) std::erase_if(rivals, mixes_kinds);
  naming.keys = namers.dice;
  const bool die_is_kind = namers.dice.empty() || namers.dice == namers.kinds;
  if (rivals.size() == 1 && die_is_kind && !mixes_kinds(rivals[0])) {
    naming.keys = rivals;
  } else if (!rivals.empty() && (!namers.owners.empty() || naming.kind == nullptr)) {
    naming.keys.insert(naming.keys.begin(), rivals.begin(), rivals.end());
    naming.question = question_among(sheet, naming.keys);
  }
}

}  // namespace

std::vector<std::string> groups_in(const LogOptions& options) {
  std::vector<std::string> groups = options.groups;
  if (!options.group.empty()) groups.insert(groups.begin(), options.group);
  return groups;
}

Naming naming_of(const Sheet& sheet, const Grid& grid, const LogOptions& options,
                 const Columns& taken, bool guesses) {
  const Namers namers(grid, taken);
  Naming naming{sheet.columns_named(grid, groups_in(options), "group")};
  if (!namers.kinds.empty()) naming.kind = namers.kinds[0];
  if (const Columns numbers = grid.with_role({Role::dice_count}); !numbers.empty())
    naming.number = numbers[0];
  const bool given = !naming.keys.empty();
  const bool by_words = guesses && namers.dice.empty() && namers.owners.empty();
  if (!given) choose_keys(naming, sheet, grid, namers, by_words ? namers.words : namers.owners);
  if (!naming.question.empty()) return naming;
  // Dice of different kinds are never pooled.
  if (naming.kind != nullptr &&
      (!grid.determines(naming.keys, naming.kind) || (naming.keys.empty() && guesses)))
    naming.keys.push_back(naming.kind);
  naming.pooled = grid.where([&](const Column& column) {
    const bool could = is_one_of(&column, namers.owners) || is_one_of(&column, namers.words);
    return !given && could && column.different < grid.height &&
           !grid.determines(naming.keys, &column);
  });
  return naming;
}

}  // namespace kybos::readers
