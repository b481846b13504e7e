#include <algorithm>
#include <map>
#include <utility>

#include "core/budget.hpp"
#include "core/fail.hpp"
#include "input/cells.hpp"
#include "input/log_plan.hpp"
#include "input/recorder.hpp"

namespace kybos::input {
namespace {

// The layout is worked out from this much of a file. Tallies are far shorter.
constexpr std::size_t head_rows = 5000;
constexpr std::size_t head_bytes = 1U << 20U;

bool is_missing(std::string_view cell) {
  const std::string text = lower(clean(cell));
  return text.empty() || text == "na" || text == "n/a" || text == "nan" || text == "null";
}

class LogReader {
 public:
  LogReader(TableReader reader, std::string name, const LogOptions& options, const Control& control)
      : reader_(std::move(reader)), name_(std::move(name)), options_(options), budget_(control) {}

  RollLog read() {
    std::vector<Row> head;
    RowView view;
    bool more = true;
    for (std::size_t bytes = 0;
         head.size() < head_rows && bytes < head_bytes && (more = reader_.next(view));
         bytes += view.raw.size()) {
      if (Row row(view); !row.cells.empty()) head.push_back(std::move(row));
    }
    if (head.empty()) fail("{} holds no rolls.", reader_.name());
    plan_ = plan_log(head, !more, options_, reader_, log_.understood);
    if (plan_.layout == LogLayout::tally || plan_.layout == LogLayout::rows) {
      for (Row& row : reader_.rest(budget_.control().limits)) {
        row.cells.erase(row.cells.begin(),
                        row.cells.begin() + long(std::min(plan_.margin, row.cells.size())));
        head.push_back(std::move(row));
      }
      read_counts(head);
    } else {
      stream_rolls(head);
    }
    return finish();
  }

 private:
  std::size_t die_named(const std::string& name) {
    const auto [entry, fresh] = names_.emplace(lower(name), dice_.size());
    if (fresh) dice_.emplace_back(name);
    if (fresh) grow(2000);
    return entry->second;
  }

  // A lone column called "roll" or "count" does not name its die.
  [[nodiscard]] std::string column_name(std::size_t column) const {
    const std::string_view header = plan_.header[column];
    const bool generic = header.empty() || role_of(header) != Role::other ||
                         lower(header).starts_with("roll") || lower(header) == "throws";
    if (plan_.columns.size() <= 1) return generic ? name_ : std::string(header);
    const bool repeated = std::ranges::count(plan_.header.cells, header) > 1;
    return header.empty() || repeated
               ? fmt::format("{}{}column {}", header, header.empty() ? "" : ", ",
                             column + plan_.margin + 1)
               : std::string(header);
  }

  void grow(double bytes) { budget_.reserve(bytes_ += bytes); }

  void check_width(std::size_t cells, std::size_t line) const {
    if (plan_.width > 0 && cells > plan_.width)
      reader_.fail_at(line, fmt::format("this row has {} cells, but the table has {}.", cells,
                                        counted(plan_.width, "column")));
  }

  // Totals and repeated headers are words, so they come here, off the fast path.
  bool is_aside(const RowView& view) {
    const Row row(view);
    const bool header = !plan_.header.cells.empty() && row.cells == plan_.header.cells;
    if (!header && !is_summary(row)) return false;
    constexpr std::size_t most_sentences = 10;
    if (log_.understood.size() < most_sentences) {
      log_.understood.push_back(
          fmt::format("Line {} {}, not a roll.", row.line,
                      header ? "is the header again" : "is a summary (" + quote(row.lead()) + ")"));
    }
    return true;
  }

  void roll_new(std::size_t die, std::string_view cell, std::size_t line) {
    if (is_missing(cell)) {
      missing_ += clean(cell).empty() ? 0 : 1;
      return;
    }
    grow(600);
    dice_[die].learn(cell, line, reader_);
    dice_[die].roll_again(cell);
  }

