#pragma once

#include <string>
#include <vector>

#include "kybos/expression.hpp"
#include "program/calculation.hpp"
#include "program/program.hpp"

namespace kybos::syntax {
struct Parsed;
}

// What the library may know of an Expression.
namespace kybos {

struct ExpressionAccess {
  // Translates a text that has been parsed.
  using FindStrategist = std::shared_ptr<program::Strategist> (*)(program::ProgramPtr goal);
  static Expression make(const syntax::Parsed& parsed, const ParseOptions& options,
                         FindStrategist find);
  static Expression make(std::shared_ptr<const program::Calculation> calculation,
                         std::string_view text, const ParseOptions& options);
  // For a roll that the library has built. Without a text, its own notation is used.
  static Expression make(syntax::NodePtr roll, std::string text = {});
  // A number in units of 1 / denominator, and so whole. It keeps its text and its options.
  static Expression in_units(Expression number, Value denominator);
  // As if it had been read with that play. The two share their solutions.
  static Expression with_play(Expression expression, Play play);

  // These two are null for an AnyDice program.
  static const program::ProgramPtr& program(const Expression& result) { return result.program_; }
  static const syntax::NodePtr& roll(const Expression& result) { return result.roll_; }
  static bool is_anydice(const Expression& expression) {
    return expression.calculation_ != nullptr;
  }
  // Null unless it is one of the results of an AnyDice program.
  static const program::Output* output(const Expression& result) { return result.output_.get(); }
  // Null unless its text has a goal.
  static program::Strategist* strategist(const Expression& result) {
    return result.strategist_.get();
  }
  // An AnyDice program counts as one until it is run.
  static std::size_t count_results(const Expression& expression) {
    return expression.results_ ? expression.results_->size() : 1;
  }
  // Which of its program's results it is, from 0.
  static std::size_t place_of_result(const Expression& result) { return result.place_; }
};

// The program of an expression that has one result. It fails if there are several, and for an
// AnyDice program.
const program::ProgramPtr& program_of(const Expression& expression);
// The same for an engine. If it has choices, they are made under its play, which may need a
// solution.
program::ProgramPtr program_to_play(const Expression& expression, const Control& control);
// The same as a part for other rolls. It also fails unless that result is a whole number, and has
// no choice.
const syntax::NodePtr& tree(const Expression& expression);
// A whole or a decimal result, in units of 1 / denominator. That is a multiple of its own.
syntax::NodePtr tree(const Expression& expression, Value denominator);
// Fails unless it has one result, which is a number, whole or not.
void check_gives_number(const Expression& expression);
void check_gives_whole_number(const Expression& expression);
// Fails for an AnyDice program, which has no dice to roll.
void check_not_anydice(const Expression& expression);
// Fails for that too, and if it has a choice.
void check_is_roll(const Expression& expression);
// Two numbers, each multiplied by a denominator that makes both whole.
struct WholePair {
  Expression first;
  Expression second;
  Value denominator;
};
WholePair in_common_units(const Expression& first, const Expression& second);
// Whether it can give only 0 and 1, so that its mean is a chance.
bool is_yes_or_no(const Expression& expression);
// Whether it ends in a comparison, or in `and`, `or` or `not`.
bool ends_in_test(const Expression& expression);
// Whether the two are one roll, written and played alike.
bool are_alike(const Expression& a, const Expression& b);
// The expression itself, or the one output of an AnyDice program, which is run. It fails if there
// are several, or if that is the empty die.
Expression only_result(const Expression& expression, const Control& control);
// Each show of each expression. An AnyDice program stays whole.
std::vector<Expression> results_of(const std::vector<Expression>& expressions);

}  // namespace kybos
