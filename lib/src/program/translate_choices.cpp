// Translates what tests a value or chooses one: and, or, if, ==, in and match.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {

Translator::Piece Translator::piece_where(const NodePtr& test, bool holds,
                                          const std::function<Term()>& translate) {
  const KnownFacts::Mark mark = known_.mark();
  known_.assume(*test, holds, *labels_);
  Piece piece = piece_of(translate);
  known_.go_back_to(mark);
  return piece;
}

// The statements of the right side run only if the left does not decide.
Term Translator::logic(const Node& node) {
  const bool needs_both = node.is(Operation::logical_and);
  const NodePtr left = number(node.operands[0]).node;
  Piece right = piece_where(left, needs_both, [&] { return number(node.operands[1]); });
  if (right.statements.empty())
    return scalar_term(compute(node.op->operation, {left, right.term.node}, node.place));
  const NodePtr test = settled(left);
  const Term other = variable(scalar_term(make_constant(0)));
  Statement branch{.kind = Statement::Kind::branch, .value = test};
  (needs_both ? branch.body : branch.otherwise) = block_of([&] {
    place_all(std::move(right.statements));
    change(other, right.term);
  });
  emit(std::move(branch));
  return scalar_term(compute(node.op->operation, {test, other.node}, node.place));
}

Term Translator::conditional(const Node& node, Want want) {
  const NodePtr test = number(node.operands[0]).node;
  std::array<Piece, 2> branches;
  // Beside a pool, a dice term is a pool as well.
  const std::size_t first = is_dice_term(*node.operands[1]) ? 1 : 0;
  for (const std::size_t side : {first, 1 - first}) {
    branches[side] =
        piece_where(test, side == 0, [&] { return value(node.operands[1 + side], want); });
    if (branches[side].term.hand) want = Want::pool;
  }
  unify(branches, std::span(node.operands).subspan(1), "branch");
  return either(test, std::move(branches[0]), std::move(branches[1]), node);
}

// Gives the pieces one shape and one type. A pool beside anything else is its total.
void Translator::unify(std::span<Piece> pieces, std::span<const NodePtr> written,
                       std::string_view each) {
  const auto go_on = [&](Piece& piece, const std::function<Term()>& translate) {
    Piece more = piece_of([&] {
      place_all(std::move(piece.statements));
      return translate();
    });
    piece = std::move(more);
  };
  const bool are_pools =
      std::ranges::all_of(pieces, [](const Piece& piece) { return piece.term.hand != nullptr; });
  std::optional<Term> model;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Term& term = pieces[i].term;
    if (term.hand && !are_pools) go_on(pieces[i], [&] { return without_pool(term, *written[i]); });
    std::optional<Term> shaped = in_shape_of(model.value_or(term), term);
    if (!shaped) {
      written[i]->place.fail(
          fmt::format("this {} gives {}, and an earlier one {}. All must be of one kind.", each,
                      name_of_type(term), name_of_type(*model)));
    }
    term = std::move(*shaped);
    model = with_joined_types(model.value_or(term), term, written[i]->place);
  }
  for (std::size_t i = 0; i < pieces.size(); ++i)
    go_on(pieces[i], [&] { return converted(pieces[i].term, *model, written[i]->place); });
}

// For two pieces of one type.
Term Translator::either(NodePtr test, Piece yes, Piece no, const Node& written) {
  if (is_constant(test)) {
    Piece& taken = test->range.low != 0 ? yes : no;
    place_all(std::move(taken.statements));
    return taken.term;
  }
  const std::vector<const Term*> if_so = leaves_of(yes.term);
  const std::vector<const Term*> if_not = leaves_of(no.term);
  std::size_t next = 0;
  if (yes.statements.empty() && no.statements.empty() && !yes.term.hand) {
    if (if_so.size() > 1) test = reusable(test);
    return with_leaves(yes.term, [&](const Term& leaf) {
      return scalar_term(make_conditional(test, leaf.node, if_not[next++]->node, written.place),
                         leaf.type);
    });
  }

  const Term result = variable(with_leaves(yes.term, [&](const Term& leaf) {
    return leaf.hand ? pool_term(reshaped(Shape::join, {}), leaf.type)
                     : scalar_term(make_constant(0), leaf.type);
  }));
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
  const std::string text =
      is_construct(written, Construct::Kind::match) ? "match" : shortened(print(written), 40);
  return with_leaves(result, [&](Term leaf) {
    const Term& a = *if_so[next];
    const Term& b = *if_not[next++];
    if (leaf.node)
      leaf.node = syntax::make_name(leaf.node->slot, text, hull(a.node->range, b.node->range),
                                    written.place);
    // Of one die at most, as a card is, it must still show that.
    if (leaf.hand && std::max(a.hand->most_dice, b.hand->most_dice) <= 1)
      leaf.hand = reshaped(Shape::nth, {leaf.hand}, make_constant(1));
    return leaf;
  });
}

