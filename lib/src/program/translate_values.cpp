// Translates the values of a program: operators, conditionals, labels, tuples and calls.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/print.hpp"
#include "program/evaluate.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

constexpr std::size_t most_nodes = 1'000'000;

bool is_constant(const NodePtr& node) { return node->kind == Kind::constant; }

}  // namespace

ProgramPtr Translator::program(const NodePtr& written) {
  changing_names_ = changed_names(*written);
  const Node& last =
      is_construct(*written, Construct::Kind::sequence) ? *written->operands.back() : *written;
  Term result;
  Program program{.statements = block_of([&] { result = without_pool(value(written), last); }),
                  .results = result.parts,
                  .written = written,
                  .given = given_};
  if (result.type == Type::label) program.type = ResultType::of_labels(labels_);
  if (result.type == Type::tuple) {
    std::vector<Range> ranges;
    for (const NodePtr& part : result.parts) ranges.push_back(part->range);
    program.type = ResultType::of_tuples(result.names, ranges, last.place);
  }
  return finished(std::move(program));
}

Translator::Term Translator::value(const NodePtr& node, Want want) {
  if (++nodes_ > most_nodes) {
    node->place.fail(fmt::format("with every call written out, the program has more than {} parts. "
                                 "Call in a for loop instead.",
                                 grouped(most_nodes)),
                     Error::Kind::limit);
  }
  if (want == Want::pool && is_dice_term(*node))
    return {.type = Type::pool, .hand = node->pool ? dice_of(*node) : selection(*node)};
  if (node->is_plain && node->names.empty() && node->random && want != Want::pool)
    return number_term(node);
  switch (node->kind) {
    case Kind::constant: return number_term(node);
    case Kind::name: return meaning_of(*node);
    case Kind::operation: return node->op->decided_by ? logic(*node) : operation(*node);
    case Kind::conditional: return conditional(*node, want);
    case Kind::pool: return total_of_dice(node);
    case Kind::construct: return construct(node, want);
    case Kind::program: break;  // Only a translation makes one.
  }
  unreachable();
}

Translator::Term Translator::meaning_of(const Node& name) const {
  Term term = meanings_.at(name.slot);
  for (NodePtr& part : term.parts) {
    const auto known = part->kind == Kind::name ? known_.find(part->slot) : known_.end();
    if (known != known_.end() && known->second.low == known->second.high)
      part = make_constant(known->second.low, name.place);
  }
  return term;
}

Translator::Term Translator::construct(const NodePtr& node, Want want) {
  switch (node->construct->kind) {
    case Construct::Kind::label: {
      const auto place = std::ranges::find(labels_, node->construct->text) - labels_.begin();
      return {.type = Type::label, .parts = {make_constant(place, node->place)}};
    }
    case Construct::Kind::tuple: return tuple(*node);
    case Construct::Kind::function: return function(*node);
    case Construct::Kind::call: return call(*node, want);
    case Construct::Kind::selection: {
      const Term kept{.type = Type::pool, .hand = selection(*node)};
      return is_dice_term(*node) ? without_pool(kept, *node) : kept;
    }
    case Construct::Kind::successes:
      return number_term(matching(pool(node->operands[0], "cs"), *node));
    case Construct::Kind::failures: return number_term(failures(*node));
    case Construct::Kind::sequence:
      for (const NodePtr& each : std::span(node->operands).first(node->operands.size() - 1))
        statement(each);
      return value(node->operands.back(), want);
    case Construct::Kind::show: return value(node->operands[0], want);
    case Construct::Kind::block:
    case Construct::Kind::naming:
    case Construct::Kind::branch:
    case Construct::Kind::for_loop:
    case Construct::Kind::while_loop:
    case Construct::Kind::leave:
    case Construct::Kind::given:
    case Construct::Kind::definition: break;  // These are statements.
  }
  unreachable();
}

std::string Translator::type_name(const Term& term) {
  switch (term.type) {
    case Type::number: return "a number";
    case Type::label: return "a label";
    case Type::tuple: return fmt::format("a tuple of {} parts", term.parts.size());
    case Type::pool: return "a pool";
  }
  unreachable();
}

