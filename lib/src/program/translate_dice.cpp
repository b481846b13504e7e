// Translates a dice term within a program: as a total, as a sum of tuples, or as a pool.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

bool penetrates(const Pool& pool) {
  return std::ranges::any_of(pool.modifiers, &Modifier::penetrates);
}

}  // namespace

// A sum of dice that penetrate is that of the first dice, and of one exploding die that counts 1
// less for each of them that matches. The exact engine knows the mean and variance of both.
NodePtr Translator::total_of_penetrating(const Node& node) {
  Pool pool = *node.pool;
  Modifier explosion = pool.modifiers[0];
  const Range band = explosion.on(pool.dice[0].range.high);
  pool.modifiers.clear();
  const HandPtr first = dice_of(*syntax::make_pool(pool, node.place)).hand;
  const NodePtr total = measured(Measure::total, first, node);
  const HandPtr matching =
      reshaped(Shape::only, {first}, make_constant(band.low), make_constant(band.high));
  pool.count = measured(Measure::size, matching, node);
  std::vector<Face> faces = pool.dice[0].faces;
  for (Face& face : faces)
    face.values = {node.place.fit(Wide{face.values.low} - 1), face.values.high - 1};
  pool.dice = {syntax::make_die(std::move(faces))};
  explosion.penetrates = false;
  explosion.range = {std::max(band.low, lowest_value + 1) - 1,
                     std::max(band.high, lowest_value + 1) - 1};
  pool.modifiers = {explosion};
  return compute(Operation::sum, {total, syntax::make_pool(std::move(pool), node.place)},
                 node.place);
}

Term Translator::total_of_dice(const NodePtr& node) {
  const Pool& pool = *node->pool;
  if (penetrates(pool) && pool.modifiers.size() == 1 && pool.modifiers[0].is_open_ended() &&
      pool.dice.size() == 1 && !pool.sides && !pool.dice[0].is_nested && !has_decimals(pool))
    return scalar_term(total_of_penetrating(*node));
  std::vector<Faces> faces = faces_of_all(*node);
  const auto is_tuple = [](const Piece& face) { return !face.term.is_leaf(); };
  if (!pool.braced && pool.modifiers.empty() && std::ranges::any_of(faces[0].pieces, is_tuple))
    return total_of_tuples(*node, std::move(faces[0]));
  const TypedDice dice = typed_dice(*node, std::move(faces));
  const Pool& made = *dice.node->pool;
  const auto& success = made.stages.success;
  if (!penetrates(pool) && success) return scalar_term(dice.node);
  const bool is_one_die = made.count->range == Range{1, 1} && made.dice.size() == 1 &&
                          !made.stages.explosion && !made.stages.late_explosion;
  if (!penetrates(pool) && (is_one_die || !dice.type.has_labels()))
    return scalar_term(dice.node, dice.type);
  // Labels cannot be added up, so the dice are looked at first.
  const Term all = as_dice(dice, *node);
  if (!success) return without_pool(all, *node);
  return scalar_term(measured(
      Measure::size,
      numbers_within(all, make_constant(success->low), make_constant(success->high)).hand, *node));
}