NodePtr Translator::any_of(std::vector<NodePtr> tests, const Place& place) {
  return tests.empty() ? make_constant(0) : compute(Operation::maximum, std::move(tests), place);
}

// The tests roll nothing. The last piece needs none. A long chain is halved, to keep it shallow.
Term Translator::first_that_holds(std::span<const NodePtr> tests, std::span<Piece> pieces,
                                  const Node& written) {
  constexpr std::size_t longest_chain = 16;
  if (pieces.size() == 1) {
    place_all(std::move(pieces[0].statements));
    return pieces[0].term;
  }
  const std::size_t some = pieces.size() > longest_chain ? pieces.size() / 2 : 1;
  Piece yes = piece_of([&] { return first_that_holds(tests, pieces.first(some), written); });
  Piece no = piece_of(
      [&] { return first_that_holds(tests.subspan(some), pieces.subspan(some), written); });
  return either(
      any_of({tests.begin(), tests.begin() + static_cast<std::ptrdiff_t>(some)}, written.place),
      std::move(yes), std::move(no), written);
}

// `written` is where the wanted value comes from. A label that stands there is checked by itself.
NodePtr Translator::are_equal(const Term& subject, const Term& wanted, const Node& written) {
  const Place& place = written.place;
  const std::optional<Term> shaped = in_shape_of(subject, wanted);
  if (!shaped) {
    place.fail(fmt::format(
        "this compares {} with {}. Both sides must be of one kind.{}", name_of_type(subject),
        name_of_type(wanted),
        wanted.is(Form::list) ? " To ask whether a list has a value, write x in [1, 2]." : ""));
  }
  const std::vector<const Term*> others = leaves_of(*shaped);
  std::vector<NodePtr> tests;
  for (const Term* leaf : leaves_of(subject)) {
    const Term& other = *others[tests.size()];
    const Place& own = other.node->place;
    const bool stands_there =
        is_constant(other.node) && other.type.is_one_label() && own.offset >= place.offset;
    // A name can be whatever it is given, before or after.
    const auto stored =
        leaf->node->kind == Kind::name ? stored_.find(leaf->node->slot) : stored_.end();
    if (!labels_->texts.empty())
      checks_.compare(stored != stored_.end() ? *stored->second : leaf->type, other.type,
                      stands_there ? own : place);
    const ScalarType type = joined(leaf->type, other.type, place);
    tests.push_back(
        compute(Operation::equal,
                {converted(*leaf, type, place).node, converted(other, type, place).node}, place));
  }
  count_parts(tests.size(), place);
  return tests.empty() ? make_constant(1) : compute(Operation::minimum, std::move(tests), place);
}

Term Translator::equality(const Node& node) {
  std::array sides{value(node.operands[0]), value(node.operands[1])};
  const std::size_t wanted = is_construct(*node.operands[0], Construct::Kind::label) ? 0 : 1;
  NodePtr equal;
  if (std::ranges::count(sides, Form::pool, &Term::form) == 1 &&
      std::ranges::count(sides, Form::list, &Term::form) == 1) {
    equal = sides[0].hand ? has_just(sides[0], sides[1], node) : has_just(sides[1], sides[0], node);
  } else {
    for (const std::size_t side : {0, 1})
      sides[side] = without_pool(sides[side], *node.operands[side], true);
    equal = are_equal(sides[1 - wanted], sides[wanted], *node.operands[wanted]);
  }
  if (node.is(Operation::equal)) return scalar_term(equal);
  return scalar_term(equal->is(Operation::equal)
                         ? compute(Operation::not_equal, equal->operands, node.place)
                         : compute(Operation::logical_not, {equal}, node.place));
}

// It is reusable. A dice term is a pool only if that is wanted.
Translator::Pattern Translator::pattern(const NodePtr& node, Want want) {
  if (!is_construct(*node, Construct::Kind::range)) return {node, reusable(value(node, want))};
  Term low = reusable(number(node->operands[0]));
  return {node, std::move(low), reusable(number(node->operands[1]))};
}

