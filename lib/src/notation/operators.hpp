#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "notation/range.hpp"

// The operators and functions on numbers. All that the parser, the printer, the English and the
// exact engine know of one stands in its row in operators.cpp. The vector sampler has a kernel for
// each, in a switch that does not compile while one is missing.
namespace kybos::syntax {

enum class Operation {
  logical_or,
  logical_and,
  logical_not,
  less,
  less_equal,
  equal,
  not_equal,
  greater_equal,
  greater,
  sum,
  multiply,
  divide,
  negate,
  absolute,
  minimum,
  maximum,
  divide_up,
};

// The levels of the grammar, from the loosest to the tightest.
enum class Precedence {
  sequence,
  conditional,
  logical_or,
  logical_and,
  logical_not,
  comparison,
  sum,
  product,
  sign,
  atom,
};
constexpr Precedence tighter(Precedence level) {
  return static_cast<Precedence>(static_cast<int>(level) + 1);
}

// How an operator is written.
enum class Form {
  prefix,           // not a
  infix,            // a * b
  function,         // abs(a), or max(a, b, c)
  around_division,  // ceil(a / b)
};

struct Operator {
  Operation operation;
  std::string_view spelling;
  Form form;
  Precedence precedence;
  // A place for each operand. A function of many has one place, for their list.
  std::string_view english;
  // An operator with one operand ignores the second. The result may be too large for a Value.
  Wide (*value)(Value left, Value right);
  // Holds every result, given the ranges of the operands.
  Bounds (*range)(std::span<const Range> operands);

  bool reaches_ends = false;  // Independent operands that reach their ends make it reach its own
  bool takes_many = false;    // It folds two or more operands, and their grouping does not matter
  bool divides = false;       // A right operand of 0 is an error
  // If the left operand is true (1) or false (0) as given here, that is the result, and the right
  // operand is not rolled.
  std::optional<Value> decided_by{};

  [[nodiscard]] bool is_comparison() const { return precedence == Precedence::comparison; }
  // Whether it gives 1 for true and 0 for false.
  [[nodiscard]] bool is_test() const { return precedence <= Precedence::comparison; }
};

std::span<const Operator> operators();
const Operator& operator_for(Operation operation);

}  // namespace kybos::syntax
