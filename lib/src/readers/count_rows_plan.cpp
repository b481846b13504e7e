// The reading of a log as a row of counts for each die.

#include "readers/looks.hpp"

namespace kybos::readers {
namespace {

// The first column, if it names the rows.
const Column* first_names(const Grid& grid) {
  const Column& first = grid.columns[0];
  const bool unheaded = grid.is_headed() && first.header.empty();
  return unheaded || !(first.is_numeric() || cell_faces(first.header)) ? &first : nullptr;
}

// A face that never came up may have an empty column.
Columns count_columns(const Grid& grid, const Column* names) {
  Columns found;
  for (const Column& column : grid.columns) {
    if (&column != names && column.has_role({Role::other, Role::face, Role::roll}) &&
        (column.is_numeric() || cell_faces(column.header)))
      found.push_back(&column);
  }
  return found;
}

// There is no header, so the counts are those of the model's faces in order.
LogPlan& judge_bare_rows(LogPlan& plan, const LogOptions& options) {
  const Grid& grid = *plan.grid;
  const Numbers numbers = numbers_in(plan.columns);
  const bool even = numbers.list.size() == plan.columns.size() * grid.height;
  const bool numbered = grid.height > 1 && grid.columns[0].numbers.count_up();
  if (!even || numbered || !options.columns.empty()) return answer_by(Look::rolls, plan);
  if (grid.height == 1 && role_of(grid.rows[0][0]) == Role::count)
    return answer_by(Look::counts, plan);
  return answer_by(look_of_bare(plan.columns.size(), numbers, options.range), plan);
}

// The header is of words, such as name,heads,tails.
LogPlan& judge_worded_rows(const Sheet& sheet, LogPlan& plan, const LogOptions& options) {
  const Grid& grid = *plan.grid;
  const Columns names = grid.where(std::mem_fn(&Column::names_dice));
  const bool row_each = grid.height == 1 ||
                        (!names.empty() && names[0]->different == grid.height) ||
                        (sheet.brackets == Brackets::records && sheet.has_keys());
  const auto could_be_face = [](const Column* column) {  // "Roll 2" numbers the rolls
    return column->role == Role::other && without_number(column->header).number.empty();
  };
  if (sheet.top != Top::names || !row_each || !options.columns.empty() ||
      !grid.with_role({Role::count}).empty() || !std::ranges::all_of(plan.columns, could_be_face))
    return plan.is(answer<refused>("The header does not list faces"));
  const bool known = !options.faces.empty() ||
                     is_among(lower(plan.columns[0]->header), " heads head h kopf tails ");
  return answer_by(known ? Look::counts : look_under({}, plan.columns, options.range), plan);
}

// The header is of numbers, or may be.
LogPlan& judge_numbered_rows(const Sheet& sheet, LogPlan& plan, const Numbers& faces,
                             const Range& model) {
  const Grid& grid = *plan.grid;
  const Column& first = grid.columns[0];
  const Numbers numbers = numbers_in(plan.columns);
  if (first.is_numeric() && first.has_role({Role::face, Role::roll}))
    return plan.is(answer<refused>("The faces stand in {}", first.label));
  if (!without_number(plan.columns[0]->header).stem.empty()) return answer_by(Look::counts, plan);
  // pandas numbers both its rows and its columns from 0.
  if (is_index_of_pandas(first) && faces.smallest() == 0 && numbers.span_a_die())
    return answer_by(Look::rolls, plan);
  if (sheet.top == Top::numbers) {
    const bool large = numbers.largest() > faces.largest();
    const bool numbers_rows = grid.height > 2 && first.numbers.are_consecutive();
    if (numbers_rows || faces.list.size() < 4 ||
        !(faces.are_consecutive() || (large && !numbers.span_a_die())))
      return plan.is(answer<refused>("Line {} is more like rolls than faces", grid.header.line));
    if (!large && numbers.smallest() > 0) return answer_by(Look::either, plan);
  }
  return answer_by(look_under(faces, plan.columns, model), plan);
}

}  // namespace

std::string_view face_heading(std::string_view header) {
  const auto [stem, number] = without_number(header);
  return !number.empty() && is_among(stem, " face side count freq ") ? number : header;
}

LogPlan plan_count_rows(Sheet& sheet, const LogOptions& options) {
  const bool has_rows = sheet.lines.size() > sheet.titles + 1;
  const bool headed = has_rows && (sheet.top != Top::data || options.layout == LogLayout::rows);
  const Grid& grid = sheet.grid(headed);
  if (grid.height == 0) return LogPlan{LogLayout::rows, &grid}.lacks("counts");
  LogPlan plan{LogLayout::rows, &grid, {}, sheet.columns_named(grid, options.columns, "column")};
  const Column* names = first_names(grid);
  if (plan.columns.empty()) plan.columns = count_columns(grid, names);
  plan.naming = naming_of(sheet, grid, options, plan.columns, true);
  if (plan.naming.keys.empty() && names != nullptr && (grid.height > 1 || names->is_worded()))
    plan.naming.keys = {names};
  if (plan.columns.size() < 2) return plan.lacks("counts");
  if (!sheet.whole) return plan.is(answer<refused>("It has too many rows"));
  if (!headed) return judge_bare_rows(plan, options);
  Row faces;
  for (const Column* column : plan.columns) faces.cells.emplace_back(face_heading(column->header));
  // By most of them, so that a mistyped face is reported.
  if (2 * numbers_in(faces).list.size() > faces.cells.size())
    return judge_numbered_rows(sheet, plan, numbers_in(faces), options.range);
  return judge_worded_rows(sheet, plan, options);
}

}  // namespace kybos::readers
