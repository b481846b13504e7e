// The readings of a log as counts, with a row for each face or for each die.

#include "readers/log_plan.hpp"
#include "readers/looks.hpp"

namespace kybos::readers {
namespace {

bool is_called_rolls(const Column* column) {
  return column->role == Role::face || find_dice(column->header) ||
         is_among(without_number(column->header).stem, " roll throw die dice ");
}

bool is_side_of_coin(std::string_view word) {
  return is_among(lower(word), " heads tails head tail h t kopf zahl ");
}

const Column* face_column(const Grid& grid, const Columns& counts) {
  Columns labels = those(grid.filled, [&](const Column& column) {
    return (column.is_numeric() || (column.content == Content::words && column.different > 1)) &&
           !column.has_role({Role::count, Role::share, Role::note, Role::mean, Role::dice_count}) &&
           !is_one_of(&column, counts) && &column != grid.sides;
  });
  // R and pandas number the rows before the faces.
  if (labels.size() > (counts.empty() ? 2 : 1) && labels[0]->role != Role::face &&
      count_up(labels[0]->numbers) &&
      (labels[0]->role == Role::index || labels[1]->is_range() || labels[1]->role == Role::face ||
       (grid.is_headed() && labels[0]->header.empty() &&
        (labels[1]->is_worded() || rise(labels[1]->numbers))) ||
       (!counts.empty() && labels[1]->is_numeric() && labels[1]->place < counts[0]->place)))
    labels.erase(labels.begin());
  // What speaks for a column, with the weightiest first.
  const auto evidence = [&](const Column* column) {
    return std::tuple(column->role == Role::face, column->role != Role::index,
                      column->different == column->filled, !column->names_dice(),
                      column == labels[0] && (column->is_worded() || column->is_range()),
                      column->is_range(), rise(column->numbers));
  };
  return labels.empty() ? nullptr : std::ranges::max(labels, {}, evidence);
}

// Finds the faces and the counts. A lone column is of counts.
LogPlan lay_out_tally(Sheet& sheet, const Columns& headed) {
  const Grid& grid = sheet.grid();
  LogPlan plan{LogLayout::tally, &grid, sheet.columns_named(grid, "column")};
  // A user may name the column of faces, before that of counts.
  if (!headed.empty() && !plan.columns.empty() && !is_one_of(plan.columns[0], headed) &&
      plan.columns[0]->different == grid.height() && plan.columns[0]->place < headed[0]->place) {
    plan.face = plan.columns[0];
    plan.columns.erase(plan.columns.begin());
  }
  if (plan.columns.empty()) plan.columns = headed;
  if (plan.face == nullptr)
    plan.face =
        sheet.brackets == Brackets::dict ? grid.columns.data() : face_column(grid, plan.columns);
  for (const Role role : {Role::other, Role::roll, Role::total, Role::face}) {
    if (!plan.columns.empty() || plan.face == nullptr) return plan;
    plan.columns = those(grid.with_role({role}), [&](const Column& column) {
      return column.is_numeric() && &column != plan.face &&
             !(column.place < plan.face->place && count_up(column.numbers));
    });
  }
  if (plan.columns.empty() && grid.columns.size() == 1)
    plan.columns = {std::exchange(plan.face, nullptr)};
  return plan;
}

LogPlan plan_tally(Sheet& sheet) {
  const Grid& grid = sheet.grid();
  // Tally marks are not numbers, and "n" may number the rows.
  const Columns headed = those(grid.with_role({Role::count}), [&](const Column& column) {
    return !column.numbers.empty() && !(count_up(column.numbers) && grid.height() > 3);
  });
  LogPlan plan = lay_out_tally(sheet, headed);
  if (plan.columns.empty()) return plan.lacks("counts");
  const Column* face = plan.face;
  const bool repeats = face != nullptr && face->different < face->filled;
  plan.naming = naming_of(sheet, grid, both(plan.columns, {face}));
  const bool row_each = grid.height() > 1 && grid.different(plan.naming.keys) == grid.height();
  if (row_each || (!repeats && plan.naming.keys.empty())) plan.naming = {};
  const std::size_t places =
      face == nullptr ? 0
                      : grid.different(both(plan.naming.keys, both(plan.naming.rivals, {face})));
  if (is_one_of(plan.columns[0], headed)) {
    if (row_each && face != nullptr && face->role != Role::face && !face->is_range())
      fail(
          "{}: each die has one row, so {} cannot be a face with its count. Give the count of "
          "every outcome, under a header such as name,six,other, and a model such as {} {}.",
          sheet.reader.name(), face->label, mention("model", "d{1:1,2:5}"),
          mention("faces", "six,other"));
    // Beside rolls that come again and again, a "weight" or an "n" may be something else.
    return plan.is(repeats && 2 * places < grid.height() ? possible : declared,
                   fmt::format("The header says that {} holds counts", plan.columns[0]->label));
  }
  if (!sheet.whole || grid.height() < 2) return plan.is(refused, "It has one row, or too many");
  if (is_called_rolls(plan.columns[0])) plan.prior = -overwhelming;
  if (face == nullptr && grid.columns.size() == 1)
    return plan.is(possible, "Its numbers could be counts");
  if (face == nullptr || places < face->filled || face->role == Role::index || face->names_dice() ||
      face->filled < 2 ||
      face->filled + (face->role == Role::face ? 2 : 0) < plan.columns[0]->filled ||
      sheet.brackets == Brackets::list)
    return plan.is(refused, "No column lists each face once");
  if (sheet.brackets == Brackets::dict && grid.columns.size() == 2 &&
      !(count_up(face->numbers) && face->numbers[0] == 0))
    return plan.is(declared, "A dict gives a number for each face");
  const bool listed = face->is_worded()
                          ? is_side_of_coin(grid.rows[0][face->place]) && grid.height() == 2
                          : face->role == Role::face && face->is_range();
  if (!listed && plan.columns.size() > 1 &&
      (cell_faces(face_heading(plan.columns[0]->header)) ||
       (face->is_worded() && !grid.is_headed())))
    return plan.is(refused, "Its rows are about dice, and not faces");
  return plan.is(listed ? declared : possible, face->label + " lists each face once");
}

LogPlan plan_count_rows(Sheet& sheet, const LogOptions& options, bool headed) {
  const Grid& grid = sheet.grid(headed);
  LogPlan plan{LogLayout::rows, &grid, sheet.columns_named(grid, "column")};
  Columns faces;  // One that never came up may have an empty column
  for (const Column& column : grid.columns) {
    if (cell_faces(face_heading(column.header))) faces.push_back(&column);
  }
  const Column& first = grid.columns[0];
  // A header of one letter among them is a mistyped face.
  if (plan.columns.empty() && faces.size() > 1)
    plan.columns =
        both(faces, those(grid.filled, [&](auto& column) {
               return &column != &first && column.header.size() == 1 && column.role == Role::other;
             }));
  if (plan.columns.empty())
    plan.columns = those(grid.with_role({Role::other}), [&](const Column& column) {
      return column.is_numeric() &&
             !(&column == &first && (column.proof == Proof::counting || sheet.has_keys()));
    });
  if (plan.columns.size() < 2 || (!headed && plan.columns[1]->filled < grid.height()))
    return plan.lacks("counts");
  plan.naming = naming_of(sheet, grid, both(plan.columns, {}));
  if (plan.naming.keys.empty() && plan.naming.rivals.empty() && !is_one_of(&first, plan.columns) &&
      !first.is_unexplained() && first.different == grid.height() &&
      (grid.height() > 1 || first.is_worded()))
    plan.naming.keys = {&first};
  if (!sheet.whole) return plan.is(refused, "It has too many rows");
  if (first.is_numeric() && first.has_role({Role::face, Role::roll}))
    return plan.is(refused, "The faces stand in " + first.label);
  const std::string& heading = plan.columns[0]->header;
  if (!headed && grid.height() == 1 && first.role == Role::other &&
      role_of(grid.rows[0][0]) == Role::count)
    return plan.is(declared, "Its label says that it holds counts");
  const auto is_face = [&](const Column* column) {
    return is_side_of_coin(column->header) ||
           place_among(options.faces, column->header) < options.faces.size() ||
           (faces.size() > 1 && !cell_faces(column->header) && is_one_of(column, faces));
  };
  if (is_face(plan.columns[0]) && is_face(plan.columns[1]))
    return plan.is(headed ? declared : refused,
                   "A header of faces says that there are counts under it");
  // The keys of a dict are faces, unless they count from 0, as pandas numbers rows.
  if (sheet.brackets == Brackets::records && faces.size() > 1 && heading != "0")
    return plan.is(declared, "A dict gives a number for each face");
  if (is_called_rolls(plan.columns[0]) || (headed && faces.size() < 2 &&
                                           (!without_number(heading).number.empty() ||
                                            (plan.naming.keys.empty() && grid.height() > 1))))
    return plan.is(refused, "The header does not list faces");
  return plan.is(possible, "Each row could hold a die's counts");
}

}  // namespace

std::vector<LogPlan> plan_counts(Sheet& sheet, const LogOptions& options) {
  std::vector plans{plan_tally(sheet)};
  // A first line of rising numbers may be the faces.
  const Numbers first = numbers_in(sheet.rows[0]);
  if (sheet.top != Top::data || (sheet.rows.size() > 1 && first.size() > 1 && rise(first) &&
                                 first != numbers_in(sheet.rows[1])))
    plans.push_back(plan_count_rows(sheet, options, true));
  if (sheet.top == Top::data) plans.push_back(plan_count_rows(sheet, options, false));
  return plans;
}

}  // namespace kybos::readers
