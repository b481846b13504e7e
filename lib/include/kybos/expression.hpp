#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "kybos/control.hpp"
#include "kybos/number.hpp"

namespace kybos {

namespace syntax {
struct Node;
}  // namespace syntax
namespace program {
class Calculation;
struct Output;
struct Program;
class ResultType;
class Strategist;
}  // namespace program

/// How player 1 chooses. The opponent always replies as well as possible.
enum class Play {
  best,
  rule,    ///< By the rule where a choice has one, and otherwise as well as that allows
  random,  ///< Each open option with the same chance
  worst,
};

/// What an expression means besides its text.
struct ParseOptions {
  std::optional<int> depth{};  ///< Extra rolls allowed to an exploding die, if a rule limits them
  std::map<std::string, Value> values{};  ///< Fixed values for names, as in "(n)d6"
  double tail = 1e-12;  ///< A roll with no longest length is followed until less than this is left
  std::string file{};   ///< Where the text is from, for its title and its errors
  /// The text is from a file that kybos wrote. It keeps the meaning that it had then, even if it is
  /// now refused as a likely slip, or for having another meaning elsewhere.
  bool is_saved = false;
  Play play = Play::best;  ///< For a game with decisions
};

/// What an expression gives. Distributions, tallies and rolls hold anything but a whole number as a
/// code, which Expression::outcome() reads. The codes rise in the order in which tables list
/// outcomes.
enum class ResultKind {
  number,  ///< A whole number
  label,
  tuple,
  decimal,  ///< A number that need not be whole. Its code is its numerator.
  mixed,    ///< A label in some trials, and a number in others
};

/// Whether the outcomes are numbers, and so have an order and a mean.
constexpr bool are_numbers(ResultKind kind) {
  return kind == ResultKind::number || kind == ResultKind::decimal;
}

/// A number or a label.
using Scalar = std::variant<Rational, std::string>;

/// A roll or a program, as parse() returns it. It is immutable and cheap to copy.
class Expression {
 public:
  /// The text as it was typed.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// What reports call it: the title of its `show` or `output`, or else its file, or else its text.
  [[nodiscard]] const std::string& title() const {
    return title_.empty() && !output_ ? text_ : title_;
  }
  /// The options that it was read with.
  [[nodiscard]] const ParseOptions& options() const { return options_; }
  /// Notation for the same roll in one standard spelling, with given values filled in.
  [[nodiscard]] std::string notation() const;
  /// What is rolled, in plain English. A program is set out as tidy text instead.
  [[nodiscard]] std::string describe() const;
  /// Places where other dice tools would read the text differently. For an AnyDice program they say
  /// that it is one, and for its outputs where AnyDice's rules change the answer.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// An expression for each `show` or `output`, or else itself. Reports take a program with
  /// several. Everything else takes one of these. An AnyDice program is run to find them.
  [[nodiscard]] std::vector<Expression> results(const Control& control = {}) const;
  /// What its outcomes are.
  [[nodiscard]] ResultKind kind() const;
  /// What the codes of a decimal result are to be divided by. For any other it is 1.
  [[nodiscard]] Value denominator() const;
  /// What a code stands for: the parts of a tuple, or else one number or label.
  [[nodiscard]] std::vector<Scalar> outcome(Value code) const;
  /// The same as text, with spaces between the parts.
  [[nodiscard]] std::string outcome_text(Value code) const;
  /// The same as whole numbers. It fails if a part can be a decimal or a label.
  [[nodiscard]] std::vector<Value> outcome_parts(Value code) const;
  /// The code of an outcome. It is empty for some that cannot occur.
  [[nodiscard]] std::optional<Value> code_of(const std::vector<Scalar>& outcome) const;
  /// The name of each part of a tuple, or "part_2" for a second part that has none.
  [[nodiscard]] std::vector<std::string> part_names() const;

 private:
  friend struct ExpressionAccess;
  Expression() = default;

  std::shared_ptr<const program::Program> program_;
  std::shared_ptr<const syntax::Node> roll_;         // The same, as a part of other rolls
  std::shared_ptr<program::Strategist> strategist_;  // If the text has a goal
  // An AnyDice program has these instead: the first, and the second if it is one of the outputs.
  std::shared_ptr<const program::Calculation> calculation_;
  std::shared_ptr<const program::Output> output_;
  std::string text_;
  ParseOptions options_;
  std::vector<std::string> notes_;
  std::string title_;
  std::size_t place_ = 0;                                   // Among its program's results
  std::shared_ptr<const std::vector<Expression>> results_;  // If there are several
};

/// Reads dice notation such as "4d6kh3" or "efron.A > efron.B", a whole program, or one of
/// AnyDice's.
Expression parse(std::string_view text, const ParseOptions& options = {},
                 const Limits& limits = {});

}  // namespace kybos
