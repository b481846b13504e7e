// Which columns of a log say what die a row is about.

#include "readers/log_plan.hpp"

namespace kybos::readers {
namespace {

// Whether it has names, and not remarks, or words that follow from the roll as "hit" and "miss" do.
bool could_name(const Grid& grid, const Column& column, const Columns& taken) {
  if (column.names_dice())
    return column.different < grid.height() || taken.size() > 1 || grid.height() <= 3;
  if (column.content != Content::words || column.proof != Proof::none ||
      column.has_role({Role::total, Role::roll, Role::face}) ||
      (column.role == Role::count && column.different > 1))
    return false;
  if (column.different == grid.height())  // Then it names rows of several rolls, or nothing
    return column.place < taken[0]->place &&
           (taken.size() > 1 || (!grid.is_headed() && grid.height() <= 3));
  const bool could_follow = taken.size() == 1 && column.different > 1 &&
                            grid.height() >= std::max<std::size_t>(20, 2 * taken[0]->different);
  return !could_follow || !grid.determines(taken, &column);
}

}  // namespace

Naming naming_of(const Sheet& sheet, const Grid& grid, const Columns& taken) {
  const Columns free = those(grid.filled, [&](const Column& column) {
    return !std::ranges::binary_search(taken, column.place, {}, &Column::place);
  });
  Naming naming{sheet.columns_named(grid, "group")};
  for (const Column* column : free) {
    const bool is_kind = column->content == Content::dice && column->role != Role::owner;
    if (naming.kind == nullptr && (is_kind || column == grid.sides)) naming.kind = column;
    if (column->role == Role::dice_count) naming.number = column;
  }
  // These options say which dice there are.
  if (is_among(sheet.setting("layout"), " list columns ") && naming.keys.empty()) return naming;
  if (naming.keys.empty()) {
    const bool has_die = !grid.with_role({Role::die}).empty();
    naming.keys = those(free, [&](const Column& column) {
      return column.role == Role::die ||
             (has_die && column.role == Role::batch && column.different > 1);
    });
    Columns names = those(free, [&](const Column& column) {
      return &column != naming.kind && !is_one_of(&column, naming.keys) &&
             could_name(grid, column, taken);
    });
    const bool by_kind = naming.keys.empty() || naming.keys == Columns{naming.kind};
    const bool are_dice =
        taken.size() > 1 && is_among(without_number(taken[0]->header).stem, " die dice ");
    const auto mixes_kinds = [&](const Column& column) {
      return naming.kind != nullptr && !grid.determines({&column}, naming.kind);
    };
    naming.people = those(names, [&](const Column& column) {
      return column.has_role({Role::owner, Role::person}) && column.different < grid.height() &&
             (are_dice ||
              ((by_kind || is_one_of(naming.kind, naming.keys)) && mixes_kinds(column)));
    });
    std::erase_if(names, [&](const Column* column) { return is_one_of(column, naming.people); });
    naming.constant =
        those(names, [&](const Column& column) { return grid.determines(naming.keys, &column); });
    naming.rivals =
        those(names, [&](const Column& column) { return !is_one_of(&column, naming.constant); });
    const bool is_lone_name =
        names.size() == 1 && names[0]->place < taken[0]->place && names[0]->is_worded();
    const Columns& sole = is_lone_name ? names : naming.rivals;
    if (by_kind && sole.size() == 1 && sole[0]->filled == grid.height() && !mixes_kinds(*sole[0]))
      naming = {sole, naming.kind, naming.number, {}, naming.people};
  }
  // Dice of different kinds are never pooled.
  if (naming.kind != nullptr && (naming.keys.empty() || !grid.determines(naming.keys, naming.kind)))
    naming.keys.push_back(naming.kind);
  return naming;
}

std::vector<Settings> ways_to_group(const LogPlan& plan, const Columns& rivals) {
  const Columns& keys = plan.naming.keys;
  const auto by = [](const Columns& columns) { return Settings{{"group", keys_of(columns)}}; };
  std::vector ways{keys.empty() ? given("layout", "columns") : by(keys), by(both(keys, rivals))};
  for (const Column* rival : rivals)
    ways.insert(ways.end(), {by(both(keys, {rival})), by({rival})});
  return ways;
}

}  // namespace kybos::readers
