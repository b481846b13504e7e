// Translates chances and computed weights. Both are fractions, whose divisors may be rolled, and
// both come down to one test: whether a die with a side for each way shows one of the first so
// many.

#include <numeric>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {

NodePtr Translator::multiplied(const NodePtr& a, const NodePtr& b, const Place& place) {
  if (is_constant(a)) return scaled(b, a->range.low, place);
  return is_constant(b) ? scaled(a, b->range.low, place)
                        : compute(Operation::multiply, {a, b}, place);
}

// Returns that denominator.
NodePtr Translator::to_one_denominator(std::span<Fraction> fractions, const Place& place) {
  ScalarType fixed;
  std::vector<NodePtr> rolled;
  for (const Fraction& each : fractions) {
    if (is_constant(each.denominator))
      fixed = joined(fixed, {.denominator = each.denominator->range.low}, place);
    else if (std::ranges::count(rolled, each.denominator->slot, &Node::slot) == 0)
      rolled.push_back(each.denominator);
  }
  NodePtr common = make_constant(fixed.denominator);
  for (const NodePtr& factor : rolled) common = multiplied(common, factor, place);
  for (Fraction& each : fractions) {
    const NodePtr own = each.denominator;
    each.numerator =
        scaled(each.numerator, fixed.denominator / (is_constant(own) ? own->range.low : 1), place);
    for (const NodePtr& factor : rolled) {
      if (is_constant(own) || factor->slot != own->slot)
        each.numerator = multiplied(each.numerator, factor, place);
    }
  }
  return common;
}

Translator::Fraction Translator::fraction(const NodePtr& node) {
  const Place& place = node->place;
  if (node->kind == Kind::conditional) return conditional_fraction(*node);
  if (is_construct(*node, Construct::Kind::percent) ||
      is_construct(*node, Construct::Kind::ratio) || node->is(Operation::multiply))
    return fraction_of_two(*node);
  if (node->op == nullptr ||
      !(node->op->takes_many || node->is(Operation::negate) || node->is(Operation::absolute))) {
    const Term term = number(node);
    return {term.node, make_constant(term.type.denominator), term.type.rounding};
  }
  std::vector<Fraction> operands;
  for (const NodePtr& operand : node->operands) operands.push_back(fraction(operand));
  const NodePtr denominator = reusable(to_one_denominator(operands, place));
  std::vector<NodePtr> numerators;
  for (const Fraction& each : operands) numerators.push_back(each.numerator);
  return {compute(node->op->operation, std::move(numerators), place), denominator,
          std::ranges::max(operands, {}, &Fraction::rounding).rounding};
}

// A product, a quotient or a percentage.
Translator::Fraction Translator::fraction_of_two(const Node& node) {
  const Place& place = node.place;
  const Fraction a = fraction(node.operands[0]);
  Fraction b = fraction(node.operands.size() > 1 ? node.operands[1] : make_constant(100));
  if (!node.is(Operation::multiply)) {
    const Term divisor =
        scalar_term(reusable(b.numerator),
                    {.denominator = is_constant(b.denominator) ? b.denominator->range.low : 1});
    require(compute(Operation::greater, {divisor.node, make_constant(0)}, place),
            "in a chance or a weight the divisor must be above 0, and this one can be {}. Test it "
            "first, with if.",
            place, &divisor);
    b.numerator = std::exchange(b.denominator,
                                divisor.node->range.high > 0 ? divisor.node : make_constant(1));
  }
  Fraction product{multiplied(a.numerator, b.numerator, place),
                   reusable(multiplied(a.denominator, b.denominator, place)),
                   std::max(after_scaling(a.rounding, b.denominator->range != Range{1, 1}),
                            after_scaling(b.rounding, !node.is(Operation::multiply) ||
                                                          a.denominator->range != Range{1, 1}))};
  if (is_constant(product.numerator) && is_constant(product.denominator) &&
      product.numerator->range.low > lowest_value) {
    const Value common = std::gcd(product.numerator->range.low, product.denominator->range.low);
    product = {make_constant(product.numerator->range.low / common, place),
               make_constant(product.denominator->range.low / common), product.rounding};
  }
  return product;
}

