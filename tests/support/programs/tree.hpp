#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "kybos/number.hpp"

// The syntax tree of a random program, and the text that it stands for.
namespace kybos::test::programs {

// Each comment lists the parts of such a node.
enum class Kind {
  literal,     // None. The value is the number.
  decimal,     // None. The word is ".5" or "50%", and the value is in hundredths.
  label,       // None
  name,        // None
  total,       // A pool or a dice term that stands where a number is needed
  single,      // The same, of at most one die, which may show a label
  as_number,   // What may be a label, where that is an error
  prefix,      // The operand of "-" or "not "
  infix,       // Two operands. The value is 1 for a product that gains decimal places.
  ratio,       // The operands of a "/" that does not round
  within,      // A value and a range, list or pool. The word is "in" or "not in".
  range,       // Two ends
  function,    // The arguments of a built-in function
  call,        // The arguments of a `def`
  choice,      // A test and two branches
  match,       // A subject and rows
  row,         // A pattern and a value, or only the value of `else`
  tuple,       // Its parts, which are all keyed in a record
  keyed,       // A value. The word is its key.
  field,       // A record. The word is a key.
  list,        // Entries
  index,       // A list and a place in it
  entry,       // A value or a range, and perhaps its weight or its number of copies
  bracket,     // An assignment, and a result that alone can see it
  dice,        // A count, a die and any modifiers. The value is 1 if the faces are tuples.
  sides,       // The number of sides of a die
  faces,       // Entries
  modified,    // A pool and a modifier
  modifier,    // An amount to keep, drop or clamp to, or a condition
  condition,   // The number that a die is compared with. The word "top" means a bare explosion.
  assign,      // A name, a place within one or a tuple of names, and a value
  block,       // Statements. The value is 1 if the optional semicolons are written.
  body,        // Statements, and then a result or a statement that surely returns
  branch,      // A test, a block and perhaps another block or branch
  for_loop,    // A name, two bounds and a block. The word is ".." or " downto ".
  for_each,    // A name, a list or a pool, and a block
  while_loop,  // A test and a block
  jump,        // The value of a "return". None for "break" and "continue".
  given,       // A test
  define,      // A tuple of parameters and a body
  comment,     // None
};

struct Node {
  Kind kind;
  std::string word = {};  // A name, a label, an operator or a keyword, as it is written
  std::vector<Node> parts = {};
  Value value = 0;
};

// The keys of records, in the order in which results show their parts. A record is written in
// another order only where it follows one that has this order.
inline constexpr std::array record_keys{"pos", "ac", "hp"};

std::string text_of(const Node& node);

// Whether the node, or any within it, passes the test.
template <typename Test>
bool has(const Node& node, const Test& test) {
  return test(node) ||
         std::ranges::any_of(node.parts, [&](const Node& part) { return has(part, test); });
}

inline bool has_kind(const Node& node, Kind kind) {
  return has(node, [&](const Node& part) { return part.kind == kind; });
}

inline bool is_loop(const Node& node) {
  return node.kind == Kind::for_loop || node.kind == Kind::for_each ||
         node.kind == Kind::while_loop;
}

inline Node literal(Value value) { return {Kind::literal, "", {}, value}; }
inline Node total(const Node& pool) { return {Kind::total, "", {pool}}; }
inline Node range(Value low, Value high) {
  return {Kind::range, "", {literal(low), literal(high)}};
}
inline Node infix(const Node& a, const char* word, Value b) {
  return {Kind::infix, word, {a, literal(b)}};
}
inline Node entry(const Node& item, Value weight = 1) {
  return weight == 1 ? Node{Kind::entry, "", {item}}
                     : Node{Kind::entry, "", {item, literal(weight)}};
}
inline Node plain_die(Value sides) {
  return total({Kind::dice, "", {literal(1), {Kind::sides, "", {literal(sides)}}}});
}
inline Node clamped(const Node& number, Value low, Value high) {
  return {Kind::function, "max", {literal(low), {Kind::function, "min", {number, literal(high)}}}};
}

}  // namespace kybos::test::programs
