#include "readers/log_plan.hpp"

#include <algorithm>
#include <set>
#include <span>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "table/cells.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

constexpr std::size_t most_profiled = 10'000;

bool is_face(std::string_view cell) { return cell_faces(cell).has_value(); }

// What the first rows show about one column.
struct Profile {
  Role role = Role::other;
  std::size_t filled = 0;
  std::size_t numbers = 0;
  std::size_t different = 0;
  bool rises = true;
  Value largest = lowest_value;

  [[nodiscard]] bool numeric() const { return 2 * numbers > filled; }
};

class Planner {
 public:
  Planner(std::vector<Row>& rows, bool whole, const LogOptions& options, const TableReader& reader,
          std::vector<std::string>& understood)
      : whole_(whole), options_(options), reader_(reader), understood_(understood) {
    plan_.margin = remove_margins(rows, understood);
    if (whole) detach_names(rows, reader);
    if (has_header(rows)) {
      plan_.header = rows.front();
      rows.erase(rows.begin());
    }
    std::ranges::copy_if(rows, std::back_inserter(body_),
                         [](const Row& row) { return !is_summary(row); });
    if (body_.empty())
      fail("{} has no rolls under its first line, {}.", reader.name(), quote(plan_.header.raw));
    std::size_t width = plan_.header.cells.size();
    for (const Row& row : body_) width = std::max(width, row.cells.size());
    too_wide_ = width > most_profiled;
    for (std::size_t column = 0; column < std::min(width, most_profiled); ++column)
      profiles_.push_back(profile(column));
    // A few cells beyond the header are mistakes, to be reported, and not one more die.
    const std::size_t named = plan_.header.cells.size();
    while (named > 0 && profiles_.size() > named && 2 * profiles_.back().filled <= body_.size())
      profiles_.pop_back();
  }

  LogPlan plan() {
    for (const std::string& column : options_.columns)
      plan_.columns.push_back(column_named(column, "column"));
    if (!options_.group.empty()) plan_.group = column_named(options_.group, "group");
    plan_.layout = options_.layout ? *options_.layout : guess_layout();
    if (plan_.layout == LogLayout::tally)
      plan_tally();
    else if (plan_.layout == LogLayout::rows)
      plan_rows();
    else if (plan_.layout != LogLayout::list)
      plan_rolls();
    if (too_wide_ && options_.columns.empty() && !plan_.columns.empty())
      refuse("{} has more than {} columns. No option raises this: put the rolls in rows instead.",
             reader_.name(), grouped(most_profiled));
    if (!plan_.columns.empty())
      plan_.width = plan_.header.cells.empty() ? body_[0].cells.size() : plan_.header.cells.size();
    for (const std::size_t column : plan_.columns) plan_.width = std::max(plan_.width, column + 1);
    note_unused();
    return std::move(plan_);
  }

 private:
  // A header of faces: 1, 2, 3, ... after a name or an empty corner, or above larger counts.
  static bool heads_counts(const std::vector<Row>& rows) {
    const Row& first = rows[0];
    const std::size_t skip = is_face(first[0]) ? 0 : 1;
    std::vector<Value> faces;
    for (std::size_t i = skip; i < first.cells.size() && role_of(first[i]) != Role::total; ++i) {
      if (!is_face(first[i])) return false;
      faces.push_back(cell_faces(first[i])->first);
    }
    if (rows.size() < 2 || faces.size() < 2 ||
        std::ranges::adjacent_find(faces, std::greater_equal{}) != faces.end())
      return false;
    if (skip == 1)
      return !is_face(rows[1][0])
                 ? faces.size() > 3 || first[0].empty() || role_of(first[0]) != Role::other
                 : first[0].empty() || role_of(first[0]) == Role::die;
    return rows.size() == 2 && faces.size() > 3 &&
           std::ranges::any_of(rows[1].cells, [&](const std::string& cell) {
             return cell_value(cell) > faces.back();
           });
  }

  bool has_header(const std::vector<Row>& rows) {
    const Row& first = rows[0];
    faces_above_ = options_.layout == LogLayout::rows ||
                   (options_.layout != LogLayout::list && heads_counts(rows));
    if (faces_above_) return true;
    if (std::ranges::any_of(first.cells, is_number) || rows.size() == 1) return false;
    const auto rolled = words_rolled(rows);
    return std::ranges::none_of(first.cells, [&](const std::string& word) {
      return !word.empty() && rolled.contains(lower(word));
    });
  }