Translator::Fraction Translator::conditional_fraction(const Node& node) {
  const NodePtr test = number(node.operands[0]).node;
  Rounding rounding = Rounding::none;
  const auto branch = [&](std::size_t side) {
    return piece_where(test, side == 1, [&] {
      const Fraction found = fraction(node.operands[side]);
      rounding = std::max(rounding, found.rounding);
      return tuple_term({scalar_term(found.numerator), scalar_term(found.denominator)});
    });
  };
  Piece yes = branch(1);
  Piece no = branch(2);
  const Term both = either(test, std::move(yes), std::move(no), node);
  const NodePtr& denominator = both.parts()[1].node;
  return {
      both.parts()[0].node,
      is_point(denominator->range) ? make_constant(denominator->range.low) : reusable(denominator),
      rounding};
}

// A fraction as a value like any other, which needs a fixed denominator.
Term Translator::ratio(const Node& node) {
  if (is_construct(node, Construct::Kind::percent))
    return operation_on(Operation::multiply,
                        {without_pool(value(node.operands[0]), *node.operands[0]),
                         scalar_term(make_constant(1), {.denominator = 100})},
                        node.operands, node.place);
  const Fraction found = fraction_of_two(node);
  if (!is_constant(found.denominator)) {
    node.place.fail(
        "in a chance or a weight, a division by a rolled number can only be added, multiplied, "
        "divided and chosen by if, min and max. Divide last, or round with floor(a/b).");
  }
  // It is a product, since a slot is read over one denominator only.
  return scalar_term(compute(Operation::multiply, {found.numerator, make_constant(1)}, node.place),
                     {.denominator = found.denominator->range.low, .rounding = found.rounding});
}

Term Translator::chance(const Node& node) {
  const Place& place = node.operands[0]->place;
  const Fraction chance = fraction(node.operands[0]);
  const NodePtr& all = chance.denominator;
  if (chance.rounding != Rounding::none)
    place.fail(
        "this comes from a division outside chance, which rounds down. Divide within it, as in "
        "chance(a/b), or write a decimal. If the rounding is meant, write floor(a/b) there.");
  const Term ways = scalar_term(reusable(chance.numerator),
                                {.denominator = is_constant(all) ? all->range.low : 1});
  require(is_between(ways.node, make_constant(0), all, place),
          fmt::format("a chance is from 0 to 1, and this can be {}. Write a percentage with its "
                      "sign, as in chance(35%), or keep it inside with min and max.",
                      is_constant(all) ? "{}" : "outside that"),
          place, is_constant(all) ? &ways : nullptr);
  if (!is_constant(ways.node) || !is_constant(all))
    return scalar_term(compute(Operation::less_equal,
                               {rebuilt({.count = make_constant(1),
                                         .sides = all,
                                         .written = "the die for " + shortened(print(node), 40)},
                                        node.place),
                                ways.node},
                               node.place));
  const Value good = Range{0, all->range.low}.clamp(ways.node->range.low);
  const Die die = syntax::make_die({{.values = {0, 0}, .weight = to_integer(all->range.low - good)},
                                    {.values = {1, 1}, .weight = to_integer(good)}});
  return scalar_term(
      rebuilt({.count = make_constant(1), .dice = {die}, .written = short_text(node)}, node.place));
}

