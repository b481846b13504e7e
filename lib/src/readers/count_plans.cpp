// The readings of a log as counts: with a row for each face, or with a row for each die.

#include "readers/looks.hpp"

namespace kybos::readers {
namespace {

bool names_dice(const Column& column) {
  return column.has_role({Role::die, Role::owner, Role::batch, Role::person});
}

// Tally marks are not numbers, and "n" may number the rows, or the dice before their sides.
Columns declared_counts(const Grid& grid) {
  return grid.where([&](const Column& column) {
    const std::size_t next = column.place + 1;
    return column.role == Role::count && !column.numbers.list.empty() &&
           !(column.numbers.count_up() && grid.height > 3) &&
           !(next < grid.columns.size() && gives_sides(grid, grid.columns[next]));
  });
}

// Whether the first of these columns holds the row numbers of R or pandas, and the second the
// faces.
bool starts_with_row_numbers(const Grid& grid, const Columns& labels, const Columns& counts) {
  if (labels.size() < 2 || labels[0]->role == Role::face || !labels[0]->numbers.count_up())
    return false;
  const Column& second = *labels[1];
  const bool unnamed =
      grid.is_headed() && (labels[0]->header.empty() || labels[0]->role == Role::index);
  if (!counts.empty()) return unnamed || (second.is_numeric() && second.place < counts[0]->place);
  const bool lists_faces = second.is_range() || (unnamed && second.numbers.rise());
  return labels.size() > 2 && (labels[0]->role == Role::index || (lists_faces && grid.height >= 4));
}

const Column* face_column(const Grid& grid, const Columns& counts) {
  Columns labels = grid.where([&](const Column& column) {
    return (column.is_numeric() || column.content == Content::words) &&
           !column.has_role({Role::count, Role::share, Role::note}) &&
           !is_one_of(&column, counts) && !gives_sides(grid, column);
  });
  if (starts_with_row_numbers(grid, labels, counts)) labels.erase(labels.begin());
  // What speaks for a column, with the weightiest first.
  const auto evidence = [&](const Column* column) {
    return std::tuple(column->role == Role::face, column->role != Role::index,
                      column->different == column->filled, !names_dice(*column),
                      column == labels[0] && column->is_worded(), column->is_range(),
                      column->numbers.rise());
  };
  return labels.empty() ? nullptr : std::ranges::max(labels, {}, evidence);
}

// Finds the faces and the counts. A lone column is of counts.
LogPlan lay_out_tally(Sheet& sheet, const LogOptions& options, const Columns& headed) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::tally, &grid, {}, sheet.columns_named(grid, options.columns, "column")};
  // A user may name the column of faces, before that of counts.
  if (!headed.empty() && !plan.columns.empty() && !is_one_of(plan.columns[0], headed) &&
      plan.columns[0]->different == grid.height && plan.columns[0]->place < headed[0]->place) {
    plan.face = plan.columns[0];
    plan.columns.erase(plan.columns.begin());
  }
  if (plan.columns.empty()) plan.columns = headed;
  if (plan.face == nullptr) plan.face = face_column(grid, plan.columns);
  if (plan.face == nullptr) return plan;
  for (const Role role : {Role::other, Role::roll, Role::total}) {
    if (!plan.columns.empty()) return plan;
    plan.columns = grid.where([&](const Column& column) {
      const bool numbers_rows = column.place < plan.face->place && column.numbers.count_up();
      return column.role == role && column.is_numeric() && &column != plan.face && !numbers_rows;
    });
  }
  if (plan.columns.empty()) plan.columns = {std::exchange(plan.face, nullptr)};
  return plan;
}

// No header says that its numbers are counts.
LogPlan& judge_tally(const Sheet& sheet, LogPlan& plan, const LogOptions& options) {
  const Grid& grid = *plan.grid;
  const Column& counts = *plan.columns[0];
  if (!sheet.whole || grid.height < 2)
    return plan.is(answer<refused>("It has one row, or too many"));
  if (counts.role == Role::face || lower(counts.header) == "roll")
    return plan.is(answer<refused>("The header says that {} holds rolls", counts.label));
  if (plan.face == nullptr && grid.columns.size() == 1)
    return answer_by(look_of_bare(grid.height, counts.numbers, options.range), plan);
  if (plan.face == nullptr || !plan.has_each_face_once() || plan.face->role == Role::index ||
      names_dice(*plan.face))
    return plan.is(answer<refused>("No column lists each face once"));
  const Column& face = *plan.face;
  plan.excludes_rolls = true;
  if (sheet.brackets == Brackets::dict && grid.columns.size() == 2)
    return plan.is(answer<declared>("A dict gives a number for each face"));
  // A few rolls can all differ by chance, and then they stand after other columns, in no order.
  const bool listed =
      plan.naming.keys.empty()
          ? face.place == 0 || (grid.height > 3 && (face.numbers.rise() || face.is_range()))
          : numbers_in(plan.columns).largest() > face.numbers.largest() &&
                2 * grid.different(plan.naming.keys) <= grid.height;
  if (face.role == Role::face && listed)
    return plan.is(answer<declared>("{} lists each face once, beside {}", face.label,
                                    labels_of(plan.columns)));
  const bool under_faces = plan.columns.size() > 1 && cell_faces(face_heading(counts.header));
  if (under_faces || face.different < face.filled) return answer_by(Look::rolls, plan);
  const Look look = look_beside(grid, face, plan.columns, options.range);
  // A column that the user names may hold counts as well as rolls.
  if (answer_by(look, plan).answer.standing == possible && !options.columns.empty())
    plan.answer.standing = declared;
  return plan;
}

