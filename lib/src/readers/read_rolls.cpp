#include <algorithm>
#include <map>
#include <utility>

#include "base/fail.hpp"
#include "readers/open_log.hpp"
#include "readers/readers.hpp"
#include "table/headers.hpp"

namespace kybos::readers {
namespace {

// The layout is worked out from this much of a file. Tallies are far shorter.
constexpr std::size_t head_rows = 5000;
constexpr std::size_t head_bytes = 1U << 20U;

std::string introduction(const OpenLog& log) {
  static const std::map<LogLayout, const char*> shapes{
      {LogLayout::list, "a list of rolls"},
      {LogLayout::columns, "a column of rolls for each die"},
      {LogLayout::grouped, "rolls in rows that name their die"},
      {LogLayout::tally, "a tally with a row for each face"},
      {LogLayout::rows, "a row of counts for each die"}};
  const Row& header = log.plan.header;
  return fmt::format(
      "Read {} as {}{}.", log.reader.name(), shapes.at(log.plan.layout),
      header.cells.empty() ? "" : fmt::format(", under the header on line {}", header.line));
}

void note_lone_rolls(RollLog& log) {
  const auto has_order = [](const LoggedDie& die) { return !die.transitions.empty(); };
  if (std::ranges::none_of(log.dice, has_order)) return;
  std::vector<std::string> names;
  for (const LoggedDie& die : log.dice) {
    if (!has_order(die) && die.faces.size() == 1)
      names.push_back(fmt::format("{} (line {})", quote(die.name), die.faces[0].line));
  }
  if (!names.empty())
    log.understood.push_back(
        fmt::format("Named only once, and perhaps misspelt: {}.", listing(names)));
}

RollLog close_log(OpenLog& open, const LogOptions& options) {
  RollLog log{.source = open.reader.name(),
              .labels = labels_of(open.dice, options.faces, open.reader),
              .understood = std::move(open.understood)};
  log.understood.insert(log.understood.begin(), introduction(open));
  for (Recorder& die : open.dice) {
    if (die.lost_order())
      log.understood.push_back(
          fmt::format("{} has too many faces for a test of its order.", quote(die.name())));
    log.dice.push_back(die.finish(log.labels, open.reader));
  }
  if (std::ranges::all_of(log.dice, [](const LoggedDie& die) { return die.faces.empty(); }))
    fail("{} holds no rolls.", log.source);
  if (open.plan.layout == LogLayout::grouped) note_lone_rolls(log);
  return log;
}

}  // namespace

std::size_t OpenLog::die_named(const std::string& die) {
  const auto [entry, fresh] = places.emplace(lower(die), dice.size());
  if (fresh) {
    dice.emplace_back(die);
    grow(2000);
  }
  return entry->second;
}

// A lone column called "roll" or "count" does not name its die.
std::string OpenLog::column_name(std::size_t column) const {
  const std::string_view header = plan.header[column];
  const bool generic = header.empty() || role_of(header) != Role::other ||
                       lower(header).starts_with("roll") || lower(header) == "throws";
  if (plan.columns.size() <= 1) return generic ? name : std::string(header);
  const bool repeated = std::ranges::count(plan.header.cells, header) > 1;
  return header.empty() || repeated
             ? fmt::format("{}{}column {}", header, header.empty() ? "" : ", ",
                           column + plan.margin + 1)
             : std::string(header);
}

void OpenLog::fail_width(std::size_t cells, std::size_t line) const {
  reader.fail_at(line, fmt::format("this row has {} cells, but the table has {}.", cells,
                                   counted(plan.width, "column")));
}

RollLog read_rolls(const InputFile& file, const LogOptions& options, const Control& control) {
  const std::string name = file.is_standard_input() ? "die" : clean(file.path().stem().string());
  OpenLog log{TableReader(file), name, Budget(control)};
  std::vector<Row> head;
  RowView view;
  bool more = true;
  for (std::size_t bytes = 0;
       head.size() < head_rows && bytes < head_bytes && (more = log.reader.next(view));
       bytes += view.raw.size()) {
    if (Row row(view); !row.cells.empty()) head.push_back(std::move(row));
  }
  if (head.empty()) fail("{} holds no rolls.", log.reader.name());
  log.plan = plan_log(head, !more, options, log.reader, log.understood);
  if (log.plan.layout == LogLayout::tally || log.plan.layout == LogLayout::rows)
    read_counts(log, std::move(head));
  else
    stream_rolls(log, head);
  if (log.reader.cut_line() > 0 && log.plan.layout != LogLayout::list)
    refuse(
        "{}, line {}: only a plain list of rolls may have lines of over 4 MB. No option raises "
        "this: put a roll on each line instead.",
        log.reader.name(), log.reader.cut_line());
  return close_log(log, options);
}

}  // namespace kybos::readers

namespace kybos {

RollLog read_rolls(const std::filesystem::path& path, const LogOptions& options,
                   const Control& control) {
  return readers::read_rolls(InputFile(path), options, control);
}

}  // namespace kybos
