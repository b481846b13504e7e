// The public face of a program.

#include "program/expression.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/construct.hpp"
#include "notation/parser.hpp"
#include "notation/print.hpp"
#include "program/plays.hpp"
#include "program/translator.hpp"

namespace kybos {
namespace {

// With one of these modifiers a roll is taken for another tool's, and its standard spelling may be
// refused as such. A roll that is given a name never is.
std::string named_if_foreign(const std::string& roll, std::optional<int> depth) {
  if (std::ranges::none_of(std::array{"xo", "!p", " df"},
                           [&](const char* sign) { return roll.find(sign) != std::string::npos; }))
    return roll;
  try {
    parse(roll, {depth});
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::input) return "roll = " + roll + "; roll";
  }
  return roll;
}

syntax::NodePtr multiplied(const syntax::NodePtr& roll, Value factor) {
  if (factor == 1) return roll;
  return syntax::make_operation(syntax::Operation::multiply,
                                {roll, syntax::make_constant(factor, roll->place)}, roll->place);
}

const program::ResultType& result_type(const Expression& expression) {
  static const program::ResultType whole_number;
  return ExpressionAccess::is_anydice(expression) ? whole_number : program_of(expression)->type;
}

bool result_is_test(const syntax::Node& node) {
  const bool has_result = is_construct(node, syntax::Construct::Kind::sequence) ||
                          is_construct(node, syntax::Construct::Kind::show);
  return has_result ? result_is_test(*node.operands.back()) : node.is_test();
}

}  // namespace

Expression ExpressionAccess::make(const syntax::Parsed& parsed, const ParseOptions& options,
                                  FindStrategist find) {
  Expression whole;
  whole.text_ = parsed.text;
  whole.options_ = options;
  whole.notes_ = parsed.notes;
  if (!options.file.empty()) whole.title_ = "@" + options.file;
  const std::vector<program::ProgramPtr> programs = program::translated(parsed);
  if (programs[0]->aim != program::Aim::none) whole.strategist_ = find(programs[0]);
  std::vector<Expression> results(programs.size(), whole);
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i].program_ = programs[i];
    results[i].roll_ = as_roll(results[i].program_);
    results[i].place_ = i;
    if (!parsed.titles.empty()) results[i].title_ = parsed.titles[i];
  }
  if (results.size() == 1) return results[0];
  whole.program_ = results[0].program_;
  whole.results_ = std::make_shared<const std::vector<Expression>>(std::move(results));
  return whole;
}

Expression ExpressionAccess::make(std::shared_ptr<const program::Calculation> calculation,
                                  std::string_view text, const ParseOptions& options) {
  Expression whole;
  whole.calculation_ = std::move(calculation);
  whole.text_ = trim(text);
  whole.options_ = options;
  if (!options.file.empty()) whole.title_ = "@" + options.file;
  whole.notes_ = {fmt::format("{} was read as an AnyDice program.", quote(whole.title()))};
  return whole;
}

Expression ExpressionAccess::make(syntax::NodePtr roll, std::string text) {
  Expression expression;
  expression.text_ = text.empty() ? syntax::print(*roll) : std::move(text);
  expression.program_ = program::program_giving(roll);
  expression.roll_ = std::move(roll);
  return expression;
}

Expression ExpressionAccess::in_units(Expression number, Value denominator) {
  check_gives_number(number);
  check_not_anydice(number);
  if (denominator == 1) return number;
  program::Program whole = *number.program_;
  whole.results[0] = multiplied(whole.results[0], denominator / number.denominator());
  whole.type = {};
  number.program_ = std::make_shared<const program::Program>(std::move(whole));
  number.roll_ = as_roll(number.program_);
  return number;
}

Expression ExpressionAccess::with_play(Expression expression, Play play) {
  expression.options_.play = play;
  if (!expression.results_) return expression;
  std::vector<Expression> results = *expression.results_;
  for (Expression& result : results) result.options_.play = play;
  expression.results_ = std::make_shared<const std::vector<Expression>>(std::move(results));
  return expression;
}

std::string Expression::notation() const {
  if (calculation_) return text_;
  if (!results_) return named_if_foreign(syntax::print(*program_->written), options_.depth);
  std::vector<const syntax::Node*> programs;
  for (const Expression& result : *results_) programs.push_back(result.program_->written.get());
  return syntax::print_shows(programs);
}

std::string Expression::describe() const {
  return calculation_ ? text_ : syntax::describe(*program_->written);
}

std::vector<Expression> Expression::results(const Control& control) const {
  if (!calculation_ || output_) return results_ ? *results_ : std::vector{*this};
  std::vector<Expression> results;
  for (program::Output& output : calculation_->outputs(control)) {
    Expression& result = results.emplace_back(*this);
    result.place_ = results.size() - 1;
    result.title_ = output.label;
    append(result.notes_, program::caveats_of({&output, 1}));
    result.output_ = std::make_shared<const program::Output>(std::move(output));
  }
  return results;
}

