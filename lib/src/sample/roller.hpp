#pragma once

#include <optional>
#include <string>
#include <vector>

#include "notation/program.hpp"
#include "sample/meter.hpp"
#include "sample/source.hpp"
#include "sample/trace.hpp"

namespace kybos::sample {

// Rolls a tree as a person would at a table: one die at a time, by the rules as written.
// roller.cpp has the dice, and roller_program.cpp the statements.
class Roller {
 public:
  Roller(Source& source, Meter meter, Trace* trace = nullptr)
      : source_(source), meter_(meter), trace_(trace) {}

  // A program with a `given` is played again until that holds. This much is inlined, and so saves
  // each constant a call.
  Value evaluate(const syntax::Node& node) {
    return node.kind == syntax::Kind::constant ? node.range.low : evaluate_by_kind(node);
  }
  // One trial of a program, or nothing if a `given` discards it.
  std::optional<Value> attempt(const syntax::Program& program);
  // The pool with this many dice, whatever its own count says, and likewise with these sides.
  Value roll_pool(const syntax::Node& node, Value count, std::optional<Value> sides = {});

  Value& number(std::size_t slot);
  syntax::Dice& dice(std::size_t slot);

 private:
  // One of a pool's dice, with its number of sides settled.
  struct PoolDie {
    const syntax::Node& node;
    const syntax::Die& die;
    Value top;
  };

  Value evaluate_by_kind(const syntax::Node& node);
  Value between(Value low, Value high) {
    return low == high ? low : advance(low, source_.up_to(gap(low, high)));
  }
  Integer below(const Integer& bound);
  const syntax::Face& pick_face(const syntax::Die& die);
  const syntax::Face& face_on_mark(const syntax::Die& die, std::uint64_t mark);
  Value roll_die(const PoolDie& held, std::size_t modifiers);
  Value roll_modified_die(const PoolDie& held, std::size_t modifiers);
  template <typename Function>
  void explode(const PoolDie& held, std::size_t modifiers, const syntax::Modifier& explosion,
               Value value, Function take);
  Value compound(const PoolDie& held, std::size_t modifiers, const syntax::Modifier& explosion,
                 Value value);
  Wide score(const PoolDie& held, Value value);
  Value total_of_pool(const syntax::Node& node, Value count, std::optional<Value> sides);
  void lay(Value value, std::vector<Value>& table) const {
    if (table.size() == table.capacity()) check_room(table);
    table.push_back(value);
  }
  void check_room(const std::vector<Value>& table) const;

  enum class Ending { reached, left, discarded };
  Value play(const syntax::Program& program);
  Ending run(const syntax::Block& block);
  Ending run(const syntax::Statement& statement);
  Ending loop(const syntax::Statement& statement);
  void roll_dice(const syntax::Statement& statement);
  void deal_cards(const syntax::Statement& statement);
  void look(const syntax::Statement& statement);
  void remark(const syntax::Statement& statement);
  syntax::Dice dice_in(const syntax::Hand& hand);

  Source& source_;
  Meter meter_;
  Trace* trace_;
  std::vector<Value> slots_;
  std::vector<syntax::Dice> pools_;
  std::vector<Value> table_;
  const syntax::Program* program_ = nullptr;  // The innermost that is being played
};

// The card at this place in a deck, counted from 0.
Value card_at(const syntax::Die& deck, Value place);

// Where single results are wanted, a program with a `given` is tried this often for one at most.
inline constexpr std::uint64_t most_attempts = 10'000'000;
[[noreturn]] void give_up_on_given(const syntax::Program& program);

}  // namespace kybos::sample
