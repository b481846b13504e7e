// Logs that hold counts, with a row for each face or for each die.

#include "readers/open_log.hpp"

namespace kybos::readers {
namespace {

// 1.000 is a thousand, unless every count is written with three decimals.
bool has_thousands(const Sheet& sheet, const LogPlan& plan) {
  const auto shows_them = [&](const Row& row) {
    return std::ranges::any_of(plan.columns, [&](const Column* column) {
      const std::string_view cell = row[column->place];
      return !cell.empty() && !cell.ends_with(".000") &&
             !(cell.ends_with(",000") && sheet.reader.separator() == ';');
    });
  };
  return !sheet.is_workbook && std::ranges::any_of(plan.grid->rows, shows_them);
}

std::uint64_t count_in(std::string_view cell, bool thousands, const TableReader& reader,
                       std::size_t line) {
  const auto number = cell_number(without_unit(cell), thousands);
  if (!number || number->get_den() != 1)
    reader.fail_at(
        line, "{} is not a count. Write a whole number, or start the line with // to leave it out.",
        quote(cell));
  if (*number < 0) reader.fail_at(line, "the count {} is negative.", quote(cell));
  if (!fits_value(number->get_num()))
    reader.fail_at(line, "the count {} does not fit 64 bits.", quote(cell));
  return to_count(number->get_num());
}

}  // namespace

void read_counts(OpenLog& log) {
  const LogPlan& plan = log.plan;
  const TableReader& reader = log.sheet.reader;
  const bool by_row = plan.layout == LogLayout::rows;
  const bool thousands = has_thousands(log.sheet, plan);
  // "six" is a word beside "other", and a number beside "five".
  const bool numbered = by_row && std::ranges::all_of(plan.columns, [](const Column* column) {
                          return cell_faces(face_heading(column->header)).has_value();
                        });
  std::uint64_t blanks = 0;
  const auto add_count = [&](const Row& row, const Column& column) {
    const std::string_view cell = row[column.place];
    const bool blank = cell.empty() || cell == "-";
    if (by_row && plan.is_by_order() && column.place >= row.cells.size()) return;
    blanks += blank ? 1 : 0;
    if (blank && !plan.is_by_order()) return;
    const std::size_t place = log.die_of(row, by_row ? nullptr : &column);
    Recorder& die = log.dice[place];
    const std::size_t known = die.faces().size();
    std::string face = plan.is_by_order() ? std::to_string(known + 1)
                       : by_row           ? (numbered ? face_heading(column.header) : column.header)
                                          : std::string(row[plan.face->place]);
    if (face.ends_with(':')) face.pop_back();
    if (face.empty()) reader.fail_at(row.line, "the count {} has no face.", quote(cell));
    LoggedFace& counted_face = die.learn(face, row.line, reader);
    if (die.faces().size() == known)
      reader.fail_at(
          row.line,
          "{} of {} was already counted on line {}. If a column names the die, give it with {}.",
          quote(face), quote(die.name()), counted_face.line, mention("group"));
    counted_face.count = blank ? 0 : count_in(cell, thousands, reader, row.line);
    log.keep_first(place, fmt::format("{} of face {}", counted_face.count, face));
    log.grow(600);
  };
  Watch watch(log);
  const auto take = [&](const Row& row) {
    const auto is_blank = [&](const Column* column) { return is_missing(row[column->place]); };
    if (std::ranges::all_of(plan.columns, is_blank) &&
        (by_row || (plan.face != nullptr && is_blank(plan.face))))
      return;
    for (const Column* column : plan.columns) add_count(row, *column);
  };
  for (const Row& row : plan.grid->rows) take(row);
  for (RowView view; log.sheet.next(view);) {
    watch.check(view, 0);
    if (const Row row(view); !log.sheet.is_aside(row, [&] { return log.totals(); })) take(row);
  }
  if (blanks > 0)
    log.sheet.note("{} taken as 0.", counted(blanks, "empty count is", "empty counts are"));
}

}  // namespace kybos::readers
