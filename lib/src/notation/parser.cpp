// Parses conditionals, operators and names.
//
// Each level of precedence reads its operands from the next tighter one, and finds its operators in
// the table. The other parse_*.cpp files have the rest of the grammar.

#include "notation/parser.hpp"

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"

namespace kybos::syntax {
namespace {

// Every pass over a tree recurses, and must fit the stack of a thread.
constexpr std::size_t most_nesting = 1000;
constexpr int most_depth = 10'000;
constexpr double least_tail = 1e-100;

bool has_division(const Node& node) {
  return node.is(Operation::divide) || std::ranges::any_of(node.operands, [](const NodePtr& each) {
           return has_division(*each);
         });
}

// How deeply round brackets are nested, from here on.
std::size_t depth_of_brackets(Scanner& in) {
  const std::size_t start = in.offset();
  std::size_t deepest = 0;
  for (std::size_t depth = 0; in.skip_spaces(), !in.rest().empty();) {
    const char next = in.peek();
    in.skip(1);
    if (next == '"') in.skip(in.rest().find('"') + 1);  // Nothing, if the label does not end
    if (next == '(') deepest = std::max(deepest, ++depth);
    if (next == ')' && depth > 0) --depth;
  }
  in.rewind(start);
  return deepest;
}

// In ceil(a/b/c) the first division would already have rounded down.
bool is_one_division(const Node& node) {
  if (!node.is(Operation::divide)) return false;
  const Node* left = node.operands[0].get();
  while (left->is(Operation::multiply)) left = left->operands[0].get();
  return !left->is(Operation::divide);
}

}  // namespace

Parser::Parser(std::string_view text, const ParseOptions& options, const Limits& limits,
               Catalog catalog)
    : in_(text, options.file), options_(options), limits_(limits), catalog_(std::move(catalog)) {
  if (text.size() > limits.length) {
    refuse("the expression has {} bytes, and the limit is {}. Raise it with {}.", text.size(),
           limits.length, mention("max_length"));
  }
  if (options.depth && (*options.depth < 0 || *options.depth > most_depth))
    fail("{} must be from 0 to {}.", mention("depth"), most_depth);
  if (!(options.tail >= least_tail && options.tail <= 0.1))
    fail("{} must be from {} to 0.1, such as 1e-6.", mention("tail"), least_tail);
  for (const auto& entry : options.values) {
    const Scanner name(entry.first);
    if (name.word() != name.rest() || !is_name(name.word())) {
      fail("{} cannot be a name. Use a letter, then letters or digits, and no keyword or die.",
           quote(entry.first));
    }
  }
}

Parsed Parser::parse() {
  const Place start = in_.place();
  // A browser's stack may end before the limit does.
  check_nesting(depth_of_brackets(in_), limits_);
  skip_chat_command();
  take_variations();
  const std::vector<NodePtr> roots = results();
  in_.take(";");
  in_.skip_spaces();
  if (!in_.rest().empty()) {
    in_.expected(in_.starts_line()
                     ? "an operator or the end (a statement ends with ';', and only the "
                       "last line is a result)"
                     : "an operator or the end");
  }
  settle_disagreements();
  std::vector<std::string> titles;
  Goal goal = Goal::none;
  for (const NodePtr& root : roots) {
    check_nesting(root->height, limits_);
    if (!is_construct(*root, Construct::Kind::sequence) ||
        !is_construct(*root->operands.back(), Construct::Kind::show))
      continue;
    const Construct& shown = *root->operands.back()->construct;
    if (shown.goal != Goal::none) goal = shown.goal;
    if (shown.goal == Goal::none || roots.size() > 1) titles.push_back(shown.text);
  }
  return {std::string(trim(in_.since(start))),
          roots,
          std::move(titles),
          labels_,
          notes_,
          slots_,
          options_.is_saved,
          goal};
}

NodePtr Parser::conditional() {
  const Nested nested(*this);
  in_.skip_spaces();
  const Place start = in_.place();
  if (!in_.take_word("if")) return at_level(Precedence::logical_or);
  return branches(conditional(), start);
}

NodePtr Parser::branches(NodePtr test, const Place& start) {
  if (!in_.take_word("then")) in_.expected("'then', or '{' to start a block");
  NodePtr yes = conditional();
  if (!in_.take_word("else")) in_.expected("'else' (write 'else 0' for nothing)");
  return within_nesting(make_conditional(std::move(test), std::move(yes), conditional(), start));
}

NodePtr Parser::at_level(Precedence level) {
  switch (level) {
    case Precedence::sequence: return sequence();
    case Precedence::conditional: return conditional();
    case Precedence::logical_or:
    case Precedence::logical_and:
    case Precedence::product: return grouped_from_left(level);
    case Precedence::logical_not: return prefixed(level);
    case Precedence::comparison: return comparison();
    case Precedence::sum: return sum();
    case Precedence::sign: return signed_term();
    case Precedence::atom: return perhaps_percent(term());
  }
  unreachable();
}

// Where one spelling starts another, as < starts <=, the longer is meant.
std::optional<Parser::TypedOperator> Parser::take_operator(Precedence level) {
  const std::size_t before = in_.offset();
  in_.skip_spaces();
  if (const Place place = in_.place(); level == Precedence::product && in_.take_here("\u00d7")) {
    note("\u00d7 is read as *.");
    return TypedOperator{Operation::multiply, place};
  }
  const char next = in_.peek();
  const Operator* found = nullptr;
  for (const Operator& op : operators()) {
    if (op.precedence != level || op.spelling[0] != next || !in_.is_at(op.spelling)) continue;
    if (found == nullptr || op.spelling.size() > found->spelling.size()) found = &op;
  }
  if (found == nullptr) {
    in_.rewind(before);
    return {};
  }
  TypedOperator typed{found->operation, in_.place()};
  in_.skip(found->spelling.size());
  return typed;
}

NodePtr Parser::grouped_from_left(Precedence level) {
  NodePtr left = at_level(tighter(level));
  std::optional<Place> division;
  while (const auto op = take_operator(level)) {
    if (division) compare_division(*std::exchange(division, std::nullopt), true);
    if (op->operation == Operation::divide && division_ == Division::exact) {
      left =
          construct({.kind = Construct::Kind::ratio}, {left, at_level(tighter(level))}, op->place);
      continue;
    }
    if (op->operation == Operation::divide) division = op->place;
    left = operation(op->operation, {left, at_level(tighter(level))}, op->place);
  }
  if (division) compare_division(*division, false);
  return left;
}

NodePtr Parser::prefixed(Precedence level) {
  const auto op = take_operator(level);
  if (!op) return at_level(tighter(level));
  const Nested nested(*this);
  return operation(op->operation, {at_level(level)}, op->place);
}

NodePtr Parser::comparison() {
  NodePtr left = sum();
  const bool is_bracketed = in_.follows(')');
  const auto op = take_operator(Precedence::comparison);
  if (!op) return membership(std::move(left));
  const NodePtr right = sum();
  if (const auto second = take_operator(Precedence::comparison))
    second->place.fail("comparisons cannot be chained. Write a range, as in d6 in 2..4.");
  if (left->pool && left->range == Range{1, 100} && is_construct(*right, Construct::Kind::percent))
    right->place.fail(
        "a percentage is below 1, and this die shows 1 to 100. Leave out the sign, as in d100 <= "
        "35, or write chance(35%).");
  if (!is_bracketed) compare_total(*left, *op, *right);
  return operation(op->operation, {left, right}, op->place);
}

// A sum is one node however long it is, and a term that is subtracted is added with its sign
// turned.
NodePtr Parser::sum() {
  constexpr Precedence of_terms = tighter(Precedence::sum);
  in_.skip_spaces();
  const Place start = in_.place();
  std::vector<NodePtr> terms{at_level(of_terms)};
  while (true) {
    if (in_.take(operator_for(Operation::sum).spelling)) {
      terms.push_back(at_level(of_terms));
    } else if (const Place place = in_.place(); in_.take("-")) {
      terms.push_back(operation(Operation::negate, {at_level(of_terms)}, place));
    } else {
      return terms.size() == 1 ? terms[0] : operation(Operation::sum, std::move(terms), start);
    }
  }
}

NodePtr Parser::signed_term() {
  in_.skip_spaces();
  if (in_.rest().starts_with("-9223372036854775808")) {  // Its digits alone do not fit.
    const Place start = in_.place();
    in_.skip(1);
    return make_constant(in_.take_digits(true), start);
  }
  if (!in_.take_here("+")) return prefixed(Precedence::sign);
  const Nested nested(*this);
  return signed_term();
}

NodePtr Parser::bracketed() {
  NodePtr inner = sequence();
  if (!in_.take(")")) in_.expected("')'");
  return inner;
}

const Operator* Parser::function_here() const {
  for (const Operator& op : operators()) {
    if (op.precedence == Precedence::atom && op.spelling == in_.word()) return &op;
  }
  return nullptr;
}

// A function that is not among the keywords is one only before a bracket, where no name can stand.
// So a new function takes no name away from an old text.
bool Parser::at_function() const {
  return is_keyword(in_.word()) ||
         (in_.peek(in_.word().size()) == '(' && function_here() != nullptr);
}

NodePtr Parser::function(const Place& start) {
  const std::string word(in_.word());
  if (word == "if") return conditional();
  const Operator* op = function_here();
  if (op == nullptr) in_.expected("a number or a roll");
  in_.skip(word.size());
  if (!in_.take("(")) in_.expected(fmt::format("'(' after {}", word));
  std::vector<NodePtr> arguments;
  do {
    arguments.push_back(dividing(op->form == Form::function ? division_ : Division::rounds,
                                 [this] { return sequence(); }));
  } while (in_.take(","));
  if (!in_.take(")")) in_.expected("',' or ')'");

  if (op->takes_many && arguments.size() < 2 && !is_whole_number(*arguments[0])) {
    const Function extreme =
        op->operation == Operation::minimum ? Function::lowest : Function::highest;
    return construct({.kind = Construct::Kind::function, .text = word, .function = extreme},
                     std::move(arguments), start);
  }
  if (op->takes_many && arguments.size() < 2) {
    start.fail(fmt::format(
        "{} takes a list, or two or more totals. For one die of a pool, keep it, as in 4d6{}1.",
        word, op->operation == Operation::minimum ? "kl" : "kh"));
  }
  if (!op->takes_many && arguments.size() > 1) start.fail(fmt::format("{} takes one value.", word));
  if (op->form == Form::function) return operation(op->operation, std::move(arguments), start);
  if (!has_division(*arguments[0]) && !is_whole_number(*arguments[0]))
    return operation(op->operation, {arguments[0], make_constant(1, start)}, start);
  if (!is_one_division(*arguments[0]))
    start.fail(
        fmt::format("{0} takes a decimal, or exactly one division, as in {0}((d6+1)/2).", word));
  // Every tool rounds this one alike.
  if (!disagreements_.empty() && disagreements_.back().place.offset == arguments[0]->place.offset)
    disagreements_.pop_back();
  return operation(op->operation, arguments[0]->operands, arguments[0]->place);
}

NodePtr Parser::name(const Place& start) {
  const std::string word(in_.word());
  const std::string_view possible_set = in_.hyphenated_word();
  in_.skip(word.size());
  const auto bound = std::ranges::find(scope_.rbegin(), scope_.rend(), word, &Named::name);
  if (bound != scope_.rend()) return make_name(bound->slot, word, bound->range, start);
  for (const auto& [given, value] : options_.values) {
    if (spelling_of_name(given) == word) return make_constant(value, start);
  }
  if (const std::string die = catalog_.first_die(possible_set); !die.empty())
    start.fail(
        fmt::format("{} is a set of dice, and one roll is needed here. Name a die, as in {}.",
                    quote(possible_set), die));
  start.fail(
      fmt::format("the name {} is unknown.{}", quote(in_.since(start)), advice_on_unknown(word)));
}

bool Parser::is_known(std::string_view name) const {
  return std::ranges::count(scope_, name, &Named::name) > 0 ||
         std::ranges::any_of(options_.values, [&](const auto& entry) {
           return spelling_of_name(entry.first) == name;
         });
}

// For the L of 4d6-L, which has just been read.
std::string Parser::advice_on_dropped_die(const std::string& word) const {
  if (word != "l" && word != "h") return {};
  const std::string before = in_.since({.offset = 0});
  const std::size_t minus = before.find_last_not_of(' ', before.size() - 2);
  if (before.size() < 2 || minus == std::string::npos || before[minus] != '-') return {};
  const std::string_view roll = trim(std::string_view(before).substr(0, minus));
  return fmt::format(" To drop the {} die, write {}d{}1.", word == "l" ? "lowest" : "highest",
                     shortened(roll.substr(roll.find_last_of(" +-*(") + 1), 40), word);
}

std::string Parser::advice_on_unknown(const std::string& word) const {
  if (const auto reason = out_of_scope_.find(word); reason != out_of_scope_.end())
    return reason->second;
  if (definitions_.contains(word)) return fmt::format(" To call it, write {}(...).", word);
  if (const auto d = word.find('d', 1); d != std::string::npos && reads_as_dice(word.substr(d))) {
    return fmt::format(" For a named number of dice, write ({}){}.", word.substr(0, d),
                       word.substr(d));
  }
  if (const std::string advice = advice_on_dropped_die(word); !advice.empty()) return advice;
  if (word == "round") return " To round a/b to the nearest, write (2*a + b) / (2*b).";
  if (word == "d") return " A die needs its sides right after the d, as in d6.";

  if (word == "return" || word == "continue")
    return " It is a statement, so it stands in braces, as in if x { " + word + " }.";
  if (word == "elif") return " Write 'else if'.";
  if (word == "true" || word == "false") return " Write 1 for true and 0 for false.";
  std::vector<std::string> known;
  for (const auto& entry : options_.values) known.push_back(entry.first);
  for (const Named& named : scope_) known.push_back(named.name);
  const std::string advice = suggestion(word, known);
  return !advice.empty()
             ? advice
             : fmt::format(" Give it a roll first, as in {0} = d20; {0} + 1.", shortened(word, 20));
}

NodePtr Parser::operation(Operation which, std::vector<NodePtr> operands,
                          const Place& place) const {
  return within_nesting(make_operation(which, std::move(operands), place));
}

NodePtr Parser::within_nesting(NodePtr node) const {
  check_nesting(node->height, limits_);
  return node;
}

void check_nesting(std::size_t levels, const Limits& limits) {
  const std::size_t limit = std::min(limits.nesting, most_nesting);
  if (levels <= limit) return;
  refuse("the expression is nested more than {} levels deep. {} raises the limit, up to {}.", limit,
         mention("max_nesting"), most_nesting);
}

void Parser::note(const std::string& text) {
  constexpr std::size_t most_notes = 10;
  if (notes_.size() < most_notes && std::ranges::find(notes_, text) == notes_.end())
    notes_.push_back(text);
}

}  // namespace kybos::syntax