  // Whether the row's first cell is a word that has not been met as a face or as the name of a die.
  bool starts_strangely(const RowView& row) {
    const std::string_view lead =
        *std::ranges::find_if(row.cells, [](std::string_view cell) { return !cell.empty(); });
    if (is_digit(lead[0]) || lead == last_lead_ || usual_leads_.contains(key_.assign(lead)))
      return false;
    if (is_aside(row)) return true;
    constexpr std::size_t most_leads = 1000;
    if (usual_leads_.size() < most_leads) usual_leads_.emplace(lead, 0);
    last_lead_ = lead;
    return false;
  }

  std::size_t group_of(const RowView& row) {
    const std::string_view cell = *plan_.group < row.cells.size() ? row.cells[*plan_.group] : "";
    if (cell == last_group_ && !cell.empty()) return last_die_;
    last_group_ = cell;
    if (const auto found = groups_.find(last_group_); found != groups_.end())
      return last_die_ = found->second;
    std::string name = clean(cell);
    if (name.ends_with(':')) name.pop_back();
    if (name.empty()) reader_.fail_at(row.line, "this row does not name its die.");
    grow(100);
    return last_die_ = groups_[last_group_] = die_named(name);
  }

  void take_rolls(const RowView& row) {
    const bool plain = !row.cells[0].empty() && is_digit(row.cells[0][0]);
    if (!plain && starts_strangely(row)) return;
    check_width(row.cells.size(), row.line);
    const auto take = [&](std::size_t die, std::size_t column) {
      if (column < row.cells.size() && !dice_[die].roll_again(row.cells[column]))
        roll_new(die, row.cells[column], row.line);
    };
    const std::size_t die = plan_.group ? group_of(row) : 0;
    if (plan_.columns.empty()) {
      for (std::size_t column = 0; column < row.cells.size(); ++column) {
        if (column != plan_.group) take(die, column);
      }
    }
    for (std::size_t i = 0; i < plan_.columns.size(); ++i)
      take(die_per_column_ ? i : die, plan_.columns[i]);
  }

  void stream_rolls(const std::vector<Row>& head) {
    die_per_column_ = plan_.layout == LogLayout::columns;
    for (std::size_t i = 0; die_per_column_ && i < plan_.columns.size(); ++i)
      dice_.emplace_back(column_name(plan_.columns[i]));
    if (plan_.layout == LogLayout::list)
      die_named(plan_.header.cells.size() == 1 ? column_name(0) : name_);
    RowView view;
    for (const Row& row : head)
      take_rolls({row.line, row.raw, {row.cells.begin(), row.cells.end()}});
    const bool one_column = !plan_.group && plan_.margin == 0 && plan_.width <= 1;
    for (std::size_t cells = 0; reader_.next(view);) {
      if (plan_.margin > 0) {
        const auto margin = view.cells.begin() + long(std::min(plan_.margin, view.cells.size()));
        if (std::any_of(view.cells.begin(), margin,
                        [](std::string_view cell) { return !cell.empty(); }) &&
            is_aside(view))
          continue;
        if (margin == view.cells.end() || !view.cells[0].empty())
          reader_.fail_at(view.line, "this row has a cell to the left of the table.");
        view.cells.erase(view.cells.begin(), margin);
      }
      take_rolls(view);
      if (one_column) {
        reader_.take_bare_numbers([&, &die = dice_[0]](std::string_view cell) {
          ++cells;
          return die.roll_again(cell);
        });
      }
      if ((cells += view.cells.size()) < 1'000'000) continue;
      cells = 0;
      budget_.spend(0);
      if (budget_.control().progress) budget_.control().progress({.fraction = reader_.fraction()});
    }
  }

  [[nodiscard]] std::uint64_t count_at(const Row& row, std::size_t column, bool groups) const {
    const auto number = cell_number(row[column], groups);
    if (!number || number->get_den() != 1)
      reader_.fail_at(row.line, fmt::format("{} is not a count. Counts are whole numbers.",
                                            quote(row[column])));
    if (*number < 0)
      reader_.fail_at(row.line, fmt::format("the count {} is negative.", quote(row[column])));
    if (!number->get_num().fits_slong_p())
      reader_.fail_at(row.line,
                      fmt::format("the count {} does not fit 64 bits.", quote(row[column])));
    return number->get_num().get_ui();
  }

