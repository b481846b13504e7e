#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "notation/construct.hpp"
#include "notation/scanner.hpp"
#include "notation/tree.hpp"

// Turns text into a tree. The parser knows the forms that operators take, and gets their spellings
// and precedence from the table in operators.cpp.
namespace kybos::syntax {

// What the parser asks about the published sets.
struct Catalog {
  // Finds the die for a name such as "efron.a". It returns nothing if there is no such set, after
  // putting any advice in its second argument, and throws if the set has no such die.
  std::function<std::optional<Die>(std::string_view, std::string&)> look_up;
  // "efron.A" for "efron", and nothing for a name that is no set's.
  std::function<std::string(std::string_view)> first_die;
};

// The comparison as Roll20 reads it, whose < and > include the number.
inline Operation inclusive(Operation comparison) {
  if (comparison == Operation::less) return Operation::less_equal;
  return comparison == Operation::greater ? Operation::greater_equal : comparison;
}

// Whether the pool has one die, or keeps one.
inline bool counts_one_die(const Pool& pool) {
  return pool.count->range == Range{1, 1} ||
         std::ranges::any_of(pool.modifiers,
                             [](const Modifier& each) { return each.keeps() && each.amount == 1; });
}

// Whether the word is nothing but modifiers, as kh3 is. It is in parse_modifiers.cpp.
bool reads_as_modifiers(std::string_view word);

// Whether it starts a clause of a choose. It is in parse_decisions.cpp.
bool is_clause_word(std::string_view word);

// A text as it was written.
struct Parsed {
  std::string text;
  std::vector<NodePtr> roots;       // One for each result, with all the statements before it
  std::vector<std::string> titles;  // Of its shows
  std::vector<std::string> labels;  // In the order in which they first appear
  std::vector<std::string> notes;
  std::size_t slots = 0;   // Those of its names are all below this
  bool is_saved = false;   // As in ParseOptions
  Goal goal = Goal::none;  // Of the first result
};

// Refuses a text that is nested more deeply than the limits allow.
void check_nesting(std::size_t levels, const Limits& limits);

// A recursive descent through the grammar in docs/notation.md and docs/programs.md.
//
// The words of programs, such as `while` and `pool`, are not keywords. Each is read as such only
// where a name could not stand, so every roll that uses one as a name keeps its meaning.
class Parser {
 public:
  Parser(std::string_view text, const ParseOptions& options, const Limits& limits, Catalog catalog);

  Parsed parse();

 private:
  // Counts one level of recursion against the limit while it lives.
  class Nested {
   public:
    explicit Nested(Parser& parser) : depth_(parser.depth_) {
      check_nesting(++depth_, parser.limits_);
    }
    ~Nested() { --depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    std::size_t& depth_;
  };

  struct Named {
    std::string name;
    std::size_t slot;
    Range range;
    bool is_whole_number = false;  // Surely, and not a decimal or a record
    bool counts_turns = false;
    bool has_met_block = false;
  };

  // What the statements that are being read may do.
  struct Setting {
    std::size_t first_of_block = 0;     // In the scope. The names before it change if assigned.
    std::size_t first_of_brackets = 0;  // The names before it cannot change.
    bool is_block = false;
    bool is_in_loop = false;
    bool is_outermost = false;
    bool may_return = false;
    const char* without_given = nullptr;  // "a face" or "a def", within one
  };

  // A modifier with its number or condition, which on a pool may be rolled.
  struct TypedModifier {
    Modifier modifier;
    NodePtr amount{};
    Operation comparison = Operation::equal;
    bool subtracts = false;       // It counts failures, which take successes away
    bool replaces_count = false;  // It counts failures in place of the successes

    [[nodiscard]] bool is_rolled() const { return amount && !amount->is_fixed(); }
  };

  // A chance and a weight are the only places where / does not round.
  enum class Division { rounds, exact };

  // Other dice tools, as a set of bits.
  enum Tools : unsigned { roll20 = 1, foundry = 2, avrae = 4, chat_bots = 8 };

