#pragma once

#include "readers/log_plan.hpp"

// Whether numbers are counts or rolls, where no header says. Rolls spread evenly over a usual die.
// Counts bunch together, and are mostly larger than the faces.
namespace kybos::readers {

enum class Look { counts, either, rolls };

// Beside a column in which nothing comes twice.
Look look_beside(const Grid& grid, const Column& faces, const Columns& counts, const Range& model);
// In rows, under a header of numbers or of words.
Look look_under(const Numbers& header, const Columns& counts, const Range& model);
// So many in a row or a column, with nothing to say which face each is for.
Look look_of_bare(std::size_t faces, const Numbers& numbers, const Range& model);

inline bool is_index_of_pandas(const Column& column) {
  return column.header.empty() && column.numbers.count_up() && column.numbers.list[0] == 0;
}

// Makes that the answer of a reading as counts.
LogPlan& answer_by(Look look, LogPlan& plan);

}  // namespace kybos::readers
