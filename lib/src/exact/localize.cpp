// Moves each named roll inwards, to the smallest part of the tree that reads it.
//
// The exact engine evaluates the body of a binding once for each value of the roll. A smaller body
// makes that cheaper, and a name that is read only once needs no binding at all.

#include "exact/localize.hpp"

#include <utility>

#include "base/fail.hpp"
#include "notation/build.hpp"

namespace kybos::exact {
namespace {

using syntax::Kind;
using syntax::Node;
using syntax::NodePtr;

bool reads(const NodePtr& node, std::size_t slot) {
  return std::ranges::binary_search(node->names, slot);
}

NodePtr with_operands(const Node& node, std::vector<NodePtr> operands) {
  switch (node.kind) {
    case Kind::operation:
      return make_operation(node.op->operation, std::move(operands), node.place);
    case Kind::conditional:
      return make_conditional(operands[0], operands[1], operands[2], node.place);
    case Kind::binding:
      return make_binding(node.slot, node.name, operands[0], operands[1], node.place);
    case Kind::constant:
    case Kind::name:
    case Kind::pool: break;  // These have no operands.
  }
  unreachable();
}

// `body` with the name of `binding` standing for one roll of `roll`.
NodePtr sink(const Node& binding, const NodePtr& roll, const NodePtr& body) {
  const auto uses = [&](const NodePtr& node) { return reads(node, binding.slot); };
  if (!uses(body)) return body;
  if (body->kind == Kind::name) return roll;

  std::vector<NodePtr> operands = body->operands;
  const auto users = static_cast<std::size_t>(std::ranges::count_if(operands, uses));
  const bool in_branches_only = body->kind == Kind::conditional && !uses(operands[0]);
  if (users == 1 || in_branches_only) {
    for (NodePtr& operand : operands) operand = sink(binding, roll, operand);
    return with_operands(*body, std::move(operands));
  }
  const bool regroups = body->op != nullptr && body->op->takes_many &&
                        (body->cannot_fail || !body->is(syntax::Operation::sum));
  if (regroups && users < operands.size()) {
    const auto dependent =
        std::stable_partition(operands.begin(), operands.end(), std::not_fn(uses));
    const NodePtr group = with_operands(*body, {dependent, operands.end()});
    operands.erase(dependent, operands.end());
    operands.push_back(with_operands(binding, {roll, group}));
    return with_operands(*body, std::move(operands));
  }
  return with_operands(binding, {roll, body});
}

}  // namespace

NodePtr localize(const NodePtr& node) {
  if (node->pool) {
    syntax::Pool pool = *node->pool;
    if (std::ranges::none_of(pool.dice, &syntax::Die::is_nested)) return node;
    for (syntax::Die& die : pool.dice) {
      for (syntax::Face& face : die.faces) {
        if (face.roll) face.roll = localize(face.roll);
      }
    }
    Node copy = *node;
    copy.pool = std::make_shared<const syntax::Pool>(std::move(pool));
    return std::make_shared<const Node>(std::move(copy));
  }
  std::vector<NodePtr> operands;
  for (const NodePtr& operand : node->operands) operands.push_back(localize(operand));
  // A roll that can fail must fail whether or not its name is reached.
  if (node->kind == Kind::binding && operands[0]->cannot_fail)
    return sink(*node, operands[0], operands[1]);
  return operands == node->operands ? node : with_operands(*node, std::move(operands));
}

}  // namespace kybos::exact
