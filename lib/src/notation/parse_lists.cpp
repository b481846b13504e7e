// Parses lists, indices and the parts of records, and the two forms that look a value up: `in` and
// `match`.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/parser.hpp"

namespace kybos::syntax {

NodePtr Parser::perhaps_range(NodePtr first, Precedence of_last) {
  if (!in_.take("..")) return first;
  if (in_.peek() == '.') in_.place().fail("a range has two dots, as in 1..3.");
  const Place place = first->place;
  NodePtr last = at_level(of_last);
  // With a value from a sweep, an empty range is no mistake.
  if (is_typed_number(*first) && is_typed_number(*last) && first->range.low > last->range.low)
    place.fail("this range is empty. Write the lower end first, as in 3..6.");
  return within_nesting(
      make_construct({.kind = Construct::Kind::range}, {std::move(first), std::move(last)}, place));
}

// Rule books write 1-3 for a range, which here would be -2.
void Parser::refuse_range_with_dash(const Node& value) {
  if (!value.is(Operation::sum) || value.operands.size() != 2) return;
  const Node& first = *value.operands[0];
  const Node& less = *value.operands[1];
  if (is_typed_number(first) && is_typed_number(less) && first.range.low >= 0 &&
      less.range.low <= 0)
    value.place.fail(fmt::format("a dash subtracts. For a range, write {}..{}.", first.range.low,
                                 gap(less.range.low, 0)));
}

// The rest of an item that starts with this value.
NodePtr Parser::item(NodePtr value) {
  refuse_range_with_dash(*value);
  value = perhaps_range(std::move(value), Precedence::conditional);
  if (!in_.take(":")) return value;
  const Place place = value->place;
  return construct({.kind = Construct::Kind::copies}, {std::move(value), conditional()}, place);
}

// After its opening bracket, and perhaps its first value.
NodePtr Parser::list(const Place& start, NodePtr first_value) {
  in_.mark_as_program();
  has_lists_ = true;
  std::vector<NodePtr> items;
  if (first_value) items.push_back(item(std::move(first_value)));
  while (!in_.take("]")) {
    if (!items.empty() && !in_.take(",")) in_.expected("',' or ']'");
    if (in_.take("]")) break;
    items.push_back(item(conditional()));
  }
  return construct({.kind = Construct::Kind::list}, std::move(items), start);
}

// After one bracket. [[1d20+5]] is a roll from a chat, while [[1, 2], [3, 4]] is a list of lists.
NodePtr Parser::list_or_inline_roll(const Place& start) {
  const Place inner = in_.place();
  if (in_.rest().starts_with("[]") || !in_.take_here("[")) return list(start);
  skip_chat_command();
  NodePtr first = sequence();
  if (!is_construct(*first, Construct::Kind::list) && in_.take("]]")) {
    note(
        "[[ and ]] mark an inline roll, and are read as round brackets. A list of one list of one "
        "is [ [x] ].");
    comes_from(roll20 | foundry);
    return first;
  }
  return list(start, with_path(list(inner, std::move(first))));
}

// After a round bracket, [fire] is a tag that describes a roll, unless a list may be meant.
bool Parser::at_index(const Node& value) {
  if (in_.peek() != '[') return false;
  if (!in_.follows(')') && !in_.follows(']')) return true;
  if (is_whole_number(value)) return false;
  const std::size_t start = in_.offset();
  in_.skip(1);
  in_.skip_spaces();
  const std::string word(in_.word());
  const bool is_number =
      !word.empty() && std::ranges::all_of(word, is_digit) && in_.after_word() == ']';
  const bool is_phrase =
      is_name(word) && !is_known(word) && in_.after_word() != '(' && word != "d" && word != "match";
  in_.rewind(start);
  return is_number || (has_lists_ && !(is_phrase && in_.follows(')')));
}

// Whether the text has a record anywhere, as far as its characters show. If it has none, no name
// has parts.
bool Parser::has_records() {
  if (has_records_) return *has_records_;
  const std::size_t start = in_.offset();
  in_.rewind(0);
  has_records_ = false;
  for (in_.skip_spaces(); !*has_records_ && !in_.rest().empty(); in_.skip_spaces()) {
    const char first = in_.peek();
    in_.skip(1);
    if (first == '"') in_.skip(in_.rest().find('"') + 1);  // Nothing, if the label does not end
    in_.skip_spaces();
    has_records_ = first == '(' && starts_with_letter(in_.word()) && in_.after_word() == ':';
  }
  in_.rewind(start);
  return *has_records_;
}

// The value with the indices and the names of parts that follow it.
NodePtr Parser::with_path(NodePtr value) {
  while (true) {
    const Place place = in_.place();
    if (at_index(*value)) {
      in_.mark_as_program();
      has_lists_ = true;
      in_.skip(1);
      NodePtr index = dividing(Division::rounds, [this] { return conditional(); });
      if (!in_.take("]")) in_.expected("']' (a list of lists takes two indices, as in t[1][2])");
      value =
          construct({.kind = Construct::Kind::member}, {std::move(value), std::move(index)}, place);
    } else if (in_.peek() == '.' && is_letter(in_.peek(1))) {
      in_.skip(1);
      const std::string part(in_.word());
      in_.skip(part.size());
      value = construct({.kind = Construct::Kind::part, .text = part}, {std::move(value)}, place);
    } else {
      return value;
    }
  }
}

// The value, with the `in` or `not in` that may follow it.
NodePtr Parser::membership(NodePtr value) {
  const std::size_t before = in_.offset();
  in_.skip_spaces();
  const Place place = in_.place();
  const bool is_negated = in_.take_word("not");
  if (!in_.take_word("in")) {
    in_.rewind(before);
    return value;
  }
  in_.mark_as_program();
  const NodePtr test = construct({.kind = Construct::Kind::within},
                                 {std::move(value), perhaps_range(sum(), Precedence::sum)}, place);
  return is_negated ? operation(Operation::logical_not, {test}, place) : test;
}

// Where `match` is also a name, it is the word only before something that cannot follow a name.
bool Parser::at_match() {
  if (in_.word() != "match" || (in_.after_word() == '(' && definitions_.contains("match")))
    return false;
  const std::size_t start = in_.offset();
  in_.skip(in_.word().size());
  const bool has_path = in_.peek() == '.' || in_.peek() == '[';
  in_.skip_spaces();
  const std::string word(in_.word());
  const bool is_value = is_digit(in_.peek()) || in_.peek() == '"' || in_.peek() == '(' ||
                        reads_as_dice(word) || word == "d" || (is_known(word) && word != "in") ||
                        (is_name(word) && word != "in" && word != "downto" &&
                         in_.peek(word.size()) == '(' && word.size() > 2);
  const bool has_more = !in_.rest().empty();
  in_.rewind(start);
  return is_known("match") || out_of_scope_.contains("match") ? is_value && !has_path : has_more;
}

NodePtr Parser::pattern(const Node& subject) {
  const Place start = in_.place();
  const std::string_view typed = trim(in_.rest().substr(0, in_.rest().find_first_of(":\n")));
  const bool is_open = typed.starts_with('<') || typed.starts_with('>') || typed.ends_with('+') ||
                       typed.starts_with("..") || typed.ends_with("..") || typed == "_" ||
                       (typed == "default" && !is_known(typed));
  const NodePtr first = is_open ? nullptr : conditional();
  const auto is_test = [](const Node& node) {
    return node.is_test() || is_construct(node, Construct::Kind::within);
  };
  if (is_open || (is_test(*first) && !is_test(subject) && subject.kind != Kind::constant))
    start.fail(
        "a row starts with what the subject is: a value, a range with both its ends such as 5..20, "
        "a list such as [5, 6], or else. For other tests, write if ... then ... else if.");
  refuse_range_with_dash(*first);
  return perhaps_range(first, Precedence::conditional);
}

NodePtr Parser::match(const Place& start) {
  in_.mark_as_program();
  in_.take_word("match");
  std::vector<NodePtr> operands{conditional()};
  if (!in_.take("{")) in_.expected("'{' and the rows, as in match d6 { 1..4: 0, else: d8 }");
  bool has_else = false;
  do {
    in_.skip_spaces();
    if (in_.peek() == '}' && operands.size() > 1) break;
    if (has_else) in_.place().fail("no value gets past else. Make it the last row.");
    has_else = in_.take_word("else");
    if (!has_else) operands.push_back(pattern(*operands[0]));
    if (!in_.take(":"))
      in_.expected("':' and the row's value (put several patterns in a list, as in [6, 8]: 1)");
    operands.push_back(conditional());
  } while (in_.take(","));
  if (!in_.take("}")) in_.expected("',' or '}' (a row gives a value, and has no statements)");
  return construct({.kind = Construct::Kind::match}, std::move(operands), start);
}

}  // namespace kybos::syntax
