#include "readers/looks.hpp"

#include "base/arithmetic.hpp"

namespace kybos::readers {
namespace {

bool within(const Numbers& numbers, std::pair<Value, Value> range) {
  return numbers.smallest() >= as_double(range.first) &&
         numbers.largest() <= as_double(range.second);
}

bool are_cubes(const Numbers& numbers) { return within(numbers, {1, 6}); }

// As the rolls of a d20 are. The counts of a fair die are not.
bool are_scattered(const Numbers& numbers) {
  return numbers.dispersion() > 2.5 && numbers.largest() <= 20;
}

bool has_size(const Range& model, std::size_t faces) {
  return model && as_double(model->second) - as_double(model->first) + 1 == as_double(faces);
}

// Whether a die has this many faces, or a sum of dice, up to 2d10.
bool is_die_sized(std::size_t faces, const Range& model) {
  return faces <= 13 || faces == 19 || (faces <= 100 && is_usual_die(as_double(faces))) ||
         has_size(model, faces);
}

// Beside 1, 2, 3 and so on stand the counts of those faces, or else rolls that are numbered.
Look look_beside_numbering(const Numbers& numbering, const Numbers& numbers, const Range& model) {
  const std::size_t rows = numbering.list.size();
  const bool spread = numbers.span_a_die();
  if (model && within(numbers, *model) && !has_size(model, rows))
    return spread || !within(numbering, *model) ? Look::rolls : Look::either;
  const bool large = numbers.largest() > std::max(numbering.largest(), 6.0);
  if (!is_die_sized(rows, model)) {
    if (!large || rows > 30) return Look::rolls;
    return spread ? Look::either : Look::counts;
  }
  // People stop after 24 or 30 rolls more often than they own such a die.
  const bool rare_die = rows == 24 || rows == 30;
  if (rare_die && (are_cubes(numbers) || (!large && spread && numbers.dispersion() > 2)))
    return Look::rolls;
  if (spread && are_scattered(numbers) && numbers.list.size() >= 10) return Look::either;
  const bool bunched = !spread && rows > 13 && (model || (rare_die && numbers.largest() > 12));
  return large || bunched ? Look::counts : Look::either;
}

// The faces are numbers, and the table is no plain list.
Look look_beside_numbers(const Grid& grid, const Column& faces, const Numbers& numbers,
                         bool faces_first, const Range& model) {
  const std::size_t rows = grid.height;
  const bool spread = numbers.span_a_die();
  const bool large = numbers.largest() > std::max(faces.numbers.largest(), 6.0);
  const bool listed = faces.is_range() || faces.numbers.rise();
  const bool in_order = faces_first && faces.numbers.rise();
  if (model && listed && within(faces.numbers, *model) && !within(numbers, *model))
    return Look::counts;
  // A few rolls can all differ by chance.
  if (rows < 6 && spread && !in_order)
    return large && listed && numbers.list.size() <= rows ? Look::either : Look::rolls;
  if (is_index_of_pandas(faces) && grid.is_headed() && spread && rows > 13) return Look::rolls;
  if (faces.numbers.count_up()) return look_beside_numbering(faces.numbers, numbers, model);
  if (rows < 4 || faces.numbers.smallest() > 1000) return Look::rolls;  // Those are times or ids
  if (in_order) return rows <= 30 || !spread ? Look::counts : Look::rolls;
  return large && (listed || (rows >= 6 && !spread)) ? Look::counts : Look::rolls;
}

}  // namespace

Look look_beside(const Grid& grid, const Column& faces, const Columns& counts, const Range& model) {
  const Numbers numbers = numbers_in(counts);
  const std::size_t rows = grid.height;
  const bool spread = numbers.span_a_die();
  if (!faces.is_numeric()) {  // Words for faces, or the names of people who rolled
    if (!grid.is_headed() && grid.columns.size() > 2) return Look::rolls;
    return spread && (rows > 20 || (rows >= 8 && are_cubes(numbers))) ? Look::either : Look::counts;
  }
  // In a plain list of rolls, a few lines can start with 1, 2 and 3 by chance.
  if (!grid.is_headed() && (grid.columns.size() > 4 || rows < 3)) {
    const bool large = grid.columns.size() == 2 ? numbers.largest() > 6 : numbers.smallest() > 20;
    if (!faces.numbers.count_up()) return Look::rolls;
    if (rows < 4) return large ? Look::counts : Look::rolls;
    if (spread)
      return are_cubes(numbers) || are_scattered(numbers) || rows > 20 ? Look::rolls : Look::either;
  }
  const bool faces_first = faces.place < counts[0]->place;
  const Look look = look_beside_numbers(grid, faces, numbers, faces_first, model);
  // Rolls are seldom numbered on their right, and `uniq -c` puts faces there.
  const bool odd = !faces_first && !grid.is_headed() && faces.numbers.rise() && rows >= 6 &&
                   faces.numbers.largest() <= 100;
  return look == Look::rolls && odd ? Look::either : look;
}

Look look_under(const Numbers& header, const Columns& counts, const Range& model) {
  const Numbers numbers = numbers_in(counts);
  const bool one_row = numbers.list.size() <= counts.size();
  if (!numbers.span_a_die() || !(header.list.empty() || header.count_up())) return Look::counts;
  if (!is_die_sized(counts.size(), model)) return Look::either;
  const bool scattered = are_scattered(numbers) && (header.list.empty() || counts.size() >= 10);
  return !one_row && (are_cubes(numbers) || scattered) ? Look::either : Look::counts;
}

Look look_of_bare(std::size_t faces, const Numbers& numbers, const Range& model) {
  const bool sized =
      model ? has_size(model, faces) : faces >= 4 && faces <= 20 && is_usual_die(as_double(faces));
  if (!sized || numbers.smallest() < 0) return Look::rolls;
  if (model) return within(numbers, *model) ? Look::rolls : Look::counts;
  if (numbers.largest() <= std::max(as_double(faces), 6.0)) return Look::rolls;
  const bool large = numbers.largest() > 20;
  if ((large && numbers.dispersion() < 2.5) || numbers.largest() > usual_sides.back())
    return Look::counts;
  // Six numbers could be the counts of a loaded d6, or of a fair one with few rolls.
  return faces == 6 && numbers.smallest() > 3 && (large || numbers.dispersion() < 1.5)
             ? Look::either
             : Look::rolls;
}

LogPlan& answer_by(Look look, LogPlan& plan) {
  plan.excludes_rolls = look == Look::counts;
  if (look == Look::rolls) return plan.is(answer<refused>("Its numbers look like rolls"));
  return plan.is(answer<possible>("The numbers in {} {} counts", labels_of(plan.columns),
                                  plan.excludes_rolls ? "look like" : "could be"));
}

}  // namespace kybos::readers
