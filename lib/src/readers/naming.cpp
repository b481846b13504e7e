// Which columns of a log say what die a row is about.

#include "readers/log_plan.hpp"

namespace kybos::readers {
namespace {

// The 2 in "2,6,7" under "count,sides,total".
const Column* number_of_dice(const Grid& grid, const Column& sides) {
  const Columns found = grid.where([&](const Column& column) {
    return column.role == Role::dice_count ||
           (column.role == Role::count && column.place + 1 == sides.place);
  });
  return found.empty() ? nullptr : found[0];
}

// Words that come again, and that do not just follow from the roll, as "hit" and "miss" do.
bool could_name(const Grid& grid, const Column& column, const Columns& taken) {
  if (!column.is_worded() || !column.has_role({Role::other, Role::batch, Role::person}) ||
      column.filled < grid.height)
    return false;
  if (column.different == grid.height)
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

}  // namespace

std::vector<std::string> groups_in(const LogOptions& options) {
  std::vector<std::string> groups = options.groups;
  if (!options.group.empty()) groups.insert(groups.begin(), options.group);
  return groups;
}

bool gives_sides(const Grid& grid, const Column& column) {
  const std::vector<double>& sides = column.numbers.list;
  if (!grid.is_headed() || !column.is_numeric() || column.numbers.smallest() < 2 ||
      column.different == column.filled)
    return false;
  const auto words = split("none " + without_number(column.header).stem, " ");
  const auto other_rolls = [&](const Column& other) {
    return &other != &column && other.has_role({Role::roll, Role::face, Role::total});
  };
  const bool plainly_named = is_among(words.back(), " sides faces ");
  if (plainly_named && !grid.where(other_rolls).empty()) return true;
  // Otherwise they are the sizes of usual dice, and the rolls of some column stay below them.
  const bool named = plainly_named || is_among(words.back(), " size max d type die dice ");
  const bool varied = column.role == Role::other && column.different > 1 && sides.size() >= 20;
  const auto stays_below = [&](const Column& rolls) {
    return &rolls != &column && rolls.content == Content::numbers &&
           std::ranges::equal(rolls.numbers.list, sides, std::less_equal{});
  };
  return (named || varied) && std::ranges::all_of(sides, is_usual_die) &&
         !grid.where(stays_below).empty();
}

// A column that a header calls the die names it, together with any of sets or brands. Otherwise a
// column of names does, unless it is of people who rolled several kinds of dice.
Naming naming_of(const Sheet& sheet, const Grid& grid, const LogOptions& options,
                 const Columns& taken, bool guesses) {
  const auto unused = [&](auto holds) {
    return grid.where([&](const Column& each) { return holds(each) && !is_one_of(&each, taken); });
  };
  Naming naming;
  const Columns kinds = unused([&](const Column& column) {
    return (column.content == Content::dice && column.role != Role::owner) ||
           gives_sides(grid, column);
  });
  if (!kinds.empty()) naming.kind = kinds[0];
  if (!kinds.empty() && kinds[0]->is_numeric()) naming.number = number_of_dice(grid, *kinds[0]);
  const auto mixes_kinds = [&](const Columns& keys) {
    return !kinds.empty() && !grid.determines(keys, kinds[0]);
  };

  const std::vector<std::string> given = groups_in(options);
  Columns& keys = naming.keys = sheet.columns_named(grid, given, "group");
  const bool has_die =
      !unused([](const Column& column) { return column.role == Role::die; }).empty();
  const Columns owners = unused([](const Column& column) { return column.role == Role::owner; });
  // Where the user has picked the rolls out of a diary, its other words are no names.
  const bool diary = !options.columns.empty() && unused([](const Column& column) {
                                                   return column.content == Content::words &&
                                                          column.role != Role::note;
                                                 }).size() > 1;
  const Columns words = unused([&](const Column& column) {
    return guesses && &column != naming.kind && could_name(grid, column, taken);
  });
  if (given.empty()) {
    keys = unused([&](const Column& column) {
      return has_die &&
             (column.role == Role::die || (column.role == Role::batch && column.different > 1));
    });
    Columns rivals = has_die || diary || !owners.empty() ? owners : words;
    const bool several = keys.size() + rivals.size() > 1;
    std::erase_if(rivals, [&](const Column* rival) {
      return (several && rival->different == 1) || (!has_die && mixes_kinds({rival}));
    });
    const bool beside_kind_only = keys == kinds && !mixes_kinds(rivals);
    if (rivals.size() == 1 && (keys.empty() || beside_kind_only)) {
      keys = rivals;
    } else if (!rivals.empty() && (!owners.empty() || kinds.empty())) {
      keys.insert(keys.begin(), rivals.begin(), rivals.end());
      naming.question = question_among(sheet, keys);
    }
  }
  if (!kinds.empty() && (mixes_kinds(keys) || (keys.empty() && guesses))) keys.push_back(kinds[0]);
  naming.pooled = unused([&](const Column& column) {
    return given.empty() && (is_one_of(&column, owners) || is_one_of(&column, words)) &&
           column.different < grid.height && !grid.determines(keys, &column);
  });
  return naming;
}

}  // namespace kybos::readers