// The header is of words, such as name,heads,tails.
LogPlan& judge_worded_rows(const Sheet& sheet, LogPlan& plan, const LogOptions& options) {
  const Grid& grid = *plan.grid;
  const Columns names = grid.where(names_dice);
  const bool row_each = grid.height == 1 ||
                        (!names.empty() && names[0]->different == grid.height) ||
                        (sheet.brackets == Brackets::records && grid.header[0].empty());
  const auto could_be_face = [](const Column* column) {  // "Roll 2" numbers the rolls
    return column->role == Role::other && without_number(column->header).number.empty();
  };
  if (!row_each || !options.columns.empty() || !grid.with_role({Role::count}).empty() ||
      !std::ranges::all_of(plan.columns, could_be_face))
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
    if (faces.list.size() < 4 || !(faces.are_consecutive() || (large && !numbers.span_a_die())))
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

LogPlan plan_tally(Sheet& sheet, const LogOptions& options) {
  const Grid& grid = sheet.grid();
  const Columns headed = declared_counts(grid);
  LogPlan plan = lay_out_tally(sheet, options, headed);
  if (plan.columns.empty()) return plan.lacks("counts");
  Columns taken = plan.columns;
  if (plan.face != nullptr) taken.push_back(plan.face);
  const bool repeats = plan.face != nullptr && plan.face->different < plan.face->filled;
  plan.naming = naming_of(sheet, grid, options, taken, repeats);
  if (grid.height > 1 && grid.different(plan.naming.keys) == grid.height) {
    plan.naming = {};
    if (plan.face != nullptr && plan.face->role != Role::face && !plan.face->is_range())
      plan.naming.question = fmt::format(
          "each die has one row, so {} cannot be a face with its count. Give the count of every "
          "outcome, under a header such as name,six,other, and a model such as {} {}",
          plan.face->label, mention("model", "d{1:1,2:5}"), mention("faces", "six,other"));
  }
  if (!is_one_of(plan.columns[0], headed)) return judge_tally(sheet, plan, options);
  // Beside rolls that come again and again, a "weight" or an "n" may be something else.
  plan.excludes_rolls =
      !repeats || plan.has_each_face_once() || 2 * plan.face->different >= grid.height;
  return plan.is(answer<declared>("The header says that {} holds counts", plan.columns[0]->label));
}

LogPlan plan_count_rows(Sheet& sheet, const LogOptions& options) {
  const bool has_rows = sheet.lines.size() > sheet.titles + 1;
  const bool headed = has_rows && (sheet.top != Top::data || options.layout == LogLayout::rows);
  const Grid& grid = sheet.grid(headed);
  if (grid.height == 0) return LogPlan{LogLayout::rows, &grid}.lacks("counts");
  LogPlan plan{LogLayout::rows, &grid, {}, sheet.columns_named(grid, options.columns, "column")};
  const Column& first = grid.columns[0];
  const bool first_names =
      headed ? first.header.empty() || !(first.is_numeric() || cell_faces(first.header))
             : !first.is_numeric();
  Row faces;
  for (const Column& column : grid.columns) {
    const bool holds_counts = column.has_role({Role::other, Role::face, Role::roll}) &&
                              (column.is_numeric() || cell_faces(column.header));
    if (options.columns.empty() && holds_counts && !(first_names && column.place == 0))
      plan.columns.push_back(&column);
  }
  for (const Column* column : plan.columns) faces.cells.emplace_back(face_heading(column->header));
  plan.naming = naming_of(sheet, grid, options, plan.columns, true);
  if (plan.naming.keys.empty() && first_names && (grid.height > 1 || first.is_worded()))
    plan.naming.keys = {&first};
  if (plan.columns.size() < 2) return plan.lacks("counts");
  if (!sheet.whole) return plan.is(answer<refused>("It has too many rows"));
  if (headed && numbers_in(faces).list.size() == faces.cells.size())
    return judge_numbered_rows(sheet, plan, numbers_in(faces), options.range);
  if (sheet.top == Top::names) return judge_worded_rows(sheet, plan, options);
  const Numbers numbers = numbers_in(plan.columns);
  const bool even = numbers.list.size() == plan.columns.size() * grid.height;
  if (headed || !even || (grid.height > 1 && first.numbers.count_up()) || !options.columns.empty())
    return answer_by(Look::rolls, plan);
  if (grid.height == 1 && role_of(grid.rows[0][0]) == Role::count)
    return answer_by(Look::counts, plan);
  return answer_by(look_of_bare(plan.columns.size(), numbers, options.range), plan);
}

}  // namespace kybos::readers
