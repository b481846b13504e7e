// Translates numbers and labels. A number is its numerator over a fixed denominator, so arithmetic
// first brings its operands to one denominator. A label is a code below every number that it meets,
// so arithmetic on a value that may be either first checks which it is.

#include <numeric>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "program/evaluate.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

// Cancels a constant's numerator against a denominator.
void cancel(Term& number, Value& denominator) {
  if (!is_constant(number.node) || number.node->range.low == lowest_value) return;
  const Value common = std::gcd(number.node->range.low, denominator);
  if (common == 1) return;
  number.node = make_constant(number.node->range.low / common, number.node->place);
  denominator /= common;
}

}  // namespace

NodePtr Translator::compute(Operation operation, std::vector<NodePtr> operands,
                            const Place& place) {
  if (operands.size() == 1 && operator_for(operation).takes_many) return operands[0];
  // A divisor that turns out to be 0 is an error only if a trial gets there.
  if (operator_for(operation).divides && operands[1]->range == Range{0, 0})
    operands[1] = named(operands[1], "0", {});
  const bool is_known = std::ranges::all_of(operands, is_constant);
  NodePtr node = make_operation(operation, std::move(operands), place);
  if (!is_known || !node->cannot_fail || is_constant(node)) return node;
  return make_constant(evaluate(*node, nullptr), place);
}

NodePtr Translator::scaled(const NodePtr& node, Value factor, const Place& place) {
  return factor == 1 ? node : compute(Operation::multiply, {node, make_constant(factor)}, place);
}

Term Translator::decimal(const Node& node) {
  const Rational number = parse_number(node.construct->text);
  if (!fits_value(number.get_num()) || !fits_value(number.get_den()))
    node.place.fail("this number has more digits than a 64-bit integer holds. Write 18 at most.");
  return scalar_term(make_constant(to_value(number.get_num()), node.place),
                     {.denominator = checked_denominator(to_value(number.get_den()), node.place)});
}

Term Translator::label(const Node& node) const {
  const std::vector<std::string>& texts = labels_->texts;
  const auto place =
      static_cast<std::size_t>(std::ranges::find(texts, node.construct->text) - texts.begin());
  return scalar_term(make_constant(advance(labels_->first_code, place), node.place),
                     {.has_numbers = false, .labels = LabelSet({place})});
}

Term Translator::product(Term a, Term b, const Place& place) {
  const Rounding rounding = std::max(after_scaling(a.type.rounding, b.type.denominator != 1),
                                     after_scaling(b.type.rounding, a.type.denominator != 1));
  cancel(a, b.type.denominator);
  cancel(b, a.type.denominator);
  return scalar_term(
      compute(Operation::multiply, {a.node, b.node}, place),
      {.denominator = checked_denominator(Wide{a.type.denominator} * b.type.denominator, place),
       .rounding = rounding});
}

Term Translator::arithmetic(Operation which, std::vector<Term> numbers, const Place& place) {
  if (which == Operation::multiply) return product(numbers[0], numbers[1], place);
  ScalarType type;
  for (const Term& number : numbers) type = joined(type, number.type, place);
  std::vector<NodePtr> numerators;
  for (const Term& number : numbers)
    numerators.push_back(scaled(number.node, type.denominator / number.type.denominator, place));
  Term result = scalar_term(compute(which, std::move(numerators), place), type);
  const syntax::Operator& op = operator_for(which);
  if (op.is_test() || (op.divides && which != Operation::remainder)) result.type = {};
  cancel(result, result.type.denominator);
  return result;
}

NodePtr Translator::is_number(const NodePtr& code, const Place& place) {
  return compute(Operation::greater, {code, make_constant(labels_->last_code())}, place);
}

NodePtr Translator::is_between(const NodePtr& value, const NodePtr& low, const NodePtr& high,
                               const Place& place) {
  return compute(Operation::logical_and,
                 {compute(Operation::greater_equal, {value, low}, place),
                  compute(Operation::less_equal, {value, high}, place)},
                 place);
}

Term Translator::as_number(Term term, const Node& written) {
  const Place& place = written.place;
  term = without_pool(std::move(term), written);
  if (!term.is_leaf()) {
    place.fail(fmt::format("a number is needed here, and this is {}. {}", name_of_type(term),
                           term.is(Form::list) ? "Take a member, as in hp[1], or write sum(hp)."
                           : term.is_record ? fmt::format("Take a part, as in x.{}.", term.names[0])
                                            : "Name its parts first, as in (a, b) = ...; a."));
  }
  if (!term.type.has_labels()) return term;
  constexpr std::string_view advice =
      R"(Compare it with == or in, or give it a number, as in match x { "skull": -2, else: x }.)";
  if (is_construct(written, Construct::Kind::label))
    place.fail(fmt::format("a number is needed here, and this is a label. {}", advice));
  term = reusable(term);
  require(is_number(term.node, place),
          fmt::format("a number is needed here, and this can be the label {{}}. {}", advice), place,
          &term);
  if (!term.type.has_numbers) return scalar_term(make_constant(1, place));  // No trial gets past.
  term.type.labels = {};
  return term;
}

NodePtr Translator::whole_number(const NodePtr& node, std::string_view what) {
  const Place& place = node->place;
  Term term = number(node);
  if (term.type.denominator == 1) return term.node;
  term = reusable(term);
  const std::vector sides{term.node, make_constant(term.type.denominator)};
  require(
      compute(Operation::logical_not, {compute(Operation::remainder, sides, place)}, place),
      fmt::format("{} must be whole, and this can be {{}}. Round it, with floor or ceil.", what),
      place, &term);
  return compute(Operation::divide, sides, place);
}

Term Translator::converted(const Term& term, const Term& model, const Place& place) {
  const std::vector<const Term*> own = leaves_of(term);
  std::size_t next = 0;
  return with_leaves(model,
                     [&](const Term& leaf) { return converted(*own[next++], leaf.type, place); });
}

// Whether such numbers must be checked before they stand beside labels.
bool Translator::may_reach_labels(Range numbers) {
  if (numbers.low > labels_->last_code()) return false;
  layout_.needs_low_labels = true;
  return layout_.has_low_labels;
}

Term Translator::converted(Term leaf, const ScalarType& type, const Place& place) {
  if (leaf.hand) return converted_pool(leaf, type, place);
  const Value factor = type.denominator / leaf.type.denominator;
  if (!leaf.type.has_numbers || (leaf.type.has_labels() && factor == 1))
    return scalar_term(leaf.node, type);
  if (leaf.type.has_labels()) leaf = reusable(leaf);
  NodePtr code = scaled(leaf.node, factor, place);
  if (type.has_labels() && may_reach_labels(code->range)) {
    code = reusable(code);
    NodePtr is_sound = is_number(code, place);
    if (leaf.type.has_labels())
      is_sound = make_conditional(is_number(leaf.node, place), is_sound, make_constant(1), place);
    require(is_sound,
            fmt::format("a number that stands beside labels must be at least {}. Keep the two in "
                        "different names.",
                        Units{type.denominator}.text_of(labels_->last_code() + 1)),
            place);
  }
  if (leaf.type.has_labels())
    code = make_conditional(is_number(leaf.node, place), code, leaf.node, place);
  return scalar_term(std::move(code), type);
}

}  // namespace kybos::program