  // A place that some tools read otherwise.
  struct Disagreement {
    unsigned tools;
    Place place;
    std::string spellings;  // For each meaning
    std::string note{};     // For a text that shows no sign of being from elsewhere
  };

  // What stands before the = of an assignment, or one of several such.
  struct TypedTarget {
    std::string name;
    Place place;
    bool has_path = false;
  };

  struct TypedOperator {
    Operation operation;
    Place place;
  };

  // Statements, in parse_statements.cpp.
  std::vector<NodePtr> results();
  NodePtr sequence();
  NodePtr face();
  NodePtr read_statements(std::vector<NodePtr>& statements);
  [[nodiscard]] NodePtr sequence_of(std::vector<NodePtr> statements, NodePtr result) const;
  NodePtr statement();
  void end_statement();
  bool take_statement_word(std::string_view word);
  bool take_jump_word(std::string_view word);
  NodePtr jump(const Place& start);
  NodePtr branch(const Place& start, bool may_be_value);
  NodePtr block(bool is_loop);
  NodePtr for_loop(const Place& start);
  NodePtr definition(const Place& start);
  NodePtr show(const Place& start);
  NodePtr construct(Construct what, std::vector<NodePtr> operands, const Place& place);

  // Decisions, in parse_decisions.cpp. The two that start one are kept out of the frames that each
  // bracket takes, and return null if none starts here.
  [[gnu::noinline]] NodePtr show_or_goal(const Place& start);
  [[gnu::noinline]] NodePtr decision(const Place& start);
  Goal take_goal_word();
  bool take_choose_word();
  bool at_picker(std::string_view word);
  bool take_clause_word(std::string_view word);
  Clauses::Side side(std::vector<TypedTarget>& picks);
  void hide_other_pick(const std::vector<TypedTarget>& picks);
  void check_picks_are_secret(const Clauses& clauses, const std::vector<TypedTarget>& picks) const;
  void refuse_late_clause();
  void add_picked_names(std::set<std::string>& names);
  std::vector<InScope> names_in_scope(const Place& place);

  // Assignments and scopes, in parse_names.cpp.
  std::vector<TypedTarget> take_targets();
  void refuse_short_assignment();
  NodePtr naming(const std::vector<TypedTarget>& typed, const Place& start);
  Target changed(const TypedTarget& typed);
  [[nodiscard]] bool is_outside_block(const std::string& name) const;
  // `value` is its first, if that is known.
  Target declare(const std::string& name, const Node* value, const Place& place);
  [[nodiscard]] bool is_whole_number(const Node& value) const;
  void take_variations();
  void end_names(std::size_t first);
  void forget_changing_values();

  // Labels, tuples, calls and pools, in parse_pools.cpp.
  std::string quoted();
  NodePtr label(const Place& start);
  NodePtr tuple_or_bracketed(const Place& start);
  [[nodiscard]] std::string advice_on_function(const std::string& word) const;
  NodePtr call(const Place& start);
  std::vector<NodePtr> arguments(bool may_end_in_range);
  NodePtr modified_pool(NodePtr pool);
  NodePtr with_modifier(NodePtr pool, const TypedModifier& typed);

  // Lists, the parts of records, and what looks values up, in parse_lists.cpp.
  NodePtr list(const Place& start, NodePtr first_value = nullptr);
  NodePtr list_or_inline_roll(const Place& start);
  static void refuse_range_with_dash(const Node& value);
  NodePtr item(NodePtr value);
  NodePtr perhaps_range(NodePtr first, Precedence of_last);
  bool at_index(const Node& value);
  bool has_records();
  NodePtr with_path(NodePtr value);
  NodePtr membership(NodePtr value);
  bool at_match();
  NodePtr pattern(const Node& subject);
  NodePtr match(const Place& start);

  // Decimals, percentages and fractions, in parse_fractions.cpp.
  NodePtr number(bool is_negative = false);
  bool at_percent();
  NodePtr perhaps_percent(NodePtr value);
  NodePtr dividing(Division division, const std::function<NodePtr()>& read);
  NodePtr fraction(const Rational& number, const Place& place);