  void add_count(const Row& row, std::size_t column, bool groups) {
    if (row[column].empty() || row[column] == "-") {
      ++blank_counts_;
      return;
    }
    const bool by_row = plan_.layout == LogLayout::rows;
    std::string name = by_row ? name_ : column_name(column);
    if (plan_.group) {
      if (row[*plan_.group].empty()) reader_.fail_at(row.line, "this row does not name its die.");
      const bool counts_only = role_of(row[*plan_.group]) == Role::count;
      name = counts_only ? name_
                         : std::string(row[*plan_.group]) +
                               (by_row || plan_.columns.size() == 1 ? "" : " " + name);
    }
    std::string_view face = by_row ? plan_.header[column] : row[plan_.face];
    if (face.ends_with(':')) face.remove_suffix(1);
    if (face.empty())
      reader_.fail_at(row.line, fmt::format("the count {} has no face.", quote(row[column])));
    const std::uint64_t count = count_at(row, column, groups);
    Recorder& die = dice_[die_named(name)];
    const std::size_t known = die.faces().size();
    LoggedFace& counted_face = die.learn(face, row.line, reader_);
    if (die.faces().size() == known) {
      reader_.fail_at(row.line, fmt::format("{} of {} was already counted on line {}. If a column "
                                            "names the die, give it with --group.",
                                            quote(face), quote(name), counted_face.line));
    }
    counted_face.count = count;
    sums_[column] += count;
  }

  void check_total(const Row& row, bool groups) {
    log_.understood.push_back(
        fmt::format("Line {} is a summary ({}), not a count.", row.line, quote(row.lead())));
    const std::string word = lower(row.lead());
    for (const auto& [column, sum] : sums_) {
      const auto stated = cell_number(row[column], groups);
      if (stated && *stated != sum && !word.starts_with('m') && !word.starts_with('a')) {
        log_.understood.push_back(
            fmt::format("Its {} is not the sum of the counts above, which is {}.",
                        quote(row[column]), sum.get_str()));
      }
    }
  }

  void read_counts(const std::vector<Row>& rows) {
    // 1.000 is a thousand, unless every count is written with three decimals.
    bool groups = false;
    for (const Row& row : rows) {
      for (const std::size_t column : plan_.columns) {
        groups = groups || (!row[column].empty() && !row[column].ends_with(".000") &&
                            !(row[column].ends_with(",000") && reader_.separator() == ';'));
      }
    }
    for (const Row& row : rows) {
      check_width(row.cells.size(), row.line);
      const bool unnamed_last =
          &row == &rows.back() && plan_.layout == LogLayout::tally && row[plan_.face].empty() &&
          !sums_.empty() &&
          cell_number(row[sums_.begin()->first], groups) == Rational(sums_.begin()->second);
      if (role_of(row.lead()) == Role::note)
        log_.understood.push_back(
            fmt::format("Line {} ({}) holds no counts.", row.line, quote(row.lead())));
      else if (is_summary(row) || unnamed_last)
        check_total(row, groups);
      else
        std::ranges::for_each(plan_.columns,
                              [&](std::size_t column) { add_count(row, column, groups); });
    }
  }

  void note_lone_rolls() {
    const auto has_order = [](const LoggedDie& die) { return !die.transitions.empty(); };
    if (plan_.layout != LogLayout::grouped || std::ranges::none_of(log_.dice, has_order)) return;
    std::vector<std::string> names;
    for (const LoggedDie& die : log_.dice) {
      if (!has_order(die) && die.faces.size() == 1)
        names.push_back(fmt::format("{} (line {})", quote(die.name), die.faces[0].line));
    }
    if (!names.empty())
      log_.understood.push_back(
          fmt::format("Named only once, and perhaps misspelt: {}.", listing(names)));
  }

