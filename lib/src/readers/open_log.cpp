#include "readers/open_log.hpp"

#include "base/arithmetic.hpp"

namespace kybos::readers {
namespace {

std::string key_in(const Row& row, const Column* column, const Naming& naming) {
  std::string cell(row[column->place]);
  if (cell.ends_with(':')) cell.pop_back();
  if (column != naming.kind || !cell_value(cell)) return cell;
  const auto number =
      naming.number == nullptr ? 1 : cell_value(row[naming.number->place]).value_or(1);
  return fmt::format("{}d{}", number == 1 ? "" : std::to_string(number), *cell_value(cell));
}

// Such as "d20", from a column of kinds, or from the header of the faces or the rolls.
std::string kind_in(const Row& row, const LogPlan& plan) {
  const Column* shown = plan.columns.size() == 1 ? plan.columns[0] : nullptr;
  if (plan.face != nullptr) shown = plan.face;
  if (plan.naming.kind == nullptr)
    return shown != nullptr && find_dice(shown->header) ? shown->header : "";
  const std::string kind = key_in(row, plan.naming.kind, plan.naming);
  // Beside a total, the rolls of 1d20+4 are without the 4.
  const Columns totals = plan.grid->with_role({Role::total});
  return totals.empty() || is_one_of(shown, totals) ? kind
                                                    : kind.substr(0, kind.find_first_of("+-"));
}

// A lone column called "roll" or "count" does not name its die.
std::string column_name(const OpenLog& log, const Column& column) {
  const std::string& header = column.header;
  const bool generic = header.empty() ||
                       (column.place > 0 && log.plan.grid->header.filled() == 1) ||
                       column.role != Role::other || lower(header).starts_with("roll") ||
                       is_among(lower(header), " throws # ");
  if (log.plan.columns.size() <= 1) return generic ? log.name : header;
  if (!header.empty() && std::ranges::count(log.plan.grid->header.cells, header) == 1)
    return header;
  return fmt::format("{}{}column {}", header, header.empty() ? "" : ", ",
                     column.place + log.sheet.margin + 1);
}

}  // namespace

std::size_t OpenLog::die_named(const std::string& die, const std::string& kind) {
  // Columns whose headers differ only by letter case are different dice.
  const std::string key = plan.layout == LogLayout::columns ? die : lower(die);
  const auto [entry, fresh] = places.try_emplace(key, dice.size());
  if (fresh) {
    dice.emplace_back(die, kind, denominator);
    grow(3000);
  }
  const std::string& known = dice[entry->second].kind();
  const bool other_kind = known != kind && lower(known) != lower(kind);
  return other_kind && !kind.empty() ? die_named(die + " " + kind, kind) : entry->second;
}

std::size_t OpenLog::die_of(const Row& row, const Column* column) {
  const Naming& naming = plan.naming;
  std::vector<std::string> parts;
  for (const Column* key : naming.keys)
    parts.push_back(key_in(row, key, key->role == Role::die ? Naming() : naming));
  std::erase(parts, "");
  if (parts.empty() && plan.layout == LogLayout::rows && plan.grid->height() > 1)
    parts = {fmt::format("line {}", row.line)};
  if (parts.empty() && !naming.keys.empty())
    sheet.reader.fail_at(row.line, "this row does not name its die.");
  if (parts.size() == 1 && role_of(parts[0]) == Role::count) parts.clear();
  if (column != nullptr && (parts.empty() || plan.columns.size() > 1))
    parts.push_back(column_name(*this, *column));
  return die_named(parts.empty() ? name : join(parts, " "), kind_in(row, plan));
}

void OpenLog::roll(std::size_t die, std::string_view cell, std::size_t line) {
  if (sheet.is_trial && !is_missing(cell)) keep_first(die, clean(cell));
  if (dice[die].roll_again(cell)) return;
  if (is_missing(cell)) {
    missing += clean(cell).empty() ? 0 : 1;
    return;
  }
  grow(600);
  dice[die].learn(cell, line, sheet.reader);
  dice[die].roll_again(cell);
}

void OpenLog::keep_first(std::size_t die, std::string value) {
  first_values.resize(dice.size());
  if (first_values[die].size() < 10) first_values[die].push_back(std::move(value));
}

std::vector<Totals> OpenLog::totals() const {
  std::vector<Totals> all;
  for (const Recorder& die : dice) {
    Totals& totals = all.emplace_back();
    for (const LoggedFace& face : die.faces())
      totals = {totals.sum + as_double(face.low) / as_double(denominator) * as_double(face.count),
                totals.count + as_double(face.count)};
  }
  return all;
}

void OpenLog::pause() {
  budget.spend(0);
  if (budget.control().progress) budget.control().progress({.fraction = sheet.reader.fraction()});
}

}  // namespace kybos::readers