bool Translator::is_same_type(const Term& a, const Term& b) {
  return a.type == b.type && a.parts.size() == b.parts.size();
}

// Where a number is needed, a pool is its total.
Translator::Term Translator::without_pool(Term term, const Node& written) {
  if (term.type != Type::pool) return term;
  return number_term(measured(Measure::total, term.hand, written));
}

NodePtr Translator::number(const NodePtr& node) {
  const Term term = without_pool(value(node), *node);
  if (term.type == Type::number) return term.parts[0];
  node->place.fail(fmt::format("a number is needed here, and this is {}. {}", type_name(term),
                               term.type == Type::label
                                   ? "Compare it with a label, using == or !=."
                                   : "Name its parts first, as in (a, b) = ...; a."));
}

NodePtr Translator::compute(Operation operation, std::vector<NodePtr> operands,
                            const Place& place) {
  // A divisor that turns out to be 0 is an error only if a trial gets there.
  if (operator_for(operation).divides && operands[1]->range == Range{0, 0})
    operands[1] = named(operands[1], "0", {});
  const bool is_known = std::ranges::all_of(operands, is_constant);
  NodePtr node = make_operation(operation, std::move(operands), place);
  if (!is_known || !node->cannot_fail || is_constant(node)) return node;
  return make_constant(evaluate(*node, nullptr), place);
}

Translator::Term Translator::operation(const Node& node) {
  std::vector<Term> operands;
  for (const NodePtr& operand : node.operands)
    operands.push_back(without_pool(value(operand), *operand));
  const auto has_type = [&](Type type) {
    return std::ranges::count(operands, type, &Term::type) > 0;
  };
  const bool equates = node.is(Operation::equal) || node.is(Operation::not_equal);
  if (equates && !is_same_type(operands[0], operands[1])) {
    node.place.fail(fmt::format("this compares {} with {}. Both sides must be of one kind.",
                                type_name(operands[0]), type_name(operands[1])));
  }
  if (has_type(Type::label) && !equates) {
    node.place.fail(
        "a label is text, which can only be named, chosen by if, and compared with == or !=. Use "
        "numbers for this, and choose the label at the end.");
  }
  if (has_type(Type::tuple)) return tuple_operation(node, std::move(operands));
  std::vector<NodePtr> numbers;
  for (const Term& operand : operands) numbers.push_back(operand.parts[0]);
  return number_term(compute(node.op->operation, std::move(numbers), node.place));
}

Translator::Term Translator::tuple_operation(const Node& node, std::vector<Term> operands) {
  const Term model = *std::ranges::find(operands, Type::tuple, &Term::type);
  const bool equates = node.is(Operation::equal) || node.is(Operation::not_equal);
  const bool scales = node.is(Operation::multiply) && operands[0].type != operands[1].type;
  if (!equates && !scales && !node.is(Operation::sum) && !node.is(Operation::negate)) {
    node.place.fail(
        "tuples can be added, subtracted, multiplied by a number, and compared with == or !=. For "
        "anything else, name the parts first, as in (a, b) = ...");
  }
  for (Term& operand : operands) {
    if (scales && operand.type == Type::number) {
      operand.parts.assign(model.parts.size(), settled(operand.parts[0]));
    } else if (!is_same_type(operand, model)) {
      node.place.fail(fmt::format("this adds {} and {}. Give both the same number of parts.",
                                  type_name(model), type_name(operand)));
    }
  }
  Term result{.type = Type::tuple, .names = model.names};
  for (std::size_t part = 0; part < model.parts.size(); ++part) {
    std::vector<NodePtr> numbers;
    for (const Term& operand : operands) numbers.push_back(operand.parts[part]);
    result.parts.push_back(compute(node.op->operation, std::move(numbers), node.place));
  }
  if (!equates) return result;
  const Operation all_or_any = node.is(Operation::equal) ? Operation::minimum : Operation::maximum;
  return number_term(compute(all_or_any, result.parts, node.place));
}

