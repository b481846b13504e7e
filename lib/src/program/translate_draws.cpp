// Translates drawing without replacement: from a deck of faces, or from a pool.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

void add_members(const HandPtr& hand, std::multiset<HandPtr>& members) {
  if (hand->slot || hand->shape != Shape::join)
    members.insert(hand);
  else
    for (const HandPtr& operand : hand->operands) add_members(operand, members);
}

}  // namespace

// One die without modifiers is a deck of its faces. Anything else is a pool to draw from.
Term Translator::draw(const Node& node) {
  const NodePtr count = whole_number(node.operands[0], "a number of cards");
  const NodePtr& from = node.operands[1];
  const Pool* written = from->pool.get();
  if (written != nullptr && !written->braced && written->modifiers.empty() &&
      written->count->range == Range{1, 1})
    return draw_from_deck(node, count);
  const NodePtr cards = settled(count);
  const Term deck = pool(from, "draw");
  const Term drawn = pool_term(draw_from_pool(cards, deck.hand, node.place), deck.type);
  remark(short_text(node) + " draws ", drawn);
  return drawn;
}

Term Translator::draw_from_deck(const Node& node, const NodePtr& count) {
  const Node& deck = *node.operands[1];
  const Die& die = deck.pool->dice[0];
  if (die.has_fractions || !fits_value(die.total()))
    deck.place.fail("the weights of a deck count its cards, so they are whole, as in d{1:3,2:8}.");
  Faces faces = faces_of(die, false);
  const ScalarType type = type_of({&faces, 1}, deck.place);
  std::vector<NodePtr> copies = weights_of(die, Weights::copies, deck.place);
  std::vector<Face> cards = in_type(std::move(faces), type, copies, deck.place);
  if (deck.pool->sides) {
    const Value sides = constant(deck.pool->sides, "the number of sides of a deck",
                                 "For a rolled number of cards, give weights, as in d{1:n, 2:m}.");
    cards = {{.values = {1, checked_sides(sides, deck.place)}}};
  }
  if (std::ranges::any_of(cards,
                          [](const Face& card) { return card.roll && !is_constant(card.roll); }))
    deck.place.fail("the cards of a deck are fixed numbers or labels, as in d{1..13:4}.");
  const auto has_cards = [](const NodePtr& number) { return number->range.low > 0; };
  if (!std::ranges::all_of(copies, is_constant) ||
      (!copies.empty() && std::ranges::none_of(copies, has_cards))) {
    const Term drawn = pool_term(draw_by_copies(settled(count), cards, copies, node.place), type);
    remark(short_text(node) + " draws ", drawn);
    return drawn;
  }
  Die made = weighted(std::move(cards), copies, make_constant(1), deck.place);
  if (!fits_value(made.total()))
    deck.place.fail("this deck has more cards than a 64-bit integer holds. Give it fewer.");
  return pool_term(
      rolled({.kind = Statement::Kind::deal,
              .value = count,
              .die = make_pool({.count = make_constant(1), .dice = {std::move(made)}}, deck.place),
              .remark = {.units = units_of(type)},
              .text = short_text(node),
              .place = node.place}),
      type);
}

