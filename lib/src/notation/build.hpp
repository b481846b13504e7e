#pragma once

#include <string>
#include <vector>

#include "notation/tree.hpp"

// The only ways to make a node. Each works out the node's range and refuses what is surely wrong.
namespace kybos::syntax {

NodePtr make_constant(Value value, Place place = {});
NodePtr make_operation(Operation operation, std::vector<NodePtr> operands, Place place = {});
NodePtr make_conditional(NodePtr test, NodePtr yes, NodePtr no, Place place);
NodePtr make_name(std::size_t slot, std::string name, Range range, Place place);
NodePtr make_pool(Pool pool, Place place = {});

// Gives the faces whole weights in these proportions.
void weigh(std::vector<Face>& faces, const std::vector<Rational>& weights, const Limits& limits);
// Faces of weight 0 are left out. At least one must remain.
Die make_die(std::vector<Face> faces);
Die numbered_die(Value sides);
// The die whose one face is this roll.
Die die_of(const NodePtr& roll);
// The sum of `count` fresh rolls of the die.
NodePtr make_dice(Value count, Die die, std::vector<Modifier> modifiers = {});
// The sum of `count` fresh rolls of a tree.
NodePtr sum_of_rolls(const NodePtr& roll, Value count);

// The node's die, if the node is one roll of it and no more.
const Die* plain_die(const Node& node);

// Fills in what a node inherits from its children, and freezes it.
NodePtr finish_node(Node node);

}  // namespace kybos::syntax
