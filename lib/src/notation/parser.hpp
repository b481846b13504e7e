#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notation/scanner.hpp"
#include "notation/tree.hpp"

// Turns text into a tree. The parser knows the forms that operators take, and gets their spellings
// and precedence from the table in operators.cpp.
namespace kybos::syntax {

// Finds the die for a name such as "efron.a". It returns nothing if there is no such set, after
// putting any advice in its second argument, and throws if the set has no such die.
using Lookup = std::function<std::optional<Die>(std::string_view, std::string&)>;

// A recursive descent through the grammar in docs/notation.md.
class Parser {
 public:
  Parser(std::string_view text, const ParseOptions& options, const Limits& limits, Lookup lookup);

  Expression parse();

 private:
  // Counts one level of recursion against the limit while it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser) : depth_(parser.depth_) { parser.check_nesting(++depth_); }
    ~Nested() { --depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    std::size_t& depth_;
  };

  struct Named {
    std::string name;
    std::size_t slot;
    NodePtr roll;
  };

  struct TypedOperator {
    Operation operation;
    Place place;
  };

  // Operators and names, in parser.cpp.
  NodePtr bindings();
  NodePtr conditional();
  NodePtr at_level(Precedence level);
  std::optional<TypedOperator> take_operator(Precedence level);
  NodePtr grouped_from_left(Precedence level);
  NodePtr prefixed(Precedence level);
  NodePtr comparison();
  void note_compared_total(const Node& left, Operation comparison, const Node& right);
  NodePtr sum();
  NodePtr signed_term();
  [[nodiscard]] const Operator* function_here() const;
  [[nodiscard]] bool at_function() const;
  NodePtr function(const Place& start);
  NodePtr name(const Place& start);
  NodePtr bracketed();
  [[nodiscard]] NodePtr operation(Operation which, std::vector<NodePtr> operands,
                                  const Place& place) const;
  [[nodiscard]] NodePtr within_nesting(NodePtr node) const;
  void check_nesting(std::size_t levels) const;
  void note(const std::string& text);

  // Dice, in parse_dice.cpp.
  NodePtr term();
  NodePtr dice(NodePtr count, const Place& start);
  NodePtr members(const Place& start);
  std::optional<Die> catalog_die();
  Die listed_die();
  Rational weight();
  NodePtr finish_pool(Pool pool, const Place& start);

  // Modifiers, in parse_modifiers.cpp.
  std::optional<Modifier> modifier();
  std::optional<Range> condition(bool spaced);
  std::optional<Value> amount(bool may_be_negative);
  void note_dialect(const Modifier& modifier);
  void note_dialect(const Pool& pool);

  Scanner in_;
  const ParseOptions& options_;
  const Limits& limits_;
  Lookup lookup_;
  std::vector<Named> scope_;
  std::vector<std::string> notes_;
  std::size_t slots_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace kybos::syntax