// The statements of the right side run only if the left does not decide.
Translator::Term Translator::logic(const Node& node) {
  const NodePtr left = number(node.operands[0]);
  Piece right = piece_of(node.operands[1], Want::anything);
  if (right.term.type != Type::number) {
    right.statements = block_of([&] { right.term = number_term(number(node.operands[1])); });
  }
  if (right.statements.empty())
    return number_term(compute(node.op->operation, {left, right.term.parts[0]}, node.place));
  const NodePtr test = settled(left);
  const Term other = variable(number_term(make_constant(0)), "");
  Statement branch{.kind = Statement::Kind::branch, .value = test};
  (node.is(Operation::logical_and) ? branch.body : branch.otherwise) = block_of([&] {
    place_all(std::move(right.statements));
    change(other, right.term);
  });
  emit(std::move(branch));
  return number_term(compute(node.op->operation, {test, other.parts[0]}, node.place));
}

Translator::Term Translator::conditional(const Node& node, Want want) {
  NodePtr test = number(node.operands[0]);
  // Beside a pool, a dice term is a pool as well.
  std::array<Piece, 2> branches;
  const std::size_t first = is_dice_term(*node.operands[1]) ? 1 : 0;
  branches[first] = piece_of(node.operands[1 + first], want);
  const bool is_pool = branches[first].term.type == Type::pool;
  branches[1 - first] = piece_of(node.operands[2 - first], is_pool ? Want::pool : want);
  auto& [yes, no] = branches;
  for (std::size_t i = 0; i < 2 && yes.term.type != no.term.type; ++i) {
    if (branches[i].term.type != Type::pool) continue;
    branches[i].statements = block_of([&] {
      place_all(std::move(branches[i].statements));
      branches[i].term = without_pool(branches[i].term, *node.operands[1 + i]);
    });
  }
  if (!is_same_type(yes.term, no.term)) {
    node.place.fail(fmt::format("one branch gives {} and the other {}. Both must be of one kind.",
                                type_name(yes.term), type_name(no.term)));
  }

  Term result = yes.term;
  for (std::size_t part = 0; part < result.names.size(); ++part) {
    if (result.names[part].empty()) result.names[part] = no.term.names[part];
  }
  if (is_constant(test)) {
    Piece& taken = test->range.low != 0 ? yes : no;
    place_all(std::move(taken.statements));
    return {result.type, taken.term.parts, result.names, taken.term.hand};
  }
  if (yes.statements.empty() && no.statements.empty() && result.type != Type::pool) {
    if (result.parts.size() > 1) test = settled(test);
    for (std::size_t part = 0; part < result.parts.size(); ++part)
      result.parts[part] =
          make_conditional(test, yes.term.parts[part], no.term.parts[part], node.place);
    return result;
  }

  for (NodePtr& part : result.parts) part = make_constant(0);
  if (result.hand) result.hand = reshaped(Shape::join, {});
  result = variable(result, "");
  const auto giving = [&](Piece& piece) {
    return block_of([&] {
      place_all(std::move(piece.statements));
      change(result, piece.term);
    });
  };
  emit({.kind = Statement::Kind::branch,
        .value = test,
        .body = giving(yes),
        .otherwise = giving(no)});
  for (std::size_t part = 0; part < result.parts.size(); ++part) {
    result.parts[part] = syntax::make_name(
        result.parts[part]->slot, shortened(print(node), 40),
        hull(yes.term.parts[part]->range, no.term.parts[part]->range), node.place);
  }
  return result;
}

Translator::Term Translator::tuple(const Node& node) {
  Term term{.type = Type::tuple};
  for (const NodePtr& part : node.operands) {
    term.parts.push_back(number(part));
    term.names.push_back(part->kind == Kind::name ? part->name : "");
  }
  return term;
}

Translator::Term Translator::call(const Node& node, Want want) {
  const Node& definition = *node.construct->definition;
  std::vector<Term> arguments;
  for (const NodePtr& argument : node.operands) arguments.push_back(value(argument));
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Target& parameter = definition.construct->targets[i];
    // No name from outside can change during the call, so it needs no copy.
    if (node.operands[i]->kind == Kind::name && !arguments[i].hand &&
        can_change(arguments[i].parts[0]->names) && !changing_names_.contains(parameter.slot))
      remark(parameter.name + " = ", meanings_[parameter.slot] = arguments[i]);
    else
      name(parameter, std::move(arguments[i]), node.place);
  }
  return value(definition.operands[0], want);
}

}  // namespace kybos::program