  RollLog finish() {
    static const std::map<LogLayout, const char*> shapes{
        {LogLayout::list, "a list of rolls"},
        {LogLayout::columns, "a column of rolls for each die"},
        {LogLayout::grouped, "rolls in rows that name their die"},
        {LogLayout::tally, "a tally with a row for each face"},
        {LogLayout::rows, "a row of counts for each die"}};
    log_.source = reader_.name();
    log_.labels = labels_of(dice_, options_.labels, reader_);
    for (Recorder& die : dice_) {
      if (die.lost_order())
        log_.understood.push_back(
            fmt::format("{} has too many faces for a test of its order.", quote(die.name())));
      log_.dice.push_back(die.finish(log_.labels, reader_));
    }
    if (std::ranges::all_of(log_.dice, [](const LoggedDie& die) { return die.faces.empty(); }))
      fail("{} holds no rolls.", log_.source);
    if (missing_ > 0)
      log_.understood.push_back(
          fmt::format("{} marked as missing.", counted(missing_, "cell is", "cells are")));
    if (blank_counts_ > 0)
      log_.understood.push_back(fmt::format(
          "{} taken as 0.", counted(blank_counts_, "empty count is", "empty counts are")));
    note_lone_rolls();
    const bool headed = !plan_.header.cells.empty();
    log_.understood.insert(
        log_.understood.begin(),
        fmt::format("Read {} as {}{}.", log_.source, shapes.at(plan_.layout),
                    headed ? fmt::format(", under the header on line {}", plan_.header.line) : ""));
    return std::move(log_);
  }

  TableReader reader_;
  std::string name_;
  const LogOptions& options_;
  Budget budget_;
  LogPlan plan_;
  RollLog log_;
  std::vector<Recorder> dice_;
  bool die_per_column_ = false;
  Numbering names_;
  Numbering groups_;
  Numbering usual_leads_;
  std::string key_;
  std::string last_lead_;
  std::string last_group_;
  std::size_t last_die_ = 0;
  std::map<std::size_t, Integer> sums_;
  std::uint64_t missing_ = 0;
  std::uint64_t blank_counts_ = 0;
  double bytes_ = 0;
};

}  // namespace

RollLog read_rolls(TableReader reader, const std::string& name, const LogOptions& options,
                   const Control& control) {
  return LogReader(std::move(reader), name, options, control).read();
}

}  // namespace kybos::input

namespace kybos {

RollLog read_rolls(const std::filesystem::path& path, const LogOptions& options,
                   const Control& control) {
  return input::read_rolls(input::TableReader(input::Decoder(path)),
                           path == "-" ? "die" : input::clean(path.stem().string()), options,
                           control);
}

RollLog typed_counts(std::string_view counts) {
  const bool labelled = counts.find_first_of(":=") != std::string_view::npos;
  if (trim(counts).starts_with(',') || counts.find(",,") != std::string_view::npos)
    fail("--counts has an empty entry. Write 0 for a face that never came up.");
  const auto entries = split(counts, labelled ? ",;" : ",; \t\n");
  if (entries.size() < 2) fail("--counts needs a count for each face, such as 42,35,47,37,43,36.");
  std::string table = "sep=;\nface;count\n";
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto parts = split(entries[i], ":=");
    if (parts.size() != (labelled ? 2 : 1) || !whole_value(try_number(parts.back())) ||
        *try_number(parts.back()) < 0) {
      fail("--counts, entry {}: {} is not a {}.", i + 1, quote(entries[i]),
           labelled ? "face with its count, such as heads:48" : "count of 0 or more");
    }
    table += fmt::format("{};{}\n", labelled ? parts[0] : std::to_string(i + 1),
                         try_number(parts.back())->get_str());
  }
  RollLog log = input::read_rolls(input::TableReader({"--counts", table}), "die",
                                  {.layout = LogLayout::tally}, {});
  log.typed = !labelled;
  log.understood.clear();
  for (LoggedFace& face : log.dice[0].faces) face.line = 0;
  return log;
}

}  // namespace kybos
