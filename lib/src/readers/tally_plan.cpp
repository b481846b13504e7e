// The reading of a log as a tally, with a row for each face.

#include "base/arithmetic.hpp"
#include "readers/looks.hpp"

namespace kybos::readers {
namespace {

// Tally marks are not numbers, and "n" may number the rows.
Columns declared_counts(const Grid& grid) {
  return grid.where([&](const Column& column) {
    return column.role == Role::count && !column.numbers.list.empty() &&
           !(column.numbers.count_up() && grid.height > 3);
  });
}

// Whether the first of these columns holds the row numbers of R or pandas, and the second the
// faces.
bool starts_with_row_numbers(const Grid& grid, const Columns& labels, const Columns& counts) {
  if (labels.size() < 2 || labels[0]->role == Role::face || !labels[0]->numbers.count_up())
    return false;
  const Column& second = *labels[1];
  const bool unnamed = labels[0]->numbers_rows;
  if (!counts.empty()) return unnamed || (second.is_numeric() && second.place < counts[0]->place);
  const bool lists_faces = std::any_of(labels.begin() + 1, labels.end(), [&](const Column* column) {
    return column->numbers.are_consecutive() ||
           (unnamed && column == &second && (second.is_range() || second.numbers.rise()));
  });
  return labels.size() > 2 && (labels[0]->role == Role::index || (lists_faces && grid.height >= 4));
}

const Column* face_column(const Grid& grid, const Columns& counts) {
  Columns labels = grid.where([&](const Column& column) {
    return (column.is_numeric() || column.content == Content::words) &&
           !column.has_role({Role::count, Role::share, Role::note, Role::dice_count}) &&
           !is_one_of(&column, counts) && &column != grid.sides;
  });
  if (starts_with_row_numbers(grid, labels, counts)) labels.erase(labels.begin());
  // What speaks for a column, with the weightiest first.
  const auto evidence = [&](const Column* column) {
    return std::tuple(column->role == Role::face, column->role != Role::index,
                      column->different == column->filled, !column->names_dice(),
                      column == labels[0] && (column->is_worded() || column->is_range()),
                      column->is_range(), column->numbers.rise());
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
  if (sheet.brackets == Brackets::dict) plan.face = grid.columns.data();
  if (plan.face == nullptr) plan.face = face_column(grid, plan.columns);
  if (plan.face == nullptr) return plan;
  for (const Role role : {Role::other, Role::roll, Role::total, Role::face, Role::index}) {
    if (!plan.columns.empty()) return plan;
    plan.columns = grid.where([&](const Column& column) {
      const bool numbers_rows =
          (column.place < plan.face->place || role == Role::index) && column.numbers.count_up();
      const bool may_count = role != Role::index || column.header == "#";
      return column.role == role && column.is_numeric() && &column != plan.face && may_count &&
             !numbers_rows;
    });
  }
  if (plan.columns.empty() && grid.columns.size() == 1)
    plan.columns = {std::exchange(plan.face, nullptr)};
  return plan;
}

// No header says that its numbers are counts.
LogPlan& judge_tally(const Sheet& sheet, LogPlan& plan, const LogOptions& options) {
  const Grid& grid = *plan.grid;
  const Column& counts = *plan.columns[0];
  if (!sheet.whole || grid.height < 2)
    return plan.is(answer<refused>("It has one row, or too many"));
  // Such a header counts for rolls, unless no die would roll these. pandas puts it over counts.
  const bool called_rolls = counts.role == Role::face || lower(counts.header) == "roll" ||
                            (plan.face == nullptr && find_dice(counts.header));
  const bool could_be_rolls =
      plan.face == nullptr ||
      counts.numbers.largest() <= std::max<double>(as_double(grid.height), 6);
  if (called_rolls && could_be_rolls)
    return plan.is(answer<refused>("The header says that {} holds rolls", counts.label));
  if (plan.face == nullptr && grid.columns.size() == 1)
    return answer_by(look_of_bare(grid.height, counts.numbers, options.range), plan);
  if (plan.face == nullptr || !plan.has_each_face_once() || plan.face->role == Role::index ||
      plan.face->names_dice())
    return plan.is(answer<refused>("No column lists each face once"));
  const Column& face = *plan.face;
  if (sheet.brackets == Brackets::dict && grid.columns.size() == 2 && !is_index_of_pandas(face))
    return plan.is_surely(answer<declared>("A dict gives a number for each face"));
  // A few rolls can all differ by chance, and then they stand after other columns, in no order.
  const bool listed =
      plan.naming.keys.empty()
          ? face.place == 0 || (grid.height > 3 && (face.numbers.rise() || face.is_range()))
          : numbers_in(plan.columns).largest() > face.numbers.largest() &&
                2 * grid.different(plan.naming.keys) <= grid.height;
  if (face.role == Role::face && listed && (!called_rolls || face.is_range()))
    return plan.is_surely(answer<declared>("{} lists each face once, beside {}", face.label,
                                           labels_of(plan.columns)));
  const bool under_faces = plan.columns.size() > 1 && cell_faces(face_heading(counts.header));
  if (under_faces || !grid.with_role({Role::die, Role::owner}).empty() ||
      face.different < face.filled)
    return plan.is(answer<refused>("Its rows are about dice, and not faces"));
  Look look = look_beside(grid, face, plan.columns, options.range);
  if (called_rolls && look == Look::counts && face.numbers.count_up() &&
      counts.numbers.span_a_die())
    look = Look::either;
  // Where a header or the user declares the column, it is no less declared as counts.
  if (answer_by(look, plan).answer.standing == possible &&
      (called_rolls || !options.columns.empty()))
    plan.answer.standing = declared;
  return plan;
}

}  // namespace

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

}  // namespace kybos::readers
