#pragma once

#include <array>
#include <bitset>
#include <boost/container/small_vector.hpp>
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>
#include <map>
#include <tuple>
#include <variant>

#include "algebra/polynomial.hpp"
#include "anydice/code.hpp"

// What an AnyDice variable holds: a number, a sequence or dice. Dice are a distribution and not a
// roll, so each use of them is independent of the others. Sequences and dice are shared, and count
// against the budget as long as they live.
namespace kybos::anydice {

using algebra::Polynomial;

// AnyDice's rules that change an answer without an error.
enum Change : std::size_t { explosion_cut, too_deep, no_result, zero_divisor, carried_variable };
inline constexpr std::size_t change_count = carried_variable + 1;
// Those that have happened to numbers, which have no chances to keep them in.
using Changes = std::bitset<change_count>;

// How far a die is from what its program asks for.
struct Changed {
  std::array<double, change_count> chance{};  // Of each change in one roll, at most
  Value explode_depth = highest_value;        // The least at which an explosion was cut
  // Rounding has moved the chance of no event by more than 2 to this power.
  double log_error = -HUGE_VAL;

  [[nodiscard]] bool is_rounded() const { return log_error > -HUGE_VAL; }
  bool operator==(const Changed&) const = default;
};
// The logarithm of a sum of errors, given theirs.
double log_of_sum(double a, double b);
// In one roll of each of two dice, and in so many rolls of one.
Changed in_either(const Changed& a, const Changed& b);
Changed in_any(Changed each, double rolls);

// A program runs on one thread, and atomic counts of owners would take a tenth of its time.
template <typename Owned>
using Shared = boost::intrusive_ref_counter<Owned, boost::thread_unsafe_counter>;

struct Die : Shared<Die> {
  Die(Polynomial listed, const Changed& how_changed, Budget& budget);

  Polynomial faces;  // The empty die has none
  Integer total;
  Changed changed;
  std::optional<Value> sides;  // If it was written as a number, as d6 is
  HeldMemory held;
};
using DiePtr = boost::intrusive_ptr<const Die>;

// So many like dice. The empty die is a pool of none, except where a die gave the number of dice.
struct Pool {
  DiePtr die;
  Value count = 1;

  [[nodiscard]] bool is_empty() const { return die->faces.empty(); }
};

struct Sequence : Shared<Sequence> {
  // It has room for so many members, and none yet.
  Sequence(double room, Budget& budget);

  HeldMemory held;
  boost::container::small_vector<Value, 8> members;
};
// Only its last owner may change it.
using SequencePtr = boost::intrusive_ptr<Sequence>;

using Object = std::variant<Value, SequencePtr, Pool>;

// How a die was made. The cases of a call often make the same ones.
struct Recipe {
  Instruction::Kind step{};
  Operation operation{};
  Value number = 0;
  DiePtr left{};
  DiePtr right{};

  bool operator<(const Recipe& other) const {
    return std::tie(left, right, number, step, operation) <
           std::tie(other.left, other.right, other.number, other.step, other.operation);
  }
};

// What the operators and the library share while a program runs.
struct Context {
  Budget& budget;
  std::size_t rounded_bits;  // What weights are rounded to, when they have grown too long
  Value explode_depth = 2;
  Value function_depth = 10;
  bool is_highest_first = true;
  Changes changes{};                    // In the case that is being run, or else in the statement
  std::map<Recipe, Pool> known_dice{};  // The latest
};

// Whether what is kept only to save time should be let go.
bool is_short_of_memory(const Budget& budget);

// What make() gives, unless that recipe was followed lately.
template <typename Make>
Pool known_die(Recipe recipe, Context& context, Make make) {
  constexpr std::size_t most = 256;
  auto& known = context.known_dice;
  context.budget.spend(50);
  if (const auto found = known.find(recipe); found != known.end()) return found->second;
  if (known.size() >= most || is_short_of_memory(context.budget)) known.clear();
  return known.emplace(std::move(recipe), make()).first->second;
}

// One die. Its weights are rounded if they have grown too long to be quick.
Pool make_die(Polynomial faces, Changed changed, Context& context);
Pool numbered_die(Value sides, Context& context);
// Each member is a face.
Pool die_of_members(const Sequence& sequence, Context& context);

// It fails if the number does not fit.
Value fitted(const Wide& number);
// A number, or the sum of a sequence.
Value number_of(const Object& object, Context& context);
// Dice as they are, or else the die that always shows that number.
Pool dice_of(const Object& object, Context& context);
// The sum of those dice, as one.
DiePtr sum_of(const Object& object, Context& context);

// For numbers that are taken from the faces of a die: whatever changed it has changed them.
void take_changes(const Die& die, Context& context);

// As a label shows it.
std::string text_of(const Object& object);

}  // namespace kybos::anydice
