#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "base/fail.hpp"
#include "notation/range.hpp"

// The operators and functions on numbers. All that the parser, the printer and the English know of
// one stands in its row in operators.cpp. Its value is here, and the sampler has a kernel for it.
// Neither switch compiles while one is missing.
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
  remainder,
  negate,
  absolute,
  minimum,
  maximum,
  divide_down,
  divide_up,
};

inline constexpr std::size_t operation_count = static_cast<std::size_t>(Operation::divide_up) + 1;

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

// Only a divisor of -1 can overflow, so the others need no slow division in 128 bits.
inline Wide divided_down(Value a, Value b) {
  return b == -1 ? -Wide{a} : Wide{a / b - Value{a % b != 0 && (a < 0) != (b < 0)}};
}
inline Wide divided_up(Value a, Value b) {
  return divided_down(a, b) + Value{b != -1 && a % b != 0};
}

// An operator with one operand ignores the second. The result may be too large for a Value.
[[gnu::always_inline]] inline Wide value_of(Operation operation, Value a, Value b) {
  switch (operation) {
    case Operation::logical_or: return Value{a != 0 || b != 0};
    case Operation::logical_and: return Value{a != 0 && b != 0};
    case Operation::logical_not: return Value{a == 0};
    case Operation::less: return Value{a < b};
    case Operation::less_equal: return Value{a <= b};
    case Operation::equal: return Value{a == b};
    case Operation::not_equal: return Value{a != b};
    case Operation::greater_equal: return Value{a >= b};
    case Operation::greater: return Value{a > b};
    case Operation::sum: return Wide{a} + b;
    case Operation::multiply: return Wide{a} * b;
    case Operation::divide:
    case Operation::divide_down: return divided_down(a, b);
    case Operation::remainder: return a - divided_down(a, b) * b;
    case Operation::negate: return -Wide{a};
    case Operation::absolute: return a < 0 ? -Wide{a} : Wide{a};
    case Operation::minimum: return std::min(a, b);
    case Operation::maximum: return std::max(a, b);
    case Operation::divide_up: return divided_up(a, b);
  }
  unreachable();
}

struct Operator {
  Operation operation;
  std::string_view spelling;
  Form form;
  Precedence precedence;
  // A place for each operand. A function of many has one place, for their list.
  std::string_view english;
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
