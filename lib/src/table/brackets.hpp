#pragma once

#include <vector>
#include "table/table_reader.hpp"

namespace kybos::table {

// If the lines are a matrix of numbers in the brackets of Python, NumPy, MATLAB or Mathematica,
// replaces them by its rows.
void remove_brackets(std::vector<Row>& rows);

}  // namespace kybos::table
