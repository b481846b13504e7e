// Lays out lists and dicts as the rows of a table, so that every reading serves them too.

#include <algorithm>
#include <map>

#include "base/arithmetic.hpp"
#include "table/doubt.hpp"
#include "table/headers.hpp"
#include "table/literal.hpp"

namespace kybos::table {
namespace {

bool is_dict(const Literal& literal) {
  return !literal.items.empty() &&
         std::ranges::none_of(literal.items, &std::string::empty, &Literal::key);
}

bool is_nested(const Literal& literal) {
  return std::ranges::any_of(literal.items, &Literal::is_container);
}

// "player" names a column of names, or else a die.
bool names_a_column(const Literal& item) {
  const Role role = role_of(item.key);
  const bool of_numbers = !item.items.empty() && is_number(item.items[0].text);
  return role != Role::other && !(role == Role::owner && of_numbers);
}

std::string text_of(const Literal& literal);

std::vector<std::string> texts_in(const Literal& literal) {
  std::vector<std::string> texts;
  for (const Literal& item : literal.items)
    texts.push_back(item.key + (item.key.empty() ? "" : ":") + text_of(item));
  return texts;
}

std::string text_of(const Literal& literal) {
  if (!literal.is_container()) return literal.text;
  const bool tuple = literal.bracket == '(';
  return (tuple ? "(" : "[") + join(texts_in(literal), ", ") + (tuple ? ")" : "]");
}

// The lists of a record are columns, and its other values stand beside each of their items.
std::vector<Row> rows_of_records(const std::vector<Literal>& records, const TableReader& reader,
                                 const Limits& limits) {
  std::vector<Row> rows{Row(records[0].line, {})};
  std::map<std::string, std::size_t> places;
  double bytes = 0;
  const auto put = [&](const std::string& key, std::string text) {
    const auto [entry, fresh] = places.emplace(key, places.size());
    if (fresh) rows[0].cells.push_back(key);
    std::vector<std::string>& cells = rows.back().cells;
    const std::size_t added = std::max(cells.size(), entry->second + 1) - cells.size();
    reader.reserve(bytes += as_double(80 * added + 2 * text.size()), limits);
    cells.resize(cells.size() + added);
    cells[entry->second] = std::move(text);
  };
  for (const Literal& record : records) {
    const bool of_dicts = std::ranges::all_of(record.items, is_dict);  // As pandas writes columns
    const auto is_column = [&](const Literal& field) {
      return field.is_container() && (of_dicts || !is_dict(field));
    };
    std::size_t length = 1;
    for (const Literal& field : record.items)
      length = std::max(length, is_column(field) ? field.items.size() : 0);
    for (std::size_t i = 0; i < length; ++i) {
      rows.emplace_back().line = record.line;
      if (!record.key.empty()) put("", record.key);
      for (const Literal& field : record.items) {
        const bool ended = is_column(field) && i >= field.items.size();
        put(field.key, ended ? "" : text_of(is_column(field) ? field.items[i] : field));
      }
    }
  }
  for (Row& row : rows) row = {row.line, std::move(row.cells)};
  return rows;
}

// A table is rows of cells, or records whose fields may be lists. Anything deeper holds tables.
bool is_table(const Literal& literal) {
  const auto containers = std::ranges::count_if(literal.items, &Literal::is_container);
  const auto is_row = [](const Literal& row) {
    return std::ranges::none_of(row.items, [](const Literal& field) {
      return is_nested(field) || (is_dict(field) && role_of(field.key) == Role::other);
    });
  };
  if (!std::ranges::all_of(literal.items, is_row)) return false;
  if (containers != 1 || !is_dict(literal)) return true;
  // The table is inside {"title": "...", "dice": {...}} and A = [1 2; 3 4].
  const Literal& inner = *std::ranges::find_if(literal.items, &Literal::is_container);
  const bool alone = literal.items.size() == 1;
  const bool has_rows = !inner.items.empty() && inner.items[0].row != inner.items.back().row;
  return !is_nested(inner) && !(is_dict(inner) ? !alone : alone && has_rows);
}

bool has_numbers(const Literal& literal) {
  return is_number(literal.text) || std::ranges::any_of(literal.items, has_numbers);
}

// Each table with the keys that lead to it. A lone number counts as one, unless its key explains
// it.
void find_tables(Literal& literal, const std::string& path,
                 std::vector<std::pair<std::string, Literal*>>& tables) {
  if (is_table(literal)) return void(tables.emplace_back(path, &literal));
  for (std::size_t i = 0; i < literal.items.size(); ++i) {
    Literal& item = literal.items[i];
    const std::string key = item.key.empty() ? std::to_string(i) : item.key;
    if (item.is_container() || (has_numbers(item) && role_of(key) == Role::other))
      find_tables(item, path.empty() ? key : fmt::format("{}.{}", path, key), tables);
  }
}

// pandas can keep the header and the labels apart from the rows.
void unsplit(Literal& table) {
  std::map<std::string, std::vector<Literal>> parts;
  for (const Literal& item : table.items) {
    if (!is_among(item.key, " columns index data ")) return;
    parts[item.key] = item.items;
  }
  std::vector<Literal>& rows = parts["data"];
  if (parts["columns"].empty() || rows.empty() || !rows[0].is_container()) return;
  rows.insert(rows.begin(), {.bracket = '[', .line = table.line, .items = parts["columns"]});
  for (std::size_t i = 0; parts["index"].size() + 1 == rows.size() && i < rows.size(); ++i)
    rows[i].items.insert(rows[i].items.begin(), i == 0 ? Literal() : parts["index"][i - 1]);
  table.items = std::move(rows);
}

Brackets lay_out(Literal table, const TableReader& reader, const Limits& limits,
                 std::vector<Row>& rows) {
  unsplit(table);
  // The keys of {"die": [...], "roll": [...]} name columns, and those of {"red": [...]} name rows.
  if (is_nested(table) && std::ranges::any_of(table.items, names_a_column) &&
      (table.items.size() > 1 || !is_dict(table.items[0]))) {
    table.key.clear();
    table = {.items = {std::move(table)}};
  }
  if (is_nested(table) && std::ranges::all_of(table.items, is_dict)) {
    rows = rows_of_records(table.items, reader, limits);
    return Brackets::records;
  }
  const Brackets brackets = is_dict(table)     ? Brackets::dict
                            : is_nested(table) ? Brackets::lists
                                               : Brackets::list;
  for (std::size_t i = 0; i < table.items.size(); ++i) {
    const Literal& item = table.items[i];
    if (brackets != Brackets::list || i == 0 || item.row != table.items[i - 1].row)
      rows.emplace_back().line = item.line;
    if (!item.key.empty()) rows.back().cells.push_back(item.key);
    append(rows.back().cells, item.is_container() ? texts_in(item) : std::vector{item.text});
  }
  for (Row& row : rows) row = {row.line, std::move(row.cells)};
  return brackets;
}

}  // namespace

Brackets read_brackets(TableReader& reader, const std::string& path, const Limits& limits,
                       std::vector<Row>& rows) {
  if (!is_bracketed(reader.ahead())) return Brackets::none;
  reader.hold_all(limits);
  Literal all = parse_literals(reader);
  if (all.items.empty() || !std::ranges::all_of(all.items, &Literal::is_container))
    return Brackets::none;
  if (all.items.size() == 1 && all.items[0].key.empty()) all = Literal(std::move(all.items[0]));
  std::vector<std::pair<std::string, Literal*>> tables;
  find_tables(all, "", tables);
  const auto is_bare = [](const auto& table) { return !has_numbers(*table.second); };
  if (!std::ranges::all_of(tables, is_bare)) std::erase_if(tables, is_bare);
  std::vector<Settings> ways;
  for (auto& [keys, table] : tables) {
    if (tables.size() == 1 || keys == path) return lay_out(std::move(*table), reader, limits, rows);
    ways.push_back(given("sheet", keys));
  }
  throw Doubt(0, "it holds numbers under several keys", ways);
}

}  // namespace kybos::table