// For a deck whose copies are rolled. It counts how many of each value have been drawn, and picks
// each card by the copies that are left.
HandPtr Translator::draw_by_copies(const NodePtr& count, const std::vector<Face>& cards,
                                   const std::vector<NodePtr>& copies, const Place& place) {
  std::vector<NodePtr> values;
  std::vector<NodePtr> at_first;
  for (std::size_t i = 0; i < cards.size(); ++i) {
    const Range run = cards[i].roll ? cards[i].roll->range : cards[i].values;
    check_faces(Wide{run.high} - run.low + std::ssize(values), place);
    for (std::uint64_t step = 0; step <= gap(run.low, run.high); ++step) {
      values.push_back(make_constant(advance(run.low, step)));
      at_first.push_back(copies[i]);
    }
  }
  require(is_between(count, make_constant(0), compute(Operation::sum, at_first, place), place),
          "the deck can have fewer cards than are drawn, or their number can be negative. Draw "
          "from 0 to as many as it has.",
          place);
  if (count->range == Range{1, 1}) return member(one_by_weight(values, at_first, place), 1, place);
  std::vector<Term> drawn;
  std::vector<NodePtr> places;
  while (drawn.size() < values.size()) {
    places.push_back(make_constant(std::ssize(drawn)));
    drawn.push_back(variable(scalar_term(make_constant(0))));
  }
  count_turns(make_constant(1), count, false, place, [&](const NodePtr& /*turn*/) {
    std::vector<NodePtr> left;
    for (std::size_t i = 0; i < values.size(); ++i)
      left.push_back(reusable(
          compute(Operation::sum, {at_first[i], compute(Operation::negate, {drawn[i].node}, place)},
                  place)));
    const NodePtr card = settled(one_by_weight(places, left, place));
    for (std::size_t i = 0; i < values.size(); ++i)
      change(drawn[i],
             scalar_term(compute(
                 Operation::sum,
                 {drawn[i].node, compute(Operation::equal, {card, places[i]}, place)}, place)));
  });
  std::vector<HandPtr> hands;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const NodePtr so_many = syntax::make_name(drawn[i].node->slot, "",
                                              {0, std::max<Value>(count->range.high, 0)}, place);
    hands.push_back(rolled(
        {.kind = Statement::Kind::roll, .value = so_many, .die = values[i], .place = place}));
  }
  return reshaped(Shape::join, std::move(hands));
}

Translator::Remainder Translator::as_remainder(const HandPtr& hand) {
  if (hand->slot || hand->shape != Shape::without) return {hand, {}};
  Remainder remainder = as_remainder(hand->operands[0]);
  add_members(hand->operands[1], remainder.second);
  return remainder;
}

// The size of a pool that an earlier draw made follows from that draw, with no look at the cards.
SourcePool Translator::source_of(const HandPtr& deck, const Place& place) {
  const auto known = drawn_.find(as_remainder(deck));
  if (known == drawn_.end())
    return {deck, measured(Measure::size, deck, *syntax::make_name(0, "cards", {}, place))};
  const auto& [terms, left_by] = known->second;
  return {deck, settled(terms.size() == 1 ? terms[0] : compute(Operation::sum, terms, place)),
          left_by};
}

HandPtr Translator::draw_from_pool(const NodePtr& count, HandPtr deck, const Place& place) {
  if (can_change(deck->reads)) deck = held(deck);
  Statement draw{
      .kind = Statement::Kind::deal,
      .value = count,
      .source = source_of(deck, place),
      .text =
          "the pool can have fewer cards than are drawn, or their number can be negative. "
          "Draw from 0 to size(p) cards.",
      .place = place};
  draw.body = block_of([&] { draw.slot = draw_card_by_card(draw); });
  HandPtr cards =
      hand_in(draw.slot, deck->values, std::clamp<Value>(count->range.high, 0, deck->most_dice));
  Remainder left = as_remainder(deck);
  left.second.insert(cards);
  drawn_[left] = {{draw.source->size, compute(Operation::negate, {count}, place)}, draw.slot};
  drawn_[as_remainder(cards)] = {{count}};
  emit(std::move(draw));
  return cards;
}

// A die with a side for each card that is left picks the next. Returns the slot of the cards.
std::size_t Translator::draw_card_by_card(const Statement& draw) {
  const NodePtr& count = draw.value;
  const Place& place = draw.place;
  require(is_between(count, make_constant(0), draw.source->size, place), draw.text, place);
  const auto card_from = [&](const HandPtr& cards, const NodePtr& size) {
    return held(
        reshaped(Shape::nth, {cards},
                 rebuilt({.count = make_constant(1), .sides = size, .is_hidden = true}, place)));
  };
  if (count->range == Range{1, 1}) return *card_from(draw.source->hand, draw.source->size)->slot;
  const Term rest = variable(pool_term(draw.source->hand));
  const Term drawn = variable(pool_term(reshaped(Shape::join, {})));
  const NodePtr cards_left = syntax::make_name(0, "cards left", {}, place);
  count_turns(make_constant(1), count, false, place, [&](const NodePtr& /*turn*/) {
    const HandPtr card = card_from(rest.hand, measured(Measure::size, rest.hand, *cards_left));
    change(drawn, pool_term(reshaped(Shape::join, {drawn.hand, card})));
    change(rest, pool_term(reshaped(Shape::without, {rest.hand, card})));
  });
  changing_slots_.erase(*drawn.hand->slot);
  return *drawn.hand->slot;
}

}  // namespace kybos::program