// The computed weights of a die as whole numbers, or none if it has none.
std::vector<NodePtr> Translator::weights_of(const Die& die, Weights meaning, const Place& place) {
  std::vector<Fraction> fractions;
  for (const Face& face : die.faces) {
    if (!face.computed_weight) return {};
    const Place& own = face.computed_weight->place;
    Fraction& weight = fractions.emplace_back(fraction(face.computed_weight));
    if (weight.rounding == Rounding::of_fraction && meaning == Weights::proportions)
      own.fail(
          "this weight comes from a fraction outside the die, which rounds down. Divide within the "
          "die, as in d{1:a/b, 0:1}. If the rounding is meant, write floor(a/b) there.");
    weight.numerator = reusable(weight.numerator);
    const bool is_shown = is_constant(weight.denominator);
    const Term shown = scalar_term(weight.numerator,
                                   {.denominator = is_shown ? weight.denominator->range.low : 1});
    require(compute(Operation::greater_equal, {weight.numerator, make_constant(0)}, own),
            fmt::format(
                "a weight is 0 or more, and this can be {}. Write max(0, ...), or test it first.",
                is_shown ? "{}" : "less"),
            own, is_shown ? &shown : nullptr);
    if (meaning == Weights::proportions || weight.denominator->range == Range{1, 1}) continue;
    const std::vector sides{weight.numerator, weight.denominator};
    require(compute(Operation::logical_not, {compute(Operation::remainder, sides, own)}, own),
            "the weights of a deck count its cards, so they are whole, as in d{1:3,2:8}.", own);
    weight = {compute(Operation::divide, sides, own), make_constant(1)};
  }
  to_one_denominator(fractions, place);
  std::vector<NodePtr> weights;
  for (const Fraction& each : fractions) weights.push_back(reusable(each.numerator));
  return weights;
}

// The die with these weights, of which `count` are rolled.
Die Translator::weighted(std::vector<Face> faces, const std::vector<NodePtr>& weights,
                         const NodePtr& count, const Place& place) {
  if (weights.empty()) return syntax::make_die(std::move(faces));
  std::vector<Face> possible;
  std::vector<NodePtr> rolls;
  std::vector<NodePtr> ways;
  for (std::size_t i = 0; i < faces.size(); ++i) {
    if (weights[i]->range.high <= 0) continue;
    Face& face = possible.emplace_back(std::move(faces[i]));
    const bool is_run = !face.roll && face.values.low < face.values.high;
    ways.push_back(scaled(
        weights[i], is_run ? place.fit(Wide{face.values.high} - face.values.low + 1) : 1, place));
    rolls.push_back(face.roll ? face.roll
                    : is_run  ? make_pool({.count = make_constant(1),
                                           .dice = {syntax::make_die({{.values = face.values}})},
                                           .is_hidden = true},
                                          place)
                              : make_constant(face.values.low));
    face.weight = to_integer(weights[i]->range.high);
  }
  const NodePtr has_ways =
      compute(Operation::greater, {any_of(ways, place), make_constant(0)}, place);
  require(
      compute(Operation::maximum,
              {has_ways, compute(Operation::less_equal, {count, make_constant(0)}, place)}, place),
      "a die needs a face with a weight above 0, and here all can be 0. Test them first, with if.",
      place);
  if (possible.empty()) return syntax::numbered_die(1);  // No trial rolls it.
  if (std::ranges::all_of(weights, is_constant)) return syntax::make_die(std::move(possible));
  return syntax::make_die({{.roll = one_by_weight(rolls, ways, place)}});
}

// A die picks the first or the second half of the faces, another a half of those, and so on.
NodePtr Translator::one_by_weight(std::span<const NodePtr> faces, std::span<const NodePtr> weights,
                                  const Place& place) {
  if (faces.size() == 1) return faces[0];
  const std::size_t half = faces.size() / 2;
  const auto sum_of = [&](std::span<const NodePtr> some) {
    return reusable(compute(Operation::sum, {some.begin(), some.end()}, place));
  };
  const NodePtr die =
      rebuilt({.count = make_constant(1), .sides = sum_of(weights), .is_hidden = true}, place);
  const NodePtr is_first =
      compute(Operation::less_equal, {die, sum_of(weights.first(half))}, place);
  const NodePtr first = one_by_weight(faces.first(half), weights.first(half), place);
  return make_conditional(is_first, first,
                          one_by_weight(faces.subspan(half), weights.subspan(half), place), place);
}

}  // namespace kybos::program
