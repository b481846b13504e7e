#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>

#include "support/programs/tree.hpp"
#include "support/programs/types.hpp"

namespace kybos::test::programs {

// Makes random programs in which nothing is wrong before the dice are rolled. Random parts meet
// only in separate statements or within braces, because only there does C++ fix the order of
// evaluation. A `size` is roughly how deeply an expression or a block may nest.
class Maker {
 public:
  // The forms of statements. Those from `branch` on have blocks.
  enum class Form {
    given,
    change,
    declare,
    copy,
    branch,
    for_range,
    for_each,
    countdown,
    walk,
    reroll,
    until_break,
    gain,
    call
  };
  static constexpr std::array forms{
      Form::given,       Form::change,   Form::declare,   Form::copy,   Form::branch,
      Form::for_range,   Form::for_each, Form::countdown, Form::walk,   Form::reroll,
      Form::until_break, Form::gain,     Form::call,      Form::change, Form::for_range,
      Form::for_each,    Form::call,     Form::gain};

  // How often to choose forms that fail in some trials of most programs that have them.
  enum class Risks { none, some, many };
  // Each program leaves out some families of forms, so that the others meet more often.
  struct Families {
    bool decimals;
    bool labels;
    bool lists;   // And records
    bool tables;  // `match`, `in`, `chance` and computed weights
    Risks risks;
  };

  Maker(std::uint64_t seed, const Families& families) : random_(seed), has_(families) {}

  // The theme is the form of the main statement.
  Node program(Form theme);

 private:
  // A name, or a member or a field within one.
  struct Place {
    Node node;
    Type type;
    bool assignable = true;
  };
  struct Definition {
    std::string name;
    std::vector<Type> parameters;
    Type result;
  };
  struct Scope {
    std::vector<Place> names;
    std::optional<Type> returns = {};  // Within a definition
    bool in_loop = false;
    bool in_cycle = false;    // Within a loop that can take any number of turns
    bool runs_seldom = true;  // At most a few times in a trial, so decimal places may pile up
  };
  using Statements = std::vector<Node>;
  using TypeTest = std::function<bool(const Type&)>;

  int pick(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  bool one_in(int n) { return pick(1, n) == 1; }
  bool risks() { return has_.risks != Risks::none && one_in(has_.risks == Risks::many ? 2 : 4); }
  template <typename Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[random_() % items.size()];
  }
  template <typename Item>
  void shuffle(std::vector<Item>& items) {
    for (int i = 1; i < std::ssize(items); ++i) std::swap(items[i], items[pick(0, i)]);
  }
  // The grade of the numbers that this program has.
  [[nodiscard]] Grade finest() const { return has_.decimals ? Grade::decimal : Grade::whole; }

  // make_names.cpp
  Grade any_grade();
  Type any_type();
  Type any_compound(int size);
  Node new_name(const Type& type, bool assignable = true);
  std::optional<Place> find_name(const TypeTest& test, bool to_change = false);
  std::optional<Place> find_place(const TypeTest& test, bool to_change = false);
  std::optional<Node> find(const Type& type);
  Node name_or_literal(Grade grade, int low, int high);
  Node index_into(const Place& list);

  // make_expressions.cpp
  Node expression(const Type& type, int size);
  Node fresh(const Type& type, int size);
  Node value(const Type& type, int size);
  Node subject(Grade grade, int size);
  Node call(const Definition& definition);
  Node match(const std::function<Node()>& result, int size);
  Node pattern(Grade of_subject);
  Node test(int size);
  Node membership(int size);

  // make_numbers.cpp
  Node constant(Grade grade);
  Node decimal(int hundredths);
  Node number(Grade grade, int size);
  Node through_halves(const Node& whole);
  Node product(Grade grade, int size);
  Node division(Grade grade, int size);
  Node bracket(Grade grade, int size);
  Node unrounded(Grade grade);
  Node proportion();
  Node weight(bool is_whole);

  // make_labels.cpp
  Node any_label();
  Node known_label();
  Node symbols(Kind kind, Grade grade);
  Node symbol(Grade grade, int size);
  Node widened(const Node& loose);
  Node number_from(const Node& token);
  Node risky_number(int size);

  // make_pools.cpp
  Node condition(const char* equals, const Node& number);
  Node threshold();
  Node deck(Grade grade, bool is_drawn);
  Node die(Grade grade, int size);
  Node dice(Grade grade, int size);
  void add_modifiers(Node& term, Grade grade);
  Node handful(Grade grade, int size);
  Node members(Grade grade, int size);
  Node draw(Grade grade);
  Node pool(Grade grade, int size);
  Node one_die(Grade grade);
  Node sought(Grade grade);
  Node constants_sought(Grade grade);
  Node count_in(Node pool, Grade grade);
  Node measure_of(const Node& pool);
  Node look_at(const Node& pool, Grade grade, Grade wanted);

  // make_lists.cpp
  Node list(const Type& type, int size);
  Node some_list(Grade grade);
  Node rearranged(const Place& place);
  Node look_at_list(Grade wanted);
  Node tuple(const Type& type, int size);
  static Node written_out(const Type& type, const std::function<Node(const Type&)>& part);
  Node follower(const Type& type, int size);

  // make_statements.cpp
  Form any_form();
  void statement(Statements& list, Form form, int size);
  Node declare(const Type& type, const Node& value);
  Node declare_any(const Type& type, int size);
  Node change(int size, bool may_reorder = false);
  Node change_of(const Place& place, int size, bool may_reorder);
  Node add_to_counter(const Node& amount);
  Node unpack(const Node& value, const Type& type);
  void copy(Statements& list);
  void gain(Statements& list, int size);
  Node block(int size);
  Node jump();
  Node jump_if(const Node& test, const Node& jump);
  Node branch(int size);

  // make_loops.cpp
  Node for_range(int size);
  Node for_each(int size);
  void while_loop(Statements& list, Form form, int size);

  // make_program.cpp
  Node define(bool has_loops);
  Node use(const Definition& definition);
  Node digest(const Node& place, const Type& type);
  Node digest_of_names(Grade grade);
  Node result();

  std::mt19937_64 random_;
  Families has_;
  Scope scope_;
  std::vector<Definition> definitions_;
  int depth_ = 0;  // Of the expression that is being made
  int products_of_decimals_ = 0;
};

}  // namespace kybos::test::programs
