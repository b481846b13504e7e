#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "base/arithmetic.hpp"

// Exact solutions of linear equations with whole coefficients.
namespace kybos::algebra {

// Gives the entry of a square matrix in a row and a column.
using Entries = std::function<Integer(std::size_t row, std::size_t column)>;

// The x with matrix * x = right_side, or nothing if the matrix is singular.
std::optional<ScaledFractions> solve_linear(const Entries& matrix,
                                            const std::vector<Integer>& right_side);

}  // namespace kybos::algebra
