#include "notation/parser.hpp"

#include <array>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {
namespace {

// Every pass over a tree recurses, and must fit the stack of a thread.
constexpr std::size_t most_nesting = 1000;
constexpr int most_depth = 10'000;

bool is_name(std::string_view word) {
  return !word.empty() && is_letter(word[0]) && !is_keyword(word) && !reads_as_dice(word);
}

}  // namespace

Parser::Parser(std::string_view text, const ParseOptions& options, const Limits& limits,
               Lookup lookup)
    : in_(text), options_(options), limits_(limits), lookup_(std::move(lookup)) {
  if (text.size() > limits.length) {
    refuse("the expression has {} bytes, and the limit is {}. Raise it with {}.", text.size(),
           limits.length, mention("max_length"));
  }
  if (options.depth < 0 || options.depth > most_depth)
    fail("{} must be from 0 to {}.", mention("depth"), most_depth);
  for (const auto& entry : options.values) {
    const Scanner name(entry.first);
    if (name.word() != name.rest() || !is_name(name.word())) {
      fail("{} cannot be a name. Use a letter, then letters or digits, and no keyword or die.",
           quote(entry.first));
    }
  }
}

Expression Parser::parse() {
  const Place start = in_.place();
  NodePtr root = bindings();
  in_.take(";");
  in_.skip_spaces();
  if (!in_.rest().empty()) in_.expected("an operator or the end");
  check_nesting(root->height);
  return ExpressionAccess::make(std::move(root), std::string(trim(in_.since(start))), options_,
                                notes_);
}

NodePtr Parser::bindings() {
  in_.skip_spaces();
  const Place start = in_.place();
  const std::string word(in_.word());
  in_.skip(word.size());
  const bool assigns =
      !word.empty() && in_.take("=") && in_.peek() != '=' && in_.peek() != '>' && in_.peek() != '<';
  if (!assigns || !is_name(word)) {
    if (assigns && in_.rest().find(';') != std::string_view::npos && is_letter(word[0])) {
      start.fail(fmt::format("{} cannot be a name, because it {}.", quote(word),
                             is_keyword(word) ? "is a keyword" : "reads as dice"));
    }
    in_.rewind(start);
    return conditional();
  }
  const Nested nested(*this);
  for (const auto& entry : options_.values) {
    if (lower(entry.first) == word)
      start.fail(fmt::format("{} already has a value from {}.", quote(word), mention("set")));
  }
  NodePtr roll = conditional();
  if (!in_.take(";")) in_.expected("';' after a named roll (write '==' to compare)");
  const std::size_t slot = slots_++;
  scope_.push_back({word, slot, roll});
  NodePtr rest = bindings();
  scope_.pop_back();
  return make_binding(slot, word, std::move(roll), std::move(rest), start);
}

NodePtr Parser::conditional() {
  const Nested nested(*this);
  in_.skip_spaces();
  const Place start = in_.place();
  if (!in_.take_word("if")) return logic(Kind::logical_or);
  NodePtr test = conditional();
  if (!in_.take_word("then")) in_.expected("'then'");
  NodePtr yes = conditional();
  if (!in_.take_word("else")) in_.expected("'else' (write 'else 0' for nothing)");
  return operation(Kind::conditional, {std::move(test), std::move(yes), conditional()}, start);
}

NodePtr Parser::logic(Kind kind) {
  const bool either = kind == Kind::logical_or;
  const auto operand = [&] { return either ? logic(Kind::logical_and) : negation(); };
  NodePtr left = operand();
  while (in_.take_word(either ? "or" : "and")) {
    const Place place = in_.place();
    left = operation(kind, {left, operand()}, place);
  }
  return left;
}

NodePtr Parser::negation() {
  const Place start = in_.place();
  if (!in_.take_word("not")) return comparison();
  const Nested nested(*this);
  return operation(Kind::logical_not, {negation()}, start);
}

std::optional<Kind> Parser::comparison_symbol() {
  static constexpr std::array<std::pair<std::string_view, Kind>, 6> symbols{
      {{"<=", Kind::less_equal},
       {">=", Kind::greater_equal},
       {"==", Kind::equal},
       {"!=", Kind::not_equal},
       {"<", Kind::less},
       {">", Kind::greater}}};
  for (const auto& [symbol, kind] : symbols) {
    if (in_.take(symbol)) return kind;
  }
  return {};
}

NodePtr Parser::comparison() {
  NodePtr left = sum();
  const bool after_bracket =
      in_.place().offset > 0 && (*in_.place().source)[in_.place().offset - 1] == ')';
  const Place place = in_.place();
  const auto kind = comparison_symbol();
  if (!kind) return left;
  const NodePtr right = sum();
  in_.skip_spaces();
  if (const Place second = in_.place(); comparison_symbol()) {
    second.fail("comparisons cannot be chained. Name the roll, as in x = d6; 1 < x and x < 5.");
  }
  if (left->pool && (left->pool->braced || left->pool->count->range.high > 1) &&
      !left->pool->stages.success && right->kind == Kind::constant && !after_bracket &&
      *kind != Kind::not_equal) {
    const Value target = right->range.low;
    const char* symbol = *kind == Kind::equal ? "=" : *kind > Kind::equal ? ">=" : "<=";
    note(fmt::format(
        "{0} is compared as a total. To count its dice as Roll20 does, write {0}cs{1}{2}.",
        shortened(print(*left), 40), symbol, target));
  }
  return operation(*kind, {left, right}, place);
}