  // The words that are rolls if they stand in the first row: those that come again further down,
  // and the given faces unless counts stand under them.
  [[nodiscard]] std::set<std::string> words_rolled(const std::vector<Row>& rows) const {
    std::set<std::string> words;
    const auto is_count = [&](const std::string& cell) {
      return place_among(options_.faces, cell) == options_.faces.size() && is_number(cell);
    };
    if (!options_.faces.empty() && std::ranges::none_of(rows[1].cells, is_count)) {
      for (const std::string& face : options_.faces) words.insert(lower(face));
    }
    const bool lone_words = rows[0].cells.size() == 1 && !is_face(rows[1].lead());
    for (const Row& row : std::span(rows).subspan(1)) {
      if ((row.cells == rows[0].cells && !lone_words) || is_summary(row)) continue;
      for (const std::string& cell : row.cells) words.insert(lower(cell));
    }
    return words;
  }

  [[nodiscard]] Profile profile(std::size_t column) const {
    Profile result{.role = role_of(plan_.header[column])};
    std::set<std::string> seen;
    for (const Row& row : body_) {
      if (row[column].empty()) continue;
      ++result.filled;
      seen.insert(lower(row[column]));
      const auto faces = cell_faces(row[column]);
      if (faces || is_number(row[column])) ++result.numbers;
      const Value value =
          faces ? faces->first : whole_value(cell_number(row[column], true)).value_or(lowest_value);
      result.rises = result.rises && (value > result.largest || (faces && result.filled == 1));
      result.largest = std::max(result.largest, value);
    }
    result.different = seen.size();
    return result;
  }

  [[nodiscard]] std::string label(std::size_t column) const {
    return plan_.header[column].empty() ? fmt::format("column {}", column + plan_.margin + 1)
                                        : quote(plan_.header[column]);
  }

  [[nodiscard]] std::size_t column_named(const std::string& name, const char* parameter) const {
    const auto& names = plan_.header.cells;
    if (const std::size_t place = place_among(names, name); place < names.size()) return place;
    const Value number = cell_value(name).value_or(0) - static_cast<Value>(plan_.margin);
    if (number >= 1 && number <= std::ssize(profiles_)) return number - 1;
    fail("{}: {} has no column {}. {}", mention(parameter), reader_.name(), quote(name),
         names.empty() ? fmt::format("Give a number from 1 to {}.", profiles_.size())
                       : "Its columns are " + printable(listing(names)) + ".");
  }

