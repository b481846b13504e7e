// Sets in tables: a row or a column for each die, or a row for each face.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "readers/open_set.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

bool holds_faces(std::string_view cell) {
  return !cell.empty() &&
         (is_digit(cell[0]) || is_number(cell.substr(0, cell.find_first_of(" :")))) &&
         std::ranges::none_of(cell, is_letter);
}

class SetTable {
 public:
  SetTable(OpenSet& set, std::vector<Row> rows) : set_(set), rows_(std::move(rows)) {}

  const char* read() {
    remove_margins(rows_, set_.understood);
    if (!set_.options.layout) detach_names(rows_, set_.reader);
    const Row& first = rows_.front();
    const bool wordy = std::ranges::none_of(first.cells, holds_faces);
    const bool labelled = first[0].empty() || role_of(first[0]) == Role::die ||
                          role_of(first[0]) == Role::face || role_of(first[0]) == Role::index;
    const bool expressions = first.cells.size() == 2 && !labelled && is_notation(first[1]) &&
                             (rows_.size() == 1 || !holds_faces(rows_[1][0]));
    if ((wordy && !expressions) || (labelled && !starts_like_the_next())) {
      header_ = first;
      rows_.erase(rows_.begin());
      numbered_faces_ = std::ranges::count_if(header_.cells, [](const std::string& cell) {
        return !cell.empty() && is_digit(cell.back());
      });
    }
    while (!rows_.empty() && is_summary(rows_.back()) && lower(header_[1]) != "faces") {
      set_.understood.push_back(fmt::format("Line {} is a summary ({}), not a die's faces.",
                                            rows_.back().line, quote(rows_.back().lead())));
      rows_.pop_back();
    }
    if (rows_.empty()) return "";
    if (!set_.options.layout && has_values_above()) return read_weight_rows();
    const auto die = column_of(Role::die);
    if (set_.options.layout ? *set_.options.layout == SetLayout::columns
                            : !die && has_die_per_column())
      return read_columns();
    return read_rows(die);
  }

 private:
  // "Die A has sides" above "Die B has sides" is no header, whatever its words.
  [[nodiscard]] bool starts_like_the_next() const {
    if (rows_.size() < 2 || !holds_faces(rows_[0][1])) return false;
    const auto first = split(rows_[0][0], " ");
    const auto second = split(rows_[1][0], " ");
    return !first.empty() && first.size() == second.size() && first[0] == second[0];
  }

  [[nodiscard]] std::optional<std::size_t> column_of(Role role) const {
    const auto found = std::ranges::find(header_.cells, role, role_of);
    return found == header_.cells.end() ? std::nullopt
                                        : std::optional<std::size_t>(found - header_.cells.begin());
  }

  // By most of the rows, so that one mistyped face does not turn a column of faces into names.
  [[nodiscard]] bool has_named_rows() const {
    const auto is_named = [](const Row& row) { return !row[0].empty() && !holds_faces(row[0]); };
    return 2 * std::ranges::count_if(rows_, is_named) > std::ssize(rows_);
  }

  [[nodiscard]] bool has_die_per_column() const {
    const bool named_rows = has_named_rows();
    if (header_.cells.empty() && !named_rows) {
      fail("{} has no names, so each row or each column could be a die. Choose with {} or {}.",
           set_.reader.name(), mention("layout", "rows"), mention("layout", "columns"));
    }
    const auto is_face_label = [](std::string_view cell) {
      return lower(cell).starts_with("face") || lower(cell).starts_with("side") || is_number(cell);
    };
    return !header_.cells.empty() && !is_face_label(header_[1]) &&
           (!named_rows || is_face_label(rows_[0][0]));
  }

  [[nodiscard]] bool is_ignored(std::size_t column) const {
    const Role role = role_of(header_[column]);
    return role == Role::total || role == Role::note || role == Role::index ||
           lower(header_[column]) == "set" || counts_faces(column);
  }