// The subject is reusable. No label is in a range.
NodePtr Translator::fits(const Term& subject, const Pattern& pattern) {
  const Node& written = *pattern.written;
  const Place& place = written.place;
  if (pattern.last) {
    if (!subject.is_leaf()) as_number(subject, written);
    if (!labels_->texts.empty()) checks_.compare(subject.type, {}, place);
    const Term number = scalar_term(subject.node, {.denominator = subject.type.denominator});
    std::vector tests{arithmetic(Operation::greater_equal, {number, pattern.term}, place).node,
                      arithmetic(Operation::less_equal, {number, *pattern.last}, place).node};
    if (subject.type.has_labels()) tests.push_back(is_number(subject.node, place));
    return compute(Operation::minimum, std::move(tests), place);
  }
  if (pattern.term.hand) {
    const NodePtr count =
        measured(Measure::size, dice_equal_to(pattern.term, subject, written).hand, written);
    return compute(Operation::greater, {count, make_constant(0)}, place);
  }
  if (!pattern.term.is(Form::list) || in_shape_of(subject, pattern.term))
    return are_equal(subject, pattern.term, written);
  std::vector<NodePtr> tests;
  for (const Term& member : pattern.term.parts())
    tests.push_back(are_equal(subject, member, written));
  if (subject.is_leaf() && pattern.term.type.has_labels())
    checks_.compare(subject.type, pattern.term.type, place);
  return any_of(std::move(tests), place);
}

// Where a pool is matched or looked for, it is its total. That is refused where its dice may be
// meant.
void Translator::check_total_is_meant(const Term& subject, const Pattern& pattern) {
  if (!subject.hand || subject.hand->most_dice < 2) return;
  const Hand& hand = *subject.hand;
  const auto could_be_die = [&](const Term& member) {
    return member.node &&
           (member.type.denominator != 1 || hand.values.contains(member.node->range.low));
  };
  const bool lists_dice = pattern.term.is(Form::list) &&
                          std::ssize(pattern.term.parts()) == hand.most_dice &&
                          std::ranges::all_of(pattern.term.parts(), could_be_die);
  const bool is_pool = pattern.term.hand && hand.most_dice < highest_value;
  if (lists_dice || is_pool || (!hand.slot && hand.shape == Shape::sets)) {
    pattern.written->place.fail(
        "a pool stands for its total here, and its dice may be meant. For the total, write sum(p). "
        "To ask for the dice, write as in p == [6, 6] or sets(p) == [3, 2].");
  }
}

Term Translator::membership(const Node& node) {
  const Term written = value(node.operands[0]);
  const Term sought = reusable(without_pool(written, *node.operands[0], true));
  const Pattern among = pattern(node.operands[1], Want::pool);
  check_total_is_meant(written, among);
  if (!among.last && !among.term.hand && !among.term.is(Form::list)) {
    among.written->place.fail(
        fmt::format("in needs a list, a range or a pool, and this is {}. Write it as in x in [6, "
                    "8], or compare with ==.",
                    name_of_type(among.term)));
  }
  return scalar_term(fits(sought, among));
}

Term Translator::match(const Node& node, Want want) {
  const Term subject = value(node.operands[0]);
  const Term sought = reusable(without_pool(subject, *node.operands[0], true));
  const std::span rows = std::span(node.operands).subspan(1);
  std::vector<NodePtr> tests;
  for (std::size_t i = 0; i + 1 < rows.size(); i += 2) {
    const Pattern row = pattern(rows[i], Want::anything);
    check_total_is_meant(subject, row);
    tests.push_back(fits(sought, row));
  }
  if (rows.size() % 2 == 0) {
    const bool is_shown = sought.is_leaf();
    require(any_of(tests, node.place),
            fmt::format("no row of this match takes {}. Add a row for it, or end with else: 0.",
                        is_shown ? "{}" : "a value that it can get"),
            node.place, is_shown ? &sought : nullptr);
  }
  std::vector<Piece> pieces;
  std::vector<NodePtr> written;
  const KnownFacts::Mark mark = known_.mark();
  for (std::size_t row = 0; 2 * row < rows.size(); ++row) {
    written.push_back(rows[std::min(2 * row + 1, rows.size() - 1)]);
    const NodePtr test = row < tests.size() ? tests[row] : make_constant(1);
    pieces.push_back(piece_where(test, true, [&] { return value(written.back(), want); }));
    known_.assume(*test, false, *labels_);
  }
  known_.go_back_to(mark);
  unify(pieces, written, "row");
  return first_that_holds(tests, pieces, node);
}

}  // namespace kybos::program