// Each die picks a face by its place in the list, and adds that face to a running sum.
Term Translator::total_of_tuples(const Node& node, Faces faces) {
  const Place& place = node.place;
  const NodePtr dice = settled(whole_number(node.pool->count, "a number of dice"));
  std::vector<Face> places;
  std::vector<NodePtr> written;
  for (const Face& face : faces.written) {
    places.push_back({.values = {std::ssize(places), std::ssize(places)}, .weight = face.weight});
    written.push_back(face.roll ? face.roll : make_constant(0, place));
  }
  unify(faces.pieces, written, "face");
  const std::vector<NodePtr> weights = weights_of(node.pool->dice[0], Weights::proportions, place);
  const NodePtr picker = make_pool({.count = make_constant(1),
                                    .dice = {weighted(std::move(places), weights, dice, place)},
                                    .is_hidden = true},
                                   place);
  if (dice->range == Range{1, 1}) {
    const NodePtr index = settled(picker);
    std::vector<NodePtr> tests;
    while (tests.size() < written.size())
      tests.push_back(compute(Operation::equal, {index, make_constant(std::ssize(tests))}, place));
    Term face = settled(first_that_holds(tests, faces.pieces, node), "");
    remark("a die shows ", face);
    return face;
  }

  const Term sum = variable(with_leaves(faces.pieces[0].term, [&](const Term& leaf) {
    if (leaf.type.has_labels())
      place.fail(
          "these dice are added up, and a part of a face is a label. Roll one die at a time, or "
          "give that part numbers.");
    return scalar_term(make_constant(0), leaf.type);
  }));
  std::vector<Range> ranges(leaves_of(sum).size(), Range{highest_value, lowest_value});
  for (const Piece& face : faces.pieces) {
    for (auto range = ranges.begin(); const Term* leaf : leaves_of(face.term)) {
      *range = hull(*range, leaf->node->range);
      ++range;
    }
  }
  require(compute(Operation::greater_equal, {dice, make_constant(0)}, place),
          "the number of dice cannot be negative.", place);
  count_turns(make_constant(1), dice, false, place,
              [&](const NodePtr& /*turn*/) { add_face(settled(picker), faces.pieces, 0, sum); });
  auto range = ranges.begin();
  return with_leaves(sum, [&](const Term& leaf) {
    bool fits = true;
    return scalar_term(
        syntax::make_name(leaf.node->slot, short_text(node),
                          Bounds::product(dice->range, *range++).narrow(fits), place),
        leaf.type);
  });
}

// Finds the face by halving. `first` is the index of the first of these faces.
void Translator::add_face(const NodePtr& index, std::span<Piece> faces, Value first,
                          const Term& sum) {
  if (faces.size() > 1) {
    const std::size_t half = faces.size() / 2;
    const Value middle = first + static_cast<Value>(half);
    emit({.kind = Statement::Kind::branch,
          .value = compute(Operation::less, {index, make_constant(middle)}, {}),
          .body = block_of([&] { add_face(index, faces.first(half), first, sum); }),
          .otherwise = block_of([&] { add_face(index, faces.subspan(half), middle, sum); })});
    return;
  }
  place_all(std::move(faces[0].statements));
  const Term face = settled(faces[0].term, "");
  remark("a die shows ", face);
  const std::vector<const Term*> sums = leaves_of(sum);
  for (auto part = sums.begin(); const Term* added : leaves_of(face)) {
    const Term& so_far = **part++;
    if (added->node->range == Range{0, 0}) continue;
    change(so_far,
           scalar_term(compute(Operation::sum, {so_far.node, added->node}, added->node->place)));
  }
}

HandPtr Translator::rolled(Statement roll) {
  roll.slot = slots_++;
  const Wide most = Wide{std::max<Value>(roll.value->range.high, 0)} *
                    (roll.explosion ? roll.explosion->depth + 1 : 1);
  HandPtr hand =
      hand_in(roll.slot, roll.die->range, static_cast<Value>(std::min<Wide>(most, highest_value)));
  emit(std::move(roll));
  return hand;
}

Term Translator::dice_of(const Node& node) {
  return as_dice(typed_dice(node, faces_of_all(node)), node);
}