  template <typename Predicate>
  [[nodiscard]] std::vector<std::size_t> columns_where(Predicate holds) const {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < profiles_.size(); ++column) {
      if (profiles_[column].filled > 0 && column != plan_.group && holds(profiles_[column]))
        columns.push_back(column);
    }
    return columns;
  }

  [[nodiscard]] std::vector<std::size_t> with_role(Role role) const {
    return columns_where([&](const Profile& column) { return column.role == role; });
  }

  [[noreturn]] void ambiguous(const char* one, const char* first, const char* other,
                              const char* second) const {
    fail("{} can be read in two ways: as {} ({}) or as {} ({}). Choose one.", reader_.name(), one,
         mention("layout", first), other, mention("layout", second));
  }

  // The first column has a different face in each row, and numbers stand beside it.
  [[nodiscard]] bool looks_like_tally() const {
    const auto faces = with_role(Role::face);
    if (!faces.empty() && faces[0] > 0) {
      const auto others = with_role(Role::other);
      const auto holds_counts = [&](std::size_t column) {
        return profiles_[column].numeric() && profiles_[column].largest > std::ssize(body_);
      };
      return whole_ && profiles_[faces[0]].rises && body_.size() > 3 && !others.empty() &&
             std::ranges::all_of(others, holds_counts);
    }
    const Profile& first = profiles_[0];
    const std::size_t rows = first.role == Role::face ? first.filled : body_.size();
    const auto counts = columns_where([](const Profile& column) { return column.numeric(); });
    if (!whole_ || first.role == Role::die || first.different != rows || rows < 2 ||
        counts.empty() || counts.back() == 0)
      return false;
    if (first.role == Role::face) return true;
    if (first.role != Role::other) return false;
    if (!first.numeric()) return profiles_.size() == 2 || !plan_.header.cells.empty();
    if (plan_.header.cells.empty() && (profiles_.size() > 4 || rows < 3))
      return profiles_.size() == 2 && counts_up(body_, 0) && profiles_[1].largest > 6;
    const bool large = profiles_[counts[1]].largest > std::max<Value>(first.largest, 6);
    if (!counts_up(body_, 0)) return rows >= 4 && (first.rises || (large && rows >= 6));
    // Numbered from 1, it could also be a log that numbers its rolls.
    const bool die_sized = rows <= 13 || rows == 19 || rows == 20 || rows == 100;
    if (large && (die_sized || rows <= 30)) return true;
    if (die_sized && !large)
      ambiguous("faces with their counts", "tally", "numbered rolls", "columns");
    return false;
  }

  LogLayout guess_layout() {
    const auto could_be_cubes = [](const Profile& column) {
      return !column.numeric() || column.largest <= 6;
    };
    if (faces_above_ && body_.size() > 1 && !profiles_[0].numeric() &&
        std::ranges::all_of(profiles_, could_be_cubes)) {
      ambiguous("counts under each face", "rows", "numbered rolls in a row", "grouped");
    }
    if (faces_above_) return LogLayout::rows;
    const bool headed = !plan_.header.cells.empty();
    if (profiles_.size() == 1) return headed ? LogLayout::columns : LogLayout::list;
    const auto counts = with_role(Role::count);
    if (!counts.empty() && !(counts_up(body_, counts[0]) && body_.size() > 3))
      return LogLayout::tally;
    if (!plan_.group && looks_like_tally()) return LogLayout::tally;
    const bool named_rows = !profiles_[0].numeric() && profiles_[1].numeric();
    // "Roll 1", "Roll 2" number the rolls, and are no faces.
    const bool numbers_rolls = std::ranges::any_of(plan_.header.cells, [](const std::string& cell) {
      return !cell.empty() && is_digit(cell.back()) && face_heading(cell) == cell;
    });
    if (headed && whole_ && !numbers_rolls && with_role(Role::face).empty() &&
        plan_.columns.empty() && !plan_.group && profiles_.size() > (named_rows ? 2 : 1) &&
        (named_rows ? profiles_[0].different == body_.size() && profiles_[0].role == Role::die
                    : body_.size() == 1)) {
      return LogLayout::rows;
    }
    if (headed && plan_.header.cells.size() == 1) return LogLayout::list;
    if (headed || named_rows || plan_.group || !plan_.columns.empty() ||
        (counts_up(body_, 0) && body_.size() > 3))
      return LogLayout::columns;
    const bool regular = std::ranges::all_of(body_, [&](const Row& row) {
      return row.cells.size() == profiles_.size() && !row.raw.ends_with(reader_.separator());
    });
    if (regular && body_.size() > 1 && profiles_.size() <= 4)
      ambiguous("rolls of one die", "list", "a column for each die", "columns");
    return LogLayout::list;
  }

  void plan_tally() {
    if (const auto dice = with_role(Role::die);
        !plan_.group && !dice.empty() && profiles_.size() > 2)
      plan_.group = dice[0];
    const auto faces = with_role(Role::face);
    const auto others = columns_where([](const Profile& column) {
      return column.role != Role::count && column.role != Role::index;
    });
    plan_.face = !faces.empty() ? faces[0] : others.empty() ? 0 : others[0];
    if (plan_.columns.empty()) {
      // Tally marks are not numbers.
      plan_.columns = columns_where(
          [](const Profile& column) { return column.role == Role::count && column.numbers > 0; });
    }
    if (plan_.columns.empty()) {
      plan_.columns =
          columns_where([](const Profile& column) { return column.role == Role::other; });
      // An unnamed column before the faces numbers the rows.
      std::erase_if(plan_.columns, [&](std::size_t column) {
        return column < plan_.face && plan_.header[column].empty();
      });
    }
    std::erase(plan_.columns, plan_.face);
    if (plan_.columns.empty()) plan_.columns = with_role(Role::total);
    if (plan_.columns.empty())
      fail("{} has no column of counts beside its faces. Name it with {}.", reader_.name(),
           mention("column"));
    if (plan_.group && body_.size() > 1 && profiles_[*plan_.group].different == body_.size()) {
      fail(
          "{} has one row for each die, so {} cannot be a face with its count. Give the count of "
          "every outcome, under a header such as name,six,other, and a model such as {} {}.",
          reader_.name(), label(plan_.face), mention("model", "d{1:1,2:5}"),
          mention("faces", "six,other"));
    }
  }

  void plan_rows() {
    if (!plan_.group &&
        (!profiles_[0].numeric() || plan_.header[0].empty() || profiles_[0].role == Role::die))
      plan_.group = 0;
    for (std::size_t column = 0; options_.columns.empty() && column < plan_.header.cells.size();
         ++column) {
      const Role role = role_of(plan_.header[column]);
      if (column != plan_.group && role != Role::total && role != Role::note)
        plan_.columns.push_back(column);
    }
  }

  void choose_group() {
    const auto names = [&](const Profile& column) {
      return column.role == Role::other && !column.numeric() && column.filled == body_.size() &&
             (column.different < body_.size() || plan_.header.cells.empty());
    };
    auto groups = with_role(Role::die);
    const bool has_rolls = !with_role(Role::face).empty() || !plan_.columns.empty() ||
                           !columns_where([](const Profile& column) {
                              return column.role == Role::other && column.numeric();
                            }).empty();
    if (groups.empty() && (has_rolls || plan_.header.cells.empty())) groups = columns_where(names);
    std::erase_if(
        groups, [&](std::size_t column) { return std::ranges::count(plan_.columns, column) > 0; });
    if (groups.size() > 1)
      fail("{}: {} or {} could name the die. Choose with {}.", reader_.name(), label(groups[0]),
           label(groups[1]), mention("group"));
    // Where each pupil rolled once, all rolled one die.
    const bool one_each =
        !groups.empty() &&
        (profiles_.size() == 2 || plan_.columns.size() == 1 || with_role(Role::face).size() == 1) &&
        body_.size() > 3 && profiles_[groups[0]].different == body_.size();
    if (!groups.empty() && profiles_.size() > 1 && !one_each) plan_.group = groups[0];
    if (!plan_.group && options_.layout == LogLayout::grouped)
      fail("{}: say which column names the die with {}.", reader_.name(), mention("group"));
  }

  void plan_rolls() {
    if (!plan_.group && options_.layout != LogLayout::columns) choose_group();
    plan_.layout = plan_.group ? LogLayout::grouped : LogLayout::columns;
    if (!plan_.columns.empty() ||
        (plan_.group && plan_.header.cells.empty() && profiles_.size() > 2 &&
         profiles_[*plan_.group].different == body_.size()))
      return;
    plan_.columns = with_role(Role::face);
    if (!plan_.columns.empty()) return;
    plan_.columns = columns_where([](const Profile& column) {
      return column.role == Role::other || column.role == Role::die;
    });
    if (plan_.columns.size() > 1)
      std::erase_if(plan_.columns, [&](std::size_t column) {
        return counts_up(body_, column) && body_.size() > 3;
      });
    const auto numeric = [&](std::size_t column) { return profiles_[column].numeric(); };
    if (std::ranges::any_of(plan_.columns, numeric))
      std::erase_if(plan_.columns, std::not_fn(numeric));
    else if (const auto totals = with_role(Role::total); !totals.empty())
      plan_.columns = totals;
    if (profiles_.size() == 1) plan_.columns = {0};
    if (plan_.columns.empty())
      fail("{}: no column looks like rolls. Name it with {}.", reader_.name(), mention("column"));
    if (plan_.group && plan_.columns.size() > 1 &&
        profiles_[*plan_.group].different < body_.size()) {
      fail("{}: {} or {} could hold the rolls. Choose with {}.", reader_.name(),
           label(plan_.columns[0]), label(plan_.columns[1]), mention("column"));
    }
  }

  void note_unused() {
    std::vector<std::string> unused;
    for (const std::size_t column : columns_where([](const Profile&) { return true; })) {
      const bool used = plan_.columns.empty() || std::ranges::count(plan_.columns, column) > 0 ||
                        (plan_.layout == LogLayout::tally && column == plan_.face);
      if (!used) unused.push_back(label(column));
    }
    if (!unused.empty()) understood_.push_back(fmt::format("Not used: {}.", listing(unused)));
  }

  bool whole_;
  const LogOptions& options_;
  const TableReader& reader_;
  std::vector<std::string>& understood_;
  LogPlan plan_;
  bool faces_above_ = false;
  bool too_wide_ = false;
  std::vector<Row> body_;
  std::vector<Profile> profiles_;
};

}  // namespace

LogPlan plan_log(std::vector<Row>& head, bool whole, const LogOptions& options,
                 const TableReader& reader, std::vector<std::string>& understood) {
  return Planner(head, whole, options, reader, understood).plan();
}

}  // namespace kybos::readers
