#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "notation/tree.hpp"

// The parts of a program as it was written: statements, labels, tuples and what looks at a pool.
// They are printed, and are translated into the few statements of program/program.hpp. No engine
// sees them.
namespace kybos::syntax {

enum class Function { pool, draw, size, count, nth, sets, straight, unique, only, without };

struct FunctionSpelling {
  Function function;
  std::string_view name;
  std::size_t least_arguments;
  std::size_t most_arguments;
  std::string_view example;
};

inline constexpr std::size_t any_number = ~std::size_t{0};
inline constexpr auto function_spellings = std::to_array<FunctionSpelling>({
    {Function::pool, "pool", 0, any_number, "pool(3d6, d8)"},
    {Function::draw, "draw", 2, 2, "draw(5, d{1..13:4})"},
    {Function::size, "size", 1, 1, "size(p)"},
    {Function::count, "count", 2, 2, "count(p, 6)"},
    {Function::nth, "nth", 2, 2, "nth(p, 2)"},
    {Function::sets, "sets", 1, any_number, "sets(5d6)"},
    {Function::straight, "straight", 1, 1, "straight(5d6)"},
    {Function::unique, "unique", 1, 1, "unique(5d6)"},
    {Function::only, "only", 2, 2, "only(p, 3..6)"},
    {Function::without, "without", 2, 2, "without(p, q)"},
});

// A name that a statement gives a value to.
struct Target {
  std::size_t slot = 0;
  std::string name;
  bool is_new = true;  // Otherwise it is from outside the block, and changes
};

// What a node of Kind::construct is. The comments list the node's operands.
struct Construct {
  enum class Kind {
    label,       // None
    tuple,       // The parts
    function,    // The arguments; a range counts as two
    call,        // The arguments
    selection,   // The pool, and how many dice to keep or drop
    successes,   // The pool, and what its dice are compared with
    failures,    // A count of successes, and what the dice that take one away are compared with
    sequence,    // The statements, then the result
    block,       // The statements
    naming,      // The value
    branch,      // The test, a block, and perhaps another block or branch
    for_loop,    // The first and the last value, and a block
    while_loop,  // The test, and a block
    leave,       // None
    given,       // The test
    definition,  // The body
    show,        // The result
  };
  Kind kind{};
  std::string text{};             // A label, a title, or the name of a function or definition
  std::vector<Target> targets{};  // Of a naming, a for loop or a definition
  Function function{};
  Modifier::Kind selection{};
  Operation comparison{};
  bool counts_down = false;
  NodePtr definition{};  // That a call calls
};

NodePtr make_construct(Construct construct, std::vector<NodePtr> operands, Place place);

inline bool is_construct(const Node& node, Construct::Kind kind) {
  return node.construct && node.construct->kind == kind;
}

// Whether it is dice with modifiers, such as 4d6kh3. That is a total, unless a pool is wanted.
inline bool is_dice_term(const Node& node) {
  if (is_construct(node, Construct::Kind::selection)) return is_dice_term(*node.operands[0]);
  return node.pool && !node.pool->stages.success;
}

}  // namespace kybos::syntax
