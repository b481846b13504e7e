#pragma once

#include <functional>
#include <span>

#include "base/budget.hpp"
#include "program/program.hpp"

// What the passes share: expressions that are rebuilt in their standard form, and statements that
// are joined where they meet.
namespace kybos::program {

// No pass nests expressions or programs more deeply, since the engine recurses through them.
inline constexpr std::size_t most_height = 100;

// When a part of an expression is evaluated.
enum class Role {
  always,
  sometimes,  // A branch, or the right side of `and` or `or`
  face,       // Afresh for each die that shows it
};
using Rewrite = std::function<NodePtr(const NodePtr& part, Role)>;

// The node with each operand, count, number of sides and rolled face rewritten. The parts must keep
// their values. If one changes, the node is brought into its standard form.
NodePtr with_parts(const NodePtr& node, const Rewrite& rewrite);
// In standard form, a sum has no sum among its terms, its like dice are one pool, and a term that
// both branches of a conditional have stands outside it. The parts must be in that form already.
NodePtr in_standard_form(const NodePtr& node);
// Whether the operands may be grouped at will, with no overflow that the text does not have.
bool can_regroup(const Node& node);
// The same operator on other operands, for a node that can be regrouped.
NodePtr regrouped(const Node& node, std::vector<NodePtr> operands);
std::span<const NodePtr> terms_of(const NodePtr& value);
// The value must be one that `slot` stands for wherever the node reads it.
NodePtr substituted(const NodePtr& node, std::size_t slot, const NodePtr& value);

// Whether it can divide by 0 or roll impossible dice. That is an error even if no one reads the
// value. An overflow there is not looked for, since every name that changes could have one.
bool can_go_wrong(const Node& node);
// These and the next take in the statements within.
bool can_go_wrong(std::span<const Statement> statements);
// Whether they do nothing but fill slots, in a bounded number of turns.
bool can_move(std::span<const Statement> statements);

// The rest are in in_place.cpp.

// The slots that the statement's value reads for the last time.
Slots last_reads_of(const Statement& statement);
// Adds a statement, after writing in place the values just before it that only it reads.
void append(Block& block, Statement&& statement);
// A branch or a loop that only fills one slot from an expression becomes an assignment.
void collapse(Statement& statement, const Limits& limits);
// A program as an expression within another.
NodePtr nested(Program program, Budget& budget);
// The levels that the engine recurses through for these.
std::size_t height_of(std::span<const Statement> statements);

}  // namespace kybos::program