  // Operators and names, in parser.cpp.
  NodePtr conditional();
  NodePtr branches(NodePtr test, const Place& start);
  NodePtr at_level(Precedence level);
  std::optional<TypedOperator> take_operator(Precedence level);
  NodePtr grouped_from_left(Precedence level);
  NodePtr prefixed(Precedence level);
  NodePtr comparison();
  NodePtr sum();
  NodePtr signed_term();
  [[nodiscard]] const Operator* function_here() const;
  [[nodiscard]] bool at_function() const;
  NodePtr function(const Place& start);
  NodePtr name(const Place& start);
  [[nodiscard]] bool is_known(std::string_view name) const;
  [[nodiscard]] std::string advice_on_dropped_die(const std::string& word) const;
  [[nodiscard]] std::string advice_on_unknown(const std::string& word) const;
  NodePtr bracketed();
  [[nodiscard]] NodePtr operation(Operation which, std::vector<NodePtr> operands,
                                  const Place& place) const;
  [[nodiscard]] NodePtr within_nesting(NodePtr node) const;
  void note(const std::string& text);

  // Dice, in parse_dice.cpp.
  NodePtr term();
  NodePtr named_term(const Place& start);
  NodePtr dice(NodePtr count, const Place& start);
  NodePtr members(const Place& start);
  std::optional<Die> catalog_die();
  Die listed_die();
  Face listed_face();
  std::optional<Rational> take_plain_weight();
  static std::string condition_of(const TypedModifier& typed);
  NodePtr finish_pool(Pool pool, const Place& start);

  // Modifiers, in parse_modifiers.cpp.
  std::optional<TypedModifier> modifier();
  bool condition(TypedModifier& typed, bool spaced);
  NodePtr amount(TypedModifier& typed, bool may_be_negative);
  NodePtr numerator(TypedModifier& typed, bool is_negative);

  // What is pasted from other tools, in parse_pasted.cpp.
  void skip_chat_command();
  void skip_tag();

  std::optional<TypedModifier> roll20_successes();
  std::optional<TypedModifier> failure_modifier();
  void refuse_modifier_in_words(const Place& start);

  // Where other tools would read a text differently, in disagreements.cpp.
  void comes_from(unsigned tools);
  void disagree(Disagreement disagreement);
  void settle_disagreements();
  void compare_dialects(const Modifier& modifier);
  void compare_dialects(const Pool& pool, const Place& start);
  void compare_total(const Node& left, const TypedOperator& comparison, const Node& right);
  void compare_division(const Place& place, bool has_more);

  // Texts with two usual meanings, in ambiguities.cpp.
  void refuse_ambiguous(const Place& place, const std::string& spellings);
  void check_sides(const Place& start, const Node& count, Value sides);
  void check_spaced_options(const Place& start);
  void check_after_dice(const Pool& pool, const Place& start);
  void check_lone_member(const Pool& pool, const Place& start, const std::string& modifiers);
  void check_marked_critical(const Pool& pool, const Place& start, bool has_cf);
  void check_repetition(const Place& start);

  Scanner in_;
  const ParseOptions& options_;
  const Limits& limits_;
  Catalog catalog_;
  std::vector<Named> scope_;
  Setting setting_;
  std::map<std::string, NodePtr> definitions_;           // Null while one is being read
  std::map<std::string, std::string> out_of_scope_;      // Why each such name cannot be read here
  std::optional<std::set<std::string>> assigned_later_;  // After the first block starts
  std::vector<std::string> labels_;
  std::vector<std::string> notes_;
  std::vector<Disagreement> disagreements_;
  unsigned origin_ = 0;        // The tools that the text shows it may be from, or none
  bool is_ambiguous_ = false;  // Only a saved text can be
  bool has_lists_ = false;     // So far
  std::optional<bool> has_records_;
  Division division_ = Division::rounds;
  std::size_t slots_ = 0;
  std::size_t depth_ = 0;
  std::size_t names_at_choices_ = 0;
};

}  // namespace kybos::syntax