NodePtr Parser::sum() {
  in_.skip_spaces();
  const Place start = in_.place();
  std::vector<NodePtr> terms{product()};
  while (true) {
    const Place place = in_.place();
    if (in_.take("+")) {
      terms.push_back(product());
    } else if (in_.take("-")) {
      terms.push_back(operation(Kind::negate, {product()}, place));
    } else {
      return terms.size() == 1 ? terms[0] : operation(Kind::sum, std::move(terms), start);
    }
  }
}

NodePtr Parser::product() {
  NodePtr left = signed_term();
  while (true) {
    const bool times = in_.take("*");
    if (!times && !in_.take("/")) return left;
    Place place = in_.place();
    --place.offset;
    left = operation(times ? Kind::multiply : Kind::divide, {left, signed_term()}, place);
  }
}

NodePtr Parser::signed_term() {
  in_.skip_spaces();
  const Place start = in_.place();
  if (in_.rest().starts_with("-9223372036854775808")) {  // Its digits alone do not fit.
    in_.skip(1);
    return make_constant(in_.take_digits(true), start);
  }
  const bool minus = in_.take_here("-");
  if (!minus && !in_.take_here("+")) return term();
  const Nested nested(*this);
  return minus ? operation(Kind::negate, {signed_term()}, start) : signed_term();
}

NodePtr Parser::bracketed() {
  NodePtr inner = bindings();
  if (!in_.take(")")) in_.expected("')'");
  return inner;
}

NodePtr Parser::function(const Place& start) {
  const std::string word(in_.word());
  if (word == "if") return conditional();
  if (word == "then" || word == "else" || word == "and" || word == "or" || word == "not") {
    in_.expected("a number or a roll");
  }
  in_.skip(word.size());
  if (!in_.take("(")) in_.expected(fmt::format("'(' after {}", word));
  std::vector<NodePtr> arguments{bindings()};
  while (in_.take(",")) arguments.push_back(bindings());
  if (!in_.take(")")) in_.expected("',' or ')'");

  if (word == "min" || word == "max") {
    if (arguments.size() < 2) {
      start.fail(fmt::format("{} takes two or more totals. For one die of a pool, write 4d6{}1.",
                             word, word == "min" ? "kl" : "kh"));
    }
    return operation(word == "min" ? Kind::minimum : Kind::maximum, std::move(arguments), start);
  }
  if (arguments.size() > 1) start.fail(fmt::format("{} takes one value.", word));
  if (word == "abs") return operation(Kind::absolute, std::move(arguments), start);
  const Node& division = *arguments[0];
  // In ceil(a/b/c) the first division would already have rounded down.
  const Node* left = division.kind == Kind::divide ? division.operands[0].get() : nullptr;
  while (left != nullptr && left->kind == Kind::multiply) left = left->operands[0].get();
  if (left == nullptr || left->kind == Kind::divide) {
    start.fail(fmt::format("{0} takes exactly one division, as in {0}((d6+1)/2).", word));
  }
  return word == "floor" ? arguments[0]
                         : operation(Kind::divide_up, division.operands, division.place);
}

NodePtr Parser::name(const Place& start) {
  const std::string word(in_.word());
  in_.skip(word.size());
  std::vector<std::string> known;
  const auto bound = std::ranges::find(scope_.rbegin(), scope_.rend(), word, &Named::name);
  if (bound != scope_.rend()) return make_name(bound->slot, word, *bound->roll, start);
  for (const auto& [given, value] : options_.values) {
    if (lower(given) == word) return make_constant(value, start);
    known.push_back(given);
  }
  for (const Named& named : scope_) known.push_back(named.name);
  std::string advice = suggestion(word, known);
  if (const auto d = word.find('d', 1); d != std::string::npos && reads_as_dice(word.substr(d))) {
    advice = fmt::format(" For a named number of dice, write ({}){}.", word.substr(0, d),
                         word.substr(d));
  } else if (word == "round") {
    advice = " To round a/b to the nearest, write (2*a + b) / (2*b).";
  } else if (word == "d") {
    advice = " A die needs its sides right after the d, as in d6.";
  } else if (advice.empty()) {
    advice = fmt::format(" Give it a roll first, as in {0} = d20; {0} + 1.", shortened(word, 20));
  }
  start.fail(fmt::format("the name {} is unknown.{}", quote(in_.since(start)), advice));
}

NodePtr Parser::operation(Kind kind, std::vector<NodePtr> operands, const Place& place) const {
  NodePtr node = make_operation(kind, std::move(operands), place);
  check_nesting(node->height);
  return node;
}

void Parser::check_nesting(std::size_t levels) const {
  const std::size_t limit = std::min(limits_.nesting, most_nesting);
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