  // A column such as "Sides" or "Count", beside the columns of the faces themselves.
  [[nodiscard]] bool counts_faces(std::size_t column) const {
    const Role role = role_of(header_[column]);
    const bool plural = role == Role::face && lower(header_[column]).ends_with('s');
    return (plural || role == Role::count) && column > 0 && numbered_faces_ > 1;
  }

  void note_ignored(std::size_t column) {
    set_.understood.push_back(fmt::format("Column {} ({}) holds no faces, and is not used.",
                                          column + 1, quote(header_[column])));
  }

  // Under a header such as "value,A,B", the cells say how often each die has that value.
  [[nodiscard]] bool counts_values() const {
    if (role_of(header_[0]) != Role::face || !is_number(rows_[0][0])) return false;
    const std::string word = lower(header_[0]);
    return !counts_up(rows_, 0) || !(word.starts_with("face") || word.starts_with("side")) ||
           word.ends_with("value");
  }

  // Numbers in the header either number the faces, or are values whose weights stand below.
  [[nodiscard]] bool has_values_above() const {
    const std::vector<std::size_t> columns = numbered_columns();
    if (columns.size() < 2 || !has_named_rows()) return false;
    const Value first = *cell_value(header_[columns[0]]);
    const auto in_step = [&](std::size_t column) {
      return cell_value(header_[column]) == Wide{first} + (column - columns[0]);
    };
    if (lower(header_[0]).starts_with("value") || first < 0 || first > 1 ||
        !std::ranges::all_of(columns, in_step))
      return true;
    // Weights have zeros among them, in no order, and the same sum in every row.
    std::set<Rational> sums;
    bool scattered = false;
    for (const Row& row : rows_) {
      std::vector<Rational> cells;
      for (const std::size_t column : columns)
        cells.push_back(cell_number(row[column]).value_or(0));
      sums.insert(std::accumulate(cells.begin(), cells.end(), Rational()));
      scattered = scattered || (std::ranges::count(cells, 0) > 0 &&
                                !std::is_sorted(cells.begin(), cells.end()) &&
                                !std::is_sorted(cells.rbegin(), cells.rend()));
    }
    if (sums.size() > 1 || !scattered) return false;
    set_.reader.fail_at(
        header_.line, fmt::format("the rows below could be faces ({}), or how often each of these "
                                  "values occurs. For that, start this line with the word value.",
                                  mention("layout", "rows")));
  }

