#include "notation/build.hpp"

#include <utility>

#include "base/fail.hpp"
#include "notation/bounds.hpp"

namespace kybos::syntax {
namespace {

Bounds sum_bounds(Node& node) {
  Bounds sum;
  Bounds partial;  // Of any of the terms in any order, since the exact engine regroups them
  for (const NodePtr& term : node.operands) {
    sum = {sum.low + term->range.low, sum.high + term->range.high};
    partial = {partial.low + std::min<Value>(term->range.low, 0),
               partial.high + std::max<Value>(term->range.high, 0)};
  }
  node.cannot_fail = fits_value(partial.low) && fits_value(partial.high);
  return sum;
}

Bounds quotient_bounds(Node& node, Range a, Range b) {
  if (b == Range{0, 0}) node.place.fail("the divisor is 0.");
  if (b.contains(0) || (a.low == lowest_value && b.contains(-1))) {
    node.cannot_fail = false;
    return Bounds::around({a.low, a.high, -Wide{a.low}, -Wide{a.high}});
  }
  return Bounds::around({apply(node, a.low, b.low), apply(node, a.low, b.high),
                         apply(node, a.high, b.low), apply(node, a.high, b.high)});
}

Bounds operation_bounds(Node& node) {
  const Range a = node.operands.front()->range;
  const Range b = node.operands.back()->range;
  switch (node.kind) {
    case Kind::sum: return sum_bounds(node);
    case Kind::negate: return {-Wide{a.high}, -Wide{a.low}};
    case Kind::absolute:
      return {std::max<Wide>({0, a.low, -Wide{a.high}}), std::max<Wide>(a.high, -Wide{a.low})};
    case Kind::multiply: return Bounds::product(a, b);
    case Kind::divide:
    case Kind::divide_up: return quotient_bounds(node, a, b);
    case Kind::minimum:
    case Kind::maximum: {
      Range range = a;
      for (const NodePtr& operand : node.operands) {
        range = {apply(node, range.low, operand->range.low),
                 apply(node, range.high, operand->range.high)};
      }
      return Bounds::of(range);
    }
    case Kind::conditional: return Bounds::of(hull(node.operands[1]->range, b));
    default: return {0, 1};
  }
}

}  // namespace

NodePtr finish_node(Node node) {
  for (const NodePtr& child : children(node)) {
    node.reaches_ends = node.reaches_ends && child->reaches_ends;
    node.cannot_fail = node.cannot_fail && child->cannot_fail;
    node.random = node.random || child->random;
    node.height = std::max(node.height, child->height + 1);
    node.names.insert(node.names.end(), child->names.begin(), child->names.end());
  }
  std::ranges::sort(node.names);
  node.names.erase(std::unique(node.names.begin(), node.names.end()), node.names.end());
  if (node.kind == Kind::binding) std::erase(node.names, node.slot);
  return std::make_shared<const Node>(std::move(node));
}

NodePtr make_constant(Value value, Place place) {
  return finish_node({.kind = Kind::constant,
                      .place = std::move(place),
                      .range = {value, value},
                      .reaches_ends = true});
}

NodePtr make_operation(Kind kind, std::vector<NodePtr> operands, Place place) {
  const Node& first = *operands.front();
  if (kind == Kind::negate && first.kind == Kind::constant) {
    return make_constant(place.fit(-Wide{first.range.low}), place);
  }
  Node node{.kind = kind, .operands = std::move(operands), .place = std::move(place)};
  node.range = operation_bounds(node).narrow(node.cannot_fail);
  node.reaches_ends = kind == Kind::sum || kind == Kind::negate ||
                      (kind >= Kind::multiply && kind <= Kind::maximum);
  node.reaches_ends = node.reaches_ends && node.cannot_fail;
  return finish_node(std::move(node));
}

NodePtr make_name(std::size_t slot, std::string name, const Node& roll, Place place) {
  return finish_node({.kind = Kind::name,
                      .slot = slot,
                      .name = std::move(name),
                      .place = std::move(place),
                      .range = roll.range,
                      .names = {slot}});
}

NodePtr make_binding(std::size_t slot, std::string name, NodePtr roll, NodePtr rest, Place place) {
  const Range range = rest->range;
  return finish_node({.kind = Kind::binding,
                      .operands = {std::move(roll), std::move(rest)},
                      .slot = slot,
                      .name = std::move(name),
                      .place = std::move(place),
                      .range = range});
}

void weigh(std::vector<Face>& faces, const std::vector<Rational>& weights, const Limits& limits) {
  ScaledFractions scaled = scale_to_whole(weights, [&](const Integer& scale) {
    if (log2_of(scale) * as_double(faces.size()) > limits.memory / 8)
      refuse("the weights of this die are too long to hold. Raise the limit with {}.",
             mention("max_memory"));
  });
  for (std::size_t i = 0; i < faces.size(); ++i) faces[i].weight = std::move(scaled.numerators[i]);
}

Die make_die(std::vector<Face> faces) {
  std::erase_if(faces, [](const Face& face) { return face.weight == 0; });
  Die die{.faces = std::move(faces)};
  Integer total;
  for (Face& face : die.faces) {
    if (face.roll) face.values = face.roll->range;
    if (face.roll && face.roll->kind == Kind::constant) face.roll = nullptr;
    total += face.roll ? face.weight
                       : face.weight * (Integer(gap(face.values.low, face.values.high)) + 1);
    die.range = die.ends.empty() ? face.values : hull(die.range, face.values);
    die.ends.push_back(total);
  }
  for (std::size_t i = 0; !total.fits_ulong_p() && i + 1 < die.ends.size(); ++i) {
    die.marks.push_back(Integer((die.ends[i] << 64U) / total).get_ui());
  }
  return die;
}

Die numbered_die(Value sides) { return make_die({{.values = {1, sides}}}); }

Die die_of(const NodePtr& roll) {
  if (const Die* die = plain_die(*roll)) return *die;
  return make_die({{.roll = roll}});
}

NodePtr make_dice(Value count, Die die, std::vector<Modifier> modifiers) {
  return make_pool(
      {.count = make_constant(count), .dice = {std::move(die)}, .modifiers = std::move(modifiers)});
}

NodePtr sum_of_rolls(const NodePtr& roll, Value count) {
  return count == 1 ? roll : make_dice(count, die_of(roll));
}

const Die* plain_die(const Node& node) {
  const Pool* pool = node.pool.get();
  const bool plain = pool != nullptr && !pool->braced && !pool->sides && pool->modifiers.empty() &&
                     pool->count->kind == Kind::constant && pool->count->range.low == 1;
  return plain ? pool->dice.data() : nullptr;
}

}  // namespace kybos::syntax