ResultKind Expression::kind() const { return result_type(*this).kind(); }

Value Expression::denominator() const { return result_type(*this).denominator(); }

std::vector<Scalar> Expression::outcome(Value code) const { return result_type(*this).read(code); }

std::string Expression::outcome_text(Value code) const { return result_type(*this).text(code); }

std::vector<Value> Expression::outcome_parts(Value code) const {
  const program::ResultType& type = result_type(*this);
  if (kind() != ResultKind::label && !type.has_whole_parts())
    fail("{} gives more than whole numbers, so read its codes with outcome.", quote(title()));
  return type.decode(code);
}

std::optional<Value> Expression::code_of(const std::vector<Scalar>& outcome) const {
  return result_type(*this).code_of(outcome);
}

std::vector<std::string> Expression::part_names() const { return result_type(*this).part_names(); }

const program::ProgramPtr& program_of(const Expression& expression) {
  check_not_anydice(expression);
  if (const std::size_t results = ExpressionAccess::count_results(expression); results > 1) {
    fail("{} shows {} results, and one is needed here. Leave one show in it.",
         quote(expression.title()), results);
  }
  return ExpressionAccess::program(expression);
}

const syntax::NodePtr& tree(const Expression& expression) {
  check_gives_whole_number(expression);
  check_is_roll(expression);
  return ExpressionAccess::roll(expression);
}

syntax::NodePtr tree(const Expression& expression, Value denominator) {
  check_gives_number(expression);
  check_is_roll(expression);
  return multiplied(ExpressionAccess::roll(expression), denominator / expression.denominator());
}

void check_gives_number(const Expression& expression) {
  if (are_numbers(expression.kind())) return;
  fail("{} gives {}, and a number is needed here. End it with a number, or use {} or {}.",
       quote(expression.title()), program::name_of(expression.kind()), mention_command("dist"),
       mention_command("simulate"));
}

void check_gives_whole_number(const Expression& expression) {
  check_gives_number(expression);
  if (expression.kind() != ResultKind::decimal) return;
  fail(
      "{} gives decimals, and whole numbers are needed here. Multiply it by {}, or round it with "
      "floor or ceil.",
      quote(expression.title()), expression.denominator());
}

void check_not_anydice(const Expression& expression) {
  if (!ExpressionAccess::is_anydice(expression)) return;
  const std::string& file = expression.options().file;
  fail(
      "{} is an AnyDice program, which computes on distributions and has no dice to roll. Give it "
      "to {} or {}, or write it in kybos's notation, as 4d6kh3 for [highest 3 of 4d6].",
      quote(file.empty() ? expression.text() : file), mention_command("dist"),
      mention_command("same"));
}

void check_is_roll(const Expression& expression) {
  check_not_anydice(expression);
  if (!has_choice(expression)) return;
  fail(
      "{} is a game with decisions, and a roll is needed here. Write out each choice with an if, "
      "or use {}, {} or {}.",
      quote(expression.title()), mention_command("solve"), mention_command("dist"),
      mention_command("simulate"));
}

WholePair in_common_units(const Expression& first, const Expression& second) {
  const Value denominator = program::common_denominator(first.denominator(), second.denominator());
  return {ExpressionAccess::in_units(first, denominator),
          ExpressionAccess::in_units(second, denominator), denominator};
}

bool is_yes_or_no(const Expression& expression) {
  const syntax::Range range = program_of(expression)->range();
  return expression.denominator() == 1 && range.low == 0 && range.high == 1;
}

bool ends_in_test(const Expression& expression) {
  return !ExpressionAccess::is_anydice(expression) &&
         result_is_test(*program_of(expression)->written);
}

bool are_alike(const Expression& a, const Expression& b) {
  if (ExpressionAccess::is_anydice(a) || ExpressionAccess::is_anydice(b)) return false;
  return a.options().depth == b.options().depth && play_of(a) == play_of(b) &&
         a.notation() == b.notation();
}

Expression only_result(const Expression& expression, const Control& control) {
  if (!ExpressionAccess::is_anydice(expression)) return expression;
  std::vector<Expression> outputs = expression.results(control);
  if (outputs.size() > 1) {
    fail("{} has {} outputs, and one is needed here. Leave one output in it.",
         quote(expression.title()), outputs.size());
  }
  if (!ExpressionAccess::output(outputs[0])->distribution)
    fail("{} is the empty die, which has no outcomes.", quote(outputs[0].title()));
  return std::move(outputs[0]);
}

std::vector<Expression> results_of(const std::vector<Expression>& expressions) {
  std::vector<Expression> all;
  for (const Expression& expression : expressions) {
    if (ExpressionAccess::count_results(expression) == 1) {
      all.push_back(expression);
      continue;
    }
    for (Expression& result : expression.results()) all.push_back(std::move(result));
  }
  return all;
}

}  // namespace kybos