  [[nodiscard]] std::vector<std::size_t> numbered_columns() const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 1; column < header_.cells.size(); ++column) {
      if (cell_value(header_[column]))
        columns.push_back(column);
      else if (!is_ignored(column))
        return {};
    }
    return columns;
  }

  const char* read_weight_rows() {
    const std::vector<std::size_t> columns = numbered_columns();
    for (std::size_t column = 1; column < header_.cells.size(); ++column) {
      if (is_ignored(column)) note_ignored(column);
    }
    for (const Row& row : rows_) {
      check_width(row);
      std::vector<std::string> faces;
      for (const std::size_t column : columns) {
        if (!row[column].empty()) faces.push_back(header_.cells[column] + ":" + row.cells[column]);
      }
      set_.add(row.line, [&] { return die_from_cells(row.cells[0], faces, set_.limits); });
    }
    return "as a row of weights for each die";
  }

  void check_width(const Row& row) const {
    if (!header_.cells.empty() && row.cells.size() > header_.cells.size())
      set_.reader.fail_at(row.line, "there are more cells than the header has names.");
  }

  const char* read_columns() {
    const bool weighted = counts_values();
    std::size_t width = header_.cells.size();
    for (const Row& row : rows_) {
      check_width(row);
      width = std::max(width, row.cells.size());
    }
    for (std::size_t column = 0; column < width; ++column) {
      const bool unnamed = header_[column].empty();
      const bool labels = role_of(header_[column]) == Role::face ||
                          (unnamed && !header_.cells.empty() &&
                           (counts_up(rows_, column) || !holds_faces(rows_[0][column])));
      if (labels || is_ignored(column)) {
        if (!weighted || column > 0) note_ignored(column);
        continue;
      }
      const std::string name = unnamed ? fmt::format("D{}", column + 1) : header_.cells[column];
      std::vector<std::string> faces;
      for (const Row& row : rows_) {
        if (!row[column].empty())
          faces.push_back(
              checked_face(row.line, (weighted ? row.cells[0] + ":" : "") + row.cells[column]));
      }
      set_.add(header_.cells.empty() ? rows_[0].line : header_.line,
               [&] { return die_from_cells(name, faces, set_.limits); });
    }
    return weighted ? "as a column of weights for each die" : "one in each column";
  }

  // So that a bad cell is reported on its own line.
  [[nodiscard]] std::string checked_face(std::size_t line, const std::string& face) const {
    try {
      die_from_cells("die", {face, "0"}, set_.limits);
    } catch (const Error& error) {
      set_.reader.fail_at(line, message_of(error));
    }
    return face;
  }

  void check_version(const Row& row, std::size_t column) const {
    const auto version = row[column].empty() ? set_version : cell_value(row[column]);
    if (!version || *version < 1 || *version > set_version) {
      set_.reader.fail_at(
          row.line, fmt::format("the set's format version is {}, and this kybos reads up to {}.",
                                quote(row[column]), set_version));
    }
  }

  // The cells of a row that hold faces.
  [[nodiscard]] std::vector<std::string> faces_in(const Row& row, std::optional<std::size_t> name,
                                                  std::optional<std::size_t> weight) const {
    std::vector<std::string> faces;
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      if (lower(header_[column]) == "version")
        check_version(row, column);
      else if (column != name && column != weight && !is_ignored(column) && !row[column].empty())
        faces.push_back(row.cells[column]);
    }
    if (weight && faces.size() == 1) faces[0] += ":" + std::string(row[*weight]);
    return faces;
  }

  const char* read_rows(std::optional<std::size_t> name) {
    if (!name && has_named_rows()) name = 0;
    for (std::size_t column = 0; column < header_.cells.size(); ++column) {
      if (is_ignored(column)) note_ignored(column);
    }
    const auto weight = column_of(Role::count);
    const auto face = column_of(Role::face);
    if (name && face && numbered_faces_ < 2 && (weight || !lower(header_[*face]).ends_with('s')))
      return read_long(*name, weight);
    for (const Row& row : rows_) {
      const auto faces = faces_in(row, name, {});
      const std::string label =
          name ? std::string(row[*name]) : fmt::format("D{}", set_.dice.size() + 1);
      set_.add(row.line, [&] {
        const bool spaced = set_.reader.separator() == ' ';
        return faces.size() == 1 || spaced
                   ? die_from_text(label, join(faces, " "), set_.options.parse, set_.limits)
                   : die_from_cells(label, faces, set_.limits);
      });
    }
    return "one in each row";
  }

  const char* read_long(std::size_t name, std::optional<std::size_t> weight) {
    std::vector<const Row*> firsts;
    std::map<std::string_view, std::vector<std::string>> faces;
    for (const Row& row : rows_) {
      if (!faces.contains(row[name])) firsts.push_back(&row);
      auto& all = faces[row[name]];
      for (const std::string& face : split(join(faces_in(row, name, weight), " "), " "))
        all.push_back(checked_face(row.line, face));
    }
    for (const Row* row : firsts)
      set_.add(row->line, [&] {
        return die_from_cells(std::string((*row)[name]), faces[(*row)[name]], set_.limits);
      });
    return "one face in each row";
  }

  OpenSet& set_;
  std::vector<Row> rows_;
  Row header_;
  std::ptrdiff_t numbered_faces_ = 0;  // Headers such as "Face 2"
};

}  // namespace

const char* read_set_table(OpenSet& set, std::vector<Row> rows) {
  return SetTable(set, std::move(rows)).read();
}

}  // namespace kybos::readers
