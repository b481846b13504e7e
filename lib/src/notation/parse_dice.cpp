#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/parser.hpp"
#include "notation/print.hpp"

namespace kybos::syntax {
namespace {

bool at_dice(const Scanner& in) {
  const char next = in.peek(1);
  return in.peek() == 'd' &&
         (is_digit(next) || next == '%' || next == '{' || next == '(' || reads_as_dice(in.word()));
}

}  // namespace

NodePtr Parser::term() {
  const Place start = in_.place();
  if (in_.take_here("{")) return members(start);
  if (in_.peek() == '"') return label(start);
  if (at_dice(in_)) return dice(make_constant(1, start), start);
  NodePtr value;
  if (is_digit(in_.peek()) || (in_.peek() == '.' && is_digit(in_.peek(1)))) {
    value = number();
    check_repetition(start);
    if (!value->is_plain) skip_tag();
  } else if (in_.take_here("(")) {
    value = with_path(tuple_or_bracketed(start));
  } else if (in_.take_here("[")) {
    value = with_path(list_or_inline_roll(start));
  } else if (!is_letter(in_.peek())) {
    in_.expected("a number or a roll");
  } else {
    return named_term(start);
  }
  if (at_dice(in_)) return dice(std::move(value), start);
  if (!value->is_plain || !value->names.empty()) return modified_pool(std::move(value));
  skip_tag();
  const Place end = in_.place();
  if (in_.peek() == 'd' && !is_letter(in_.peek(1))) {
    in_.skip(1);
    in_.expected("the number of sides right after the d");
  }
  in_.skip_spaces();
  if (at_dice(in_))
    in_.place().fail("expected an operator. A number of dice touches its d, as in 3d6.");
  if (!in_.rest().starts_with("!=") && !is_keyword(in_.word()) && modifier()) {
    end.fail("a modifier attaches to dice or to a pool in braces, as in 4d6kh3 or {d6+1,d8}kh1.");
  }
  in_.rewind(end.offset);
  return value;
}

NodePtr Parser::named_term(const Place& start) {
  if (at_function()) return function(start);
  if (at_match()) return modified_pool(with_path(match(start)));
  if (auto die = catalog_die())
    return finish_pool({.count = make_constant(1, start), .dice = {std::move(*die)}}, start);
  NodePtr value = with_path(in_.after_word() == '(' ? call(start) : name(start));
  return at_dice(in_) ? dice(std::move(value), start) : modified_pool(std::move(value));
}

NodePtr Parser::dice(NodePtr count, const Place& start) {
  in_.skip(1);
  Pool pool{.count = std::move(count)};
  if (in_.take_here("%")) {
    pool.dice = {numbered_die(100)};
  } else if (in_.take_here("f")) {
    pool.dice = {make_die({{.values = {-1, 1}}})};
    pool.dice[0].label = "dF";
  } else if (in_.take_here("{")) {
    pool.dice = {listed_die()};
  } else if (in_.take_here("(")) {
    pool.sides = bracketed();
  } else {
    pool.sides = make_constant(in_.take_digits(), start);
    check_sides(start, *pool.count, pool.sides->range.low);
  }
  return finish_pool(std::move(pool), start);
}

NodePtr Parser::members(const Place& start) {
  Pool pool{.count = make_constant(1, start), .braced = true};
  do {
    pool.dice.push_back(die_of(face()));
  } while (in_.take(","));
  if (!in_.take("}"))
    in_.expected("',' or '}' (a die with listed faces starts with d, as in d{1..3})");
  return finish_pool(std::move(pool), start);
}

std::optional<Die> Parser::catalog_die() {
  const Place start = in_.place();
  const std::string_view word = in_.dotted_word();
  const bool is_hidden =
      !word.empty() && in_.peek(in_.word().size()) == '.' && is_known(in_.word()) && has_records();
  if (word.empty() || is_hidden) return {};
  std::string advice;
  std::optional<Die> die;
  try {
    die = catalog_.look_up(word, advice);
  } catch (const Error& error) {
    start.fail(message_of(error));
  }
  if (die) {
    in_.skip(word.size());
    return die;
  }
  // In x-efron.A the hyphen is a minus sign.
  if (is_known(in_.word())) return {};
  if (const auto reason = out_of_scope_.find(std::string(in_.word()));
      reason != out_of_scope_.end())
    start.fail(fmt::format("the name {} is unknown.{}", quote(in_.word()), reason->second));
  start.fail(fmt::format("the catalogue has no set {}{}.{}", quote(word.substr(0, word.find('.'))),
                         scope_.empty() ? "" : ", and no record has that name", advice));
}

// A weight that is a number may have any length.
std::optional<Rational> Parser::take_plain_weight() {
  in_.skip_spaces();
  const auto text = in_.rest().substr(0, in_.rest().find_first_of(",}#"));
  auto number = try_number(text);
  if (number && *number < 0)
    in_.place().fail("a weight is a number of 0 or more, such as 3, 0.25 or 1/3.");
  if (number) in_.skip(text.size());
  return number;
}

Face Parser::listed_face() {
  const NodePtr written = perhaps_range(face(), Precedence::conditional);
  if (!is_construct(*written, Construct::Kind::range)) return {.roll = written};
  const Node& first = *written->operands[0];
  const Node& last = *written->operands[1];
  if (!first.is_fixed() || !last.is_fixed()) return {.roll = written};
  if (first.range.low > last.range.low)
    first.place.fail("a run of faces goes from a fixed number up to another, as in 1..6.");
  return {.values = {first.range.low, last.range.low}};
}

Die Parser::listed_die() {
  const Place start = in_.place();
  std::vector<Face> faces;
  std::vector<Rational> weights;
  bool is_computed = false;
  do {
    Face& face = faces.emplace_back(listed_face());
    const std::optional<Rational> weight = in_.take(":") ? take_plain_weight() : 1;
    if (!weight) face.computed_weight = dividing(Division::exact, [this] { return conditional(); });
    is_computed = is_computed || !weight;
    weights.push_back(weight.value_or(1));
  } while (in_.take(","));
  if (!in_.take("}")) in_.expected("',' or '}'");
  // Beside labels, a face that is never rolled may still be asked about.
  const auto needs_translation = [](const Face& face) { return face.roll && !face.roll->is_plain; };
  if (is_computed ||
      (std::ranges::count(weights, 0) > 0 && std::ranges::any_of(faces, needs_translation))) {
    in_.mark_as_program();
    for (std::size_t i = 0; i < faces.size(); ++i) {
      if (!faces[i].computed_weight) faces[i].computed_weight = fraction(weights[i], start);
    }
    return make_die(std::move(faces));
  }

  weigh(faces, weights, limits_);
  if (std::ranges::all_of(weights, [](const Rational& weight) { return weight == 0; })) {
    start.fail("a die needs a face with a weight above 0.");
  }
  std::erase_if(faces, [](const Face& face) { return face.weight == 0; });
  if (faces.size() == 1 && faces[0].roll && faces[0].weight == 1) return die_of(faces[0].roll);
  Die die = make_die(std::move(faces));
  die.has_fractions =
      std::ranges::any_of(weights, [](const Rational& weight) { return weight.get_den() != 1; });
  return die;
}

// ">=4", or "=4".
std::string Parser::condition_of(const TypedModifier& typed) {
  return std::string(
             typed.comparison == Operation::equal ? "=" : operator_for(typed.comparison).spelling) +
         print(*typed.amount);
}

NodePtr Parser::finish_pool(Pool pool, const Place& start) {
  // From a modifier whose number is rolled, the dice go on as a pool.
  std::vector<TypedModifier> on_pool;
  std::string roll20_count;  // Its >4f1, as kybos spells it
  bool has_cf = false;
  while (on_pool.empty()) {
    skip_tag();
    check_spaced_options(start);
    check_after_dice(pool, start);
    const Place end = in_.place();
    if (in_.rest().starts_with("!=")) {
      const std::string dice = shortened(in_.since(start), 40);
      in_.skip(2);
      const std::string value = shortened(in_.word().empty() ? "4" : in_.word(), 20);
      end.fail(
          fmt::format("'!=' after dice is ambiguous. Write {0} != {1} for not equal, or {0}!{1} to "
                      "explode on {1}.",
                      dice, value));
    }
    in_.skip_spaces();
    const bool spaced = in_.place().offset != end.offset;
    const bool is_operator = in_.rest().starts_with("!=") || in_.word() == "else";
    if (spaced && at_dice(in_)) {
      in_.place().fail(
          "expected an operator between two rolls, such as '+'. To drop the lowest dice, write "
          "dl.");
    }
    refuse_modifier_in_words(start);
    const bool may_be_name =
        spaced && (is_known(in_.word()) || (in_.starts_line() && in_.after_word() == '='));
    const std::string word(may_be_name ? in_.word() : "");
    auto next = is_operator ? std::nullopt : modifier();
    if (next && may_be_name) {
      note(
          fmt::format("{0} is read as a modifier of the dice before it. If it is a name, end the "
                      "statement before it with ';', or write kh({0}) to keep so many.",
                      word));
    }
    const bool is_roll20 = !next && !spaced && (next = roll20_successes());
    if (!next) {
      in_.rewind(end.offset);
      break;
    }
    if (next->modifier.kind == Modifier::Kind::count) {
      const auto failure = failure_modifier();
      has_cf = failure && failure->replaces_count;
      if (has_cf)
        next = failure;
      else if (failure)
        on_pool = {*next, *failure};
      if (is_roll20 && failure)
        roll20_count = "cs" + condition_of(*next) + "f" + condition_of(*failure);
    }
    if (on_pool.empty() && next->is_rolled()) on_pool = {*next};
    if (!on_pool.empty()) break;
    next->modifier.is_strict = inclusive(next->comparison) != next->comparison;
    pool.modifiers.push_back(std::move(next->modifier));
    check_nesting(pool.modifiers.size(), limits_);
  }
  if (on_pool.empty() && is_letter(in_.peek()) && !is_keyword(in_.word())) {
    in_.place().fail(
        fmt::format("{} is not a modifier. They are kh, kl, dh, dl, r, ro, min, max, !, !! and cs.",
                    quote(in_.word())));
  }
  const auto is_whole = [&](const Face& face) { return !face.roll || is_whole_number(*face.roll); };
  if (!has_decimals(pool) && std::ranges::all_of(pool.dice, [&](const Die& die) {
        return std::ranges::all_of(die.faces, is_whole);
      })) {
    for (Modifier& modifier : pool.modifiers) modifier.is_strict = false;
  }
  NodePtr node = within_nesting(make_pool(std::move(pool), start));
  const Pool& made = *node->pool;
  if (made.braced && (!roll20_count.empty() || !made.stages.selections.empty())) {
    std::string modifiers;
    for (const Modifier& each : made.modifiers) modifiers += print(each);
    check_lone_member(made, start, modifiers + roll20_count);
  }
  if (made.stages.success) check_marked_critical(made, start, has_cf);
  if (!has_decimals(made)) compare_dialects(made, start);
  if (on_pool.empty()) return node;
  if (node->pool->stages.success)
    on_pool[0].modifier.place.fail("nothing can follow cs. Count last.");
  for (const TypedModifier& typed : on_pool) node = with_modifier(std::move(node), typed);
  return modified_pool(std::move(node));
}

}  // namespace kybos::syntax