// The dice are rolled with the modifiers that act on each alone. Keeping and clamping then reshape
// the pool, as they do any other.
Term Translator::as_dice(const TypedDice& dice, const Node& written) {
  const Pool& pool = *dice.node->pool;
  const Stages& stages = pool.stages;
  Statement roll{.kind = Statement::Kind::roll,
                 .value = pool.count,
                 .remark = {.units = pool.units},
                 .text = short_text(written),
                 .place = written.place};
  Pool one_die{.count = make_constant(1), .modifiers = stages.each, .units = pool.units};
  if (!pool.written.empty()) one_die.written = "a die";
  if (pool.sides) one_die.sides = settled(pool.sides);
  const auto& explosion = stages.explosion ? stages.explosion : stages.late_explosion;

  std::vector<HandPtr> kinds;
  for (const Die& die : pool.dice) {
    one_die.dice = {die};
    roll.die = rebuilt(one_die, written.place);
    if (explosion) {
      const Range on = explosion->on(die.range.high);
      const NodePtr top = explosion->range ? nullptr : one_die.sides;
      roll.explosion = {top ? top : make_constant(on.low), top ? top : make_constant(on.high),
                        explosion->amount, explosion->negligible};
    }
    Statement first = roll;
    if (!stages.explosion || explosion->penetrates) first.explosion.reset();
    kinds.push_back(rolled(std::move(first)));
    if (stages.explosion && explosion->penetrates)
      kinds.back() = with_extra_dice(kinds.back(), roll, *explosion, one_die);
  }

  HandPtr hand = reshaped(Shape::join, std::move(kinds));
  for (const Modifier& selection : stages.selections)
    hand = select(hand, selection.kind, make_constant(selection.amount), selection.place);
  if (stages.late_explosion) hand = with_extra_dice(hand, roll, *explosion, one_die);
  if (stages.clamp != Range{})
    hand = reshaped(Shape::clamp, {hand}, make_constant(stages.clamp.low),
                    make_constant(stages.clamp.high));
  return pool_term(hand, dice.type);
}

// Explodes dice that are already there: each one in the band starts a new roll, with one explosion
// fewer to come.
HandPtr Translator::with_extra_dice(const HandPtr& kept, Statement roll, const Modifier& explosion,
                                    Pool one_die) {
  Explosion& extra = *roll.explosion;
  if (extra.depth-- == 0) return kept;
  roll.text = "the explosion";
  if (explosion.kind == Modifier::Kind::compound)
    return with_compounded_dice(kept, std::move(roll), explosion, std::move(one_die));
  roll.value =
      measured(Measure::size, reshaped(Shape::only, {kept}, extra.low, extra.high), *roll.die);
  if (explosion.penetrates) {
    const auto less_one = [&](const NodePtr& number) {
      if (number->range.high == lowest_value) return number;
      return compute(Operation::sum, {number, make_constant(-1)}, explosion.place);
    };
    roll.die = less_one(roll.die);
    extra.low = settled(less_one(extra.low));
    extra.high = settled(less_one(extra.high));
  }
  return reshaped(Shape::join, {kept, rolled(std::move(roll))});
}

// Each value that compounds gives way to rolls of that value plus its extra rolls.
HandPtr Translator::with_compounded_dice(const HandPtr& kept, Statement roll,
                                         const Modifier& explosion, Pool one_die) {
  constexpr std::uint64_t most_values = 100;
  const Explosion band = *std::exchange(roll.explosion, std::nullopt);
  std::vector<NodePtr> values{band.low};
  if (explosion.range) {
    const Value low = std::max(explosion.range->low, kept->values.low);
    const Value high = std::min(explosion.range->high, kept->values.high);
    if (low > high) return kept;
    if (gap(low, high) >= most_values) {
      explosion.place.fail(
          fmt::format("in a pool, dice that are kept can compound on {} values at most. Put the !! "
                      "before the keep, or explode with !.",
                      most_values),
          Error::Kind::limit);
    }
    values.clear();
    for (std::uint64_t step = 0; step <= gap(low, high); ++step)
      values.push_back(make_constant(advance(low, step)));
  }
  one_die.modifiers.push_back(explosion);
  one_die.modifiers.back().amount = band.depth;
  const NodePtr extra_rolls = rebuilt(std::move(one_die), roll.place);

  std::vector<HandPtr> hands{
      reshaped(Shape::without, {kept, reshaped(Shape::only, {kept}, band.low, band.high)})};
  for (const NodePtr& value : values) {
    roll.value = measured(Measure::size, reshaped(Shape::only, {kept}, value, value), *extra_rolls);
    roll.die = compute(Operation::sum, {value, extra_rolls}, roll.place);
    hands.push_back(rolled(roll));
  }
  return reshaped(Shape::join, std::move(hands));
}

}  // namespace kybos::program
