// The public face of a tree.

#include "kybos/expression.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "notation/program.hpp"

namespace kybos {
namespace {

// With one of these modifiers a roll is taken for another tool's, and its standard spelling may be
// refused as such. A roll that is given a name never is.
std::string named_if_foreign(const std::string& roll) {
  if (std::ranges::none_of(std::array{"xo", "!p", " df"},
                           [&](const char* sign) { return roll.find(sign) != std::string::npos; }))
    return roll;
  try {
    parse(roll);
  } catch (const Error& error) {
    if (error.kind() == Error::Kind::input) return "roll = " + roll + "; roll";
  }
  return roll;
}

}  // namespace

Expression ExpressionAccess::make(syntax::NodePtr root, std::string text, ParseOptions options,
                                  std::vector<std::string> notes) {
  Expression expression;
  expression.text_ = text.empty() ? syntax::print(*root) : std::move(text);
  expression.root_ = std::move(root);
  if (!options.file.empty()) expression.title_ = "@" + options.file;
  expression.options_ = std::move(options);
  expression.notes_ = std::move(notes);
  return expression;
}

Expression ExpressionAccess::shown(std::vector<Expression> results,
                                   const std::vector<std::string>& titles) {
  Expression whole = results[0];
  for (std::size_t i = 0; i < results.size(); ++i) {
    results[i].title_ = titles[i];
    results[i].place_ = i;
  }
  if (results.size() == 1) return results[0];
  whole.results_ = std::make_shared<const std::vector<Expression>>(std::move(results));
  return whole;
}

std::string Expression::notation() const {
  if (!results_) return named_if_foreign(syntax::print(*root_));
  std::vector<const syntax::Node*> programs;
  for (const Expression& result : *results_) programs.push_back(result.root_.get());
  return syntax::print_shows(programs);
}

std::vector<Expression> Expression::results() const {
  return results_ ? *results_ : std::vector{*this};
}

ResultKind Expression::kind() const { return result_type(*tree_of_any_kind(*this)).kind(); }

std::string Expression::outcome_text(Value outcome) const {
  return result_type(*tree_of_any_kind(*this)).text(outcome);
}

std::vector<Value> Expression::outcome_parts(Value outcome) const {
  return result_type(*tree_of_any_kind(*this)).decode(outcome);
}

std::vector<std::string> Expression::part_names() const {
  return kind() == ResultKind::tuple ? result_type(*root_).names() : std::vector<std::string>{};
}

const syntax::NodePtr& tree_of_any_kind(const Expression& expression) {
  if (const std::size_t results = ExpressionAccess::count_results(expression); results > 1) {
    fail("{} shows {} results, and one is needed here. Leave one show in it.",
         quote(expression.title()), results);
  }
  return ExpressionAccess::root(expression);
}

const syntax::NodePtr& tree(const Expression& expression) {
  if (expression.kind() != ResultKind::number) {
    fail("{} gives a {}, and a number is needed here. End it with a number, or use {} or {}.",
         quote(expression.title()), expression.kind() == ResultKind::label ? "label" : "tuple",
         mention_command("dist"), mention_command("simulate"));
  }
  return ExpressionAccess::root(expression);
}

bool are_alike(const Expression& a, const Expression& b) {
  return a.options().depth == b.options().depth && a.notation() == b.notation();
}

std::vector<Expression> results_of(const std::vector<Expression>& expressions) {
  std::vector<Expression> all;
  for (const Expression& expression : expressions) {
    for (Expression& result : expression.results()) all.push_back(std::move(result));
  }
  return all;
}

}  // namespace kybos
