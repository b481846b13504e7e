#include "readers/chat.hpp"

namespace kybos::readers {
namespace {

// In "1d20+5 (2) (7)+5 = 12", the sum shows which list is a remark.
void drop_remarks(std::string_view text, const DiceWord& dice,
                  std::vector<std::vector<std::string>>& lists) {
  const auto sum_of = [](const std::vector<std::string>& terms) {
    double sum = 0;
    for (const std::string& term : terms) sum += cell_magnitude(term).value_or(0);
    return sum;
  };
  text.remove_prefix(dice.count.size() + 1 + dice.sides.size());
  const double bonus = sum_of({join(split(text.substr(0, text.find_first_of("([")), " :"), "")});
  const auto total = cell_magnitude(trim(text.substr(text.rfind('=') + 1)));
  const auto right = std::ranges::find(lists, total.value_or(HUGE_VAL) - bonus, sum_of);
  if (right != lists.end() && right->size() >= lists[0].size()) lists.erase(lists.begin(), right);
}

// The dice in a line such as "Amy rolls 2d6+1 (3, 5)". In "1d20+1d4 (14)+(3)" the lists come last.
std::vector<Throw> throws_in(std::string_view line) {
  std::vector<Throw> throws;
  const auto words = dice_in(line);
  for (auto first = words.begin(), last = first; last != words.end(); ++last) {
    auto lists = lists_in(last->second);
    if (lists.empty()) continue;
    const std::span waiting(std::exchange(first, last + 1), last + 1);
    if (waiting.size() == 1 && lists.size() > 1) drop_remarks(last->second, last->first, lists);
    for (std::size_t i = 0; i < waiting.size() && waiting.size() <= lists.size(); ++i) {
      const auto& [dice, text] = waiting[i];
      Throw each{"d" + std::string(dice.sides), std::move(lists[i]), !dice.count.empty()};
      const auto count =
          std::size_t(std::max<Value>(cell_value(dice.count).value_or(std::ssize(each.rolls)), 1));
      const std::string_view formula(
          text.begin(), std::ranges::find_if(text, [](char c) { return c == '(' || c == '['; }));
      // One number is the whole result if there are several dice, or a bonus that no sum follows.
      const bool has_bonus = each.rolls.size() == 1 && waiting.size() == 1 &&
                             formula.find_first_of("+-") != std::string_view::npos &&
                             std::ranges::none_of(text.substr(text.find_last_of(")]")), is_digit);
      if (has_bonus || (each.rolls.size() == 1 && count > 1))
        each.die = split(formula, ":=,;")[0];
      else if (each.rolls.size() < count)  // Those are only the dice that were kept
        continue;
      else if (formula.find('!') == std::string_view::npos)  // Any more are the bonus
        each.rolls.resize(count);
      throws.push_back(std::move(each));
    }
  }
  return throws;
}

}  // namespace

std::vector<std::pair<DiceWord, std::string_view>> dice_in(std::string_view text) {
  std::vector<std::pair<DiceWord, std::string_view>> words;
  for (std::size_t at = 0; const auto dice = find_dice(text.substr(at));) {
    const std::string_view rest = text.substr(dice->count.data() - text.data());
    if (!words.empty()) words.back().second.remove_suffix(rest.size());
    words.emplace_back(*dice, rest);
    at = dice->sides.data() - text.data() + dice->sides.size();
  }
  return words;
}

std::vector<std::vector<std::string>> lists_in(std::string_view text) {
  std::vector<std::vector<std::string>> lists;
  std::size_t open = std::string_view::npos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '(' || text[at] == '[') open = at;
    if ((text[at] != ')' && text[at] != ']') || open == std::string_view::npos) continue;
    const std::string_view inside = trim(text.substr(open + 1, at - open - 1));
    open = std::string_view::npos;
    // Bots mark high, low and dropped dice with * and ~. "(+2)" is a bonus.
    auto rolls = split(inside, ",;|+ \t\r\n*~_!\"");
    if (!rolls.empty() && inside[0] != '+' && std::ranges::all_of(rolls, is_number))
      lists.push_back(std::move(rolls));
  }
  return lists;
}

LogPlan plan_chat(Sheet& sheet) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::chat, &grid, grid.filled, {sheet.columns_named(grid, "group")}};
  std::size_t lines = 0;
  bool counted = false;
  for (const Row& line : sheet.lines) {
    const std::vector<Throw> throws = throws_in(line.raw);
    lines += throws.empty() ? 0 : 1;
    counted = counted || std::ranges::any_of(throws, &Throw::counted);
  }
  if (10 * lines <= sheet.lines.size() || (lines == 1 && sheet.lines.size() > 1))
    return plan.is(refused, "Few lines have dice with their rolls, such as 2d6 (3, 5)");
  if (sheet.settings.contains("column") ||
      !those(grid.with_role({Role::roll, Role::face, Role::count}), &Column::is_numeric).empty())
    return plan.is(refused, "A column of numbers is named as the rolls");
  // "d20 (2)" could be the name of a second d20.
  const bool names_dice = !counted && !those(grid.filled, &Column::is_unexplained).empty();
  return plan.is(names_dice ? possible : declared,
                 "Its lines have dice with their rolls in brackets");
}

void read_chat(OpenLog& log) {
  std::uint64_t passed = 0;
  const auto take = [&](const RowView& row) {
    const std::vector<Throw> throws = throws_in(row.raw);
    passed += throws.empty() ? 1 : 0;
    for (const Throw& each : throws) {
      std::string name;
      for (const Column* key : log.plan.naming.keys) name += clean(row[key->place]) + " ";
      const std::size_t die = log.die_named(name + each.die, each.die);
      for (const std::string& face : each.rolls) log.roll(die, face, row.line);
    }
    if (row.line % 10'000 == 0) log.pause();
  };
  const bool as_table = !log.sheet.is_plain() || !log.plan.naming.keys.empty();
  for (const Row& row : as_table ? log.sheet.rows : log.sheet.lines) take(row.view());
  for (RowView row; log.sheet.next(row);) take(row);
  if (passed > 0) log.sheet.note("Passed over {} with no single dice.", counted(passed, "line"));
}

}  // namespace kybos::readers
