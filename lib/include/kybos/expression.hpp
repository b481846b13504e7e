#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "kybos/control.hpp"
#include "kybos/number.hpp"

namespace kybos {

namespace syntax {
struct Node;
}

/// What an expression means besides its text.
struct ParseOptions {
  int depth = 9;                          ///< Extra rolls allowed to an exploding die
  std::map<std::string, Value> values{};  ///< Fixed values for names, as in "(n)d6"
};

/// A roll in dice notation, as parse() returns it. It is immutable and cheap to copy.
class Expression {
 public:
  /// The text as it was typed.
  [[nodiscard]] const std::string& text() const { return text_; }
  /// The options that it was read with.
  [[nodiscard]] const ParseOptions& options() const { return options_; }
  /// Notation for the same roll in one standard spelling, with given values filled in.
  [[nodiscard]] std::string notation() const;
  /// What is rolled, in plain English.
  [[nodiscard]] std::string describe() const;
  /// Places where other dice tools would read the text differently.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  friend struct ExpressionAccess;
  Expression() = default;

  std::shared_ptr<const syntax::Node> root_;
  std::string text_;
  ParseOptions options_;
  std::vector<std::string> notes_;
};

/// Reads dice notation such as "4d6kh3" or "efron.A > efron.B".
Expression parse(std::string_view text, const ParseOptions& options = {},
                 const Limits& limits = {});

}  // namespace kybos
